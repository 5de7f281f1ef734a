package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.Syntax;

/**
 * All that ulpgate knows of an op.
 *
 * @param names today's name first, then its other spellings
 * @param formula set for an elementwise op that needs no attribute and takes operands of one type
 */
public record OpDefinition(
    List<String> names,
    Syntax syntax,
    TypeRule rule,
    Meaning meaning,
    @Nullable Elementwise formula) {

  /** The meaning of every terminator: its region hands its operands on. */
  private static final Meaning TERMINATES = Execution::operands;

  /**
   * Refuses an ill-typed op and infers its result types. It runs on the declared types before a
   * program does, and again on the real shapes wherever those were dynamic.
   */
  public interface TypeRule {
    List<Type> infer(Typing typing);
  }

  /** Computes an op's results. */
  public interface Meaning {
    List<Datum> run(Execution execution);
  }

  public static OpDefinition of(String name, Syntax syntax, TypeRule rule, Meaning meaning) {
    return new OpDefinition(List.of(name), syntax, rule, meaning, null);
  }

  public static OpDefinition of(String name, String format, TypeRule rule, Meaning meaning) {
    return of(name, new Format(format), rule, meaning);
  }

  /** An elementwise op on tensors of one type. */
  public static OpDefinition of(String name, String format, Elementwise formula) {
    return new OpDefinition(List.of(name), new Format(format), formula, formula, formula);
  }

  public static OpDefinition terminator(String name, String format) {
    return of(name, format, typing -> List.of(), TERMINATES);
  }

  public OpDefinition alias(String... others) {
    List<String> all = new ArrayList<>(names);
    Collections.addAll(all, others);
    return new OpDefinition(List.copyOf(all), syntax, rule, meaning, formula);
  }

  public String name() {
    return names.get(0);
  }

  public boolean isTerminator() {
    return meaning == TERMINATES;
  }
}
