package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;
import org.ulpgate.interpreter.text.TypeStyle;

/** Loops, branches, calls and tuples: the ops that only hand values on. */
final class Control {
  static final ShapedType PREDICATE = ShapedType.tensor(Shape.SCALAR, ElementType.BOOL);
  private static final Type SELECTOR = ShapedType.tensor(Shape.SCALAR, ElementType.I32);

  private Control() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.terminator("stablehlo.return", "%* attr-dict :operands"),
        OpDefinition.of("stablehlo.while", Control::parseWhile, Control::whileType, Control::loop),
        OpDefinition.of(
            "stablehlo.if",
            Syntax.GENERIC,
            t -> branchType(t, PREDICATE, 2),
            e -> e.choose(e.operand(0), 1, holds -> branch(e, holds == 0 ? 1 : 0))),
        OpDefinition.of(
            "stablehlo.case",
            Syntax.GENERIC,
            t -> branchType(t, SELECTOR, Math.max(1, t.op().regions().size())),
            e -> e.choose(e.operand(0), e.op().regions().size() - 1, index -> branch(e, index))),
        OpDefinition.of(
            "stablehlo.composite",
            new CompositeSyntax(),
            Control::compositeType,
            e -> e.call(e.op().text("decomposition"), e.operands())),
        OpDefinition.of(
            "stablehlo.optimization_barrier",
            "attr-dict %* :pairwise",
            Typing::operands,
            Execution::operands),
        OpDefinition.of(
            "mhlo.copy", StableHlo.SAME, t -> List.of(t.onlyTensor()), Execution::operands),
        OpDefinition.of(
            "stablehlo.tuple",
            "%* attr-dict :result",
            t -> List.of(new Type.Tuple(t.operands())),
            e -> List.of(new Datum.Tuple(e.operands()))),
        OpDefinition.of(
            "stablehlo.get_tuple_element",
            "% [ index:i32 ] attr-dict :functional",
            Control::memberType,
            e ->
                List.of(((Datum.Tuple) e.operand(0)).members().get((int) e.op().integer("index")))),
        token("after_all"),
        token("create_token"),
        onlyDevice("replica_id"),
        onlyDevice("partition_id"),
        // Only its syntax counts: each target that ulpgate knows has an entry named after it.
        OpDefinition.of(
            StableHlo.CUSTOM_CALL,
            "call_target_name:target ( %* ) attr-dict :functional",
            Typing::declaredResults,
            e -> {
              throw e.op().unsupported("");
            }),
        OpDefinition.of(
            "@shape_assertion", Syntax.GENERIC, Control::assertionType, Control::assertion));
  }

  private static OpDefinition token(String name) {
    return OpDefinition.of(
        "stablehlo." + name,
        StableHlo.SAME,
        t -> {
          t.requireCompatible(
              "joins", t.operands(), Collections.nCopies(t.operands().size(), Type.Opaque.TOKEN));
          return List.of(Type.Opaque.TOKEN);
        },
        e -> List.of(new Datum.Tuple(List.of())));
  }

  private static OpDefinition onlyDevice(String name) {
    Tensor zero = Tensor.scalar(new ElementType(ElementType.Kind.UNSIGNED, ScalarType.I32), 0);
    return OpDefinition.of(
        "stablehlo." + name,
        "attr-dict :result",
        t -> {
          t.requireOperands(0);
          return List.of(zero.type());
        },
        e -> List.of(zero));
  }

  /** {@code (%i = %start) : types cond {...} do {...}}. */
  private static void parseWhile(OpReader reader) {
    Cursor in = reader.in();
    List<String> names = new ArrayList<>();
    List<Value> initial = new ArrayList<>();
    in.expect("(");
    while (in.hasItem(names.isEmpty(), ")")) {
      names.add(reader.valueName());
      in.expect("=");
      initial.add(reader.use());
    }
    initial.forEach(reader::add);
    TypeStyle.PAIRWISE.parse(reader);
    if (in.accept("attributes")) {
      reader.attributes();
    }
    for (String keyword : List.of("cond", "do")) {
      in.expect(keyword);
      List<Value> arguments = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        arguments.add(new Value(names.get(i), initial.get(i).type()));
      }
      reader.region(arguments);
    }
  }

  private static List<Type> whileType(Typing typing) {
    List<Type> state = typing.declaredResults();
    typing.requireCompatible("starts from", typing.operands(), state);
    typing.requireRegion(state, List.of(PREDICATE));
    typing.requireRegion(state, state);
    return state;
  }

  private static List<Datum> loop(Execution execution) {
    List<Region> regions = execution.op().regions();
    List<Datum> state = execution.operands();
    while (execution.read(execution.run(regions.get(0), state).get(0)).integer(0) != 0) {
      state = execution.iterate(execution.run(regions.get(1), state));
    }
    return state;
  }

  /** In older MHLO, each branch has an operand of its own. */
  private static <T> List<T> branchArguments(List<T> operands, int branch) {
    return operands.size() == 1 ? List.of() : List.of(operands.get(1 + branch));
  }

  private static List<Type> branchType(Typing typing, Type selector, int branches) {
    typing.requireOperands(typing.operands().size() > 1 ? 1 + branches : 1);
    typing.requireCompatible("branches on", List.of(typing.operand(0)), List.of(selector));
    for (int i = 0; i < branches; i++) {
      typing.requireRegion(branchArguments(typing.operands(), i), typing.declaredResults());
    }
    return typing.declaredResults();
  }

  /** An index out of range takes the last branch. */
  private static List<Datum> branch(Execution execution, long index) {
    List<Region> regions = execution.op().regions();
    int taken = index >= 0 && index < regions.size() ? (int) index : regions.size() - 1;
    return execution.run(regions.get(taken), branchArguments(execution.operands(), taken));
  }

  /** {@code "name" %x ({...}, {...}) {attributes} : type}, where the regions may be left out. */
  private static final class CompositeSyntax implements Syntax {
    private static final Format PLAIN = new Format("name:string %* attr-dict :functional");

    @Override
    public void parse(OpReader reader) {
      Cursor in = reader.in();
      reader.put("name", new Attribute.Text(in.string()));
      if (in.peek() == '%') {
        reader.operands();
      }
      if (in.accept("(")) {
        for (boolean first = true; in.hasItem(first, ")"); first = false) {
          reader.region(List.of());
        }
      }
      reader.attributes();
      TypeStyle.FUNCTIONAL.parse(reader);
    }

    @Override
    public Optional<String> print(Op op, Function<Value, String> names) {
      return op.regions().isEmpty() ? PLAIN.print(op, names) : Optional.empty();
    }
  }

  private static List<Type> compositeType(Typing typing) {
    typing.op().text("name");
    // The regions describe the op that is modelled. They may have any type, and never run.
    typing.op().regions().forEach(region -> typing.nextRegion());
    return typing.call("decomposition");
  }

  private static List<Type> memberType(Typing typing) {
    typing.requireOperands(1);
    long index = typing.op().integer("index");
    if (typing.operand(0) instanceof Type.Tuple tuple
        && index >= 0
        && index < tuple.members().size()) {
      return List.of(tuple.members().get((int) index));
    }
    throw typing.op().error("finds no member " + index + " in " + typing.operand(0));
  }

  private static List<Type> assertionType(Typing typing) {
    typing.requireCompatible("asserts", List.of(typing.operand(0)), List.of(PREDICATE));
    for (int i = 1; i < typing.operands().size(); i++) {
      typing.scalar(i, Domain.INTEGER);
    }
    return List.of();
  }

  /** The message refers to the other operands as {0}, {1} and so on. */
  private static List<Datum> assertion(Execution execution) {
    if (execution.tensor(0).integer(0) != 0) {
      return List.of();
    }
    Op op = execution.op();
    String message = op.has("error_message") ? op.text("error_message") : "";
    for (int i = 1; i < execution.operands().size(); i++) {
      message = message.replace("{" + (i - 1) + "}", Long.toString(execution.tensor(i).integer(0)));
    }
    throw op.error("@shape_assertion failed: " + message);
  }
}
