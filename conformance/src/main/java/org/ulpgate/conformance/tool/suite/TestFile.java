package org.ulpgate.conformance.tool.suite;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.dialect.check.Checks;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.UnsupportedOps;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.text.Source;

/**
 * What came of one self-checking file.
 *
 * @param malformed whether it failed as bad input rather than on a check
 */
public record TestFile(Result result, boolean malformed) {
  /** Runs every section, whatever becomes of the others; lowered first, if a set is given. */
  public static TestFile run(String file, @Nullable LoweringSet lowering, Limits limits) {
    Run run = new Run(lowering, limits);
    run.attempt(
        () -> {
          for (Source section : Source.read(file, limits).sections()) {
            run.attempt(() -> run.section(section));
          }
        });
    return new TestFile(run.result(file), run.malformed);
  }

  private static final class Run {
    private static final int MAX_NAMED = 12;

    private final @Nullable LoweringSet lowering;
    private final Limits limits;
    private final List<String> failures = new ArrayList<>();
    private final List<String> unsupported = new ArrayList<>();
    private final UnsupportedOps unsupportedOps = new UnsupportedOps();
    private final Map<Location, String> notRun = new LinkedHashMap<>();
    private long checks;
    private boolean malformed;

    Run(@Nullable LoweringSet lowering, Limits limits) {
      this.limits = limits;
      this.lowering = lowering;
    }

    void attempt(Runnable work) {
      try {
        work.run();
      } catch (BadInputException e) {
        malformed = true;
        failures.add(String.valueOf(e.getMessage()));
      } catch (UnsupportedException e) {
        unsupported.add(String.valueOf(e.getMessage()));
      }
    }

    void section(Source section) {
      ModuleOp module = Modules.parse(section, limits);
      noteChecks(module);
      if (lowering == null) {
        tests(module);
        return;
      }
      LoweringSet.Lowered lowered = lowering.apply(module);
      // An op that stayed as it was would pass for its lowering.
      unsupported.addAll(lowered.declined());
      if (lowered.declined().isEmpty()) {
        tests(lowered.module());
      }
    }

    private void noteChecks(ModuleOp module) {
      note(new Region(List.of(), module.others()), "outside any function");
      module.functions().forEach((name, function) -> note(function.body(), "in @" + name));
    }

    private void note(Region region, String where) {
      for (Op op : region.allOps()) {
        Checks.nameOf(op).ifPresent(name -> notRun.put(op.location(), name + " " + where));
      }
    }

    private void tests(ModuleOp module) {
      for (FuncOp function : module.functions().values()) {
        boolean visible = function.isPublic() || function.name().equals("main");
        if (visible && !function.isDeclaration() && function.type().inputs().isEmpty()) {
          attempt(() -> test(module, function));
        }
      }
    }

    private void test(ModuleOp module, FuncOp function) {
      if (unsupportedOps.add(module, function)) {
        return;
      }
      Evaluator.Outcome outcome = Evaluator.run(module, function, List.of(), limits);
      checks += outcome.checks();
      notRun.keySet().removeAll(outcome.checked());
      failures.addAll(outcome.failures());
    }

    Result result(String name) {
      List<String> problems = new ArrayList<>(failures);
      problems.addAll(unsupported);
      problems.addAll(unsupportedOps.lines());
      if (!problems.isEmpty()) {
        Verdict verdict = failures.isEmpty() ? Verdict.UNSUPPORTED : Verdict.FAIL;
        return Result.of(name, verdict, String.join("\n", problems));
      }
      if (!notRun.isEmpty()) {
        return Result.of(name, Verdict.UNDECIDED, notRunText());
      }
      return checks == 0
          ? Result.of(name, Verdict.UNDECIDED, "no check ran")
          : Result.of(name, Verdict.PASS, checks + (checks == 1 ? " check" : " checks"));
    }

    private String notRunText() {
      String named =
          notRun.entrySet().stream()
              .limit(MAX_NAMED)
              .map(check -> check.getKey() + ": " + check.getValue() + " never ran")
              .collect(joining("\n"));
      int others = notRun.size() - MAX_NAMED;
      return others > 0 ? named + "\nand " + others + " more" : named;
    }
  }
}
