package org.ulpgate.interpreter.estimate;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.asymptotic.Asymptotic;
import org.ulpgate.numerics.asymptotic.Zone;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * What can be said of the exact reading over a block of neighbouring f32 inputs. Steps that have an
 * {@link Asymptotic} form are taken from that, and the rest from Taylor series.
 */
public final class BlockReading {
  /** A polynomial that is good to this share of its value leaves nothing to gain. */
  private static final double TIGHT = 0x1p-44;

  /** A line that is finer than this share of an ulp meets too few ties to matter. */
  private static final double FINEST_GRAIN = 0x1p-12;

  /**
   * A value that is {@code slope * x + intercept} plus a tail.
   *
   * @param grain a power of two that divides both terms, and is at least {@link #FINEST_GRAIN} ulps
   *     of either
   * @param leastUlp of the line, which keeps one sign
   */
  public record Line(
      double slope, double intercept, double grain, double leastUlp, Enclosure tail) {}

  /**
   * The steps of the source in a zone.
   *
   * @param frontier those with a form, back from the output to where it tells the sign throughout
   *     the zone
   */
  private record Forms(Zone zone, List<Asymptotic> steps, BitSet frontier) {}

  private final Kernel kernel;
  private final ExactReading exact;

  /** A single rounding neither cancels nor comes back from an overflow. */
  private final boolean needsForms;

  private final Map<Zone, Forms> formsByZone = new ConcurrentHashMap<>();

  /** Reads the first output as a function of the one input. */
  public BlockReading(Kernel kernel) {
    this.kernel = kernel;
    this.exact = new ExactReading(kernel);
    this.needsForms =
        kernel.inputTypes().equals(List.of(ScalarType.F32))
            && kernel.steps().stream().filter(step -> step.primitive().rounds()).count() > 1;
  }

  /** A polynomial over a block of finite inputs of one sign, where the function is smooth. */
  public Optional<LocalPolynomial> polynomial(Range block) {
    return polynomial(block, 0);
  }

  /** Of the function less a multiple of its input. */
  private Optional<LocalPolynomial> polynomial(Range block, double slope) {
    Forms forms = forms(block);
    Optional<LocalPolynomial> first = forms == null ? Optional.empty() : fit(block, forms, slope);
    if (first.filter(found -> found.bound() < TIGHT * found.leastSize()).isPresent()) {
      return first;
    }
    // At the edge of its zone, an asymptotic form may be the looser one.
    return Stream.concat(first.stream(), fit(block, null, slope).stream())
        .min(Comparator.comparingDouble(LocalPolynomial::bound));
  }

  private Optional<LocalPolynomial> fit(Range block, @Nullable Forms forms, double slope) {
    return LocalPolynomial.fit(
        x -> {
          Zone.Place place = forms == null ? null : forms.zone.at(x);
          Jet value =
              new SeriesReading<>(
                      kernel,
                      block,
                      x,
                      step -> forms == null || place == null ? null : fromForms(forms, step, place))
                  .output();
          return slope == 0 ? value : value.subtract(x.multiply(x.like(slope)));
        },
        block.lowValue(),
        block.highValue());
  }

  private @Nullable Jet fromForms(Forms forms, int index, Zone.Place place) {
    Step step = kernel.step(index);
    Jet jet = forms.steps.get(index).at(place);
    if (jet.isUnknown() && step.operation().callee() == RealFunction.LOG) {
      jet = forms.steps.get(step.operand(0)).logarithmAt(place);
    }
    return jet.isUnknown() ? null : jet;
  }

  /** What holds of the outputs for every input in a box, of any types. */
  public List<ExactValue> over(List<Range> box) {
    Forms forms = box.isEmpty() ? null : forms(box.get(0));
    if (forms == null) {
      return exact.over(box);
    }
    Zone.Place place = forms.zone.between(box.get(0).lowValue(), box.get(0).highValue());
    return exact.over(
        box,
        step -> {
          Real value =
              forms.frontier.get(step)
                  ? forms.steps.get(step).valueAt(place, exact.firstTier())
                  : null;
          return value != null && value.signum() != 0 ? value : null;
        });
  }

  /**
   * The value as a line, where it is one but for a tail. Then it may lie beside a tie at most
   * inputs, as {@code 3x + x^2} does at tiny ones, and the tail's sign decides.
   */
  public Optional<Line> line(Range block) {
    Forms forms = forms(block);
    if (forms == null) {
      return Optional.empty();
    }
    Asymptotic value = kernel.outputsOf(forms.steps).get(0);
    double slope = forms.zone.slopeOf(value);
    double intercept = forms.zone.interceptOf(value);
    if (grain(slope, intercept, block) == 0) {
      boolean slopeLeads = Math.abs(slope) * block.leastSize() > Math.abs(intercept);
      slope = slopeLeads ? slope : 0;
      intercept = slopeLeads ? 0 : intercept;
    }
    Enclosure tail =
        value
            .subtract(forms.zone.variable().multiply(value.like(slope)).add(value.like(intercept)))
            .valueAt(forms.zone.between(block.lowValue(), block.highValue()), Tier.DOUBLE)
            .enclosure();
    double grain = grain(slope, intercept, block);
    double first = slope * block.lowValue() + intercept;
    double last = slope * block.highValue() + intercept;
    return grain > 0 && first * last > 0
        ? Optional.of(
            new Line(slope, intercept, grain, ulp(Math.min(Math.abs(first), Math.abs(last))), tail))
        : Optional.empty();
  }

  /** 0 if it would be too fine. */
  private static double grain(double slope, double intercept, Range block) {
    double grain = Math.min(lowestBit(slope) * ulp(block.leastSize()), lowestBit(intercept));
    double most = Math.abs(slope) * block.largestSize() + Math.abs(intercept);
    return most > 0 && most < Float.MAX_VALUE && grain >= FINEST_GRAIN * ulp(most) ? grain : 0;
  }

  private static double ulp(double size) {
    return Math.scalb(1.0, FloatFormat.F32.ulpExponent(Math.getExponent(size)));
  }

  private static double lowestBit(double value) {
    long significand = Double.doubleToRawLongBits(value) | 1L << 52;
    return value == 0
        ? Double.POSITIVE_INFINITY
        : Math.ulp(value) * (double) Long.lowestOneBit(significand);
  }

  /** A number of which the output over the input differs by under a share, throughout a block. */
  public OptionalDouble slope(Range block, double share) {
    double slope = polynomial(block).map(fit -> fit.coefficient(1)).orElse(0.0);
    return polynomial(block, slope)
            .filter(rest -> rest.largestSize() < share * Math.abs(slope) * block.leastSize())
            .isPresent()
        ? OptionalDouble.of(slope)
        : OptionalDouble.empty();
  }

  private @Nullable Forms forms(Range block) {
    if (!needsForms
        || block.leastSize() == 0
        || (block.leastSize() < 1) != (block.largestSize() < 1)) {
      return null;
    }
    double nearestOne = block.leastSize() < 1 ? block.largestSize() : block.leastSize();
    return Zone.around(Math.copySign(nearestOne, block.lowValue()))
        .map(zone -> formsByZone.computeIfAbsent(zone, this::forms))
        .orElse(null);
  }

  private Forms forms(Zone zone) {
    FloatFormat format = FloatFormat.F32;
    double end =
        Math.copySign(zone.isOuter() ? format.maxFinite() : format.minPositive(), zone.edge());
    Range inputs = Range.between(ScalarType.F32, format.encode(zone.edge()), format.encode(end));
    SeriesReading<Asymptotic> reading =
        new SeriesReading<>(kernel, inputs, zone.variable(), step -> null);
    List<Asymptotic> steps =
        IntStream.range(0, kernel.steps().size()).mapToObj(reading::value).toList();
    BitSet frontier = new BitSet();
    kernel.outputs().forEach(frontier::set);
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = kernel.step(i);

      if (frontier.get(i) && (!step.primitive().rounds() || steps.get(i).signum() == 0)) {
        frontier.set(i, !steps.get(i).isUnknown());
        IntStream.range(0, step.arity()).forEach(k -> frontier.set(step.operand(k)));
      }
    }
    return new Forms(zone, steps, frontier);
  }
}
