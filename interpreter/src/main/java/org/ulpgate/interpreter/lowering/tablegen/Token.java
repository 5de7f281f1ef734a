package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;

/**
 * A word of TableGen, or a pair of brackets with all that is between them.
 *
 * @param text a string without its quotes, a variable without its $, or a group's opening bracket
 */
record Token(Kind kind, String text, List<Token> inside, Location location) {
  enum Kind {
    NAME,
    VARIABLE,
    STRING,
    PUNCTUATION,
    GROUP
  }

  /** Whether it is this name or punctuation, or a group that opens with this bracket. */
  boolean is(String wanted) {
    return kind != Kind.STRING && kind != Kind.VARIABLE && text.equals(wanted);
  }

  /** What a group holds between its commas. The last item may be followed by one. */
  List<List<Token>> items() {
    List<List<Token>> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < inside.size(); i++) {
      if (inside.get(i).is(",")) {
        if (i == start) {
          throw inside.get(i).unexpected("a value");
        }
        items.add(inside.subList(start, i));
        start = i + 1;
      }
    }
    if (start < inside.size()) {
      items.add(inside.subList(start, inside.size()));
    }
    return items;
  }

  BadInputException unexpected(String due) {
    String found = Literals.quoted(kind == Kind.VARIABLE ? "$" + text : text);
    return new BadInputException(location, "expected " + due + ", found " + found);
  }
}
