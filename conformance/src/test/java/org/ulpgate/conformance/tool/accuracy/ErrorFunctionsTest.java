package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.numerics.format.FloatFormat;

/** The accurate erf, erfc and erf_inv. */
class ErrorFunctionsTest {
  private static void assertPasses(String name, String options) {
    Command check =
        Command.of(("check chlo." + name + " --samples 5000 " + options).split(" ", -1));
    assertThat(check.status()).as(check.out()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"erf, 1.3", "erfc, 3", "erf_inv, 3"})
  void staysWithinItsBoundOnAnyMachine(String name, double bound) {
    assertPasses(name, "--type f32 --max-ulp " + bound);
    assertPasses(name, "--type f64 --max-ulp " + bound);
    assertPasses(name, "--type f32 --fma --flush --max-ulp " + bound);
    assertPasses(name, "--type bf16 --max-ulp 0.51");
  }

  /** The values are mpmath's: where the formula changes, and where the usual forms go wrong. */
  @ParameterizedTest
  @CsvSource({
    "erf, f32, 1.1754943508222875e-38, 1.326403336506333034324e-38",
    "erf, f32, 0.875, 0.7840750610598596583145",
    "erf, f32, 3.75, 0.9999998862727434302033",
    "erfc, f32, 0.75, 0.2888443663464848684011",
    "erfc, f32, 9.4375, 1.239123545244732923782e-40",
    "erfc, f32, 10, 2.088487583762544757001e-45",
    "erfc, f32, -3, 1.999977909503001414559",
    "erf_inv, f32, 0.75, 0.8134198475976185416903",
    "erf_inv, f32, 0.9998283386230469, 2.656910408430380937231",
    "erf_inv, f32, 0.9999999403953552, 3.832506856900710909458",
    "erf, f64, 2.2250738585072014e-308, 2.510726987188354291488e-308",
    "erf, f64, 1.0840913324375707, 0.8747578146247888519543",
    "erfc, f64, 22.99517143669672, 5.546902260267743733746e-232",
    "erfc, f64, 26.7, 5.253110413594454154398e-312",
    "erf_inv, f64, 0.9999999926864434, 4.089595338634321700635",
    "erf_inv, f64, 0.9999999999999999, 5.863584748755167927208"
  })
  void isNearAnOutsideValueAtTheHardPlaces(String name, String type, String x, BigDecimal exact) {
    FloatFormat format = FloatFormat.named(type).orElseThrow();
    String bits = Command.at(Command.check("chlo." + name, "--type", type, "--at", x), "worst.got");
    BigDecimal got = new BigDecimal(format.decode(Long.parseUnsignedLong(bits.substring(2), 16)));
    double ulp = Math.scalb(1.0, format.ulpExponent(Math.getExponent(exact.doubleValue())));
    double bound = name.equals("erf") ? 1.3 : 3;
    assertThat(got.subtract(exact).abs())
        .isLessThan(new BigDecimal(ulp).multiply(BigDecimal.valueOf(bound)));
  }
}
