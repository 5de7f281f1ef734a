package org.ulpgate.interpreter.lowering.tablegen;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * The constraints, constants and attributes that upstream defines in C++, known here by name. Each
 * reader throws an {@link UnsupportedException} for any other.
 */
final class Helpers {
  private static final List<String> DIALECTS =
      List.of("HLO_", "HLOClient_", "MHLO_", "StableHLO_", "STABLEHLO_", "CHLO_");

  static final String NO_FAST_MATH = "NoFastMathAttr";

  /** What each helper that gives a value must call, less the builder and the location. */
  private static final Map<String, String> CALLS =
      Map.of(
          "ConstantLike", "getConstantLike(#,$0)",
          "ConstantLikeMaxFiniteValue", "getConstantLikeMaxFiniteValue($0)",
          "ConstantLikeSmallestNormalizedValue", "getConstantLikeSmallestNormalizedValue($0)",
          "ConstantLikePosInfValue", "getConstantLikeInfValue($0,false)",
          "ConstantLikeNegInfValue", "getConstantLikeInfValue($0,true)",
          "ConvertOpUpcast", "getConvertOpUpcast($0)",
          "ConvertToUnsigned", "getConvertToUnsigned($0)",
          "GetShiftAmountConstant",
              "getConstantLike(cast<IntegerType>(cast<ShapedType>($0.getType()).getElementType()).getWidth(),$1)");

  private Helpers() {}

  /** Whether a file gives a known helper other C++, apart from layout, comments and namespaces. */
  static boolean isRedefined(String name, List<Token> parents) {
    String usual = CALLS.get(withoutDialect(name));
    if (usual == null) {
      return false;
    }
    StringBuilder code = new StringBuilder();
    for (Token token :
        parents.size() == 2 && parents.get(0).is("NativeCodeCall")
            ? parents.get(1).inside()
            : List.<Token>of()) {
      code.append(token.kind() == Token.Kind.STRING ? token.text() : token.is("#") ? "" : "#");
    }
    return !usual.equals(
        code.toString().replaceAll("/\\*.*?\\*/|\\w*::|\\s|\\$_(builder|loc)\\s*,", ""));
  }

  static String withoutDialect(String name) {
    for (String prefix : DIALECTS) {
      if (name.startsWith(prefix)) {
        return name.substring(prefix.length());
      }
    }
    return name;
  }

  static Predicate<ShapedType> constraint(Dag dag) {
    return switch (withoutDialect(dag.name())) {
      case "", "AnyType", "AnyTensor", "Tensor" -> type -> true;
      case "AnyRankedTensor" -> type -> type.shape().isRanked();
      case "AnyStaticShapeTensor", "StaticShapeTensor" -> type -> type.shape().isStatic();
      case "ComplexElementType", "ComplexTensor" -> type -> type.element().isComplex();
      case "NonComplexElementType" -> type -> !type.element().isComplex();
      case "FpTensor" -> type -> type.element().isFloat();
      case "FpOrComplexTensor" -> type -> type.element().scalar().isFloat();
      case "IntTensor" -> type -> type.element().isInteger();
      case "IsSignedIntegerType" -> integers(false, 2, 64);
      case "IsSignedIntegerLessThan64Bit" -> integers(false, 2, 63);
      case "IsSigned64BitIntegerType" -> integers(false, 64, 64);
      case "IsUnsignedIntegerType" -> integers(true, 1, 64);
      case "IsUnsignedIntegerLessThan64Bit" -> integers(true, 1, 63);
      case "IsUnsigned64BitIntegerType" -> integers(true, 64, 64);
      case "PredTensor" -> type -> type.element().isBool();
      default -> {
        List<ElementType> listed = listedTypes(dag);
        yield type -> listed.contains(type.element());
      }
    };
  }

  private static Predicate<ShapedType> integers(boolean unsigned, int least, int most) {
    return type ->
        type.element().isInteger()
            && type.element().isUnsigned() == unsigned
            && type.element().width() >= least
            && type.element().width() <= most;
  }

  /** Of {@code F32Tensor} or {@code TensorOf<[F32, F64]>}. */
  private static List<ElementType> listedTypes(Dag dag) {
    List<String> names = new ArrayList<>();
    if (dag.name().equals("TensorOf") && dag.parameter().equals("[")) {
      for (List<Token> item : dag.parameters().get(0).items()) {
        names.add(typeName(item));
      }
    } else {
      boolean tensor = dag.name().endsWith("Tensor") && !dag.name().startsWith("C");
      names.add(tensor ? dag.name().replace("Tensor", "") : "?");
    }
    List<ElementType> types = new ArrayList<>();
    for (String name : names) {
      Optional<ElementType> type = ElementType.named(name.toLowerCase(Locale.ROOT));
      types.add(type.orElseThrow(() -> dag.unknown("a type constraint")));
    }
    return types;
  }

  /** Of {@code F32} or {@code Complex<F32>}. */
  private static String typeName(List<Token> tokens) {
    if (tokens.size() == 2 && tokens.get(0).text().equals("Complex") && tokens.get(1).is("<")) {
      return "complex<" + typeName(tokens.get(1).inside()) + ">";
    }
    return tokens.size() == 1 ? tokens.get(0).text() : "?";
  }

  /** The F32 of {@code (WithElementType<F32> $x)}; empty for anything else. */
  static Optional<ElementType> replacedElement(Dag dag) {
    return withoutDialect(dag.name()).equals("WithElementType") && dag.arguments().size() == 1
        ? ElementType.named(typeName(dag.parameters()).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  /** Of {@code ConstantAttr<I32Attr, "8">}. */
  private static Attribute smallInteger(String key, Dag dag) {
    List<String> words = dag.parameters().stream().map(Token::text).toList();
    if (!dag.name().equals("ConstantAttr")
        || words.size() != 3
        || !words.get(0).equals("I32Attr")
        || !words.get(2).matches("0|[1-9][0-9]{0,8}")) {
      throw dag.unknown("a value of " + key);
    }
    return new Attribute.Scalar(Tensor.scalar(ElementType.I32, Long.parseLong(words.get(2))));
  }

  /** An attribute's value; empty for the default, which is not written. */
  static Optional<Attribute> attribute(String key, Dag dag) {
    String name = withoutDialect(dag.name());
    if (NamedOp.PRECISION.contains(key)) {
      return Optional.of(smallInteger(key, dag));
    }
    if (key.equals(NamedOp.DIRECTION)) {
      List<String> cases = List.of("EQ", "NE", "LT", "LE", "GT", "GE");
      return enumCase(dag, "ComparisonDirectionValue", key, cases);
    }
    if (key.equals(NamedOp.COMPARE_TYPE) && !name.equals("DEFAULT_COMPARISON_TYPE")) {
      List<String> cases = List.of("NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED");
      return enumCase(dag, "ComparisonTypeValue", "comparison_type", cases);
    }
    boolean accuracy =
        name.equals("ConstDefaultResultAccuracyAttr") || name.equals("DEFAULT_RESULT_ACCURACY");
    boolean strict = key.equals(NamedOp.FAST_MATH) && name.equals(NO_FAST_MATH);
    if (key.equals(NamedOp.COMPARE_TYPE) || (key.equals(NamedOp.ACCURACY) && accuracy) || strict) {
      return Optional.empty();
    }
    throw dag.unknown("a value of " + key);
  }

  /** Spelled {@code ComparisonDirectionValue<"LT">}, or {@code COMPARISON_DIRECTION_LT}. */
  private static Optional<Attribute> enumCase(
      Dag dag, String helper, String enumeration, List<String> cases) {
    String name = withoutDialect(dag.name());
    for (String keyword : cases) {
      if (name.equals(helper)
          ? dag.parameter().equals(keyword)
          : name.equals(enumeration.toUpperCase(Locale.ROOT) + "_" + keyword)) {
        return Optional.of(Attribute.enumCase("stablehlo", enumeration, keyword));
      }
    }
    throw dag.unknown("a value of " + enumeration);
  }

  /** The scalar that a ConstantLike helper gives for a type. */
  static Tensor constant(Dag dag, ElementType type) {
    String kind = withoutDialect(dag.name()).substring("ConstantLike".length());
    if (kind.isEmpty() && dag.parameter().matches("0x[0-9a-fA-F]{1,16}[uU]?[lL]{0,2}")) {
      BigInteger whole = new BigInteger(dag.parameter().replaceAll("0x|[uUlL]", ""), 16);
      return type.isInteger()
          ? Tensor.scalar(type, whole.longValue())
          : Tensor.number(type, whole.doubleValue());
    }
    if (kind.isEmpty()) {
      double value = CppNumber.of(dag.parameter()).orElseThrow(() -> dag.unknown("a constant"));
      if (!type.scalar().isFloat() && !(Math.abs(value) < 0x1p53)) {
        throw dag.unknown("a constant of " + type);
      }
      return Tensor.number(type, value);
    }
    FloatFormat format = type.isFloat() ? type.format() : FloatFormat.F64;
    double value =
        switch (kind) {
          case "MaxFiniteValue" -> format.maxFinite();
          case "SmallestNormalizedValue" -> format.minNormal();
          case "PosInfValue" -> Double.POSITIVE_INFINITY;
          case "NegInfValue" -> Double.NEGATIVE_INFINITY;
          default -> throw dag.unknown("a constant");
        };
    if (!type.isFloat() || (Double.isInfinite(value) && !format.isIeee())) {
      throw dag.error(dag.name() + " has no value in " + type);
    }
    return Tensor.number(type, value);
  }
}
