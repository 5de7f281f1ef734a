package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.exact.Envelope.Standing;
import org.ulpgate.interpreter.exact.EnvelopeKernel;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.numerics.precise.Tier;

/**
 * A function at one input: the exact value of each result, and all that a run may give for it when
 * sums have no order.
 *
 * @param results with tuples flattened; empty if the function is undefined at this input, or takes
 *     a branch or an index on which its runs may disagree
 * @param work what it took, as {@link Evaluator.Outcome#work} counts it
 */
public record TensorReading(Optional<List<Envelopes>> results, long work) {
  /** A tensor of envelopes: the parts of each element in turn. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Envelopes(ElementType type, Shape shape, Envelope[] parts) implements Datum {
    /** Equal neighbours share one envelope, and so the work that follows. */
    public static Envelopes of(Datum datum) {
      if (!(datum instanceof Tensor tensor)) {
        return (Envelopes) datum;
      }
      ElementType type = tensor.element();
      int width = type.partCount();
      Envelope[] parts = new Envelope[tensor.count() * width];
      for (int i = 0; i < parts.length; i++) {
        long bits = tensor.bits(i % width, i / width);
        parts[i] =
            i >= width && parts[i - width].runs().lowBits() == bits
                ? parts[i - width]
                : Envelope.of(type.scalar(), bits, Standing.GIVEN);
      }
      return new Envelopes(type, tensor.shape(), parts);
    }

    Envelope at(int position, int part) {
      return parts[position * type.partCount() + part];
    }

    Envelopes gather(View view) {
      int width = type.partCount();
      int[] positions = view.positions();
      Envelope[] picked = new Envelope[positions.length * width];
      Arrays.setAll(picked, i -> at(positions[i / width], i % width));
      return new Envelopes(type, view.shape(), picked);
    }

    boolean isCertain() {
      return Arrays.stream(parts).allMatch(Envelope::isCertain);
    }
  }

  /** Sees what an {@link Observer} of a run would, in the same order. */
  public interface Watcher {
    void see(Op op, Value result, Envelopes value);
  }

  static final class NoResult extends RuntimeException {
    NoResult() {
      super(null, null, false, false);
    }
  }

  /**
   * Reads the entry function of a verified module.
   *
   * @throws BadInputException if it refuses the arguments
   * @throws UnsupportedException if it has an op without an exact reading, or is past a limit
   */
  public static TensorReading of(
      ModuleOp module,
      List<Tensor> arguments,
      Tier tier,
      EnvelopeKernel.Narrowing narrowing,
      @Nullable Watcher watcher) {
    FuncOp function = module.entry();
    Enveloper machine = new Enveloper(module, tier, narrowing, watcher);
    try {
      List<Envelopes> results = new ArrayList<>();
      flatten(
          machine.enter(function, Signatures.bind(function, arguments, module.limits())), results);
      return new TensorReading(Optional.of(results), machine.work);
    } catch (NoResult e) {
      return new TensorReading(Optional.empty(), machine.work);
    } catch (PastLimitException e) {
      throw new UnsupportedException(e);
    }
  }

  private static void flatten(List<Datum> data, List<Envelopes> results) {
    for (Datum datum : data) {
      if (datum instanceof Datum.Tuple tuple) {
        flatten(tuple.members(), results);
      } else {
        results.add(Envelopes.of(datum));
      }
    }
  }
}
