package org.ulpgate.conformance.docs;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fenced block of a Markdown page.
 *
 * @param words what follows the opening fence: the language, then flags
 */
record Block(int line, List<String> words, List<String> lines) {
  private static final Pattern STATUS = Pattern.compile("\\s#.*\\bexits (\\d+)");

  /** A command, and the lines that the page shows it printing. */
  record Step(String command, List<String> shown) {
    int status() {
      Matcher stated = STATUS.matcher(command);
      return stated.find() ? Integer.parseInt(stated.group(1)) : 0;
    }
  }

  static List<Block> of(String markdown) {
    List<Block> blocks = new ArrayList<>();
    List<String> lines = markdown.lines().toList();
    for (int start = 0; start < lines.size(); start++) {
      String fence = lines.get(start).strip();
      if (fence.startsWith("```")) {
        int indent = lines.get(start).indexOf('`');
        int end = start + 1;
        while (!lines.get(end).strip().equals("```")) {
          end++;
        }
        List<String> body =
            lines.subList(start + 1, end).stream()
                .map(each -> each.substring(Math.min(indent, each.length())))
                .toList();
        blocks.add(new Block(start + 1, List.of(fence.substring(3).split(" +", -1)), body));
        start = end;
      }
    }
    return blocks;
  }

  String language() {
    return words.get(0);
  }

  /** The value of a flag such as {@code file=a.mlir}. */
  Optional<String> flag(String name) {
    return words.stream()
        .filter(word -> word.startsWith(name + "="))
        .map(word -> word.substring(name.length() + 1))
        .findFirst();
  }

  boolean isLong() {
    return words.contains("long") || words.contains("shared") || flag("needs").isPresent();
  }

  /** Whether the block holds commands that would go untested for want of a language. */
  boolean hidesCommands() {
    return !List.of("sh", "console", "text").contains(language())
        && flag("file").isEmpty()
        && lines.stream().anyMatch(each -> each.matches("(\\$|(\\./)?ulpgate) .*"));
  }

  List<Step> steps() {
    boolean console = language().equals("console");
    List<Step> steps = new ArrayList<>();
    if (!(console || language().equals("sh"))
        || words.contains("skip")
        || flag("file").isPresent()) {
      return steps;
    }
    for (Iterator<String> rest = lines.iterator(); rest.hasNext(); ) {
      String text = rest.next();
      if (console && !text.startsWith("$ ")) {
        steps.get(steps.size() - 1).shown().add(text);
      } else if (!text.isBlank() && !text.startsWith("#")) {
        StringBuilder command = new StringBuilder(console ? text.substring(2) : text);
        while (command.charAt(command.length() - 1) == '\\') {
          command.deleteCharAt(command.length() - 1).append(rest.next());
        }
        steps.add(new Step(command.toString(), new ArrayList<>()));
      }
    }
    return steps;
  }
}
