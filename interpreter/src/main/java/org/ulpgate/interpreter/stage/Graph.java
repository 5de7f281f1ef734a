package org.ulpgate.interpreter.stage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Scalar ops of the plain dialects, each made once: the same op on the same operands is the same
 * node. So the lanes, iterations and runs that compute alike come out identical.
 */
final class Graph {
  private static final Set<String> COMMUTATIVE =
      Set.of(
          "arith.addf",
          "arith.mulf",
          "arith.addi",
          "arith.muli",
          "arith.andi",
          "arith.ori",
          "arith.xori",
          "math.fma");

  /**
   * An op without its operands.
   *
   * @param to the type of the first result, where the operands do not tell it
   */
  record Key(
      String name,
      Map<String, Attribute> attributes,
      List<ElementType> operands,
      @Nullable ElementType to) {}

  /** An input, a constant, or one result of an op. */
  static final class Node {
    final int id;
    final ElementType type;
    final Op origin;
    @Nullable Key key;
    List<Node> operands = List.of();

    /** All the results of its op. */
    List<Node> siblings = List.of(this);

    /** The bits of its parts, if no input can change them. */
    long @Nullable [] known;

    boolean mayBePoison;

    /** Whether it is a constant that the program's text names. */
    boolean isLiteral;

    private Node(int id, ElementType type, Op origin) {
      this.id = id;
      this.type = type;
      this.origin = origin;
    }
  }

  /**
   * What an op's table entry says.
   *
   * @param kernel gives the parts of the results, then whether any is poison, and whether the op is
   *     undefined
   */
  record Meaning(
      Key key, List<ElementType> results, Kernel kernel, boolean mayPoison, boolean mayTrap) {}

  private record Use(Key key, List<Node> operands) {}

  private record Constant(ElementType type, long real, long imaginary) {}

  private final Map<Key, Meaning> meanings = new HashMap<>();
  private final Map<Use, List<Node>> uses = new HashMap<>();
  private final Map<Constant, Node> constants = new HashMap<>();
  private int size;

  int size() {
    return size;
  }

  Node input(ElementType type, Op origin) {
    return new Node(size++, type, origin);
  }

  Node constant(ElementType type, Op origin, long... parts) {
    long real = parts[0] & type.scalar().mask();
    return constants.computeIfAbsent(
        new Constant(type, real, type.isComplex() ? parts[1] : 0),
        same -> {
          Node node = input(type, origin);
          node.known = type.isComplex() ? parts : new long[] {real};
          return node;
        });
  }

  /** Without a formula, the op's entry has one and its type rule vouches for the operands. */
  Meaning meaning(Key key, @Nullable Elementwise formula, Op origin, ModuleOp module) {
    Meaning meaning = meanings.get(key);
    if (meaning != null) {
      return meaning;
    }
    List<Value> operands = key.operands.stream().map(type -> scalar("", type)).toList();
    Value result = scalar("", key.to != null ? key.to : key.operands.get(0));
    Op op =
        new Op(key.name, operands, List.of(result), key.attributes, List.of(), origin.location());
    OpDefinition definition = Dialects.of(op);
    if (formula == null) {
      Typing.infer(definition, op, module);
    }
    List<Element> inputs = key.operands.stream().map(Element::input).toList();
    List<Element> results =
        (formula != null ? formula : (Elementwise) definition.meaning()).apply(op, inputs);
    Expr poison = results.stream().map(Element::poison).reduce(Conditions.NEVER, Conditions::or);
    Expr trap = results.stream().map(Element::undefined).reduce(Conditions.NEVER, Conditions::or);
    List<Expr> outputs = new ArrayList<>(Element.flatten(results));
    Collections.addAll(outputs, poison, trap);
    meaning =
        new Meaning(
            key,
            results.stream().map(Element::type).toList(),
            Kernel.of(Element.flatten(inputs), outputs),
            !Conditions.isNever(poison),
            !Conditions.isNever(trap));
    meanings.put(key, meaning);
    return meaning;
  }

  /**
   * Known operands give constants. A float that was rounded keeps its op, for the exact reading.
   */
  List<Node> apply(Meaning meaning, List<Node> operands, Op origin) {
    long[] known = evaluate(meaning, operands);
    boolean isExact =
        known != null
            && operands.stream().allMatch(operand -> operand.key == null)
            && meaning.kernel.steps().stream().noneMatch(step -> step.primitive().rounds());
    if (known != null && (isExact || !meaning.results.get(0).scalar().isFloat())) {
      List<Node> folded = new ArrayList<>();
      for (ElementType type : meaning.results) {
        folded.add(constant(type, origin, parts(known, folded.size(), type)));
      }
      return folded;
    }
    List<Node> ordered = new ArrayList<>(operands);
    if (COMMUTATIVE.contains(meaning.key.name) && operands.get(0).id > operands.get(1).id) {
      Collections.swap(ordered, 0, 1);
    }
    return uses.computeIfAbsent(
        new Use(meaning.key, ordered), same -> make(meaning, operands, origin, known));
  }

  private static long[] parts(long[] known, int result, ElementType type) {
    return Arrays.copyOfRange(known, result, result + type.partCount());
  }

  private List<Node> make(
      Meaning meaning, List<Node> operands, Op origin, long @Nullable [] known) {
    List<Node> results = new ArrayList<>();
    for (ElementType type : meaning.results) {
      Node node = input(type, origin);
      node.key = meaning.key;
      node.operands = operands;
      node.siblings = results;
      node.known = known == null ? null : parts(known, results.size(), type);
      node.mayBePoison =
          known == null
              && !meaning.key.name.equals(RaisedOps.FREEZE)
              && (meaning.mayPoison || operands.stream().anyMatch(each -> each.mayBePoison));
      results.add(node);
    }
    return results;
  }

  /** Null unless all operands are known, and the results are defined and no poison. */
  static long @Nullable [] evaluate(Meaning meaning, List<Node> operands) {
    long[] inputs = new long[meaning.kernel.inputCount()];
    int filled = 0;
    for (Node operand : operands) {
      if (operand.known == null) {
        return null;
      }
      System.arraycopy(operand.known, 0, inputs, filled, operand.known.length);
      filled += operand.known.length;
    }
    long[] outputs = meaning.kernel.evaluate(inputs);
    return (outputs[outputs.length - 2] | outputs[outputs.length - 1]) == 0 ? outputs : null;
  }

  static Value scalar(String name, ElementType type) {
    return new Value(name, ShapedType.scalar(type));
  }

  /**
   * The ops that some nodes need, in order.
   *
   * @param values has a value for each input, and gains one for each other node
   */
  static List<Op> ops(Collection<Node> roots, Map<Node, Value> values) {
    SortedSet<Node> needed = new TreeSet<>(Comparator.comparingInt(node -> node.id));
    Deque<Node> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Node node = pending.pop().siblings.get(0);
      if (!values.containsKey(node) && needed.add(node)) {
        pending.addAll(node.operands);
      }
    }
    List<Op> ops = new ArrayList<>();
    for (Node node : needed) {
      List<Value> named = node.origin.results();
      List<Value> results = new ArrayList<>();
      for (Node result : node.siblings) {
        String name = results.size() < named.size() ? named.get(results.size()).name() : "";
        results.add(scalar(name, result.type));
        values.put(result, results.get(results.size() - 1));
      }
      List<Value> operands = node.operands.stream().map(values::get).toList();
      Key key = node.key != null ? node.key : constantKey(node);
      ops.add(
          new Op(key.name, operands, results, key.attributes, List.of(), node.origin.location()));
    }
    return ops;
  }

  private static Key constantKey(Node node) {
    Tensor value = Tensor.scalar(node.type, Objects.requireNonNull(node.known));
    return new Key("arith.constant", Map.of("value", new Attribute.Scalar(value)), List.of(), null);
  }
}
