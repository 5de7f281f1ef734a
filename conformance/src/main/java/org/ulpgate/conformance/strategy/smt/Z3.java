package org.ulpgate.conformance.strategy.smt;

import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.Context;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import com.microsoft.z3.Version;
import com.microsoft.z3.Z3Exception;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The only class that sees the solver, so its native library loads with the first query.
 *
 * <p>An answer depends on the query alone. Each gets a context of its own and arrives as text:
 * terms built through the Java API are freed when the garbage collector pleases, which changes
 * their numbering and with it the search. The default solver is avoided as it reads the clock.
 */
final class Z3 {
  enum Kind {
    UNSATISFIABLE,
    SATISFIABLE,
    UNKNOWN
  }

  /**
   * The solver's answer.
   *
   * @param model the low 64 bits of each input, if satisfiable
   * @param work how much of the limit was used
   */
  record Answer(Kind kind, List<Long> model, long work) {}

  private static final Optional<String> LOAD_FAILURE = load();

  private Z3() {}

  /** The JVM tells why a library did not load only the first time, so the reason is kept. */
  private static Optional<String> load() {
    try {
      Version.getMajor();
      return Optional.empty();
    } catch (LinkageError e) {
      return Optional.of(reason(e));
    }
  }

  /** Every message down the chain of causes, since the last is the one that can be acted on. */
  private static String reason(Throwable failure) {
    String causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .filter(cause -> cause.getMessage() != null)
            .map(cause -> cause.getCause() == null ? cause.toString() : cause.getMessage())
            .collect(Collectors.joining(": "));
    return causes + " (it is unpacked into java.io.tmpdir, which must allow writing and running)";
  }

  /**
   * Answers within a positive limit, in the solver's own count of steps.
   *
   * @throws LinkageError with the reason, if the native library does not load
   */
  static Answer ask(Query query, long limit) {
    if (LOAD_FAILURE.isPresent()) {
      throw new LinkageError(LOAD_FAILURE.get());
    }
    try (Context context = new Context()) {
      var tactic = context.mkTactic(query.bitVectors() ? "qfbv" : "smt");
      Solver solver = context.mkSolver(tactic);
      Params params = context.mkParams();
      params.add("rlimit", Math.toIntExact(limit));
      params.add("random_seed", 0);
      // Else the solver takes Ctrl-C for itself, and the check goes on as if no proof were found.
      params.add("ctrl_c", false);
      solver.setParameters(params);
      solver.fromString(query.text());
      Status status = solver.check();
      long work = work(solver.getStatistics());
      return switch (status) {
        case UNSATISFIABLE -> new Answer(Kind.UNSATISFIABLE, List.of(), work);
        case SATISFIABLE -> new Answer(Kind.SATISFIABLE, inputs(solver.getModel(), query), work);
        case UNKNOWN -> new Answer(Kind.UNKNOWN, List.of(), limit);
      };
    } catch (Z3Exception e) {
      throw new IllegalStateException("the solver refused a query: " + e.getMessage(), e);
    }
  }

  private static long work(Statistics statistics) {
    Statistics.Entry count = statistics.get("rlimit count");
    return count == null ? 0 : Long.parseLong(count.getValueString());
  }

  private static List<Long> inputs(Model model, Query query) {
    Map<String, BigInteger> values = new HashMap<>();
    for (FuncDecl<?> constant : model.getConstDecls()) {
      Object value = model.getConstInterp(constant);
      if (value instanceof BitVecNum bits) {
        values.put(constant.getName().toString(), bits.getBigInteger());
      } else if (value instanceof IntNum integer) {
        values.put(constant.getName().toString(), integer.getBigInteger());
      }
    }
    List<Long> inputs = new ArrayList<>();
    for (int i = 0; i < query.inputCount(); i++) {
      inputs.add(values.getOrDefault(Query.inputName(i), BigInteger.ZERO).longValue());
    }
    return inputs;
  }
}
