package org.ulpgate.conformance.tool.gate.config;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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
  private final Supplier<List<Job>> jobs;
  private final String feed;
  private boolean isCompiled;

  /**
   * What was read.
   *
   * @param identity everything that the jobs are made from
   */
  record Text(List<String> identity, Supplier<List<Job>> jobs) {
    /** The names of files count too, as messages and replay commands hold them. */
    static Text of(String kind, List<Source> texts, Supplier<List<Job>> jobs) {
      List<String> identity = new ArrayList<>(List.of(kind));
      texts.forEach(text -> identity.addAll(List.of(text.name(), text.text())));
      return new Text(identity, jobs);
    }
  }

  Candidate(String name, List<String> files, String feed, Supplier<Text> load) {
    this.feed = feed;
    this.name = name;
    this.files = files;
    this.text = new Lazy<>(load);
    this.jobs = new Lazy<>(this::parsed);
  }

  static Candidate compiled(String name, List<String> files, Supplier<Text> load) {
    Candidate candidate = new Candidate(name, files, "", load);
    candidate.isCompiled = true;
    return candidate;
  }

  /** Whether it is code that is run and not read, so that a baseline can hold no program of it. */
  public boolean isCompiled() {
    return isCompiled;
  }

  private List<Job> parsed() {
    try {
      return text.get().jobs().get();
    } catch (UnsupportedException e) {
      return List.of(Job.known(List.of(), Result.of(name, Verdict.UNSUPPORTED, e.getMessage())));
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

  /** As {@link #identity}, and parses or lowers too: a job for each function. */
  public List<Job> jobs() {
    return jobs.get();
  }

  /** The start of a pipeline that prints the lowered program, if that is in no file; or empty. */
  public String feed() {
    return feed;
  }
}
