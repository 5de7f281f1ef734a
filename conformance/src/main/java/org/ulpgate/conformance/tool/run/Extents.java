package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.interpreter.ir.Shape;

/** The shapes at which a pair of dynamic shapes is tried. */
final class Extents {
  /** Past any usual vector width, and a multiple of none. */
  private static final int LONG = 37;

  /** A source may tie any extents together; some of so many draws will suit it. */
  private static final int DRAWS = 48;

  /** Gives an open extent. */
  private interface Rule {
    long extent(int argument, int fromLast);
  }

  private Extents() {}

  /** Each choice fills in every open extent. The most telling come first. */
  static List<List<Shape>> choices(List<Shape> declared) {
    List<Rule> rules = new ArrayList<>();
    rules.add((argument, fromLast) -> 3);
    rules.add((argument, fromLast) -> 2 + fromLast);
    rules.add((argument, fromLast) -> 1);
    rules.add((argument, fromLast) -> fromLast == 0 ? 8 : 2);
    rules.add((argument, fromLast) -> fromLast == 0 ? LONG : 1 + fromLast % 2);
    rules.add((argument, fromLast) -> 2 + (fromLast + argument) % 5);
    rules.add((argument, fromLast) -> fromLast == 0 ? 0 : 2);
    for (int i = 0; i < declared.size(); i++) {
      int odd = i;
      rules.add((argument, fromLast) -> argument == odd ? 1 : 2 + fromLast % 3);
      rules.add((argument, fromLast) -> argument == odd ? 3 : 2);
    }
    // A dynamic extent may have to equal a static one.
    declared.stream()
        .filter(Shape::isRanked)
        .flatMapToLong(shape -> Arrays.stream(shape.extents()))
        .filter(extent -> extent > 1)
        .distinct()
        .forEach(extent -> rules.add((argument, fromLast) -> extent));
    Choices choices = new SeededChoices(0, 0);
    rules.addAll(Collections.nCopies(DRAWS, (argument, fromLast) -> 2 + choices.below(2)));
    return rules.stream().map(rule -> filledIn(declared, rule)).distinct().toList();
  }

  private static List<Shape> filledIn(List<Shape> declared, Rule rule) {
    List<Shape> shapes = new ArrayList<>();
    for (Shape shape : declared) {
      long[] extents = (shape.isRanked() ? shape : Shape.dynamic(2)).extents();
      for (int d = 0; d < extents.length; d++) {
        extents[d] =
            extents[d] == Shape.DYNAMIC
                ? rule.extent(shapes.size(), extents.length - 1 - d)
                : extents[d];
      }
      shapes.add(Shape.of(extents));
    }
    return shapes;
  }
}
