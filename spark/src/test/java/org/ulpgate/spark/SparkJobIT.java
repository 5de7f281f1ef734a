package org.ulpgate.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.cli.Main;

/** Submits the packaged job to two executor processes that listen on loopback only. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SparkJobIT {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String QUICK_START = "-XX:+UseSerialGC -XX:-UsePerfData";

  @TempDir static Path sparkHome;
  @TempDir Path folder;

  private Process driver;

  /** The libraries on this test's class path make an installation of Spark without ulpgate. */
  @BeforeAll
  static void installSpark() throws IOException {
    Path jars = Files.createDirectory(sparkHome.resolve("jars"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      if (jar.getFileName()
          .toString()
          .matches("(?!ulpgate|conformance|interpreter|numerics|spark-\\d).*\\.jar")) {
        Files.copy(jar, jars.resolve(jar.getFileName()));
      }
    }
  }

  @AfterEach
  void stopSpark() {
    driver.descendants().forEach(ProcessHandle::destroyForcibly);
    driver.destroyForcibly();
  }

  @Test
  void aSearchGivesTheResultOfOneRun() throws Exception {
    String log = assertSameAsOneRun("check chlo.asinh --type f64 --samples 200000", 0, false);
    assertThat(log)
        .containsPattern("Finished task .*executor 0")
        .containsPattern("Finished task .*executor 1");
  }

  @Test
  void aSweepSurvivesTheLossOfAnExecutor() throws Exception {
    String log =
        assertSameAsOneRun("check chlo.erf --type f32 --lowering classic --range 0.001:8", 1, true);
    assertThat(log).containsPattern("Lost task .*ExecutorLostFailure");
  }

  /** Returns the driver's log. */
  private String assertSameAsOneRun(String command, int status, boolean killsAnExecutor)
      throws IOException, InterruptedException {
    driver = submit("8 --json merged.json -- " + command);
    StringBuilder log = new StringBuilder();
    boolean mustKill = killsAnExecutor;
    try (BufferedReader lines = driver.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        log.append(line).append('\n');
        // By now there is a result to keep, and both executors are in the middle of a shard.
        if (mustKill && line.contains("Finished task")) {
          List<ProcessHandle> executors = driver.children().toList();
          assertThat(executors).hasSize(2);
          executors.get(0).destroyForcibly();
          mustKill = false;
        }
      }
    }
    assertThat(driver.waitFor()).withFailMessage("%s", log).isEqualTo(status);
    assertThat(folder.resolve("merged.json")).withFailMessage("%s", log).exists();
    StringWriter whole = new StringWriter();
    String[] words = (command + " --json -").split(" ", -1);
    assertThat(Main.run(new PrintWriter(whole), new PrintWriter(new StringWriter()), words))
        .isEqualTo(status);
    assertThat(untimed(Files.readString(folder.resolve("merged.json"))))
        .isEqualTo(untimed(whole.toString()))
        .contains("max_ulp");
    return log.toString();
  }

  private static String untimed(String json) {
    return json.replaceAll("\"seconds\": [^,\\s]*", "");
  }

  private Process submit(String arguments) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of((QUICK_START + " -XX:TieredStopAtLevel=1").split(" ", -1)));
    // The spark-submit script adds these.
    words.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    words.addAll(List.of("-cp", sparkHome.resolve("jars") + File.separator + "*"));
    words.addAll(
        List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local-cluster[2,1,1024]"));
    Map.of(
            "spark.driver.host",
            LOOPBACK,
            "spark.driver.bindAddress",
            LOOPBACK,
            "spark.ui.enabled",
            "false",
            "spark.local.dir",
            folder.toString(),
            "spark.cores.max",
            "2",
            "spark.scheduler.minRegisteredResourcesRatio",
            "1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime",
            "5min",
            "spark.executor.extraJavaOptions",
            QUICK_START)
        .forEach((key, value) -> words.addAll(List.of("--conf", key + "=" + value)));
    words.add(System.getProperty("ulpgate.job"));
    words.addAll(List.of(arguments.split(" ", -1)));
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME", sparkHome.toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", LOOPBACK,
                "SPARK_LOCAL_HOSTNAME", LOOPBACK,
                "SPARK_PUBLIC_DNS", LOOPBACK));
    return builder.start();
  }
}
