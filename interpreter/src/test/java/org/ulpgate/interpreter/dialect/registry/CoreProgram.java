package org.ulpgate.interpreter.dialect.registry;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.arith.Arith;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.dialect.complex.ComplexDialect;
import org.ulpgate.interpreter.dialect.math.MathDialect;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * A random function of arith, math and complex ops on scalars, with arguments on which no op is
 * poison or undefined. It returns every result. Ops and types are drawn blindly and kept if they
 * verify, so a new op is covered at once.
 */
final class CoreProgram {
  static final List<OpDefinition> OPS =
      Stream.of(Arith.OPS, MathDialect.OPS, ComplexDialect.OPS)
          .flatMap(List::stream)
          .filter(op -> op.meaning() instanceof Elementwise)
          .toList();

  private static final Location AT = Location.of("random");
  private static final List<ElementType> TYPES =
      Stream.of("i1 i3 i8 i16 i32 i47 i64 index f16 bf16 f32 f32 f64 f64 c64 c128".split(" ", -1))
          .map(name -> ElementType.named(name).orElseThrow())
          .toList();

  /** A result, with the op that gave it and that op's operands. */
  record Result(Value value, Op op, List<Tensor> operands, boolean exact) {}

  final List<Tensor> arguments = new ArrayList<>();
  final List<Result> results = new ArrayList<>();
  private final Random random;
  private final RandomKernels numbers;
  private final List<Value> parameters = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();

  /** Only exact numbers feed later ops, so that no allowed difference can spread. */
  private final Map<Value, Tensor> reusable = new LinkedHashMap<>();

  CoreProgram(long seed, int length, Predicate<Op> wanted) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.numbers = new RandomKernels(random.nextLong());
    while (ops.size() < length) {
      OpDefinition definition = pick(OPS);
      int tries = 100;
      while (tries > 0 && !tryToAdd(definition, wanted)) {
        tries--;
      }
    }
  }

  FuncOp function(String name) {
    return function(name, parameters, ops);
  }

  private static FuncOp function(String name, List<Value> parameters, List<Op> ops) {
    List<Value> returned = ops.stream().flatMap(op -> op.results().stream()).toList();
    List<Op> body = new ArrayList<>(ops);
    body.add(new Op("func.return", returned, List.of(), Map.of(), List.of(), AT));
    Type.Signature type = new Type.Signature(Value.types(parameters), Value.types(returned));
    return new FuncOp(name, type, Map.of(), new Region(parameters, body), AT);
  }

  private boolean tryToAdd(OpDefinition definition, Predicate<Op> wanted) {
    Elementwise formula = (Elementwise) definition.meaning();
    ElementType usual = pick(TYPES);
    if (!formula.domain().contains(usual)) {
      return false;
    }
    Map<Value, Tensor> given = new LinkedHashMap<>();
    List<Value> operands = new ArrayList<>();
    for (int i = 0; i < formula.arity(); i++) {
      boolean condition = i == 0 && definition.name().equals("arith.select");
      boolean exponent = i == 1 && definition.name().matches("math.fpowi|complex.powi");
      operands.add(
          operand(
              condition ? ElementType.BOOL : exponent ? ElementType.I32 : usual,
              formula.exactness().holdsFor(usual),
              given));
    }
    List<Element> inputs =
        operands.stream().map(x -> Element.input(given.get(x).element())).toList();
    List<Tensor> values;
    Op op =
        new Op(
            definition.name(),
            operands,
            List.of(scalar(pick(TYPES))),
            attributes(definition.name()),
            List.of(),
            AT);
    try {
      List<Value> made = formula.apply(op, inputs).stream().map(x -> scalar(x.type())).toList();
      op = new Op(op.name(), operands, made, op.attributes(), List.of(), AT);
      ModuleOp alone =
          Modules.verified(ModuleOp.of(function("main", List.copyOf(given.keySet()), List.of(op))));
      values =
          Evaluator.run(alone, alone.entry(), List.copyOf(given.values()), Limits.DEFAULT)
              .results();
    } catch (BadInputException illTypedOrUndefined) {
      return false;
    }
    if (!wanted.test(op)) {
      return false;
    }
    add(op, given, values, formula.exactness().holdsFor(usual));
    return true;
  }

  private void add(Op op, Map<Value, Tensor> given, List<Tensor> values, boolean exact) {
    given.forEach(
        (value, tensor) -> {
          if (!reusable.containsKey(value)) {
            parameters.add(value);
            arguments.add(tensor);
          }
        });
    ops.add(op);
    for (int i = 0; i < values.size(); i++) {
      Tensor value = values.get(i);
      results.add(
          new Result(
              op.results().get(i), op, op.operands().stream().map(given::get).toList(), exact));
      if (exact
          && !op.name().endsWith("numf")
          && LongStream.of(value.bitsAt(0)).noneMatch(value.element().scalar()::isNaN)) {
        reusable.put(op.results().get(i), value);
      }
    }
  }

  private Value operand(ElementType type, boolean exact, Map<Value, Tensor> given) {
    // Complex functions and powers are lowered by formulas that fail at extremes.
    boolean tame = !exact && !type.isFloat();
    List<Value> earlier =
        reusable.keySet().stream().filter(x -> reusable.get(x).element().equals(type)).toList();
    if (!tame && !earlier.isEmpty() && random.nextBoolean()) {
      Value reused = pick(earlier);
      given.put(reused, reusable.get(reused));
      return reused;
    }
    Value parameter = scalar(type);
    given.put(
        parameter,
        Tensor.scalar(
            type,
            LongStream.generate(() -> number(type.scalar(), tame))
                .limit(type.partCount())
                .toArray()));
    return parameter;
  }

  private long number(ScalarType type, boolean tame) {
    if (!tame && random.nextInt(4) > 0) {
      return numbers.value(type);
    }
    return type.isFloat() ? type.format().encode(2 * random.nextGaussian()) : random.nextInt(-4, 9);
  }

  private Map<String, Attribute> attributes(String op) {
    return switch (op) {
      case "arith.cmpi" -> predicate(Predicates.OF_INTEGERS);
      case "arith.cmpf" -> predicate(Predicates.OF_FLOATS);
      case "arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci" ->
          Map.of(
              Flags.OVERFLOW,
              Flags.of(Flags.OVERFLOW, List.of(pick(List.of("none", "nsw", "nuw")))));
      default -> Map.of();
    };
  }

  private Map<String, Attribute> predicate(List<String> predicates) {
    return Map.of(Predicates.ATTRIBUTE, Attribute.integer(random.nextInt(predicates.size())));
  }

  private static Value scalar(ElementType type) {
    return new Value("", ShapedType.scalar(type));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
