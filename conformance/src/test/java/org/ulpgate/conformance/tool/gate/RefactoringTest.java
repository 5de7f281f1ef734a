package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits that change no result leave a gate green, whatever they do to the search. */
class RefactoringTest {
  private static final List<String> LOWERINGS =
      List.of("cosh.mlir", "abs.mlir", "wide.mlir", "sum.lowered.mlir");

  /** Each is an identity of IEEE 754. A # stands for a number that makes a name new. */
  private static final List<List<String>> IDENTITIES =
      List.of(
          List.of("(\\.(?:addf|mulf|add|multiply)) (%\\w+), (%\\w+)", "$1 $3, $2"),
          List.of(
              "(%\\w+) = arith.subf (%\\w+), (%\\w+) : (\\w+)",
              "%minus# = arith.negf $3 : $4\n$1 = arith.addf $2, %minus# : $4"),
          List.of(
              "(%\\w+) = (arith.(?:addf|mulf) .*) : (\\w+)",
              "%was# = $2 : $3\n%one# = arith.constant 1.0 : $3\n$1 = arith.divf %was#, %one# : $3"),
          List.of(
              "(%\\w+) = arith.mulf (%\\w+), (%\\w+) : (\\w+)",
              "%a# = arith.negf $2 : $4\n%b# = arith.negf $3 : $4\n$1 = arith.mulf %a#, %b# : $4"),
          List.of(
              "(%\\w+) = (math.\\w+ (%\\w+)) : (\\w+)",
              """
              %edge# = arith.constant #.25 : $4
              %low# = arith.cmpf olt, $3, %edge# : $4
              %p# = $2 : $4
              %q# = arith.negf %p# : $4
              %r# = arith.negf %q# : $4
              $1 = arith.select %low#, %p#, %r# : $4
              """),
          List.of(
              "(%\\w+) = arith.select (%\\w+), (%\\w+), (%\\w+) : (\\w+)",
              "%true# = arith.constant true\n%not# = arith.xori $2, %true# : i1\n"
                  + "$1 = arith.select %not#, $4, $3 : $5"),
          List.of(
              "(%\\w+) = stablehlo.divide (%\\w+), (%\\w+) : (.*)",
              "%a# = stablehlo.negate $2 : $4\n%b# = stablehlo.negate $3 : $4\n"
                  + "$1 = stablehlo.divide %a#, %b# : $4"));

  @TempDir Path folder;

  @Test
  void aFew() {
    refactor(12, 1);
  }

  @Test
  @Tag("long")
  void twoHundred() {
    refactor(200, 2);
  }

  private void refactor(int count, long seed) {
    Project project = Project.released(folder);
    project.write("wide.mlir", Project.SINH.replace("f32", "f64").replace("f16", "f32"));
    project.edit("ulpgate.toml", "\"sinh.mlir\"", "\"wide.mlir\"");
    project.expect(0, "--update", "--loosen");
    Random random = new Random(seed);
    for (int i = 0; i < count; i++) {
      if (i % 20 == 0) {
        project.write(
            "ulpgate.toml",
            project
                .read("ulpgate.toml")
                .replaceFirst("\\[defaults](\nseed.*)?", "[defaults]\nseed = " + i));
      }
      String file = LOWERINGS.get(i % LOWERINGS.size());
      String original = project.read(file);
      String text = original;
      for (int edits = 1 + random.nextInt(5); edits > 0 || text.equals(original); edits--) {
        text = rewritten(text, 100 * (edits + 50) + random.nextInt(100), random);
      }
      assertThat(project.write(file, text).expect(0)).as(text).doesNotContain("improved");
      project.write(file, original);
    }
  }

  private static String rewritten(String text, int number, Random random) {
    List<String> identity = IDENTITIES.get(random.nextInt(IDENTITIES.size()));
    Pattern pattern = Pattern.compile(identity.get(0));
    List<MatchResult> places = pattern.matcher(text).results().toList();
    if (places.isEmpty()) {
      return text;
    }
    MatchResult place = places.get(random.nextInt(places.size()));
    String replacement =
        identity.get(1).replace("#.", number % 100 + ".").replace("#", "" + number);
    return text.substring(0, place.start())
        + pattern.matcher(place.group()).replaceFirst(replacement)
        + text.substring(place.end());
  }
}
