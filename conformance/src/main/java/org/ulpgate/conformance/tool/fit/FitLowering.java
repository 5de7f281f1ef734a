package org.ulpgate.conformance.tool.fit;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.fit.Fit;
import org.ulpgate.numerics.fit.Scheme;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/** A fit as a StableHLO function, under its table as a comment. */
public final class FitLowering implements Scheme.Arithmetic<String> {
  private final FloatFormat format;
  private final String type;
  private final List<String> body = new ArrayList<>();

  private FitLowering(FloatFormat format) {
    this.format = format;
    this.type = "tensor<" + format + ">";
  }

  public static List<String> of(Fit fit) {
    FitLowering writer = new FitLowering(fit.scheme().format());
    String result = fit.scheme().evaluate(writer, "%x");
    List<String> lines = new ArrayList<>();
    FitReport.table(fit).forEach(line -> lines.add("// " + line));
    lines.add("func.func @main(%x: " + writer.type + ") -> " + writer.type + " {");
    lines.addAll(writer.body);
    lines.add("  return " + result + " : " + writer.type);
    lines.add("}");
    return lines;
  }

  @Override
  public String constant(double value) {
    String digits = Decimals.shortest(format, format.encode(value));
    // MLIR takes a number for a float only if it has a point.
    String literal = digits.contains(".") ? digits : digits.replaceFirst("e|$", ".0$0");
    return op("constant dense<" + literal + ">");
  }

  @Override
  public String add(String left, String right) {
    return op("add " + left + ", " + right);
  }

  @Override
  public String multiply(String left, String right) {
    return op("multiply " + left + ", " + right);
  }

  @Override
  public String divide(String left, String right) {
    return op("divide " + left + ", " + right);
  }

  private String op(String text) {
    String name = "%" + body.size();
    body.add("  " + name + " = stablehlo." + text + " : " + type);
    return name;
  }
}
