package org.ulpgate.conformance.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.numerics.format.FloatFormat;

/** Looks up what a user names in an option, in any letter case. */
public final class Lookup {
  private Lookup() {}

  public static ElementType type(String name) {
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
  public static String op(String name) {
    OpDefinition definition = Dialects.named(name);
    if (definition == null || definition.formula() == null) {
      throw new UsageException(
          "there is no elementwise op "
              + name
              + " that needs no attribute; 'ulpgate list' shows them");
    }
    return name;
  }

  public static LoweringSet lowerings(String name) {
    return LoweringSets.named(name.toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no lowering set "
                        + name
                        + "; there are: "
                        + String.join(", ", LoweringSets.NAMES)));
  }

  /** The constant that a word names; the option is for the refusal. */
  public static <E extends Enum<E>> E constant(String option, String word, E[] all) {
    List<String> known = new ArrayList<>();
    for (E constant : all) {
      if (constant.name().equalsIgnoreCase(word.strip().replace('-', '_'))) {
        return constant;
      }
      known.add(constant.name().toLowerCase(Locale.ROOT));
    }
    throw new UsageException(
        option + " takes one of " + String.join(", ", known) + "; not '" + word + "'");
  }

  /** The file that an operand names, without a place in a TableGen file. */
  public static String file(String operand) {
    return operand.contains(":")
        ? operand.replaceFirst("(?i)(\\.td):(.+:)?[0-9]+$", "$1")
        : operand;
  }
}
