package org.ulpgate.conformance.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

class BitPatternsTest {
  private static Stream<Shrinkable<Long>> draws(FloatFormat format) {
    RandomGenerator<Long> generator = BitPatterns.of(format).generator(1000);
    Random random = new Random(1);
    return Stream.generate(() -> generator.next(random));
  }

  @Example
  void reachesEveryPatternOfEachSmallFormat() {
    for (FloatFormat format :
        Stream.of(FloatFormat.values()).filter(each -> each.width() <= 8).toList()) {
      Set<Long> seen =
          draws(format).limit(20_000).map(Shrinkable::value).collect(Collectors.toSet());
      assertThat(seen).as("%s", format).hasSize(1 << format.width());
    }
  }

  @Example
  void shrinksTowardAShortNumber() {
    DoublePredicate fails = x -> x > 0.3 && x < 30;
    Shrinkable<Long> failing =
        draws(FloatFormat.F64)
            .filter(draw -> fails.test(value(draw)) && Decimals.shortest(value(draw)).length() > 15)
            .findFirst()
            .orElseThrow();
    for (int step = 0; step < 2000; step++) {
      Shrinkable<Long> current = failing;
      failing =
          current
              .shrink()
              .limit(500)
              .filter(next -> fails.test(value(next)) && next.compareTo(current) < 0)
              .min(Comparator.naturalOrder())
              .orElse(current);
      if (failing.equals(current)) {
        break;
      }
    }
    assertThat(Decimals.shortest(value(failing))).hasSizeLessThanOrEqualTo(4);
  }

  private static double value(Shrinkable<Long> draw) {
    return Double.longBitsToDouble(draw.value());
  }

  @Provide
  Arbitrary<Tensor> complexTensors() {
    return Arbitraries.just(ElementType.F32.complex()).flatMap(BitPatterns::tensors);
  }

  @Property(seed = "1", tries = 100)
  void tensorsAreWellFormedArguments(@ForAll("complexTensors") Tensor tensor) {
    String program =
        """
        func.func @main(%z: T) -> T {
          %0 = stablehlo.negate %z : T
          %1 = stablehlo.negate %0 : T
          return %1 : T
        }
        """;
    ModuleOp module = Modules.parse("twice", program.replace("T", tensor.type().toString()));
    assertThat(Evaluator.run(module, module.entry(), List.of(tensor), Limits.DEFAULT).results())
        .containsExactly(tensor);
  }
}
