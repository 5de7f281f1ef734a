package org.ulpgate.conformance.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.stage.Stages;
import org.ulpgate.interpreter.text.Source;

/**
 * Pairs the public functions of two files, section by section and by name. Whatever has no partner,
 * or cannot be read beside sections that can, gets a result that says so.
 */
public final class Pairs {
  /**
   * One function.
   *
   * @param label its name; where several sections have that name, the second is {@code NAME#2}
   */
  private record Definition(String label, ModuleOp module, FuncOp op) {
    ModuleOp entered() {
      return module.enteredAt(op);
    }

    /** Whether only users call it, and no other function does. */
    boolean isRoot() {
      return op.isPublic()
          && module.functions().values().stream()
              .filter(other -> !other.name().equals(op.name()))
              .flatMap(other -> other.body().allOps().stream())
              .flatMap(each -> Stages.callees(module, each))
              .noneMatch(callee -> callee.name().equals(op.name()));
    }
  }

  /** The functions of a file, and what is wrong with each section that could not be read. */
  public static final class Functions {
    private final List<Definition> all = new ArrayList<>();
    private final List<RuntimeException> unread = new ArrayList<>();
    private Location location = Location.of("");

    private Functions() {}

    public static Functions of(ModuleOp module) {
      Functions functions = new Functions();
      functions.add(module);
      return functions;
    }

    /** A section that announces an {@code expected-error} need not be valid. */
    public static Functions of(Source file, Limits limits) {
      Functions functions = new Functions();
      functions.location = Location.of(file.name());
      List<Source> sections = file.sections();
      for (Source section : sections) {
        try {
          functions.add(Stages.parse(section, limits));
        } catch (BadInputException | UnsupportedException e) {
          if (sections.size() == 1
              || (e instanceof BadInputException && !section.text().contains("expected-error"))) {
            throw e;
          }
          functions.unread.add(e);
        }
      }
      return functions;
    }

    private void add(ModuleOp module) {
      location = module.location();
      for (FuncOp op : module.functions().values()) {
        long earlier = all.stream().filter(other -> other.op.name().equals(op.name())).count();
        if (!op.isDeclaration()) {
          all.add(
              new Definition(op.name() + (earlier == 0 ? "" : "#" + (earlier + 1)), module, op));
        }
      }
    }

    private List<Definition> entries() {
      List<Definition> entries =
          all.stream().filter(each -> each.op.isPublic() || each.op.name().equals("main")).toList();
      if (entries.isEmpty() && unread.isEmpty()) {
        throw new BadInputException(location, "there is no @main and no public function");
      }
      return entries;
    }

    private List<Definition> roots() {
      List<Definition> roots =
          entries().stream().filter(each -> each.isRoot() || each.label.equals("main")).toList();
      return roots.isEmpty() ? entries() : roots;
    }

    /** The function of a name, or else the only one that no other calls. */
    ModuleOp only(@Nullable String name) {
      if (name == null && roots().size() + unread.size() != 1) {
        throw new BadInputException(
            location, "there are several functions; pick one with --function");
      }
      return (name == null ? roots().get(0) : named(name)).entered();
    }

    private Optional<Definition> find(String label) {
      return all.stream().filter(each -> each.label.equals(label)).findFirst();
    }

    private Definition named(String word) {
      String label = word.strip().replaceFirst("^@", "");
      if (find(label + "#2").isPresent()) {
        throw new BadInputException(
            location, "several sections have @%s; pick one, such as %<s#1".formatted(label));
      }
      return find(label.replaceFirst("#1$", ""))
          .orElseThrow(() -> new BadInputException(location, "there is no function @" + label));
    }

    /** What {@link #named} takes for it. */
    private String word(Definition function) {
      return function.label + (find(function.label + "#2").isPresent() ? "#1" : "");
    }
  }

  private final String name;
  private final List<String> operands;
  private final boolean several;
  private final List<Job> jobs = new ArrayList<>();
  private int unread;

  private Pairs(String name, List<String> operands, boolean several) {
    this.name = name;
    this.operands = operands;
    this.several = several;
  }

  /**
   * A job for each function. That of {@code @main}, or of the only one, goes by the name alone.
   *
   * @param operands the words that ask {@code ulpgate check} for the two files, if any do
   * @param only as {@code --function} takes it: {@code NAME}, or {@code SOURCE=LOWERED}
   */
  public static List<Job> of(
      String name,
      List<String> operands,
      Functions source,
      Functions lowered,
      @Nullable String only) {
    List<Definition> before = source.entries();
    List<Definition> after = lowered.roots();
    Pairs pairs =
        new Pairs(name, operands, before.size() + source.unread.size() > 1 || after.size() > 1);
    if (only != null) {
      String[] names = only.split("=", 2);
      pairs.add(
          source, source.named(names[0]), lowered, lowered.named(names[names.length - 1]), true);
      return pairs.jobs;
    }
    // With one function on each side, their names do not matter.
    boolean renamed =
        source.roots().size() == 1
            && after.size() == 1
            && lowered.find(source.roots().get(0).label).isEmpty()
            && source.find(after.get(0).label).isEmpty();
    for (Definition function : before) {
      Optional<Definition> partner =
          renamed && source.roots().contains(function)
              ? Optional.of(after.get(0))
              : lowered.find(function.label);
      if (partner.isPresent()) {
        pairs.add(source, function, lowered, partner.get(), !pairs.several);
      } else if (function.isRoot()) {
        pairs.missing(function, "lowered file");
      }
    }
    for (Definition function : renamed ? List.<Definition>of() : after) {
      if (before.stream().noneMatch(other -> other.label.equals(function.label))) {
        source
            .find(function.label)
            .ifPresentOrElse(
                partner -> pairs.add(source, partner, lowered, function, false),
                () -> pairs.missing(function, "source"));
      }
    }
    pairs.skip(source.unread);
    pairs.skip(lowered.unread);
    return pairs.jobs;
  }

  /** A job for each function that no other calls, as a lowering of an op. */
  public static List<Job> ofOp(
      String op,
      @Nullable String label,
      List<String> operands,
      Functions lowered,
      @Nullable String only) {
    return each(
        op,
        operands,
        lowered,
        only,
        (name, module) -> new Pair(name, label, Pair.ofOp(op, module).source(), module));
  }

  /** A job for each function that no other calls, given how to pair it under a name. */
  static List<Job> each(
      String name,
      List<String> operands,
      Functions lowered,
      @Nullable String only,
      BiFunction<String, ModuleOp, Pair> pairing) {
    List<Definition> roots = lowered.roots();
    Pairs pairs = new Pairs(name, operands, roots.size() + lowered.unread.size() > 1);
    for (Definition function : only == null ? roots : List.of(lowered.named(only))) {
      pairs.add(
          function,
          lowered.word(function),
          only != null || !pairs.several,
          () -> pairing.apply(pairs.nameOf(function), function.entered()));
    }
    pairs.skip(only == null ? lowered.unread : List.of());
    return pairs.jobs;
  }

  private void add(
      Functions sources, Definition source, Functions lowereds, Definition lowered, boolean alone) {
    String words =
        Stream.of(sources.word(source), lowereds.word(lowered))
            .distinct()
            .collect(Collectors.joining("="));
    add(source, words, alone, () -> Pair.of(nameOf(source), source.entered(), lowered.entered()));
  }

  /** Types that do not match are bad input in a function that stands alone. */
  private void add(Definition function, String words, boolean alone, Supplier<Pair> pair) {
    try {
      List<String> picking = new ArrayList<>(operands);
      picking.addAll(
          operands.isEmpty() || (!several && function.op.isPublic() && !words.contains("="))
              ? List.of()
              : List.of("--function", words));
      jobs.add(new Job(picking, pair.get()));
    } catch (BadInputException e) {
      if (alone) {
        throw e;
      }
      skip(function, "not checked: " + e.getMessage());
    }
  }

  private String nameOf(Definition function) {
    return several && !function.label.equals("main") ? name + " @" + function.label : name;
  }

  private void missing(Definition function, String side) {
    String reason = ": not checked, as the " + side + " has no @" + function.label;
    skip(function, function.op.location() + reason);
  }

  private void skip(Definition function, String reason) {
    jobs.add(Job.known(operands, Result.of(nameOf(function), Verdict.UNDECIDED, reason)));
  }

  private void skip(List<RuntimeException> sections) {
    for (RuntimeException fault : sections) {
      Verdict verdict =
          fault instanceof UnsupportedException ? Verdict.UNSUPPORTED : Verdict.UNDECIDED;
      unread++;
      Result result = Result.of(name + ", unread section " + unread, verdict, fault.getMessage());
      jobs.add(Job.known(operands, result));
    }
  }
}
