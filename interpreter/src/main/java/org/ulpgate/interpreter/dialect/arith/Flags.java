package org.ulpgate.interpreter.dialect.arith;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;

/** The attributes by which an op promises something, and yields poison if that is not so. */
public final class Flags {
  public static final String FAST_MATH = "fastmath";
  public static final String OVERFLOW = "overflowFlags";
  public static final String EXACT = "isExact";
  public static final String NON_NEGATIVE = "nonNeg";

  private static final List<String> FAST_MATH_WORDS =
      List.of("none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast");
  private static final List<String> OVERFLOW_WORDS = List.of("none", "nsw", "nuw");

  private Flags() {}

  /** The word that leads a set of flags in both the pretty and the generic form. */
  static String keyword(String attribute) {
    return attribute.equals(OVERFLOW) ? "overflow" : attribute;
  }

  /** A set of flags as MLIR prints it. */
  public static Attribute of(String attribute, List<String> words) {
    String joined = String.join(attribute.equals(OVERFLOW) ? ", " : ",", words);
    return new Attribute.Opaque("#arith." + keyword(attribute) + "<" + joined + ">");
  }

  /** The flags in {@link #FAST_MATH} or {@link #OVERFLOW}. */
  public static List<String> read(Op op, String attribute) {
    List<String> words = new ArrayList<>();
    if (op.has(attribute)) {
      String text = op.attribute(attribute).toString();
      String opening = "#arith." + keyword(attribute) + "<";
      op.require(text.startsWith(opening), "needs ", opening, "...> as '", attribute, "'");
      for (String word : text.substring(opening.length(), text.length() - 1).split(",", -1)) {
        List<String> known = attribute.equals(OVERFLOW) ? OVERFLOW_WORDS : FAST_MATH_WORDS;
        op.require(known.contains(word.strip()), "has the unknown flag '", word.strip(), "'");
        words.add(word.strip());
      }
      words.remove("none");
    }
    return words;
  }

  /** Whether an op has a fast-math flag, by name or through {@code fast}. */
  public static boolean permits(Op op, String flag) {
    List<String> flags = op.name().contains("hlo.") ? List.of() : read(op, FAST_MATH);
    return flags.contains(flag) || flags.contains("fast");
  }

  /** A result that is poison where it wraps in a way that the op rules out. */
  static Element unlessWrapping(Op op, Element result, Expr signed, Expr unsigned) {
    List<String> flags = read(op, OVERFLOW);
    return result
        .poisonIf(flags.contains("nsw") ? signed : Conditions.NEVER)
        .poisonIf(flags.contains("nuw") ? unsigned : Conditions.NEVER);
  }

  /** A result that is poison where it is inexact, if the op rules that out. */
  static Element unlessInexact(Op op, Element result, Expr inexact) {
    return op.has(EXACT) ? result.poisonIf(inexact) : result;
  }

  /** A result that is poison where the operand's top bit is set, if the op rules that out. */
  static Element unlessNegative(Op op, Element result, Element operand) {
    Expr x = operand.value();
    return op.has(NON_NEGATIVE) ? result.poisonIf(x.lt(x.like(0))) : result;
  }

  /** A recipe whose results are poison where nnan or ninf rules out an operand or a result. */
  static Elementwise.Recipe withFastMath(Elementwise.Recipe recipe) {
    return (op, operands) -> {
      List<String> flags = read(op, FAST_MATH);
      List<Element> results = recipe.apply(op, operands);
      Expr broken = Conditions.or(ruledOut(flags, operands), ruledOut(flags, results));
      List<Element> flagged = new ArrayList<>();
      for (Element result : results) {
        flagged.add(result.poisonIf(broken));
      }
      return flagged;
    };
  }

  private static Expr ruledOut(List<String> flags, List<Element> elements) {
    Expr found = Conditions.NEVER;
    for (Expr part : Element.flatten(elements)) {
      if (part.type().isFloat() && (flags.contains("nnan") || flags.contains("fast"))) {
        found = Conditions.or(found, part.isNaN());
      }
      if (part.type().isFloat() && (flags.contains("ninf") || flags.contains("fast"))) {
        found = Conditions.or(found, part.isInfinite());
      }
    }
    return found;
  }
}
