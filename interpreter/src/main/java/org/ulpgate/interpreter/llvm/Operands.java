package org.ulpgate.interpreter.llvm;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Items;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Reads the operands of one function or global. Its constants become ops that run before all
 * others.
 */
final class Operands {
  final List<Op> constants = new ArrayList<>();

  private final Tokens in;
  private final Map<String, Value> locals = new HashMap<>();
  private final Map<String, Location> undefined = new LinkedHashMap<>();
  private final Set<String> defined = new HashSet<>();
  private int unnamed;

  Operands(Tokens in) {
    this.in = in;
  }

  static Type typeOf(String text) {
    return ElementType.named(text).<Type>map(ShapedType::scalar).orElse(new Type.Opaque(text));
  }

  static Attribute stated(String type) {
    return new Attribute.OfType(typeOf(type));
  }

  Value define(String name, String type, Location at) {
    if (!defined.add(name)) {
      throw new BadInputException(at, "%" + name + " is defined twice");
    }
    undefined.remove(name);
    Value value = locals.computeIfAbsent(name, same -> new Value(name, Type.Opaque.UNKNOWN));
    value.settle(typeOf(type));
    return value;
  }

  /** A value whose name no text can have. */
  Value fresh() {
    return new Value("constant\"" + unnamed++, Type.Opaque.UNKNOWN);
  }

  void requireAllDefined() {
    undefined.forEach(
        (name, use) -> {
          throw new BadInputException(use, "%" + name + " is not defined");
        });
  }

  /** A type and a value of it. */
  Value typed() {
    return of(in.type());
  }

  Value of(String type) {
    Location at = in.location();
    if (!in.peek().startsWith("%")) {
      return in.nested(() -> constant(type, at));
    }
    String name = Tokens.name(in.take());
    if (!defined.contains(name)) {
      undefined.putIfAbsent(name, at);
    }
    return locals.computeIfAbsent(name, same -> new Value(name, Type.Opaque.UNKNOWN));
  }

  Value add(String name, List<Value> operands, Location at, Attribute... items) {
    Value result = fresh();
    constants.add(LlvmParser.op(name, operands, List.of(result), List.of(items), at));
    return result;
  }

  /** The op that makes a value poison where it breaks a range or nofpclass among some words. */
  static Optional<Op> promise(List<Attribute> words, Value value, Value result, Location at) {
    List<Attribute> promises = words.stream().filter(Attribute.Sequence.class::isInstance).toList();
    return promises.isEmpty()
        ? Optional.empty()
        : Optional.of(
            LlvmParser.op("llvm.mlir.promise", List.of(value), List.of(result), promises, at));
  }

  Value number(String type, Attribute value, Location at) {
    return add("llvm.mlir.constant", List.of(), at, Items.group("(", List.of(value)), stated(type));
  }

  private Value constant(String type, Location at) {
    String token = in.peek();
    if (token.matches("getelementptr|bitcast|ptrtoint|inttoptr|addrspacecast|trunc|add|sub|xor")) {
      Op expression = new Instruction(in, this).read(List.of(fresh()), at);
      constants.add(expression);
      return expression.results().get(0);
    }
    if (token.startsWith("@")) {
      return add(
          "llvm.mlir.addressof", List.of(), at, new Attribute.Symbol(Tokens.name(in.take())));
    }
    if (token.matches("poison|undef|zeroinitializer|null")) {
      return add(
          in.take().matches("poison|undef") ? "llvm.mlir.poison" : "llvm.mlir.zero",
          List.of(),
          at,
          stated(type));
    }
    if (in.accept("splat")) {
      in.expect("(");
      Value each = typed();
      in.expect(")");
      return add("llvm.mlir.splat", List.of(each), at, stated(type));
    }
    if (token.startsWith("c\"")) {
      return number(type, bytes(in.take()), at);
    }
    return token.matches("[<\\[{]") ? aggregate(at) : number(type, literal(type), at);
  }

  private Value aggregate(Location at) {
    String opener = in.take();
    boolean packed = opener.equals("<") && in.accept("{");
    List<Value> members = new ArrayList<>();
    while (in.hasItem(
        members.isEmpty(), packed || opener.equals("{") ? "}" : opener.equals("<") ? ">" : "]")) {
      members.add(typed());
    }
    if (packed) {
      in.expect(">");
    }
    return add("llvm.mlir.aggregate", members, at);
  }

  private static Attribute bytes(String token) {
    long[] bytes =
        Pattern.compile("\\\\\\p{XDigit}{2}|\\\\?.")
            .matcher(token.substring(2, token.length() - 1))
            .results()
            .map(MatchResult::group)
            .mapToLong(
                one ->
                    one.length() == 3 ? Long.parseLong(one.substring(1), 16) : one.charAt(0) & 0xFF)
            .toArray();
    Tensor value = Tensor.of(ElementType.integer(Byte.SIZE), Shape.of(bytes.length), bytes);
    return new Attribute.Dense(value.type(), value);
  }

  /** An integer as a word, or a float as its bits. */
  Attribute literal(String type) {
    String token = in.peek();
    if (type.matches("i\\d+") && token.matches("true|false|-?\\d{1,99}|[us]0x\\p{XDigit}{1,64}")) {
      in.take();
      return Items.word(
          token.contains("x")
              ? hexadecimal(token).toString()
              : token.replace("true", "1").replace("false", "0"));
    }
    Optional<ElementType> element = ElementType.named(type).filter(ElementType::isFloat);
    if (element.isEmpty() && type.matches("f80|f128|!llvm.ppc_fp128")) {
      throw new UnsupportedException(in.location(), "the type " + type + " is not supported");
    }
    long bits =
        floatBits(element.orElseThrow(() -> in.expected("a value of type " + type)).format());
    return new Attribute.Scalar(Tensor.scalar(element.get(), bits & element.get().scalar().mask()));
  }

  /** A signed one is negative if its first digit has its top bit set. */
  private static BigInteger hexadecimal(String token) {
    BigInteger value = new BigInteger(token.substring(3), 16);
    return token.startsWith("s") && value.signum() > 0
        ? value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()))
        : value;
  }

  private long floatBits(FloatFormat format) {
    String token = in.peek();
    long sign = token.startsWith("-") ? 1L << (format.width() - 1) : 0;
    long infinity = format.encode(Double.POSITIVE_INFINITY);
    long quiet = 1L << (format.fractionBits() - 1);
    if (token.matches("(f0x|0x[HR])\\p{XDigit}{1,16}")) {
      return Long.parseUnsignedLong(in.take().substring(3), 16);
    }
    if (token.matches("0x\\p{XDigit}{1,16}")) {
      // The bits of a double, whatever the type. A NaN keeps its sign and the top of its payload.
      long bits = Long.parseUnsignedLong(in.take().substring(2), 16);
      double value = Double.longBitsToDouble(bits);
      long nan =
          (bits >>> 63 << (format.width() - 1))
              | infinity
              | (bits << 12 >>> (Long.SIZE - format.fractionBits()));
      return Double.isNaN(value) ? nan : format.encode(value);
    }
    if (token.matches("[-+](inf|qnan)")) {
      return sign | infinity | (in.take().endsWith("inf") ? 0 : quiet);
    }
    if (token.matches("[-+]s?nan") && in.peek(2).matches("0x\\p{XDigit}{1,15}")) {
      long payload = Long.parseLong(in.peek(2).substring(2), 16);
      in.take();
      in.skip();
      return sign | infinity | payload | (token.endsWith("snan") ? 0 : quiet);
    }
    if (!token.matches("[-+]?\\d+\\.\\d*([eE][-+]?\\d+)?")) {
      throw in.expected("a value of type " + format);
    }
    return format.encode(Double.parseDouble(in.take()));
  }
}
