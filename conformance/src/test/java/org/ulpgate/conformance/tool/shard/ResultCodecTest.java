package org.ulpgate.conformance.tool.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.measure.Defect;

class ResultCodecTest {
  private static Result checked(String op, String type, CheckOptions options) {
    return new Ulpgate()
        .check(Check.op(op, type, "classic").with(options.withSamples(2000)))
        .result();
  }

  @Test
  void everyFieldComesBack() throws IOException {
    CheckOptions plain = CheckOptions.DEFAULT;
    List<Result> results =
        List.of(
            checked("chlo.erf", "f32", plain.withRange(3, 4).withAbsFloor(1e-9).withSeed(-1)),
            checked("chlo.acos", "f16", plain.withRequired(Property.MONOTONICITY)),
            checked("chlo.tan", "f32", plain.with(new MachineModel(true, true, Map.of("sin", 1)))),
            checked("stablehlo.divide", "c128", plain.withAllowed(Defect.NAN)),
            checked("chlo.is_inf", "f64", plain),
            checked("chlo.erf", "bf16", plain),
            Result.of("\u00e9\ud800\0<a>", Verdict.FAIL, "long ".repeat(20_000)));
    assertThat(ResultCodec.decode(ResultCodec.encode(results))).isEqualTo(results);
  }

  @Test
  void damagedBytesAreNeverMisread() {
    List<Result> results = List.of(Result.of("name", Verdict.FAIL, "why"));
    byte[] bytes = ResultCodec.encode(results);
    // The first ten are gzip's heading, which holds none of the data.
    for (int i = 10; i < bytes.length; i++) {
      byte[] shorter = Arrays.copyOf(bytes, i);
      byte[] changed = bytes.clone();
      changed[i] ^= 1;
      assertThatThrownBy(() -> ResultCodec.decode(shorter)).isInstanceOf(IOException.class);
      assertThatThrownBy(() -> ResultCodec.decode(changed)).isInstanceOf(IOException.class);
    }
  }
}
