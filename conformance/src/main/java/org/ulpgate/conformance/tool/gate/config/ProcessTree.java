package org.ulpgate.conformance.tool.gate.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.LinkedHashSet;
import java.util.Set;

/** A process and the descendants that it has been seen to have. None outlives this, or the JVM. */
final class ProcessTree implements AutoCloseable {
  /** Kills the processes of the last line that it read, once its input is closed. */
  private static final String WATCHDOG =
      "trap '' INT TERM HUP; while read -r line; do pids=$line; done; kill -9 $pids";

  private final Process process;
  private final Set<ProcessHandle> members = new LinkedHashSet<>();
  private final Thread hook = new Thread(this::kill, "ulpgate-command");

  /** A JVM that is killed outright runs no hook, but its pipes close. */
  private final PrintStream watchdog = watchdog();

  ProcessTree(ProcessBuilder command) throws IOException {
    try {
      process = command.start();
    } catch (IOException e) {
      watchdog.close();
      throw e;
    }
    members.add(process.toHandle());
    look();
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private static PrintStream watchdog() {
    try {
      Process shell =
          new ProcessBuilder("/bin/sh", "-c", WATCHDOG)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      return new PrintStream(shell.getOutputStream(), true, UTF_8);
    } catch (IOException noShell) {
      return new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
    }
  }

  Process process() {
    return process;
  }

  /** Notes the descendants, which cannot be found once their parent has ended. */
  synchronized void look() {
    members.removeIf(member -> !member.isAlive());
    members.addAll(members.stream().flatMap(ProcessHandle::descendants).toList());
    watchdog.println(members.stream().map(member -> "" + member.pid()).collect(joining(" ")));
  }

  private synchronized void kill() {
    look();
    members.forEach(ProcessHandle::destroyForcibly);
    watchdog.println();
    watchdog.close();
  }

  @Override
  public void close() {
    kill();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook has nothing left to do.
    }
  }
}
