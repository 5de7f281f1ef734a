package org.ulpgate.conformance.jqwik;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.ValueGenerator;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Arbitraries from the generators of ulpgate's own search. They reach every bit pattern, favour
 * those where numerics go wrong, and shrink toward small whole numbers and short fractions.
 */
public final class BitPatterns {
  /** No value takes more choices than this. */
  private static final int CHOICES_PER_VALUE = 10;

  private static final int MAX_RANK = 3;
  private static final int MAX_EXTENT = 4;

  private BitPatterns() {}

  /** Patterns of a float format; {@link FloatFormat#decode} gives their values. */
  public static Arbitrary<Long> of(FloatFormat format) {
    return of(ScalarType.of(format));
  }

  /** Patterns of a float or an integer type, zero-extended. */
  public static Arbitrary<Long> of(ScalarType type) {
    return drawn(1, new ValueGenerator(type)::draw);
  }

  /** One pattern of each type. Values of one type are often close in size, so that they cancel. */
  public static Arbitrary<long[]> tuples(List<ScalarType> types) {
    Inputs inputs = new Inputs(types.stream().map(Range::all).toList());
    return drawn(
        types.size(),
        choices -> {
          long[] input = new long[types.size()];
          inputs.draw(choices, input);
          return input;
        });
  }

  /** The real and the imaginary part. */
  public static Arbitrary<long[]> complex(FloatFormat format) {
    return tuples(Collections.nCopies(2, ScalarType.of(format)));
  }

  /** Tensors of one static shape. */
  public static Arbitrary<Tensor> tensors(ElementType element, Shape shape) {
    return tuples(Collections.nCopies(element.partCount(), element.scalar()))
        .list()
        .ofSize(Math.toIntExact(shape.count()))
        .map(
            elements ->
                Tensor.of(
                    element, shape, elements.stream().flatMapToLong(Arrays::stream).toArray()));
  }

  /** Small tensors of any shape, scalars and empty ones included. */
  public static Arbitrary<Tensor> tensors(ElementType element) {
    return Arbitraries.longs()
        .between(0, MAX_EXTENT)
        .list()
        .ofMaxSize(MAX_RANK)
        .flatMap(extents -> tensors(element, Shape.of(extents)));
  }

  /** Each choice is a share of its range, so jqwik's shrinking of numbers simplifies the value. */
  private static <T> Arbitrary<T> drawn(int values, Function<Choices, T> generator) {
    return Arbitraries.longs()
        .between(0, Long.MAX_VALUE)
        .withDistribution(RandomDistribution.uniform())
        .withoutEdgeCases()
        .list()
        .ofSize(values * CHOICES_PER_VALUE)
        .withoutEdgeCases()
        .map(shares -> generator.apply(replaying(shares.iterator())));
  }

  private static Choices replaying(Iterator<Long> shares) {
    return max -> {
      long bits = shares.next() << 1;
      return Choices.scale(max == -1 ? bits | (shares.next() & 1) : bits, max);
    };
  }
}
