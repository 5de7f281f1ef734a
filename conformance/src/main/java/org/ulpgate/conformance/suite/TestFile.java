package org.ulpgate.conformance.suite;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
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
    private final @Nullable LoweringSet lowering;
    private final Limits limits;
    private final List<String> failures = new ArrayList<>();
    private final List<String> unsupported = new ArrayList<>();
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

    private void tests(ModuleOp module) {
      for (FuncOp function : module.functions().values()) {
        boolean visible = function.isPublic() || function.name().equals("main");
        if (visible && !function.isDeclaration() && function.type().inputs().isEmpty()) {
          attempt(() -> test(module, function));
        }
      }
    }

    private void test(ModuleOp module, FuncOp function) {
      Evaluator.Outcome outcome = Evaluator.run(module, function, List.of(), limits);
      checks += outcome.checks();
      failures.addAll(outcome.failures());
    }

    Result result(String name) {
      List<String> problems = new ArrayList<>(failures);
      problems.addAll(unsupported);
      if (!problems.isEmpty()) {
        Verdict verdict = failures.isEmpty() ? Verdict.UNSUPPORTED : Verdict.FAIL;
        return Result.of(name, verdict, String.join("\n", problems));
      }
      return checks == 0
          ? Result.of(name, Verdict.UNDECIDED, "no check ran")
          : Result.of(name, Verdict.PASS, checks + (checks == 1 ? " check" : " checks"));
    }
  }
}
