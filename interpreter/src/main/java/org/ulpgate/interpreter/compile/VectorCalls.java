package org.ulpgate.interpreter.compile;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.RealFunction;

/** Emits the Vector API call for each legal step. It uses only what JDK 17 compiles inline. */
final class VectorCalls {
  static final Type CLASS = Type.getType(Class.class);
  private static final Type VECTOR = api("Vector");
  private static final Type MASK = api("VectorMask");
  private static final Type SPECIES = api("VectorSpecies");
  private static final Type OPERATORS = api("VectorOperators");
  private static final Type UNARY = api("VectorOperators$Unary");
  private static final Type BINARY = api("VectorOperators$Binary");
  private static final Type ASSOCIATIVE = api("VectorOperators$Associative");
  private static final Type TERNARY = api("VectorOperators$Ternary");
  private static final Type COMPARISON = api("VectorOperators$Comparison");
  private static final Type CONVERSION = api("VectorOperators$Conversion");

  private final GeneratorAdapter code;
  private final int lanes;

  VectorCalls(GeneratorAdapter code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  static Type vectorClass(ScalarType type) {
    return type == BOOL ? MASK : api(laneName(type) + "Vector");
  }

  static Type arrayClass(ScalarType type) {
    return Type.getType(type.isWide() ? long[].class : int[].class);
  }

  void constant(ScalarType type, long bits) {
    ScalarType raw = ScalarType.integer(type.width());
    species(raw);
    code.push(raw.signed(bits));
    code.invokeStatic(vectorClass(raw), method("broadcast", vectorClass(raw), SPECIES, LONG_TYPE));
    if (type.isFloat()) {
      reinterpret(raw, type);
    }
  }

  void broadcast(ScalarType type, int scalar) {
    species(type);
    code.loadLocal(scalar);
    Type element = arrayClass(type).getElementType();
    if (type.isFloat()) {
      Type bits = element;
      element = type.isWide() ? Type.DOUBLE_TYPE : Type.FLOAT_TYPE;
      code.invokeStatic(
          Type.getObjectType("java/lang/" + laneName(type)),
          method(bits.getClassName() + "BitsTo" + laneName(type), element, bits));
    }
    code.invokeStatic(vectorClass(type), method("broadcast", vectorClass(type), SPECIES, element));
  }

  void load(ScalarType type, int array, int index) {
    species(type);
    code.loadLocal(array);
    code.loadLocal(index);
    Type vector = vectorClass(type);
    code.invokeStatic(vector, method("fromArray", vector, SPECIES, arrayClass(type), INT_TYPE));
  }

  void store(ScalarType type, int array, int index) {
    code.loadLocal(array);
    code.loadLocal(index);
    code.invokeVirtual(
        vectorClass(type), method("intoArray", VOID_TYPE, arrayClass(type), INT_TYPE));
  }

  /** Pushes the class that the Vector API uses for vectors, or masks, of a lane type. */
  void concreteClass(ScalarType laneType, boolean mask) {
    species(laneType);
    code.invokeInterface(SPECIES, method(mask ? "maskType" : "vectorType", CLASS));
  }

  void add(ScalarType type) {
    code.invokeVirtual(vectorClass(type), method("add", vectorClass(type), VECTOR));
  }

  /** Leaves an int. */
  void sumOfLanes(ScalarType type) {
    Type element = arrayClass(type).getElementType();
    code.getStatic(OPERATORS, "ADD", ASSOCIATIVE);
    code.invokeVirtual(vectorClass(type), method("reduceLanes", element, ASSOCIATIVE));
    code.cast(element, INT_TYPE);
  }

  /** Leaves a step's value on the stack; {@code values} pushes that of an earlier step. */
  void compute(Kernel kernel, Step step, List<Runnable> values) {
    Runnable first = values.get(step.operand(0));
    Runnable last = values.get(step.operand(step.arity() - 1));
    ScalarType from = step.operation().operandType();
    Type vector = vectorClass(from);
    if (step.primitive() == Primitive.SELECT) {
      last.run();
      values.get(step.operand(1)).run();
      first.run();
      code.invokeVirtual(vector, method("blend", vector, VECTOR, MASK));
      return;
    }
    first.run();
    if (from == BOOL) {
      maskLogic(step, last);
      return;
    }
    switch (step.primitive()) {
      case BITCAST -> reinterpret(from, step.type());
      case CONVERT, FROM_SIGNED, RESIZE_SIGNED -> convert(from, step.type());
      case FLOAT_LESS, LESS_SIGNED -> compare(vector, "LT", last);
      case FLOAT_LESS_EQUAL -> compare(vector, "LE", last);
      case FLOAT_EQUAL, EQUAL -> compare(vector, "EQ", last);
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED ->
          shift(step, kernel.step(step.operand(1)), last);
      default -> lanewise(step, values);
    }
  }

  /** In a legal kernel, xor of a mask with itself stands for not. */
  private void maskLogic(Step step, Runnable right) {
    if (step.primitive() == Primitive.XOR) {
      code.invokeVirtual(MASK, method("not", MASK));
    } else {
      right.run();
      code.invokeVirtual(
          MASK, method(step.primitive() == Primitive.AND ? "and" : "or", MASK, MASK));
    }
  }

  private void compare(Type vector, String comparison, Runnable right) {
    code.getStatic(OPERATORS, comparison, COMPARISON);
    right.run();
    code.invokeVirtual(vector, method("compare", MASK, COMPARISON, VECTOR));
  }

  private void shift(Step step, Step amount, Runnable amounts) {
    Type vector = vectorClass(step.type());
    code.getStatic(OPERATORS, operator(step), BINARY);
    if (amount.primitive() == Primitive.CONSTANT) {
      code.push(amount.operation().constant());
      code.invokeVirtual(vector, method("lanewise", vector, BINARY, LONG_TYPE));
    } else {
      amounts.run();
      code.invokeVirtual(vector, method("lanewise", vector, BINARY, VECTOR));
    }
  }

  private void lanewise(Step step, List<Runnable> values) {
    Type vector = vectorClass(step.type());
    Type kind = List.of(UNARY, BINARY, TERNARY).get(step.arity() - 1);
    String operator = operator(step);
    boolean associative =
        List.of("ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR").contains(operator);
    code.getStatic(OPERATORS, operator, associative ? ASSOCIATIVE : kind);
    Type[] parameters = new Type[step.arity()];
    parameters[0] = kind;
    for (int k = 1; k < step.arity(); k++) {
      values.get(step.operand(k)).run();
      parameters[k] = VECTOR;
    }
    code.invokeVirtual(vector, method("lanewise", vector, parameters));
  }

  private static String operator(Step step) {
    return switch (step.primitive()) {
      case FLOAT_ADD, ADD -> "ADD";
      case FLOAT_SUBTRACT, SUBTRACT -> "SUB";
      case FLOAT_MULTIPLY, MULTIPLY -> "MUL";
      case FLOAT_DIVIDE -> "DIV";
      case MINIMUM -> "MIN";
      case MAXIMUM -> "MAX";
      case NEGATE -> "NEG";
      case SHIFT_LEFT -> "LSHL";
      case SHIFT_RIGHT_SIGNED -> "ASHR";
      case SHIFT_RIGHT_UNSIGNED -> "LSHR";
      case SQRT, FMA, ABS, AND, OR, XOR -> step.primitive().name();
      case ESTIMATE -> ((RealFunction) step.operation().function()).name();
      default -> throw new IllegalArgumentException("not legal: " + step);
    };
  }

  private void reinterpret(ScalarType from, ScalarType to) {
    code.invokeVirtual(
        vectorClass(from), method("reinterpretAs" + laneName(to) + "s", vectorClass(to)));
  }

  private void convert(ScalarType from, ScalarType to) {
    code.getStatic(OPERATORS, laneName(from).charAt(0) + "2" + laneName(to).charAt(0), CONVERSION);
    species(to);
    code.push(0);
    code.invokeVirtual(VECTOR, method("convertShape", VECTOR, CONVERSION, SPECIES, INT_TYPE));
    code.checkCast(vectorClass(to));
  }

  private void species(ScalarType type) {
    code.getStatic(vectorClass(type), "SPECIES_" + lanes * type.width(), SPECIES);
  }

  private static String laneName(ScalarType type) {
    if (type.isFloat()) {
      return type.isWide() ? "Double" : "Float";
    }
    return type.isWide() ? "Long" : "Int";
  }

  private static Method method(String name, Type result, Type... parameters) {
    return new Method(name, result, parameters);
  }

  private static Type api(String name) {
    return Type.getObjectType("jdk/incubator/vector/" + name);
  }
}
