package org.ulpgate.conformance.gate.config;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.ulpgate.conformance.check.Target;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.text.Source;

/**
 * Programs to check, loaded in two steps: first the text that identifies them, which is enough to
 * find a cached result, and only then their IR. Each step is taken at most once.
 */
public final class Candidate {
  private final String name;
  private final List<String> files;
  private final Supplier<Text> text;
  private final Supplier<Job> job;

  /**
   * What was read.
   *
   * @param identity everything that the job is made from
   */
  record Text(List<String> identity, Supplier<Job> job) {
    /** The names of files count too, as messages and replay commands hold them. */
    static List<String> identity(String kind, Source... texts) {
      List<String> identity = new ArrayList<>(List.of(kind));
      for (Source text : texts) {
        identity.addAll(List.of(text.name(), text.text()));
      }
      return identity;
    }
  }

  Candidate(String name, List<String> files, Supplier<Text> load) {
    this.name = name;
    this.files = files;
    this.text = new Once<>(load);
    this.job = new Once<>(this::parsed);
  }

  private Job parsed() {
    try {
      return text.get().job().get();
    } catch (UnsupportedException e) {
      return new Job(
          List.of(), new Target.Declined(Result.of(name, Verdict.UNSUPPORTED, e.getMessage())));
    }
  }

  String name() {
    return name;
  }

  /** The user's files that it is read from. */
  public List<String> files() {
    return files;
  }

  /**
   * Reads the files and runs the command, if any.
   *
   * @throws CompilerFailure if the command gives no program
   */
  public List<String> identity() {
    List<String> identity = new ArrayList<>(text.get().identity());
    identity.add(name);
    return identity;
  }

  /** As {@link #identity}, and parses or lowers too. */
  public Job job() {
    return job.get();
  }
}
