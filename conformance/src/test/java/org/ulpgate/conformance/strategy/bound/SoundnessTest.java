package org.ulpgate.conformance.strategy.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.Lines;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

/** No input may have a defect, or a larger error than the bound of a piece that holds it. */
class SoundnessTest {
  private static final int MUTANTS = Integer.getInteger("ulpgate.mutants", 400);
  private static final int SEED = Integer.getInteger("ulpgate.seed", 1);
  private static final Effort EFFORT = new Effort(Engine.PLAIN, 2, Effort.Progress.SILENT);

  /** So large that a proof goes on past any error, and ends only at a defect. */
  private static final Budget LAX = Budget.DEFAULT.withMaxUlp(1e30);

  private static final List<String> OPS =
      List.of(
          "chlo.erf",
          "chlo.erfc",
          "chlo.erf_inv",
          "chlo.acos",
          "chlo.asin",
          "chlo.acosh",
          "chlo.asinh",
          "chlo.atanh",
          "chlo.sinh",
          "chlo.cosh",
          "chlo.bessel_i1e",
          "chlo.lgamma",
          "chlo.digamma",
          "math.exp",
          "math.log",
          "math.log1p",
          "math.tanh",
          "math.cbrt",
          "math.atan");

  private final Random random = new Random(SEED);

  /** How many pieces had a bound, and how many an input that came near it. */
  private int bounded;

  private int close;

  @Test
  void piecesOfRandomPairs() {
    for (int seed = 0; seed < MUTANTS; seed++) {
      Grader grader =
          new KernelPairs(1000L * SEED + seed)
              .real(List.of(KernelPairs.FLOATS.get(seed % KernelPairs.FLOATS.size())));
      if (Conjecture.appliesTo(grader.problem().source())) {
        holdsOnPieces(grader, 12);
      }
    }
    assertThat(bounded).isGreaterThan(MUTANTS);
  }

  @Test
  @Tag("long")
  void piecesOfMutants() {
    List<Problem> problems = builtIn("f16", "bf16", "f32", "f64");
    for (int i = 0; i < MUTANTS; i++) {
      holdsOnPieces(new Grader(mutant(pick(problems)), LAX), 24);
    }
    assertThat(bounded).isGreaterThan(12 * MUTANTS);
    assertThat(close).isGreaterThan(MUTANTS);
  }

  @Test
  @Tag("long")
  void wholeProofsOfMutants() {
    List<Problem> problems = builtIn("f16", "bf16");
    int proved = 0;
    for (int i = 0; i < MUTANTS / 20; i++) {
      proved += holdsAsAWhole(new Grader(mutant(pick(problems)), LAX)) ? 1 : 0;
    }
    assertThat(proved).isBetween(1, MUTANTS / 20 - 1);
  }

  @Test
  @Tag("long")
  void wholeProofsInF64() {
    List<Problem> problems = builtIn("f64");
    for (int i = 0; i < Math.min(11, MUTANTS / 200); i++) {
      assertThat(holdsAsAWhole(new Grader(problems.get((SEED + i) % 11), Budget.DEFAULT))).isTrue();
    }
  }

  @Test
  void piecesWherePrimitivesMiss() {
    for (int i = 0; i < MUTANTS / 20; i++) {
      ModuleOp source = Modules.ofOneOp(OPS.get(i % 11), Lookup.type(pick(List.of("f32", "f64"))));
      ScalarFunction before = Refinement.elementwise(source);
      ScalarFunction after =
          Refinement.elementwise(Lookup.lowerings("accurate").apply(source).module());
      Map<String, Integer> misses = Map.of("exp", 2, "expm1", 1, "log1p", 2, "log", 3, "atan2", 2);
      MachineModel missing = new MachineModel(i % 3 == 0, i % 2 == 0, misses);
      MachineModel sure = new MachineModel(missing.flush(), missing.fma(), Map.of());
      Grader all =
          new Grader(Refinement.of(before, after, CheckOptions.DEFAULT.with(missing), 1), LAX);
      Grader one =
          new Grader(Refinement.of(before, after, CheckOptions.DEFAULT.with(sure), 1), LAX);
      holdsOnPieces(
          all, new Conjecture(one, missing::slack, Lines.none(one.problem().lowered())), 12);
    }
    assertThat(close).isPositive();
  }

  @Test
  @Tag("shared")
  void sharedPairs() throws IOException {
    int pairs = 0;
    try (Stream<Path> files = Files.walk(Command.SHARED.toRealPath())) {
      for (String source :
          files
              .map(Path::toString)
              .filter(name -> name.endsWith("source.mlir"))
              .sorted()
              .toList()) {
        Problem problem = read(source, source.replaceFirst("source.mlir$", "lowered.mlir"));
        if (problem != null && Conjecture.appliesTo(problem.source())) {
          holdsOnPieces(new Grader(problem, Budget.DEFAULT), MUTANTS / 10);
          if (problem.inputTypes().get(0).width() <= 16 && random.nextInt(5000) < MUTANTS) {
            holdsAsAWhole(new Grader(problem, LAX));
          }
          pairs++;
        }
      }
    }
    assertThat(pairs).isGreaterThan(100);
  }

  private static Problem read(String before, String after) {
    try {
      ModuleOp source = Modules.read(before);
      ModuleOp lowered = Modules.read(after);
      Pair pair = Pair.of(before, source, lowered);
      return Refinement.of(
          ScalarFunction.of(source, pair.source().entry()),
          ScalarFunction.of(lowered, pair.lowered().entry()));
    } catch (ScalarFunction.NotElementwiseException | UnsupportedException | BadInputException e) {
      return null;
    }
  }

  private void holdsOnPieces(Grader grader, int count) {
    holdsOnPieces(grader, conjecture(grader), count);
  }

  private void holdsOnPieces(Grader grader, Conjecture conjecture, int count) {
    PieceGrader pieces = new PieceGrader(conjecture, null);
    List<Range> binades = BoundProver.binades(Range.all(grader.problem().inputTypes().get(0)));
    for (int i = 0; i < count; i++) {
      int among = i % 3 == 0 ? binades.size() : Math.min(binades.size(), 24);
      holdsOn(grader, pieces.grade(part(binades.get(random.nextInt(among)))), 48);
    }
  }

  /** Of any length, and often at an end. */
  private Range part(Range binade) {
    long steps = binade.high() - binade.low();
    long length =
        random.nextLong(steps + 1) >> random.nextInt(65 - Long.numberOfLeadingZeros(steps));
    long room = steps - length;
    long offset =
        random.nextInt(4) > 0 ? random.nextLong(room + 1) : random.nextBoolean() ? 0 : room;
    return new Range(binade.type(), binade.low() + offset, binade.low() + offset + length);
  }

  /** Returns whether there was a proof. Its pieces must cover all inputs, and each must hold. */
  private boolean holdsAsAWhole(Grader grader) {
    Range all = Range.all(grader.problem().inputTypes().get(0));
    BoundProver prover = new BoundProver(conjecture(grader), grader, all, EFFORT);
    boolean proved = prover.prove().bound().maxUlp().isPresent();
    long next = all.low();
    for (Piece piece : prover.pieces()) {
      assertThat(piece.inputs().low()).isEqualTo(next);
      next += piece.count();
      holdsOn(grader, piece, all.type().width() <= 16 ? Long.MAX_VALUE : 8);
    }
    assertThat(next).isEqualTo(all.high() + 1);
    return proved;
  }

  private void holdsOn(Grader grader, Piece piece, long samples) {
    if (piece.obstacle() != null) {
      return;
    }
    long count = piece.count();
    LongStream offsets =
        count <= samples
            ? LongStream.range(0, count)
            : LongStream.concat(LongStream.of(0, count - 1), random.longs(samples, 0, count));
    double largest = 0;
    for (long offset : offsets.toArray()) {
      long[] input = {piece.input(offset)};
      Grade grade = grader.grade(input);
      boolean flawed = grade.flaw().filter(flaw -> flaw.fails(grader.budget())).isPresent();
      double error = grader.classifier().demandsEqualBits() ? 0 : grade.excess();
      if (!grade.isLeftOut() && (flawed || error > piece.ulps() * (1 + 0x1p-30) + 0x1p-20)) {
        throw new AssertionError(
            "%x has %s ulp, %s, in %s of%n%s%nfor%n%s"
                .formatted(
                    input[0],
                    error,
                    grade.flaw(),
                    piece,
                    grader.problem().lowered(),
                    grader.problem().source()));
      }
      largest = Math.max(largest, error);
    }
    bounded++;
    close += largest > 0.25 && largest > 0.9 * piece.ulps() ? 1 : 0;
  }

  private static Conjecture conjecture(Grader grader) {
    return new Conjecture(grader, step -> 0, Lines.none(grader.problem().lowered()));
  }

  private static List<Problem> builtIn(String... types) {
    List<Problem> problems = new ArrayList<>();
    for (String name : LoweringSets.NAMES) {
      LoweringSet set = Lookup.lowerings(name);
      for (String op : OPS.stream().filter(set.table()::containsKey).toList()) {
        for (String type : types) {
          ModuleOp source = Modules.ofOneOp(op, Lookup.type(type));
          problems.add(
              Refinement.of(
                  Refinement.elementwise(source),
                  Refinement.elementwise(set.apply(source).module())));
        }
      }
    }
    return problems;
  }

  /** With one step changed, and now and then on another machine. */
  private Problem mutant(Problem problem) {
    Kernel lowered = problem.lowered();
    int[] countdown = {random.nextInt(lowered.steps().size() - 1)};
    Kernel changed =
        lowered.rewrite((op, x) -> countdown[0]-- == 0 ? changed(op, x) : Expr.of(op, x));
    // The status is no part of the lowering.
    List<Expr> inputs = lowered.freshInputs();
    List<Expr> outputs = new ArrayList<>(lowered.inline(inputs));
    outputs.set(0, changed.inline(inputs).get(0));
    MachineModel machine =
        new MachineModel(random.nextInt(6) == 0, random.nextInt(4) == 0, Map.of());
    return new Problem(
        problem.source(),
        problem.sourceRun(),
        machine.apply(Kernel.of(inputs, outputs)),
        problem.parts(),
        false,
        false);
  }

  private Expr changed(Operation op, List<Expr> x) {
    Expr value = Expr.of(op, x);
    ScalarType type = op.type();
    return switch (op.primitive()) {
      case CONSTANT ->
          Expr.bits(
              type,
              op.constant() + (random.nextLong() >> random.nextInt(63 - type.width() * 3 / 4, 64)));
      case SELECT -> Expr.select(x.get(0), x.get(2), x.get(1));
      case FLOAT_LESS -> x.get(0).le(x.get(1));
      case FLOAT_LESS_EQUAL -> x.get(0).lt(x.get(1));
      case FLOAT_ADD, ADD -> random.nextBoolean() ? x.get(0).sub(x.get(1)) : pick(x);
      case FLOAT_SUBTRACT, SUBTRACT -> random.nextBoolean() ? x.get(0).add(x.get(1)) : x.get(0);
      case MINIMUM, MAXIMUM, ABS, NEGATE, AND, OR -> pick(x);
      default -> value.asInteger().add(value.asInteger().like(random.nextInt(-2, 3))).bitcast(type);
    };
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
