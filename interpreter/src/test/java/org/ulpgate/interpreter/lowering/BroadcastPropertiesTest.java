package org.ulpgate.interpreter.lowering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ulpgate.interpreter.dialect.chlo.Broadcasts;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

class BroadcastPropertiesTest {
  @Provide
  Arbitrary<List<Long>> extents() {
    return Arbitraries.of(1L, 1L, 2L, 2L, 3L, 0L).list().ofMaxSize(3);
  }

  @Provide
  Arbitrary<String> ops() {
    return Arbitraries.of(
        Stream.concat(Broadcasts.OF_STABLEHLO.stream(), Broadcasts.OF_CHLO.stream()).toList());
  }

  @Property(seed = "3", tries = 2000)
  void aLoweredBroadcastEqualsItsSourceAndRefusesTheSameShapes(
      @ForAll("ops") String op,
      @ForAll("extents") List<Long> left,
      @ForAll("extents") List<Long> right,
      @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean bitwise = op.startsWith("shift") || List.of("and", "or", "xor").contains(op);
    ElementType element = bitwise ? ElementType.I32 : ElementType.F32;
    List<Tensor> arguments = List.of(tensor(element, left, random), tensor(element, right, random));
    Shape a = declared(left, random);
    Shape b = declared(right, random);
    Optional<Shape> result = a.broadcast(b);
    String text =
        program(op, ShapedType.tensor(a, element), b, result.orElse(Shape.UNRANKED), random);
    if (result.isEmpty()) {
      assertThat(broadcastable(left, right)).isFalse();
      assertThatThrownBy(() -> Modules.parse("t", text)).hasMessageContaining("cannot broadcast");
      return;
    }
    ModuleOp source = Modules.parse("t", text);
    String lowered =
        Modules.print(LoweringSets.named("classic").orElseThrow().apply(source).module());
    assertThat(lowered).doesNotContain("chlo.broadcast");
    Optional<List<Tensor>> expected = run(source, arguments);
    assertThat(expected.isPresent()).isEqualTo(broadcastable(left, right));
    assertThat(run(Modules.parse("t", lowered), arguments)).isEqualTo(expected);
  }

  /** NumPy's rule. */
  private static boolean broadcastable(List<Long> left, List<Long> right) {
    return IntStream.rangeClosed(1, Math.min(left.size(), right.size()))
        .mapToObj(back -> List.of(left.get(left.size() - back), right.get(right.size() - back)))
        .allMatch(pair -> pair.contains(1L) || pair.get(0).equals(pair.get(1)));
  }

  private static String program(
      String op, ShapedType a, Shape b, Shape result, SplittableRandom random) {
    List<String> attributes = new ArrayList<>();
    if (op.equals("compare")) {
      attributes.add("comparison_direction = #chlo<comparison_direction LT>");
    }
    if (random.nextBoolean() && result.isRanked()) {
      long[] dimensions =
          View.trailingDimensions(Math.min(a.shape().rank(), b.rank()), result.rank());
      attributes.add("broadcast_dimensions = " + Attribute.integers(dimensions));
    }
    ElementType element =
        op.equals("compare")
            ? ElementType.BOOL
            : op.equals("complex") ? a.element().complex() : a.element();
    return """
        func.func @main(%%a: %1$s, %%b: %2$s) -> %3$s {
          %%r = chlo.broadcast_%4$s %%a, %%b {%5$s} : (%1$s, %2$s) -> %3$s
          return %%r : %3$s
        }
        """
        .formatted(
            a, a.with(b), ShapedType.tensor(result, element), op, String.join(", ", attributes));
  }

  private static Shape declared(List<Long> extents, SplittableRandom random) {
    return Shape.of(
        extents.stream().map(extent -> random.nextBoolean() ? extent : Shape.DYNAMIC).toList());
  }

  private static Tensor tensor(ElementType element, List<Long> extents, SplittableRandom random) {
    Shape shape = Shape.of(extents);
    LongStream bits =
        random.longs(shape.count(), 1, 12).map(n -> Tensor.number(element, (double) n).bits(0, 0));
    return Tensor.of(element, shape, bits.toArray());
  }

  private static Optional<List<Tensor>> run(ModuleOp module, List<Tensor> arguments) {
    try {
      return Optional.of(
          Evaluator.run(module, module.entry(), arguments, Limits.DEFAULT).results());
    } catch (BadInputException refused) {
      assertThat(refused).hasMessageContaining("cannot broadcast");
      return Optional.empty();
    }
  }
}
