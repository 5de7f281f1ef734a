package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.numerics.format.FloatFormat;

class GammaFunctionsTest {
  /** Arguments are rounded to f32 in both types. The values are mpmath's, at 120 digits. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          lgamma, 1.0000001, -6.8809457642534711512e-8
          lgamma, 1.9999999, -5.0399815637755420711e-8
          lgamma, 0.5, 0.57236494292470008707
          lgamma, 1e-40, 92.103409109664876904
          lgamma, 7.5, 7.5343642367587329552
          lgamma, 4e36, 3.3311741792075998042e38
          lgamma, -1e-30, 69.077552786650293675
          lgamma, -0.5, 1.2655121234846453965
          lgamma, -25.5, -58.483116210034927033
          lgamma, -200.25, -863.06604333236801311
          digamma, 1.4616321, -1.2036052549106669488e-8
          digamma, 1e-30, -9.9999999682892315908e29
          digamma, 2, 0.42278433509846713939
          digamma, 1e30, 69.077552804868836627
          digamma, -0.25, 2.9141391202135278304
          digamma, -1000.75, 3.7674118863554634706
          bessel_i1e, 1e-40, 4.9999730505573797908e-41
          bessel_i1e, -0.99, -0.20740348844860551275
          bessel_i1e, -7.818211, -0.13552249011949702875
          bessel_i1e, 16, 0.097349614756468082493
          bessel_i1e, 3e38, 2.3032943276984115874e-20
          zeta, 2 -9.5, 9.7696874450302318856
          zeta, 3 -9.5, 0.0049875721238575846427
          zeta, 9 -0.5000002, 0.029584660648836908387
          zeta, 6 -9.889667, 554318.03652522699432
          zeta, 129 -0.5000001, 4.1862893428691230864e34
          zeta, 1.0000001 1e-06, 9388610.2266773450046
          zeta, 17311184 1.000005, 2.2818460404282354229e-38
          zeta, 2 1e30, 9.9999998495253400655e-31
          zeta, 15.5 127.3, 2.2036863361710135218e-32
          polygamma, 1 -9.5, 9.7696874450302318856
          polygamma, 10 -7.5, -0.00031534172813904272638
          polygamma, 8 -9.794195, -60872104816.216168257
          polygamma, 13 0.5, 102023530134651.95041
          polygamma, 14 1000, -6.2707189179699937058e-33
          polygamma, 1000 370, -0.00073264565798063696904
          polygamma, 1000000 367880, -0.0015970388032333071066
          """)
  void hardPlacesAreWithinTheBound(String op, String arguments, double exact) {
    double[] x = Arrays.stream(arguments.split(" ", -1)).mapToDouble(Float::parseFloat).toArray();
    double bound = x.length == 1 ? 3.5 : 16;
    assertThat(run(op, ElementType.F32, x))
        .isCloseTo(exact, within(bound * Math.ulp((float) exact)));
    assertThat(run(op, ElementType.F64, x)).isCloseTo(exact, within(bound * Math.ulp(exact)));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          lgamma, 1, 0
          lgamma, 2, 0
          lgamma, -0, Infinity
          lgamma, -3, Infinity
          lgamma, -3e38, Infinity
          lgamma, -Infinity, Infinity
          digamma, 0, -Infinity
          digamma, -0, Infinity
          digamma, -3, NaN
          digamma, Infinity, Infinity
          bessel_i1e, -0, -0
          bessel_i1e, -Infinity, -0
          zeta, 1 -2.5, Infinity
          zeta, 1 NaN, NaN
          zeta, 0.5 2, NaN
          zeta, 2.5 -0.5, NaN
          zeta, 2 -3, Infinity
          zeta, 3 -3, NaN
          zeta, 2 Infinity, 0
          zeta, Infinity 1, 1
          zeta, 100001 -1.5, 0
          polygamma, 0 -0, Infinity
          polygamma, 6 2.3539781075404897e-44, -Infinity
          polygamma, 1e7 1.0005, -Infinity
          polygamma, 1.5 2, NaN
          polygamma, -1 2, NaN
          polygamma, 1 -3, Infinity
          polygamma, 2 -3, NaN
          polygamma, 3e38 Infinity, -0
          polygamma, 1000 1, -Infinity
          polygamma, 1000 -10000.5, -0
          """)
  void specialValuesAreExact(String op, String arguments, double expected) {
    double[] x = Arrays.stream(arguments.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    assertThat(List.of(run(op, ElementType.F32, x), run(op, ElementType.F64, x)))
        .containsExactly(expected, expected);
  }

  /** The last argument with a finite result is mpmath's. */
  @ParameterizedTest
  @CsvSource({"f32, 0x1.895f1ap121, 0x1p98", "f64, 0x1.754d9278b51a7p1014, 0x1p962"})
  void lgammaOverflowsAtTheRightPlace(String type, double last, double step) {
    ElementType element = type.equals("f32") ? ElementType.F32 : ElementType.F64;
    assertThat(run("lgamma", element, last)).isFinite();
    assertThat(run("lgamma", element, last + step)).isInfinite();
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          chlo.lgamma --type f16 --max-ulp 0.51 --abs-floor 4e-7
          chlo.lgamma --type f32 --samples 20000 --range 0:
          chlo.lgamma --type f64 --samples 20000 --range 0:
          chlo.lgamma --type f32 --samples 20000 --range :0 --abs-floor 4e-7
          chlo.lgamma --type f64 --samples 20000 --range :0 --abs-floor 8e-16
          chlo.digamma --type f16 --max-ulp 0.51
          chlo.digamma --type f32 --samples 20000 --range 0:
          chlo.digamma --type f64 --samples 20000 --range 0:
          chlo.digamma --type f32 --samples 20000 --range :0 --abs-floor 1e-7
          chlo.digamma --type f64 --samples 20000 --range :0 --abs-floor 2e-16
          chlo.bessel_i1e --type f32 --samples 20000 --max-ulp 3.5
          chlo.bessel_i1e --type f64 --samples 20000 --max-ulp 3.5
          chlo.zeta --type f32 --samples 4000 --max-ulp 16 --range 0:
          chlo.zeta --type f64 --samples 4000 --max-ulp 16 --range 0:
          chlo.polygamma --type f32 --samples 4000 --max-ulp 16 --range 0:1e7
          chlo.polygamma --type f64 --samples 4000 --max-ulp 16 --range 0:1e15
          """)
  void searchesStayWithinTheBudget(String words) {
    Command check = Command.of(("check " + words).split(" ", -1));
    assertThat(check.status()).as(check.out() + check.err()).isZero();
  }

  /** The lowered op at one point. */
  private static double run(String op, ElementType element, double... x) {
    String parameters = x.length == 1 ? "%a: T" : "%a: T, %b: T";
    String operands = x.length == 1 ? "%a : T" : "%a, %b : T, T";
    String text =
        "func.func @main(%s) -> T { %%0 = chlo.%s %s -> T\n return %%0 : T }"
            .formatted(parameters, op, operands)
            .replace("T", "tensor<" + element + ">");
    Ulpgate ulpgate = new Ulpgate();
    ModuleOp lowered = ulpgate.lower(ulpgate.parse(text), "accurate");
    List<Tensor> arguments = Arrays.stream(x).mapToObj(v -> Tensor.number(element, v)).toList();
    FloatFormat format = element.equals(ElementType.F32) ? FloatFormat.F32 : FloatFormat.F64;
    return format.decode(ulpgate.run(lowered, "main", arguments).results().get(0).bits(0, 0));
  }
}
