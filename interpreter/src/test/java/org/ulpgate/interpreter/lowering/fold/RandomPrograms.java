package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Writes arith functions that are rich in what the rules look for. */
final class RandomPrograms {
  private static final List<String> INTEGERS = List.of("i1", "i3", "i8", "i16", "i32", "i64");
  private static final List<String> FLOATS = List.of("f16", "bf16", "f32", "f64");
  private static final List<String> WRAPPING = List.of("addi", "subi", "addi", "subi", "muli");
  private static final List<String> BITWISE =
      List.of("andi", "ori", "xori", "xori", "maxsi", "maxui", "minsi", "minui");
  private static final List<String> DIVIDING =
      List.of("divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui");
  private static final List<String> FLOATING =
      List.of("addf", "subf", "mulf", "divf", "maximumf", "minimumf");

  private record Named(String name, String type) {}

  private final Random random;
  private final RandomKernels values;
  private final List<Named> pool = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();
  private int names;

  RandomPrograms(long seed) {
    this.random = new Random(seed);
    this.values = new RandomKernels(seed);
  }

  long value(ScalarType type) {
    long max = type.mask() >>> 1;
    if (type.isFloat()) {
      return random.nextInt(6) == 0 ? type.format().encode(1) : values.value(type);
    }
    return random.nextBoolean()
        ? values.value(type)
        : pick(List.of(0L, 1L, -1L, max, ~max)) & type.mask();
  }

  /** A function that returns its last few values; without arguments they are all constant. */
  String function(String name, int arguments, int size) {
    pool.clear();
    body.setLength(0);
    String type = pick(random.nextInt(4) == 0 ? FLOATS : INTEGERS);
    for (int i = 0; i < arguments; i++) {
      pool.add(new Named("%arg" + i, type));
    }
    String parameters =
        pool.stream().map(x -> x.name + ": " + x.type).collect(Collectors.joining(", "));
    pool.add(arguments == 0 ? constant(type) : pool.get(0));
    for (int i = 0; i < size; i++) {
      pool.add(step(pool.get(Math.max(0, pool.size() - 1 - random.nextInt(2)))));
    }
    List<Named> results = pool.subList(pool.size() - Math.min(size, 4), pool.size());
    String types = Type.join(results.stream().map(Named::type).toList());
    return "func.func @%s(%s) -> (%s) {\n%s  return %s : %s\n}\n"
        .formatted(
            name,
            parameters,
            types,
            body,
            Type.join(results.stream().map(Named::name).toList()),
            types);
  }

  private Named step(Named x) {
    boolean isFloat = FLOATS.contains(x.type);
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> cast(x, isFloat);
      case 3 ->
          isFloat
              ? binary("cmpf " + pick(Predicates.OF_FLOATS) + ",", x, "", "i1")
              : binary("cmpi " + pick(Predicates.OF_INTEGERS) + ",", x, "", "i1");
      case 4 -> {
        String operands = Type.join(List.of(operand("i1").name, x.name, operand(x.type).name));
        yield add("select " + operands + " : " + x.type, x.type);
      }
      case 5 -> binary(pick(isFloat ? FLOATING : DIVIDING), x, "", x.type);
      case 6, 7, 8 -> binary(pick(isFloat ? FLOATING : BITWISE), x, "", x.type);
      default ->
          binary(pick(isFloat ? FLOATING : WRAPPING), x, isFloat ? "" : overflowFlags(), x.type);
    };
  }

  private String overflowFlags() {
    return pick(List.of("", "", "", " overflow<nsw>", " overflow<nuw>"));
  }

  private Named binary(String op, Named x, String flags, String result) {
    String other = operand(x.type).name;
    String operands = random.nextInt(3) == 0 ? other + ", " + x.name : x.name + ", " + other;
    return add(op + " " + operands + flags + " : " + x.type, result);
  }

  /** No float becomes an integer by a bitcast, which would show a NaN's payload. */
  private Named cast(Named x, boolean isFloat) {
    String to = pick(random.nextInt(isFloat ? 2 : 8) == 0 ? FLOATS : INTEGERS);
    int growth = Integer.compare(type(to).width(), type(x.type).width());
    String op;
    if (x.type.equals("index") || (!isFloat && growth == 0 && !FLOATS.contains(to))) {
      to = x.type.equals("index") ? pick(INTEGERS) : "index";
      op = "index_cast";
    } else if (isFloat != FLOATS.contains(to)) {
      op = pick(isFloat ? List.of("fptosi", "fptoui") : List.of("sitofp", "uitofp"));
      op = !isFloat && growth == 0 ? "bitcast" : op;
    } else if (growth == 0) {
      return x;
    } else if (isFloat) {
      op = growth > 0 ? "extf" : "truncf";
    } else {
      op = growth > 0 ? pick(List.of("extui", "extsi")) : "trunci";
    }
    String flags = op.equals("trunci") ? overflowFlags() : "";
    return add(op + " " + x.name + flags + " : " + x.type + " to " + to, to);
  }

  private Named operand(String type) {
    List<Named> alike = pool.stream().filter(each -> each.type.equals(type)).toList();
    return alike.isEmpty() || random.nextBoolean() ? constant(type) : pick(alike);
  }

  private Named constant(String name) {
    ScalarType type = type(name).scalar();
    long bits = value(type);
    String text = type.isFloat() ? "0x" + Long.toHexString(bits) : "" + type.signed(bits);
    return add("constant " + (name.equals("i1") ? bits != 0 : text + " : " + name), name);
  }

  private Named add(String op, String type) {
    Named result = new Named("%v" + names++, type);
    body.append("  ").append(result.name).append(" = arith.").append(op).append('\n');
    return result;
  }

  private static ElementType type(String name) {
    return ElementType.named(name).orElseThrow();
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
