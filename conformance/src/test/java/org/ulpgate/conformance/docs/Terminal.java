package org.ulpgate.conformance.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ulpgate.conformance.cli.Main;

/**
 * Runs shell commands in one folder. A second JVM stays in that folder, so that a plain {@code
 * ulpgate} command costs no start-up; anything else goes to {@code sh}.
 */
final class Terminal implements AutoCloseable {
  /** The exit status, and both output streams together. */
  record Reply(int status, String output) {}

  private static final Gson JSON = new Gson();

  private final Path bin;
  private final Process process;
  private final PrintWriter requests;
  private final BufferedReader replies;

  Terminal(Path folder, Path bin) throws IOException {
    this.bin = bin;
    List<String> java = new ArrayList<>();
    java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-X"))
        .forEach(java::add);
    // As in the jar's manifest.
    java.add("--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");
    java.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path")));
    String quoted = java.stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
    Path script = bin.resolve("ulpgate");
    Files.writeString(
        script, "#!/bin/sh\nexec " + quoted + " " + Main.class.getName() + " \"$@\"\n");
    script.toFile().setExecutable(true);
    java.add(Terminal.class.getName());
    ProcessBuilder builder =
        new ProcessBuilder(java).directory(folder.toFile()).redirectError(Redirect.INHERIT);
    builder.environment().put("PATH", bin + File.pathSeparator + System.getenv("PATH"));
    builder.environment().remove("GITHUB_ACTIONS");
    process = builder.start();
    requests = new PrintWriter(process.outputWriter(UTF_8), true);
    replies = process.inputReader(UTF_8);
  }

  /** Puts a program on the path if it is installed, perhaps under Debian's versioned name. */
  boolean offers(String program) throws IOException {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .flatMap(
                folder -> Stream.of(Path.of(folder, program), Path.of(folder, program + "-22")))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isPresent() && !Files.exists(bin.resolve(program))) {
      Files.createSymbolicLink(bin.resolve(program), found.get());
    }
    return found.isPresent();
  }

  Reply run(String command) throws IOException {
    requests.println(command.replaceAll("(?<![\\w./])\\./ulpgate ", "ulpgate "));
    return JSON.fromJson(replies.readLine(), Reply.class);
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  /** Answers each line of standard input with a line of JSON. */
  public static void main(String[] none) throws IOException, InterruptedException {
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintWriter answers = new PrintWriter(System.out, true, UTF_8);
    for (String command = commands.readLine(); command != null; command = commands.readLine()) {
      String unquoted = command.replaceAll("'[^']*'|\\s#.*", "");
      boolean plain = unquoted.matches("ulpgate [^|&;<>]*");
      answers.println(JSON.toJson(plain ? inThisJvm(command) : inShell(command)));
    }
  }

  private static Reply inThisJvm(String command) throws IOException, InterruptedException {
    Reply words = inShell(command.replaceFirst("ulpgate", "printf '%s\\\\0'"));
    if (words.status() != 0) {
      return words;
    }
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    String arguments = words.output().substring(0, words.output().length() - 1);
    return new Reply(Main.run(writer, writer, arguments.split("\0", -1)), output.toString());
  }

  private static Reply inShell(String command) throws IOException, InterruptedException {
    // Without pipefail, a failure at the head of a pipe would go unseen.
    Process shell =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
            .redirectErrorStream(true)
            .start();
    shell.getOutputStream().close();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    return new Reply(shell.waitFor(), output);
  }
}
