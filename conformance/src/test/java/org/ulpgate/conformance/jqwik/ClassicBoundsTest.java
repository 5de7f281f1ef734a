package org.ulpgate.conformance.jqwik;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

/** Each built-in lowering stays within its recorded bound, in every type that it takes. */
class ClassicBoundsTest {
  record Lowered(String name, Grader grader, double bound, boolean hasDefects) {
    @Override
    public String toString() {
      return name;
    }
  }

  record Case(Lowered lowering, List<Long> input) {
    Grade grade() {
      return lowering.grader.grade(input.stream().mapToLong(Long::longValue).toArray());
    }
  }

  @Property(seed = "1", tries = 6000)
  void aRealLoweringKeepsItsBound(@ForAll("real") Case given) {
    Grade grade = given.grade();
    assertThat(grade.error()).isLessThanOrEqualTo(given.lowering.bound);
    assertThat(grade.flaw().isEmpty() || given.lowering.hasDefects).as("%s", grade.flaw()).isTrue();
  }

  /** Parts may cancel, and squares overflow, so the bound is normwise and for moderate sizes. */
  @Property(seed = "2", tries = 2000)
  void aComplexLoweringKeepsItsNormwiseBound(@ForAll("complex") Case given) {
    Grade grade = given.grade();
    boolean complex = given.lowering.grader.problem().hasComplexResult();
    assertThat(complex ? grade.normwiseError() : grade.error())
        .isLessThanOrEqualTo(given.lowering.bound);
  }

  @Provide
  Arbitrary<Case> real() throws Exception {
    List<Lowered> all = new ArrayList<>();
    for (String line : recorded()) {
      String[] words = line.split(" ", -1);
      for (String entry : Arrays.asList(words).subList(1, words.length)) {
        String[] halves = entry.replace("*", "").split("=", -1);
        all.add(lowered(words[0], halves[0], Double.parseDouble(halves[1]), entry.endsWith("*")));
      }
    }
    return cases(all);
  }

  /** Sums round each part once; the others take Higham's bounds, at up to an ulp a unit. */
  @Provide
  Arbitrary<Case> complex() throws Exception {
    List<Lowered> all = new ArrayList<>();
    for (String type : List.of("c64", "c128")) {
      all.add(lowered("stablehlo.add", type, Math.sqrt(0.5), false));
      all.add(lowered("stablehlo.subtract", type, Math.sqrt(0.5), false));
      all.add(lowered("stablehlo.multiply", type, 2 * 2, false));
      all.add(lowered("stablehlo.divide", type, 2 * 4, false));
      all.add(lowered("stablehlo.abs", type, 2, false));
      all.add(lowered("stablehlo.exponential", type, 3 * Math.sqrt(2), false));
      all.add(lowered("chlo.conj", type, 0, false));
    }
    return cases(all)
        .map(
            given ->
                new Case(
                    given.lowering,
                    given.input.stream().map(bits -> moderate(given.lowering, bits)).toList()));
  }

  private static long moderate(Lowered lowering, long bits) {
    var format = lowering.grader.problem().inputTypes().get(0).format();
    double size = Math.abs(format.decode(bits));
    return size > 0x1p-20 && size < 64 ? bits : format.encode(1);
  }

  private static Arbitrary<Case> cases(List<Lowered> all) {
    return Arbitraries.of(all)
        .flatMap(
            lowering ->
                BitPatterns.tuples(lowering.grader.problem().inputTypes())
                    .map(input -> new Case(lowering, Arrays.stream(input).boxed().toList())));
  }

  private static List<String> recorded() throws IOException {
    try (InputStream file = ClassicBoundsTest.class.getResourceAsStream("/classic-bounds.txt")) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .toList();
    }
  }

  private static Lowered lowered(String op, String type, double bound, boolean hasDefects)
      throws ScalarFunction.NotElementwiseException {
    ModuleOp source = Modules.ofOneOp(op, ElementType.named(type).orElseThrow());
    LoweringSet.Lowered lowered = LoweringSets.named("classic").orElseThrow().apply(source);
    assertThat(lowered.rewritten()).as("%s %s", op, type).isPositive();
    Kernel exact = ScalarFunction.of(source, source.entry()).kernel();
    Kernel run = ScalarFunction.of(lowered.module(), lowered.module().entry()).kernel();
    List<Part> parts =
        exact.outputs().size() == 1 ? List.of(Part.WHOLE) : List.of(Part.REAL, Part.IMAGINARY);
    return new Lowered(
        op + " " + type,
        new Grader(new Problem(exact, exact, run, parts, false, false), Budget.DEFAULT),
        bound,
        hasDefects);
  }
}
