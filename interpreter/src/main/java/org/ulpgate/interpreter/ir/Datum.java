package org.ulpgate.interpreter.ir;

import java.util.List;

/** A value at run time: a tensor, a tuple, or an evaluator's stand-in for a tensor. */
public interface Datum {
  /** The static shape of a tensor; a tuple has no rank. */
  Shape shape();

  /** The value of a tuple. */
  record Tuple(List<Datum> members) implements Datum {
    @Override
    public Shape shape() {
      return Shape.UNRANKED;
    }
  }
}
