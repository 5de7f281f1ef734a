package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.eval.Listing.Entry;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;

/** What fast-math flags permit. Those for NaN and infinity make poison, and need nothing here. */
public final class FastMath {
  private static final List<String> RELAXING = List.of("contract", "arcp", "afn", "reassoc");

  private FastMath() {}

  /** Whether a source's flags replace equal bits by the budget in ulps. */
  public static boolean relaxes(ScalarFunction source) {
    return source.listing().entries().stream()
        .filter(entry -> entry.results().get(0).type().scalar().isFloat())
        .anyMatch(entry -> RELAXING.stream().anyMatch(flag -> Flags.permits(entry.op(), flag)));
  }

  /**
   * Whether {@code nsz} is all that could change a result. Whether it does is tried input by input.
   */
  public static boolean mayOnlyFlipZeros(ScalarFunction source, ScalarFunction lowered) {
    return !flagged(lowered, "nsz", true).isEmpty() && added(source, lowered).isEmpty();
  }

  /**
   * The first use of each flag that lets a later pass change a result of the lowering, and that the
   * source does not grant: on none of its ops, or not on the op that computes the same value.
   */
  public static List<String> added(ScalarFunction source, ScalarFunction lowered) {
    List<String> found = new ArrayList<>();
    for (String flag : List.of("reassoc", "arcp", "afn")) {
      List<Entry> uses = flagged(lowered, flag, true);
      List<Entry> granted =
          source.listing().entries().stream().filter(entry -> entry.permits(flag)).toList();
      Set<Expr> links = flag.equals("reassoc") ? links(uses) : Set.of();
      List<Entry> effective = uses.stream().filter(use -> hasEffect(flag, use, links)).toList();
      List<Entry> added =
          granted.isEmpty()
              ? effective
              : sameAs(
                  flagged(source, flag, false).stream()
                      .filter(entry -> !entry.permits(flag))
                      .toList(),
                  source,
                  effective,
                  lowered);
      added.stream()
          .findFirst()
          .ifPresent(
              use -> found.add(flag + " on " + use.op().name() + " at " + use.op().location()));
    }
    return found;
  }

  private static List<Entry> flagged(ScalarFunction function, String flag, boolean has) {
    return function.listing().entries().stream()
        .filter(entry -> Flags.permits(entry.op(), flag) == has)
        .toList();
  }

  private static boolean hasEffect(String flag, Entry use, Set<Expr> links) {
    Expr value = use.results().get(0).value();
    Primitive primitive = value.operation().primitive();
    return switch (flag) {
      case "afn" -> !use.exact() || primitive == Primitive.SQRT;
      case "arcp" -> use.op().name().contains("div") && !isPowerOfTwo(use.operands().get(1));
      default ->
          primitive.rounds() && Element.flatten(use.operands()).stream().anyMatch(links::contains);
    };
  }

  /** It takes two ops in a row to regroup anything. */
  private static Set<Expr> links(List<Entry> uses) {
    Set<Expr> results = Collections.newSetFromMap(new IdentityHashMap<>());
    uses.stream()
        .flatMap(use -> Element.flatten(use.results()).stream())
        .filter(value -> value.operation().primitive().rounds())
        .forEach(results::add);
    return results;
  }

  private static boolean isPowerOfTwo(Element divisor) {
    Expr x = divisor.value();
    double size =
        x.isConstant() && !divisor.isComplex()
            ? Math.abs(x.operation().decode(x.operation().constant()))
            : 0;
    return size == Math.scalb(1.0, Math.getExponent(size))
        && x.type().format().round(1 / size) * size == 1;
  }

  /** Those of the lowering's ops that compute just what one of some ops of the source does. */
  private static List<Entry> sameAs(
      List<Entry> strict, ScalarFunction source, List<Entry> uses, ScalarFunction lowered) {
    List<Expr> inputs = source.kernel().freshInputs();
    List<Expr> values = new ArrayList<>(values(strict, source).inline(inputs));
    values.addAll(values(uses, lowered).inline(inputs));
    List<Integer> steps = Kernel.of(inputs, values).outputs();
    Set<Integer> strictSteps = Set.copyOf(steps.subList(0, strict.size()));
    return IntStream.range(0, uses.size())
        .filter(i -> strictSteps.contains(steps.get(strict.size() + i)))
        .mapToObj(uses::get)
        .toList();
  }

  private static Kernel values(List<Entry> entries, ScalarFunction function) {
    return Kernel.of(
        Element.flatten(function.listing().inputs()),
        entries.stream().map(entry -> entry.results().get(0).value()).toList());
  }
}
