package org.ulpgate.conformance.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.cli.Main;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Programs;
import org.ulpgate.conformance.tool.shard.ShardFile;

/** A check that is stopped says what it covered, and never passes. */
@Timeout(300)
class StopTest {
  private static final CheckOptions LAX = CheckOptions.DEFAULT.withMaxUlp(100);

  private static Ulpgate stoppingAfter(int steps) {
    AtomicInteger left = new AtomicInteger(steps);
    return new Ulpgate()
        .withThreads(1)
        .withListener(
            new Listener() {
              @Override
              public void advance(double share) {
                left.decrementAndGet();
              }

              @Override
              public boolean isStopped() {
                return left.get() <= 0;
              }
            });
  }

  @Test
  void aSweepKeepsItsWholeChunks() {
    Result result =
        stoppingAfter(3).check(Check.op("chlo.asinh", "f16", "classic").with(LAX)).result();
    Figures figures = Objects.requireNonNull(result.figures());
    assertThat(result.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(result.message()).isEqualTo("interrupted: 3 of 32 pieces of the work done");
    assertThat(figures.coverage()).isEqualTo(Coverage.SEARCH);
    assertThat(figures.inputs()).isEqualTo(65_536 * 3 / 32);
  }

  @Test
  void aFailureThatWasFoundStands() {
    Check check = Check.op("chlo.asinh", "f16", "classic").with(LAX.withMaxUlp(0.1));
    assertThat(stoppingAfter(3).check(check).verdict()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void aSearchOfAnyDepthStartsAtOnceAndStops() {
    Check check =
        Check.op("chlo.asinh", "f32", "classic").with(LAX.withSamples(CheckOptions.MAX_SAMPLES));
    Result result = stoppingAfter(20).check(check).result();
    assertThat(result.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(result.message()).startsWith("interrupted: 0 of 65,536 pieces");
  }

  @Test
  void aStoppedProofIsNoProof(@TempDir Path folder) {
    Path sum =
        new Programs(folder)
            .binary(
                "sum",
                "i64",
                "%n = arith.subi %x, %y : T",
                "%m = arith.addi %n, %y : T",
                "%r = arith.addi %m, %y : T");
    assertThat(stoppingAfter(1).check(Check.against("arith.addi", sum)).verdict())
        .isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void checksThatNeverBeganAreUndecided() {
    assertThat(stoppingAfter(0).check(Check.op("chlo.asinh")).results())
        .isNotEmpty()
        .allMatch(result -> result.verdict() == Verdict.UNDECIDED);
  }

  @Test
  void aStoppedShardIsNotMerged() {
    Check check = Check.op("chlo.asinh", "f16", "classic").with(LAX);
    String first = new Ulpgate().check(check, new Shard(1, 2)).json();
    String stopped = stoppingAfter(3).check(check, new Shard(2, 2)).json();
    assertThat(ShardFile.parse("stopped", stopped).verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThatThrownBy(() -> Ulpgate.merge(List.of(first, stopped)))
        .hasMessageContaining("interrupted");
    assertThat(
            Ulpgate.merge(List.of(first, new Ulpgate().check(check, new Shard(2, 2)).json()))
                .passed())
        .isTrue();
  }

  /** Zeta on every pair of f16 takes hours on any machine. */
  @Tag("long")
  @Test
  void aLongSweepSaysSoAndASignalEndsItWithAReport(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path wrong = new Programs(folder).binary("sum", "tensor<f16>", "%r = stablehlo.add %x, %y : T");
    Path json = folder.resolve("result.json");
    Process process =
        Jvm.start(
            Main.class,
            "check",
            "chlo.zeta",
            wrong.toString(),
            "--exhaustive",
            "--threads",
            "1",
            "--json",
            json.toString());
    try (BufferedReader err = process.errorReader(StandardCharsets.UTF_8)) {
      assertThat(err.lines().filter(line -> line.contains("sweep will take")).findFirst())
          .get()
          .asString()
          .contains("--quick");
      process.toHandle().destroy();
      assertThat(process.waitFor()).isNotZero();
      assertThat(Files.readString(json)).contains("interrupted").doesNotContain("exhaustive");
    } finally {
      process.destroyForcibly();
    }
  }
}
