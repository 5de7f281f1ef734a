package org.ulpgate.conformance.accel;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/** What the {@link QuickLoop}s of one thread know of the current block of finite inputs. */
final class QuickBlock {
  final StepPolynomial polynomial = new StepPolynomial();

  /**
   * An error up to this keeps a result in range and among evenly spaced floats; negative unless
   * smooth.
   */
  double room;

  Supplier<Optional<BlockReading.Line>> line = Optional::empty;

  /** Whether it may be copied, so that a {@link Ceiling} is worth some work. */
  boolean isOriginal;

  private final Classifier classifier;

  QuickBlock(Classifier classifier) {
    this.classifier = classifier;
  }

  void load(
      @Nullable LocalPolynomial fitted,
      Range inputs,
      Supplier<Optional<BlockReading.Line>> asLine) {
    room = fitted == null ? -1 : room(fitted.widened(Ceiling.LEEWAY), inputs);
    line = asLine;
  }

  private double room(LocalPolynomial fitted, Range inputs) {
    if (!polynomial.load(fitted, inputs)) {
      return -1;
    }
    boolean negative = fitted.highest() < 0;
    double lowest =
        Math.max(classifier.lowest(0), negative ? -polynomial.top() : polynomial.bottom());
    double highest =
        Math.min(classifier.highest(0), negative ? -polynomial.bottom() : polynomial.top());
    double margin = Math.min(fitted.lowest() - lowest, highest - fitted.highest());
    // A result beyond either end is a whole step further.
    return margin < 0 ? -1 : Math.min(0x1p20, margin / polynomial.step() + 0.99);
  }
}
