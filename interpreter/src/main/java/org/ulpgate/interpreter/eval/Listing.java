package org.ulpgate.interpreter.eval;

import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.Op;

/**
 * An elementwise function op by op, with calls inlined and loops unrolled. Elements stand for SSA
 * values by identity; one that is neither an input nor an entry's result is a constant.
 */
public record Listing(List<Element> inputs, List<Entry> entries, List<Element> outputs) {
  /** One run of an op that computes. */
  public record Entry(Op op, Elementwise formula, List<Element> operands, List<Element> results) {}
}
