package org.ulpgate.conformance.strategy.smt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

class ProverTest {
  private final Expr x = Expr.input(I64);
  private final Expr y = Expr.input(I64);
  private final List<Expr> inputs = List.of(x, y);

  @Test
  void provesAHighHalfFromPartialProducts() {
    Expr signs = x.shiftRightSigned(63).and(y).add(y.shiftRightSigned(63).and(x));

    assertProved(pair(x.apply(Primitive.MULTIPLY_HIGH_UNSIGNED, y), highHalf(true)));
    assertProved(pair(x.apply(Primitive.MULTIPLY_HIGH_SIGNED, y), highHalf(true).sub(signs)));
  }

  @Test
  void doesNotProveAHighHalfThatDropsACarry() {
    Expr wrong = highHalf(false).ne(x.apply(Primitive.MULTIPLY_HIGH_UNSIGNED, y));

    assertThat(Prover.never(Kernel.of(inputs, List.of(wrong)), 1_000_000))
        .isNotInstanceOf(Proof.Proved.class);
  }

  @Test
  void provesARemainderFromItsQuotient() {
    assertProved(pair(x.apply(Primitive.REMAINDER_SIGNED, y), x.sub(x.div(y).mul(y))));
  }

  @Test
  void provesWhatOnlyBitsShow() {
    assertProved(pair(x.and(y).not(), x.not().or(y.not())));
  }

  @Test
  void findsTheOneWrongInputOfAll() {
    Expr needle = x.xor(y).eq(x.likeBits(0x1234_5678_9abc_def0L)).and(y.eq(y.likeBits(-77)));

    assertThat(counterexample(pair(x, Expr.select(needle, y, x))))
        .containsExactly(0x1234_5678_9abc_def0L ^ -77, -77);
  }

  @Test
  void looksPastTheShiftAmountsThatItSplitsOn() {
    Expr shifted = x.apply(Primitive.SHIFT_LEFT, y);
    Expr wrong = Expr.select(y.eq(y.likeBits(256)), x.likeBits(1), shifted);

    assertThat(counterexample(pair(shifted, wrong))[1]).isEqualTo(256);
  }

  @Test
  void ignoresInputsThatAreLeftOut() {
    Problem problem = pair(x.shiftRightSigned(1), x.div(x.likeBits(2)));

    assertThat(counterexample(problem)[0]).isNegative().isOdd();
    assertProved(problem.onlyWhere(each -> each.get(0).ge(x.likeBits(0))));
  }

  @Test
  void refutesPoisonEvenWhereTheBitsAgree() {
    Expr status = Expr.select(x.eq(x.likeBits(0)), Status.POISON.code(), Status.DEFINED.code());
    Problem problem = pair(x, Problem.withStatus(inputs, List.of(x), status));

    assertThat(counterexample(problem)[0]).isZero();
  }

  @Test
  void givesUpAtItsLimit() {
    Expr hard = x.and(y).mul(x.or(y)).add(x.and(y.not()).mul(y.and(x.not())));

    assertThat(Prover.never(Kernel.of(inputs, List.of(hard.ne(x.mul(y)))), 300_000))
        .isEqualTo(new Proof.Unknown("the solver reached its resource limit"));
  }

  @Test
  void leavesFloatsAlone() {
    Problem problem = pair(x, x.bitcast(ScalarType.F64).neg().neg().asInteger());

    assertThat(Prover.applies(problem)).isFalse();
    assertThat(Prover.attempt(problem, Set.of())).isInstanceOf(Proof.Unknown.class);
  }

  private Expr highHalf(boolean withCarry) {
    Expr xHigh = x.shiftRightUnsigned(32);
    Expr yHigh = y.shiftRightUnsigned(32);
    Expr carry = withCarry ? low(x).mul(low(y)).shiftRightUnsigned(32) : x.likeBits(0);
    Expr first = xHigh.mul(low(y)).add(carry);
    Expr second = low(x).mul(yHigh).add(low(first));
    return xHigh.mul(yHigh).add(first.shiftRightUnsigned(32)).add(second.shiftRightUnsigned(32));
  }

  private static Expr low(Expr value) {
    return value.resize(I32).resize(I64);
  }

  private Problem pair(Expr source, Expr lowered) {
    return pair(source, Kernel.of(inputs, List.of(lowered)));
  }

  private Problem pair(Expr source, Kernel lowered) {
    Kernel run = Kernel.of(inputs, List.of(source));
    return new Problem(run, run, lowered, List.of(Part.WHOLE), true, false);
  }

  private static void assertProved(Problem problem) {
    assertThat(Prover.attempt(problem, Set.of())).isInstanceOf(Proof.Proved.class);
  }

  private static long[] counterexample(Problem problem) {
    Proof proof = Prover.attempt(problem, Set.of());
    assertThat(proof).isInstanceOf(Proof.Counterexample.class);
    return ((Proof.Counterexample) proof).input();
  }
}
