package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.tablegen.Token.Kind;

/**
 * A node of a pattern: {@code (Name<parameters>:$binding arguments)}, or a leaf such as {@code
 * Name:$binding} or {@code $binding}.
 *
 * @param name empty for a bare variable
 * @param binding empty if there is none
 * @param applied whether it stands in parentheses
 */
record Dag(
    String name,
    List<Token> parameters,
    String binding,
    boolean applied,
    List<Dag> arguments,
    Location location) {

  static Dag of(List<Token> tokens) {
    Token first = tokens.get(0);
    int length = length(tokens);
    if (length < tokens.size()) {
      Token next = tokens.get(length);
      if (first.text().startsWith("!") || next.is("#") || next.is(".") || next.is("[")) {
        throw new UnsupportedException(
            first.location(), "an expression that TableGen computes is not supported");
      }
      throw next.unexpected(next.is(":") ? "':' and a $name" : "','");
    }
    if (first.kind() == Kind.VARIABLE) {
      return new Dag("", List.of(), named(first), false, List.of(), first.location());
    }
    Token last = tokens.get(length - 1);
    String binding = last.kind() == Kind.VARIABLE ? named(last) : "";
    if (first.is("(")) {
      return applied(first, binding);
    }
    if (first.kind() == Kind.PUNCTUATION && !first.is("?")) {
      throw first.unexpected("a value");
    }
    String name = first.kind() == Kind.STRING ? Literals.quoted(first.text()) : first.text();
    List<Token> parameters =
        length > 1 && tokens.get(1).is("<") ? tokens.get(1).inside() : List.of();
    return new Dag(
        first.is("?") ? "" : name, parameters, binding, false, List.of(), first.location());
  }

  private static String named(Token variable) {
    return variable.text().equals("_") ? "" : variable.text();
  }

  /** How many tokens the first value takes, with its parameters and its binding. */
  private static int length(List<Token> tokens) {
    Kind first = tokens.get(0).kind();
    int length = first == Kind.NAME && tokens.size() > 1 && tokens.get(1).is("<") ? 2 : 1;
    boolean bound =
        first != Kind.VARIABLE
            && tokens.size() > length + 1
            && tokens.get(length).is(":")
            && tokens.get(length + 1).kind() == Kind.VARIABLE;
    return bound ? length + 2 : length;
  }

  private static Dag applied(Token group, String outerBinding) {
    List<Token> inside = group.inside();
    if (inside.isEmpty() || inside.get(0).kind() != Kind.NAME) {
      throw new BadInputException(group.location(), "expected the name of an op after '('");
    }
    int length = length(inside);
    Dag head = of(inside.subList(0, length));
    Token rest =
        new Token(Kind.GROUP, "(", inside.subList(length, inside.size()), group.location());
    List<Dag> arguments = new ArrayList<>();
    for (List<Token> item : rest.items()) {
      arguments.add(of(item));
    }
    String binding = head.binding.isEmpty() ? outerBinding : head.binding;
    return new Dag(head.name, head.parameters, binding, true, arguments, head.location);
  }

  boolean isVariable() {
    return name.isEmpty();
  }

  /** Its one parameter, or nothing if it has another number of them. */
  String parameter() {
    return parameters.size() == 1 ? parameters.get(0).text() : "";
  }

  UnsupportedException unknown(String what) {
    String shown = parameter().isEmpty() ? name : name + "<" + Literals.quoted(parameter()) + ">";
    return new UnsupportedException(location, shown + " is not " + what + " that ulpgate knows");
  }

  BadInputException error(String problem) {
    return new BadInputException(location, problem);
  }
}
