package org.ulpgate.interpreter.dialect.func;

import java.util.List;
import org.ulpgate.interpreter.dialect.OpDefinition;

/** The table of the func dialect, whose ops were once in the standard dialect. */
public final class Func {
  public static final List<OpDefinition> OPS =
      List.of(
          OpDefinition.terminator("func.return", "attr-dict %* :operands").alias("std.return"),
          OpDefinition.of(
                  "func.call",
                  "callee:symbol ( %* ) attr-dict :functional",
                  typing -> typing.call("callee"),
                  e -> e.call(e.op().text("callee"), e.operands()))
              .alias("std.call"));

  private Func() {}
}
