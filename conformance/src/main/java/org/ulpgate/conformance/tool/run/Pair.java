package org.ulpgate.conformance.tool.run;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.stage.Raised;
import org.ulpgate.interpreter.stage.Stages;

/**
 * A program before and after a lowering. Their entry functions take and give the same element
 * types, or a {@link BadInputException} says so.
 *
 * @param lowering the name of the set that made the lowered program, if one did
 * @param output the one result to check, if not all
 * @param isExact whether only the source's exact reading counts, and its own run excuses nothing
 */
public record Pair(
    String name,
    @Nullable String lowering,
    ModuleOp source,
    ModuleOp lowered,
    @Nullable Integer output,
    boolean isExact)
    implements Target {

  private static final Pattern COMPOUND = Pattern.compile("ceildiv|floordiv|extended|scaling|umf$");

  public Pair {
    Type.Signature due = elementwise(source.entry().type());
    if (!isStaged(source, lowered) && !due.equals(elementwise(lowered.entry().type()))) {
      throw mismatch(lowered.entry(), due);
    }
  }

  public Pair(String name, @Nullable String lowering, ModuleOp source, ModuleOp lowered) {
    this(name, lowering, source, lowered, null, false);
  }

  /** A program against a formula, or against itself. */
  public static Pair exact(String name, ModuleOp source, ModuleOp lowered) {
    return new Pair(name, null, source, lowered, null, true);
  }

  CheckOptions options(CheckOptions given) {
    return isExact ? given.with(given.budget().withoutExcuse()) : given;
  }

  /** Whether it is checked by its {@link Bodies}. Its types then meet by a calling convention. */
  public boolean isStaged() {
    return isStaged(source, lowered);
  }

  private static boolean isStaged(ModuleOp source, ModuleOp lowered) {
    return Stages.isStaged(source) || Stages.isStaged(lowered);
  }

  /** For a check of one result alone, counted from 0 with tuples flattened. */
  public Pair only(@Nullable Integer index) {
    return new Pair(name, lowering, source, lowered, index, isExact);
  }

  /** Those to check, among so many results. */
  List<Integer> outputs(int count) {
    return output == null ? IntStream.range(0, count).boxed().toList() : List.of(output);
  }

  /** The result of a check of one of so many results, before there are figures. */
  Result open(
      int index, int count, ScalarFunction before, ScalarFunction after, @Nullable String message) {
    Set<String> kept = new TreeSet<>(compoundOps(before));
    kept.retainAll(isExact ? Set.of() : compoundOps(after));
    return result(Verdict.UNDECIDED, message).ofOutput(count > 1 ? index : null, List.copyOf(kept));
  }

  /** All but the simple exact ops of arith and StableHLO, which any lowering is made of. */
  private static Set<String> compoundOps(ScalarFunction function) {
    Set<String> names = new HashSet<>();
    for (Listing.Entry entry : function.listing().entries()) {
      String name = entry.op().name();
      boolean isBasic =
          name.startsWith("arith.") || name.startsWith("stablehlo.") || name.startsWith("mhlo.");
      if (!isBasic
          || COMPOUND.matcher(name).find()
          || !entry.formula().isExactFor(entry.operands())) {
        names.add(name);
      }
    }
    return names;
  }

  /** Two whole programs, whose shapes must agree as well. */
  public static Pair of(String name, ModuleOp source, ModuleOp lowered) {
    Type.Signature due = source.entry().type();
    Type.Signature found = lowered.entry().type();
    if (isStaged(source, lowered)) {
      Raised.requireFit(source, lowered);
    } else if (!Type.areCompatible(due.inputs(), found.inputs())
        || !Type.areCompatible(due.results(), found.results())) {
      throw mismatch(lowered.entry(), due);
    }
    return new Pair(name, null, source, lowered);
  }

  /** A user's lowering of one op, in the element type that its function takes. */
  public static Pair ofOp(String op, ModuleOp lowered) {
    FuncOp function = lowered.entry();
    Optional<ElementType> staged = Stages.elementType(lowered);
    if (staged.isPresent()) {
      return of(op, Modules.ofOneOp(op, staged.get()), lowered);
    }
    List<Type> inputs = function.type().inputs();
    if (inputs.isEmpty() || !(inputs.get(inputs.size() - 1) instanceof ShapedType operand)) {
      throw new BadInputException(
          function.location(), "@" + function.name() + " must take the operands of " + op);
    }
    return new Pair(op, null, Modules.ofOneOp(op, operand.element()), lowered);
  }

  private static BadInputException mismatch(FuncOp lowered, Type.Signature due) {
    return new BadInputException(
        lowered.location(),
        "@" + lowered.name() + " has type " + lowered.type() + ", but the source has " + due);
  }

  private static Type.Signature elementwise(Type.Signature signature) {
    return new Type.Signature(elements(signature.inputs()), elements(signature.results()));
  }

  private static List<Type> elements(List<Type> types) {
    return types.stream().map(Pair::element).toList();
  }

  private static Type element(Type type) {
    if (type instanceof Type.Tuple tuple) {
      return new Type.Tuple(elements(tuple.members()));
    }
    return type instanceof ShapedType shaped ? ShapedType.scalar(shaped.element()) : type;
  }

  /** All there is to a check that needs no work. */
  List<Part> settled(Verdict verdict, @Nullable String message) {
    return List.of(Part.settled(result(verdict, message)));
  }

  /** A result for this pair, which goes by the element type of its first argument. */
  Result result(Verdict verdict, @Nullable String message) {
    Type.Signature signature = source.entry().type();
    String type =
        Stream.concat(signature.inputs().stream(), signature.results().stream())
            .filter(ShapedType.class::isInstance)
            .map(each -> ((ShapedType) each).element().shortName())
            .findFirst()
            .orElse(null);
    return new Result(name, type, lowering, verdict, message, null);
  }
}
