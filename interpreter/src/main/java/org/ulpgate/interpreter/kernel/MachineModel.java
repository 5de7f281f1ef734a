package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * How a real machine departs from the run that ulpgate defines, as rewrites of a kernel.
 *
 * @param flush whether subnormal numbers are zero
 * @param fma whether a product with no other use is fused into the sum that takes it
 * @param primitiveUlps by how many steps each named primitive may miss the correctly rounded value
 */
public record MachineModel(boolean flush, boolean fma, Map<String, Integer> primitiveUlps) {
  public static final MachineModel IEEE = new MachineModel(false, false, Map.of());

  public MachineModel {
    primitiveUlps = Collections.unmodifiableMap(new TreeMap<>(primitiveUlps));
  }

  /** The names that {@code primitiveUlps} takes. */
  public static List<String> primitiveNames() {
    return Stream.concat(
            Stream.of("div", "sqrt"), Stream.of(RealFunction.values()).map(RealFunction::label))
        .toList();
  }

  /** What reports call it. */
  public String label() {
    List<String> words = new ArrayList<>();
    if (flush) {
      words.add("flush");
    }
    if (fma) {
      words.add("fma");
    }
    primitiveUlps.forEach((name, ulps) -> words.add(name + "=" + ulps));
    return words.isEmpty() ? "ieee" : String.join(",", words);
  }

  /** The kernel with this machine's fusing and flushing, for inputs that are not subnormal. */
  public Kernel apply(Kernel kernel) {
    Kernel fused = fma ? fuse(kernel.folded(), kernel.outputs().size()) : kernel;
    return flush ? fused.rewrite(MachineModel::flushing) : fused;
  }

  public static Expr isSubnormal(Expr x) {
    return x.abs().lt(x.like(x.type().format().minNormal())).and(x.ne(x.like(0)));
  }

  /** Only these can give a subnormal when no operand is one. */
  private static Expr flushing(Operation op, List<Expr> operands) {
    Expr value = Expr.of(op, operands);
    boolean mayBeSubnormal =
        switch (op.primitive()) {
          case CONSTANT, BITCAST, CONVERT, FLOAT_REMAINDER -> op.type().isFloat();
          default -> op.primitive().rounds() && op.primitive() != Primitive.SQRT;
        };
    return mayBeSubnormal && op.type().format().isSigned()
        ? select(
            value.abs().lt(value.like(op.type().format().minNormal())),
            value.mul(value.like(0)),
            value)
        : value;
  }

  /** Fuses as if the first so many outputs were all; the others only show values on the way. */
  public static Kernel fuse(Kernel kernel, int results) {
    int[] uses = kernel.uses(results);
    List<Expr> inputs = kernel.freshInputs();
    List<Expr> values =
        kernel.interpret(
            inputs,
            (step, operands) -> {
              boolean subtracts = step.primitive() == Primitive.FLOAT_SUBTRACT;
              for (int k = 0;
                  k < 2 && (subtracts || step.primitive() == Primitive.FLOAT_ADD);
                  k++) {
                int operand = step.operand(k);
                if (kernel.step(operand).primitive() == Primitive.FLOAT_MULTIPLY
                    && uses[operand] == 1) {
                  List<Expr> factors = operands.get(k).operands();
                  Expr other = operands.get(1 - k);
                  return (subtracts && k == 1 ? factors.get(0).neg() : factors.get(0))
                      .fma(factors.get(1), subtracts && k == 0 ? other.neg() : other);
                }
              }
              return Expr.of(step.operation(), operands);
            });
    return Kernel.of(inputs, kernel.outputsOf(values));
  }

  /** How many steps a step's result may be off. */
  public int slack(Step step) {
    String name =
        switch (step.primitive()) {
          case CALL -> step.operation().function().label();
          case SQRT -> "sqrt";
          case FLOAT_DIVIDE -> "div";
          default -> "";
        };
    return primitiveUlps.getOrDefault(name, 0);
  }

  /** The float so many steps further from zero. Zeros, infinities and NaNs neither go nor come. */
  public static Expr missed(Expr value, int steps) {
    Expr magnitude = value.abs().asInteger();
    Expr moved = magnitude.add(magnitude.like(steps));
    Expr largest =
        magnitude.likeBits(value.type().format().encode(value.type().format().maxFinite()));
    Expr zero = magnitude.like(0);
    Expr ordinary =
        magnitude.gt(zero).and(magnitude.le(largest)).and(moved.gt(zero)).and(moved.le(largest));
    return steps == 0
        ? value
        : select(ordinary, moved.bitcast(value.type()).copySign(value), value);
  }
}
