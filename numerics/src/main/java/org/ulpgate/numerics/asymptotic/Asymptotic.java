package org.ulpgate.numerics.asymptotic;

import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.LOG;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.Approximant;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Tier;

/**
 * A function over a whole {@link Zone}, as a few {@link Laurent} series that each have an
 * exponential for a factor. There {@code x - tanh x} is {@code x^3 / 3 - ...} at zero, and {@code
 * log(1 + exp(x)) - x} is about {@code exp(-x)} at infinity.
 */
public final class Asymptotic implements Approximant<Asymptotic> {
  static final Asymptotic UNKNOWN = new Asymptotic(List.of(new Term(Scale.ONE, Laurent.UNKNOWN)));

  /** Any further ones go into the radius of the last. */
  private static final int MAX_TERMS = 3;

  private record Term(Scale scale, Laurent series) {
    /** An exponential with a limit joins the series. */
    static Term of(@Nullable Scale scale, Laurent series) {
      if (scale == null || scale.logarithm.isUnknown()) {
        return new Term(Scale.ONE, Laurent.UNKNOWN);
      }
      Laurent power = scale.logarithm;
      return power.order() < 0
          ? new Term(scale, series)
          : new Term(
              Scale.ONE,
              power.isZero()
                  ? series
                  : series.multiply(power.apply((x, y) -> EXP.apply(x), power)));
    }

    boolean isAlgebraic() {
      return scale.logarithm.isZero();
    }

    /** 1 if the exponential grows toward the end of the zone, -1 if it decays, else 0. */
    int growth() {
      return scale.logarithm.atZero().signum();
    }

    /** Over the exponential of another. */
    Term relativeTo(Term other) {
      return of(scale.times(other.scale, -1), series);
    }

    /**
     * At least the magnitude, over {@code t^order}, of a term that decays. With a logarithm below
     * {@code -d / t}, that peaks at t = 1 unless the power of t is under -d.
     */
    double bound(int order) {
      double decay = -scale.logarithm.factorRange().upper();
      Jet factor = series.factorRange();
      return decay > Math.max(0, order - series.order()) && !factor.isUnknown()
          ? (Math.exp(-decay) + Double.MIN_NORMAL) * factor.size(0) * (1 + 0x1p-48)
              + Double.MIN_NORMAL
          : Double.POSITIVE_INFINITY;
    }

    Term absorb(Term smaller) {
      return new Term(scale, series.widen(smaller.relativeTo(this).bound(series.order())));
    }
  }

  /** Each is infinitely larger than the next at the end of the zone. Zero has none. */
  private final List<Term> terms;

  private Asymptotic(List<Term> terms) {
    this.terms = terms;
  }

  static Asymptotic of(Laurent series) {
    return sum(List.of(new Term(Scale.ONE, series)));
  }

  private static Asymptotic sum(List<Term> addends) {
    List<Term> sorted = new ArrayList<>();
    for (Term addend : addends) {
      if (addend.series.isUnknown() || (!addend.series.isZero() && !insert(sorted, addend))) {
        return UNKNOWN;
      }
    }
    while (sorted.size() > MAX_TERMS) {
      sorted.set(MAX_TERMS - 1, sorted.get(MAX_TERMS - 1).absorb(sorted.remove(MAX_TERMS)));
    }
    return sorted.stream().anyMatch(term -> term.series.isUnknown())
        ? UNKNOWN
        : new Asymptotic(sorted);
  }

  /** False if the order of two terms cannot be told. */
  private static boolean insert(List<Term> sorted, Term addend) {
    int at = 0;
    for (; at < sorted.size(); at++) {
      Term ratio = addend.relativeTo(sorted.get(at));
      if (ratio.isAlgebraic()) {
        Term old = sorted.remove(at);
        Laurent sum = old.series.add(ratio.series);
        sorted.addAll(at, sum.isZero() ? List.of() : List.of(new Term(old.scale, sum)));
        return true;
      }
      if (ratio.growth() == 0) {
        return false;
      }
      if (ratio.growth() > 0) {
        break;
      }
    }
    sorted.add(at, addend);
    return true;
  }

  @Override
  public Asymptotic like(double value) {
    return of(Laurent.of(Jet.constant(value)));
  }

  @Override
  public boolean isUnknown() {
    return !isZero() && terms.get(0).series.isUnknown();
  }

  /** Of either sign. */
  public boolean isZero() {
    return terms.isEmpty();
  }

  /** Whether the magnitude may grow without bound toward the end of the zone. */
  boolean isUnbounded() {
    Term lead = terms.isEmpty() ? null : terms.get(0);
    return lead != null && (lead.isAlgebraic() ? lead.series.order() < 0 : lead.growth() > 0);
  }

  /** The term without an exponential. */
  Laurent algebraic() {
    return terms.stream()
        .filter(Term::isAlgebraic)
        .map(Term::series)
        .findAny()
        .orElse(Laurent.ZERO);
  }

  /** Whether its first term has no exponential. */
  boolean isAlgebraic() {
    return isZero() || terms.get(0).isAlgebraic();
  }

  private List<Term> exponentials() {
    return terms.stream().filter(term -> !term.isAlgebraic()).toList();
  }

  /** All as one term. */
  private Term dominant() {
    return terms.stream().reduce(Term::absorb).orElse(new Term(Scale.ONE, Laurent.ZERO));
  }

  /** Holds the value throughout the zone. */
  private Jet range() {
    Jet range = algebraic().range();
    for (Term term : exponentials()) {
      range = range.widen(term.bound(0));
    }
    return range;
  }

  @Override
  public double lower() {
    return range().lower();
  }

  @Override
  public double upper() {
    return range().upper();
  }

  @Override
  public int signum() {
    return dominant().series.factorRange().signum();
  }

  @Override
  public Asymptotic negate() {
    return new Asymptotic(
        terms.stream().map(term -> new Term(term.scale, term.series.multiply(-1))).toList());
  }

  @Override
  public Asymptotic add(Asymptotic other) {
    return sum(Stream.concat(terms.stream(), other.terms.stream()).toList());
  }

  @Override
  public Asymptotic multiply(Asymptotic other) {
    if (isUnknown() || other.isUnknown()) {
      return UNKNOWN;
    }
    List<Term> products = new ArrayList<>();
    for (Term a : terms) {
      for (Term b : other.terms) {
        products.add(Term.of(a.scale.times(b.scale, 1), a.series.multiply(b.series)));
      }
    }
    return sum(products);
  }

  @Override
  public Asymptotic divide(Asymptotic other) {
    if (other.isZero() || other.isUnknown() || isUnknown()) {
      return UNKNOWN;
    }
    // A product with the inverse would lose an exact quotient, such as 3 / 3.
    Asymptotic quotient = over(other.terms.get(0), terms);
    return other.terms.size() == 1
        ? quotient
        : quotient.multiply(other.overLead().smooth(x -> x.like(1).divide(x)));
  }

  private static Asymptotic over(Term divisor, List<Term> dividend) {
    return divisor.series.throughout().signum() == 0
        ? UNKNOWN
        : sum(
            dividend.stream()
                .map(
                    term ->
                        Term.of(
                            term.scale.times(divisor.scale, -1),
                            term.series.divide(divisor.series)))
                .toList());
  }

  /** 1 and what decays. */
  private Asymptotic overLead() {
    return like(1).add(over(terms.get(0), terms.subList(1, terms.size())));
  }

  @Override
  public Asymptotic sqrt() {
    return power(0.5, Jet::sqrt);
  }

  /** Given the function that raises to it. */
  Asymptotic power(double exponent, UnaryOperator<Jet> raise) {
    if (isZero()) {
      return UNKNOWN;
    }
    Term lead = terms.get(0);
    Term raised =
        Term.of(Scale.ONE.times(lead.scale, exponent), lead.series.power(exponent, raise));
    return sum(List.of(raised)).multiply(overLead().smooth(raise));
  }

  Asymptotic exp() {
    if (isUnbounded() && !isAlgebraic()) {
      // Of an exponential of an exponential, only that it vanishes is kept.
      Term inverse = like(1).divide(this).dominant();
      return signum() < 0 && inverse.bound(0) < 0x1p-10
          ? of(Laurent.ZERO.widen(Double.MIN_NORMAL))
          : UNKNOWN;
    }
    return sum(List.of(Term.of(Scale.exp(algebraic()), Laurent.ONE)))
        .multiply(new Asymptotic(exponentials()).smooth(EXP::apply));
  }

  /** Unknown where it would have a term in {@code log t}. */
  Asymptotic log() {
    if (isZero()) {
      return UNKNOWN;
    }
    Term lead = terms.get(0);
    return of(lead.scale.logarithm)
        .add(of(lead.series).smooth(LOG::apply))
        .add(overLead().smooth(LOG::apply));
  }

  /** A function that is smooth at this value's limit. What decays takes Taylor's theorem. */
  Asymptotic smooth(UnaryOperator<Jet> function) {
    Laurent base = algebraic();
    Asymptotic value = of(base.apply((x, y) -> function.apply(x), base));
    if (value.isUnknown() || exponentials().isEmpty()) {
      return value;
    }
    Jet range = range();
    // Where the rest is not negligible, a second term is worth its cost.
    int order =
        range.isUnknown() || range.radius(0) < 0x1p-50 || Double.isNaN(of(base).constant()) ? 1 : 2;
    Asymptotic rest = new Asymptotic(exponentials());
    Asymptotic sum = derivative(function, range, order);
    if (order > 1) {
      sum = sum.multiply(rest).add(derivative(function, base.atZero(), 1));
    }
    return value.add(sum.multiply(rest));
  }

  /** A Taylor coefficient at any value of a jet. */
  private static Asymptotic derivative(UnaryOperator<Jet> function, Jet at, int order) {
    Jet series = function.apply(at.asVariable(order + 1));
    return series.isUnknown() ? UNKNOWN : of(Laurent.of(series.term(order, Jet.MAX_TERMS)));
  }

  /** The same of two values, where neither has an exponential. */
  Asymptotic smooth(BinaryOperator<Jet> function, Asymptotic second) {
    return exponentials().isEmpty() && second.exponentials().isEmpty()
        ? of(algebraic().apply(function, second.algebraic()))
        : UNKNOWN;
  }

  /** The value if it is one double throughout, else NaN. */
  double constant() {
    double value = algebraic().exactTerm(0);
    return subtract(like(value)).isZero() ? value : Double.NaN;
  }

  @Override
  public Asymptotic call(MathFunction function, Asymptotic second) {
    return function instanceof RealFunction real && !isUnknown() && !second.isUnknown()
        ? AsymptoticForms.apply(real, this, second)
        : UNKNOWN;
  }

  /** As a series. */
  public Jet at(Zone.Place x) {
    Jet sum = algebraic().at(x);
    for (Term term : exponentials()) {
      sum = sum.add(EXP.apply(term.scale.logarithm.at(x)).multiply(term.series.at(x)));
    }
    return sum;
  }

  /** The same of its logarithm, which is in reach where the value is not. */
  public Jet logarithmAt(Zone.Place x) {
    Term all = dominant();
    return all.scale.logarithm.at(x).add(LOG.apply(all.series.at(x)));
  }

  /** Holds the value, with its sign however small it is. */
  public Real valueAt(Zone.Place x, Tier tier) {
    Real sum = algebraic().valueAt(x, tier);
    List<Term> exponentials = exponentials();
    if (exponentials.isEmpty()) {
      return sum;
    }
    // With the first taken out, the sign of a sum of them shows.
    Term first = exponentials.get(0);
    Real factor = Real.of(tier, 0.0);
    for (Term term : exponentials) {
      Term ratio = term.relativeTo(first);
      factor =
          factor.add(
              EXP.apply(ratio.scale.logarithm.valueAt(x, tier))
                  .multiply(ratio.series.valueAt(x, tier)));
    }
    return sum.add(EXP.apply(first.scale.logarithm.valueAt(x, tier)).multiply(factor));
  }
}
