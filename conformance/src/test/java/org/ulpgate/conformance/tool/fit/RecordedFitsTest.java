package org.ulpgate.conformance.tool.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.ulpgate.conformance.Command;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.numerics.format.FloatFormat;

/** Every table of the built-in sets is what the command beside it prints. */
@Tag("long")
class RecordedFitsTest {
  private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

  static Stream<Named<Coefficients>> tables() {
    return ReflectionSupport.findAllClassesInPackage(
            Lowering.class.getPackageName(), type -> true, name -> true)
        .stream()
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(ModifierSupport::isStatic)
        .flatMap(field -> tablesIn(valueOf(field)).map(table -> named(field.getName(), table)));
  }

  private static Object valueOf(Field field) {
    return ReflectionSupport.tryToReadFieldValue(field, null)
        .getOrThrow(IllegalStateException::new);
  }

  private static Stream<Coefficients> tablesIn(Object value) {
    if (value instanceof Collection<?> several) {
      return several.stream().flatMap(RecordedFitsTest::tablesIn);
    }
    return value instanceof Coefficients table ? Stream.of(table) : Stream.empty();
  }

  @ParameterizedTest
  @MethodSource("tables")
  void comesFromItsCommand(Coefficients table) {
    List<String> words = new ArrayList<>();
    WORD.matcher(table.command())
        .results()
        .forEach(word -> words.add(word.group().replace("'", "")));
    words.addAll(List.of("--emit", "table"));
    Command fit = Command.ulpgate(words.toArray());
    assertThat(fit.status()).as(fit.err()).isZero();
    FloatFormat format = words.contains("f64") ? FloatFormat.F64 : FloatFormat.F32;
    assertRow(fit, "numerator: ", table.numerator(), format);
    assertRow(fit, "denominator: ", table.denominator(), format);
    assertRow(fit, "tails: ", List.of(), format);
  }

  private static void assertRow(Command fit, String name, List<Double> kept, FloatFormat format) {
    Stream<Double> printed =
        fit.out()
            .lines()
            .filter(line -> line.startsWith(name))
            .flatMap(line -> Stream.of(line.substring(name.length()).split(", ", -1)))
            .map(digits -> format.round(Double.parseDouble(digits)));
    assertThat(kept.stream().map(format::round)).as(name).isEqualTo(printed.toList());
  }
}
