package org.ulpgate.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.ulpgate.conformance.cli.Main;

/** Runs each shard of a command as a Spark task, then {@code ulpgate merge} on the driver. */
public final class SparkJob {
  private static final String USAGE =
      "usage: spark-submit ulpgate-spark.jar SHARDS [OPTION OF merge]... -- check|conform|gate ...";
  private static final int BAD_INPUT = 2;
  private static final int INCONCLUSIVE = 3;

  /** What one shard's command left behind. */
  private record Shard(int status, String json, String text) implements Serializable {}

  private SparkJob() {}

  public static void main(String[] arguments) throws IOException {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    int status = run(List.of(arguments), out, err);
    // A cluster manager takes any call of exit for a failure.
    if (status != 0) {
      System.exit(status);
    }
  }

  private static int run(List<String> words, PrintWriter out, PrintWriter err) throws IOException {
    int dashes = words.indexOf("--");
    if (dashes < 1 || dashes == words.size() - 1 || !words.get(0).matches("[1-9][0-9]{0,5}")) {
      err.println(USAGE);
      return BAD_INPUT;
    }
    List<Shard> shards =
        distribute(
            List.copyOf(words.subList(dashes + 1, words.size())), Integer.parseInt(words.get(0)));
    for (Shard shard : shards) {
      if (shard.json().isEmpty()) {
        err.println(shard.text().strip());
        return shard.status() == BAD_INPUT ? BAD_INPUT : INCONCLUSIVE;
      }
    }
    return merge(shards, words.subList(1, dashes), out, err);
  }

  /** A shard's result depends on its number alone, so Spark may run it again after a loss. */
  private static List<Shard> distribute(List<String> command, int count) {
    SparkConf settings =
        new SparkConf().setIfMissing("spark.app.name", "ulpgate " + String.join(" ", command));
    int threads = (int) Math.ceil(settings.getDouble("spark.task.cpus", 1));
    try (JavaSparkContext spark = new JavaSparkContext(settings)) {
      return spark
          .parallelize(IntStream.rangeClosed(1, count).boxed().toList(), count)
          .map(number -> runShard(command, number + "/" + count, threads))
          .collect();
    }
  }

  private static Shard runShard(List<String> command, String shard, int threads) {
    List<String> words = new ArrayList<>(command);
    words.addAll(1, List.of("--shard", shard, "--json", "-"));
    if (!command.get(0).equals("conform")) {
      words.addAll(1, List.of("--threads", String.valueOf(threads)));
    }
    StringWriter json = new StringWriter();
    StringWriter text = new StringWriter();
    int status =
        Main.run(new PrintWriter(json), new PrintWriter(text), words.toArray(String[]::new));
    return new Shard(status, json.toString(), text.toString());
  }

  private static int merge(
      List<Shard> shards, List<String> options, PrintWriter out, PrintWriter err)
      throws IOException {
    Path folder = Files.createTempDirectory("ulpgate-shards");
    List<Path> files = new ArrayList<>();
    for (Shard shard : shards) {
      files.add(Files.writeString(folder.resolve(files.size() + 1 + ".json"), shard.json()));
    }
    List<String> words = new ArrayList<>(List.of("merge"));
    files.forEach(file -> words.add(file.toString()));
    words.addAll(options);
    int status = Main.run(out, err, words.toArray(String[]::new));
    if (status == BAD_INPUT) {
      err.println("ulpgate: the shards are kept in " + folder + ", for 'ulpgate merge'");
      return status;
    }
    for (Path file : files) {
      Files.delete(file);
    }
    Files.delete(folder);
    return status;
  }
}
