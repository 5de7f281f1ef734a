package org.ulpgate.interpreter.eval;

import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/** Sees each tensor that an op of the program gives, in the order in which they run. */
public interface Observer {
  /** An element that is poison has arbitrary bits. */
  void see(FuncOp function, Op op, Value result, Tensor value);
}
