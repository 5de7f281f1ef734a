package org.ulpgate.conformance.cli;

import java.util.Locale;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.numerics.format.FloatFormat;

/** Looks up what a user names in an option, in any letter case. */
final class Names {
  private Names() {}

  static ElementType type(String name) {
    return Stream.of(FloatFormat.values())
        .filter(format -> format.toString().equalsIgnoreCase(name))
        .findFirst()
        .map(ElementType::of)
        .or(() -> ElementType.named(name.toLowerCase(Locale.ROOT)))
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no type " + name + "; types are spelled like f32, bf16, i8 and c64"));
  }

  /** The name of an op that can be built by name alone. */
  static String op(String name) {
    OpDefinition definition = Dialects.named(name);
    if (definition == null || definition.formula() == null) {
      throw new UsageException(
          "there is no elementwise op "
              + name
              + " that needs no attribute; 'ulpgate list' shows them");
    }
    return name;
  }

  static LoweringSet lowerings(String name) {
    return LoweringSet.named(name.toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no lowering set "
                        + name
                        + "; there are: "
                        + String.join(", ", LoweringSet.NAMES)));
  }
}
