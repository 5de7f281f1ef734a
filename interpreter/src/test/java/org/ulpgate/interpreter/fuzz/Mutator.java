package org.ulpgate.interpreter.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a text. Most edits swap like for like, so that many mutants get past the parser. */
final class Mutator {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)(?<=[0-9?*])x|[0-9]+(\\.[0-9]+)?|[%$@]?\\w[\\w.]*|\\s+|.");
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "2",
          "3",
          "-1",
          "?",
          "63",
          "64",
          "65",
          "255",
          "2147483647",
          "2147483648",
          "4294967296",
          "9223372036854775807",
          "-9223372036854775807",
          "99999999999999999999",
          "1e999",
          "0x7FC00000");
  private static final List<String> TYPES =
      List.of(
          "i1",
          "i2",
          "si8",
          "ui1",
          "ui64",
          "i64",
          "i128",
          "i0",
          "index",
          "f16",
          "bf16",
          "f64",
          "f80",
          "f8E8M0FNU",
          "f4E2M1FN",
          "f8E4M3FNUZ",
          "complex<f16>",
          "complex<f64>",
          "complex<i8>",
          "tuple<>",
          "!shape.shape");
  private static final Pattern TYPE = Pattern.compile("(u?i|b?f)[0-9]\\w*|index");

  private final List<String> tokens;
  private final List<Integer> words = new ArrayList<>();

  Mutator(String text) {
    this.tokens =
        TOKEN
            .matcher(text.replaceAll("(?m)^\\s*//.*", ""))
            .results()
            .map(MatchResult::group)
            .toList();
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.get(i).isBlank()) {
        words.add(i);
      }
    }
  }

  String mutant(SplittableRandom random) {
    List<String> mutant = new ArrayList<>(tokens);
    for (int edits = 1 + random.nextInt(4) / 2 * random.nextInt(3); edits > 0; edits--) {
      edit(mutant, random);
    }
    return String.join("", mutant);
  }

  private void edit(List<String> mutant, SplittableRandom random) {
    int at = pick(words, random);
    String old = tokens.get(at);
    List<String> following =
        mutant.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(40)));
    switch (random.nextInt(16)) {
      case 0 -> mutant.set(at, "");
      case 1 -> mutant.set(at, tokens.get(pick(words, random)) + (random.nextBoolean() ? old : ""));
      case 2 ->
          mutant.set(
              at, old.substring(0, random.nextInt(old.length())) + (char) random.nextInt(300));
      case 3 ->
          Collections.fill(
              random.nextInt(4) == 0 ? mutant.subList(at, mutant.size()) : following, "");
      case 4 ->
          mutant.set(at, String.join("", following).repeat(random.nextInt(8) == 0 ? 300 : 1) + old);
      case 5, 6, 7, 8, 9 -> mutant.set(at, similar(old, random));
      default -> {
        // Types must change together for a program to stay valid.
        int reach = 1 << random.nextInt(3, 12);
        List<String> near =
            mutant.subList(Math.max(0, at - reach), Math.min(tokens.size(), at + reach));
        Collections.replaceAll(near, old, similar(old, random));
      }
    }
  }

  private String similar(String token, SplittableRandom random) {
    if (Character.isDigit(token.charAt(0))) {
      return pick(NUMBERS, random);
    }
    if (TYPE.matcher(token).matches()) {
      return pick(TYPES, random);
    }
    for (int tries = 0; tries < 200; tries++) {
      String other = tokens.get(pick(words, random));
      if (other.charAt(0) == token.charAt(0) && !other.equals(token)) {
        return other;
      }
    }
    return token.equals("tensor") ? "vector" : token;
  }

  private static <T> T pick(List<T> items, SplittableRandom random) {
    return items.get(random.nextInt(items.size()));
  }
}
