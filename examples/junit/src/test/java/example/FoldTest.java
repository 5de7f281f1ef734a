package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ulpgate.numerics.format.FloatFormat.F32;

import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.jqwik.BitPatterns;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;

/** Holds a constant folder of your own, here {@link Math#rint}, to the reference interpreter. */
class FoldTest {
  private final Ulpgate ulpgate = new Ulpgate();
  private final ModuleOp roundEven =
      ulpgate.parse(
          """
          func.func @main(%x: f32) -> f32 {
            %y = math.roundeven %x : f32
            return %y : f32
          }
          """);

  @Provide
  Arbitrary<Long> floats() {
    return BitPatterns.of(F32);
  }

  @Property(seed = "1")
  void foldsAsTheInterpreterRuns(@ForAll("floats") long bits) {
    Tensor x = Tensor.scalar(ElementType.F32, bits);
    Tensor y = ulpgate.run(roundEven, "main", List.of(x)).results().get(0);
    assertEquals(F32.decode(y.bits(0, 0)), Math.rint(F32.decode(bits)));
  }
}
