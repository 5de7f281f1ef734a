package org.ulpgate.interpreter.dialect.registry;

import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * Holds every known op of a module to its type rule. An unsupported op is left for a run to name.
 */
final class Verifier {
  private final ModuleOp module;

  private Verifier(ModuleOp module) {
    this.module = module;
  }

  static void verify(ModuleOp module) {
    Verifier verifier = new Verifier(module);
    for (Op op : module.others()) {
      verifier.op(op);
    }
    for (FuncOp function : module.functions().values()) {
      if (!function.isDeclaration()) {
        verifier.function(function);
      }
    }
  }

  private void function(FuncOp function) {
    Region body = function.body();
    region(body, function.location());
    Type.Signature found =
        new Type.Signature(Value.types(body.arguments()), Value.types(body.results()));
    if (!Type.areCompatible(found.inputs(), function.type().inputs())
        || !Type.areCompatible(found.results(), function.type().results())) {
      throw new BadInputException(
          body.ops().get(body.ops().size() - 1).location(),
          "@" + function.name() + " is declared " + function.type() + ", but is " + found);
    }
  }

  private void region(Region region, Location owner) {
    if (region.ops().isEmpty()) {
      throw new BadInputException(owner, "a region is empty");
    }
    for (int i = 0; i < region.ops().size(); i++) {
      Op op = region.ops().get(i);
      OpDefinition known = Dialects.named(op.name());
      if (known != null) {
        boolean ends = i == region.ops().size() - 1;
        op.require(
            known.isTerminator() == ends,
            ends
                ? "is last in its region, where a return is expected"
                : "must be last in its region");
      }
      op(op);
    }
  }

  private void op(Op op) {
    OpDefinition definition = Dialects.find(op);
    for (Region inner : op.regions()) {
      if (definition != null) {
        region(inner, op.location());
      } else {
        // The region of an unknown op need not end in a terminator.
        inner.ops().forEach(this::op);
      }
    }
    if (definition != null) {
      Typing.check(definition, op, Value.types(op.operands()), module);
    }
  }
}
