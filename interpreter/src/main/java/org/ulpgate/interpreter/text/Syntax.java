package org.ulpgate.interpreter.text;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Value;

/** The pretty form of an op: all that follows its name. */
public interface Syntax {
  /** For an op that has only the generic form. */
  Syntax GENERIC =
      reader -> {
        throw reader.in().expected("the generic form, with the op's name in quotes");
      };

  void parse(OpReader reader);

  /** The pretty form, or nothing to have the op printed in the generic form. */
  default Optional<String> print(Op op, Function<Value, String> names) {
    return Optional.empty();
  }

  /** Finds the syntax of ops. */
  interface Table {
    @Nullable Syntax of(String opName);

    /** Whether regions may have several blocks, and functions may be those of llvm and spirv. */
    default boolean isLowLevel() {
      return false;
    }
  }
}
