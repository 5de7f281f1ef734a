package org.ulpgate.conformance.strategy.smt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Holds both encodings against the plain evaluator on random integer kernels. */
class EncodingTest {
  private static final long LIMIT = 300_000;
  private static final int TRIES = 100;
  private static final List<Integer> ALL_WIDTHS = List.of(1, 2, 3, 8, 31, 32, 33, 48, 64);
  private static final List<Primitive> BINARY =
      List.of(Primitive.values())
          .subList(Primitive.ADD.ordinal(), Primitive.SHIFT_RIGHT_SIGNED.ordinal() + 1);

  @Property(seed = "1", tries = 1, shrinking = ShrinkingMode.OFF)
  void bitVectorsGiveEachStepItsValueAndNoOther(@ForAll Random random) {
    for (int i = 0; i < TRIES; i++) {
      Run run = Run.of(ALL_WIDTHS, random);
      assertThat(ask(BitVectors.encode(run.condition(true))))
          .as("%s", run)
          .isEqualTo(Z3.Kind.SATISFIABLE);
      assertThat(ask(BitVectors.encode(run.condition(false))))
          .as("%s", run)
          .isEqualTo(Z3.Kind.UNSATISFIABLE);
    }
  }

  @Property(seed = "2", tries = 1, shrinking = ShrinkingMode.OFF)
  void theAbstractionAdmitsEveryRun(@ForAll Random random) {
    int admitted = 0;
    for (int i = 0; i < 2 * TRIES; i++) {
      Run run = Run.of(ALL_WIDTHS, random);
      Z3.Kind answer = ask(Abstraction.encode(run.condition(true)));
      assertThat(answer).as("%s", run).isNotEqualTo(Z3.Kind.UNSATISFIABLE);
      admitted += answer == Z3.Kind.SATISFIABLE ? 1 : 0;
    }
    assertThat(admitted).isGreaterThan(TRIES * 3 / 2);
  }

  @Property(seed = "3", tries = 500, shrinking = ShrinkingMode.OFF)
  void simplifyingKeepsTheRun(@ForAll Random random) {
    Run run = Run.of(ALL_WIDTHS, random);
    assertThat(Simplifier.simplify(run.kernel).evaluate(run.bits()))
        .isEqualTo(run.kernel.evaluate(run.bits()));
  }

  @Property(seed = "4", tries = 60, shrinking = ShrinkingMode.OFF)
  void someCaseHoldsWhereTheWholeDoes(@ForAll Random random) {
    Run run = Run.of(ALL_WIDTHS, random);
    for (boolean holds : List.of(true, false)) {
      assertThat(Cases.of(run.condition(holds)))
          .filteredOn(each -> each.evaluate(run.bits())[0] != 0)
          .hasSize(holds ? 1 : 0);
    }
  }

  @Property(seed = "5", tries = 1, shrinking = ShrinkingMode.OFF)
  void theProverAgreesWithEnumeration(@ForAll Random random) {
    int proved = 0;
    for (int i = 0; i < 2 * TRIES; i++) {
      Kernel kernel = Run.of(List.of(1, 3, 4), random).kernel;
      List<Expr> inputs = kernel.freshInputs();
      List<Expr> steps = kernel.inline(inputs);
      Expr last = steps.get(steps.size() - 1);
      Expr other = pick(steps, random);
      Expr both =
          last.eq(last.likeBits(random.nextLong()))
              .and(other.eq(other.likeBits(random.nextLong())));
      Kernel condition = Kernel.of(inputs, List.of(both));
      boolean never = true;
      for (int bits = 0; bits < 1 << 12; bits++) {
        long[] input = {bits, bits >> 4, bits >> 8};
        Arrays.setAll(input, at -> input[at] & inputs.get(at).type().mask());
        never &= condition.evaluate(input)[0] == 0;
      }
      assertThat(Prover.never(condition, Prover.FULL_EFFORT))
          .as("%s", condition)
          .isInstanceOf(never ? Proof.Proved.class : Proof.Counterexample.class);
      proved += never ? 1 : 0;
    }
    assertThat(proved).isBetween(TRIES / 4, TRIES * 7 / 4);
  }

  private static Z3.Kind ask(Query query) {
    return Z3.ask(query, query.bitVectors() ? Prover.FULL_EFFORT : LIMIT).kind();
  }

  /** A kernel that outputs all its steps, and an input. */
  private record Run(Kernel kernel, List<Long> input) {
    static Run of(List<Integer> widths, Random random) {
      ScalarType type = anyType(widths, random);
      List<Expr> inputs =
          List.of(Expr.input(type), Expr.input(type), Expr.input(anyType(widths, random)));
      List<Expr> pool = new ArrayList<>(inputs);
      for (int i = 0; i < 8; i++) {
        pool.add(step(pool, widths, random));
      }
      return new Run(
          Kernel.of(inputs, pool),
          inputs.stream().map(each -> value(each.type(), random)).toList());
    }

    long[] bits() {
      return input.stream().mapToLong(Long::longValue).toArray();
    }

    /** True if the input is this run's, and the steps all agree with it or do not. */
    Kernel condition(boolean agreeing) {
      List<Expr> inputs = kernel.freshInputs();
      List<Expr> steps = kernel.inline(inputs);
      Expr agree = allEqual(steps, kernel.evaluate(bits()));
      return Kernel.of(
          inputs, List.of(allEqual(inputs, bits()).and(agreeing ? agree : agree.not())));
    }

    private static Expr allEqual(List<Expr> values, long[] bits) {
      Expr equal = Expr.bool(true);
      for (int i = 0; i < bits.length; i++) {
        equal = equal.and(values.get(i).eq(values.get(i).likeBits(bits[i])));
      }
      return equal;
    }
  }

  private static Expr step(List<Expr> pool, List<Integer> widths, Random random) {
    Expr x = pick(pool, random);
    Expr y =
        random.nextInt(3) == 0
            ? x.likeBits(value(x.type(), random))
            : pick(pool.stream().filter(each -> each.type() == x.type()).toList(), random);
    return switch (random.nextInt(12)) {
      case 0 -> Expr.select(pick(pool, random).resize(ScalarType.BOOL), x, y);
      case 1 -> pick(List.of(x.eq(y), x.lt(y), x.ltUnsigned(y)), random);
      case 2 -> x.to(Primitive.RESIZE_SIGNED, anyType(widths, random));
      case 3 -> x.to(Primitive.RESIZE_UNSIGNED, anyType(widths, random));
      case 4 -> x.apply(pick(List.of(Primitive.LEADING_ZEROS, Primitive.POPULATION_COUNT), random));
      case 5 -> y.apply(pick(BINARY, random), x);
      default -> x.apply(pick(BINARY, random), y);
    };
  }

  private static long value(ScalarType type, Random random) {
    long power = 1L << random.nextInt(type.width());
    long least = 1L << (type.width() - 1);
    List<Long> awkward =
        List.of(0L, -1L, least, ~least, power, -power, power - 1, random.nextLong(70));
    return (random.nextInt(4) == 0 ? random.nextLong() : pick(awkward, random)) & type.mask();
  }

  private static ScalarType anyType(List<Integer> widths, Random random) {
    return ScalarType.integer(pick(widths, random));
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
