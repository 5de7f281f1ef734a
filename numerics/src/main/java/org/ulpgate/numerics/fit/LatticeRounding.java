package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Rounds a fit's coefficients together, so that each makes up for the others. A coefficient moves
 * in whole steps of its format, each step changes the error curve by a known shape, and the sum of
 * steps closest to the minimax curve is a lattice problem.
 */
final class LatticeRounding {
  /** A coefficient that adds less than this share of the minimax error is really zero. */
  private static final double NEGLIGIBLE = 1e-6;

  /** How much a step may matter, against the one that matters most, before it is coarsened. */
  private static final double FINEST = 0x1p-30;

  private final Minimax minimax;
  private final FloatFormat format;
  private final int split;
  private final int numeratorTerms;

  /** P's coefficients, then Q's. */
  private final BigDecimal[] ideal;

  private final List<Knob> knobs = new ArrayList<>();
  private final Lattice lattice;

  /**
   * A coefficient that may move.
   *
   * @param slopes of the weighted error at each point of the scan, as the coefficient grows
   */
  private record Knob(int index, double step, List<Double> slopes) {
    double effect() {
      return step * slopes.stream().mapToDouble(Math::abs).max().orElseThrow();
    }
  }

  LatticeRounding(Minimax minimax, FloatFormat format, int split, boolean monic) {
    this.minimax = minimax;
    this.format = format;
    this.split = split;
    Ratio exact = minimax.ratio(monic);
    numeratorTerms = exact.numerator().size();
    ideal = flat(exact);
    // Refuses a coefficient that the format cannot hold.
    var unused = scheme(ideal);
    int unit = monic ? ideal.length - 1 : numeratorTerms;
    for (int i = 0; i < ideal.length; i++) {
      double size = Math.abs(ideal[i].doubleValue());
      List<Double> slopes = slopes(exact, i);
      if (i != unit
          && new Knob(i, size, slopes).effect() <= NEGLIGIBLE * minimax.error() + noise()) {
        ideal[i] = BigDecimal.ZERO;
      } else if (i != unit) {
        int exponent = Math.getExponent(size) - (i < split ? format.precision() : 0);
        knobs.add(new Knob(i, Math.scalb(1.0, format.ulpExponent(exponent)), slopes));
      }
    }
    double largest = knobs.stream().mapToDouble(Knob::effect).max().orElse(0);
    double least = Math.max(FINEST * largest, 0x1p-10 * Math.min(largest, minimax.error()));
    knobs.replaceAll(
        knob -> {
          int coarser = Math.max(0, Math.getExponent(least / knob.effect()));
          return new Knob(knob.index(), Math.scalb(knob.step(), coarser), knob.slopes());
        });
    lattice = new Lattice(matrix(least));
  }

  /** The weighted size of what is left in a coefficient that an exact fit does not need. */
  private double noise() {
    Sample any = minimax.reference.get(0);
    return 1e-30 * Math.abs(any.weight() * any.value().doubleValue());
  }

  private static BigDecimal[] flat(Ratio ratio) {
    List<BigDecimal> all = new ArrayList<>(ratio.numerator());
    all.addAll(ratio.denominator());
    return all.toArray(BigDecimal[]::new);
  }

  private List<Double> slopes(Ratio exact, int index) {
    boolean above = index < numeratorTerms;
    return minimax.scan.stream()
        .map(
            sample ->
                StrictMath.pow(sample.u().doubleValue(), above ? index : index - numeratorTerms)
                    * (above ? 1 : -sample.value().doubleValue())
                    * sample.weight()
                    / Wide.horner(exact.denominator(), sample.u()).doubleValue())
        .toList();
  }

  /**
   * A column for each knob, in units of {@code least}, and last the harm of rounding each alone.
   * The extra rows put a small price on distance, which keeps the columns independent.
   */
  private DMatrixRMaj matrix(double least) {
    int points = minimax.scan.size();
    int goal = knobs.size();
    BigDecimal[] start = onSteps();
    DMatrixRMaj matrix = new DMatrixRMaj(points + goal, goal + 1);
    for (int j = 0; j < goal; j++) {
      Knob knob = knobs.get(j);
      double harm = start[knob.index()].subtract(ideal[knob.index()]).doubleValue();
      for (int i = 0; i < points; i++) {
        matrix.set(i, j, knob.slopes().get(i) * knob.step() / least);
        matrix.add(i, goal, knob.slopes().get(i) * harm / least);
      }
      matrix.set(points + j, j, 0x1p-6);
    }
    return matrix;
  }

  private BigDecimal[] onSteps() {
    BigDecimal[] rounded = ideal.clone();
    for (Knob knob : knobs) {
      BigDecimal step = new BigDecimal(knob.step());
      rounded[knob.index()] =
          ideal[knob.index()].divide(step, 0, RoundingMode.HALF_EVEN).multiply(step);
    }
    return rounded;
  }

  /** The lattice's choice, unless plain rounding to nearest is as good. */
  Scheme best() {
    Scheme plain = scheme(ideal);
    Scheme joint = moved(onSteps(), lattice.cancelGoal(), 1);
    return minimax.errorOf(joint.ratio()) < minimax.errorOf(plain.ratio()) ? joint : plain;
  }

  /** How many directions {@link #neighbour} knows. */
  int directions() {
    return knobs.size();
  }

  /** The scheme some steps along a short vector of the lattice, which changes its curve little. */
  Scheme neighbour(Scheme scheme, int direction, int steps) {
    return moved(flat(scheme.ratio()), lattice.combinations[direction], steps);
  }

  private Scheme moved(BigDecimal[] terms, double[] combination, int times) {
    for (int j = 0; j < knobs.size(); j++) {
      Knob knob = knobs.get(j);
      double change = times * combination[j] * knob.step();
      if (Math.abs(terms[knob.index()].doubleValue() + change) <= format.maxFinite()) {
        terms[knob.index()] = terms[knob.index()].add(Wide.of(change));
      }
    }
    return scheme(terms);
  }

  private Scheme scheme(BigDecimal[] terms) {
    List<BigDecimal> all = List.of(terms);
    Ratio ratio =
        new Ratio(all.subList(0, numeratorTerms), all.subList(numeratorTerms, all.size()));
    return Scheme.nearest(minimax.problem(), ratio, format, split);
  }
}
