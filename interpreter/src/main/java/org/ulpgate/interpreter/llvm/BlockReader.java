package org.ulpgate.interpreter.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Items;

/** Reads the blocks of a function. Its branches are made last, when every phi is known. */
final class BlockReader {
  private record Phi(Value result, Map<String, Value> incoming, Location at) {}

  /** A destination, after the value that leads to it in a switch. */
  private record Target(List<Attribute> label, String block) {}

  private static final class Block {
    final Location at;
    final List<Phi> phis = new ArrayList<>();
    final List<Op> ops = new ArrayList<>();
    final List<Target> targets = new ArrayList<>();

    Block(Location at) {
      this.at = at;
    }
  }

  private final Tokens in;
  private final Operands values;
  private final Map<String, Block> blocks = new LinkedHashMap<>();

  /** The attributes of the function's result. */
  private final List<Attribute> returning;

  BlockReader(Tokens in, Operands values, List<Attribute> returning) {
    this.returning = returning;
    this.in = in;
    this.values = values;
  }

  /** Up to the closing brace. The first block has a number unless it is named. */
  List<Op> read(String firstNumber) {
    do {
      Location at = in.location();
      if (!in.peek(1).equals(":") && !blocks.isEmpty()) {
        throw in.expected("a label or '}'");
      }
      String name = in.peek(1).equals(":") ? Tokens.name(in.take()) : firstNumber;
      in.accept(":");
      Block block = new Block(at);
      if (blocks.put(name, block) != null) {
        throw new BadInputException(at, "the label " + name + " is defined twice");
      }
      while (!instruction(block)) {
        in.skipLine();
      }
      in.skipLine();
    } while (!in.accept("}"));
    values.requireAllDefined();
    List<Op> ops = new ArrayList<>(values.constants);
    boolean isFirst = true;
    for (Map.Entry<String, Block> named : blocks.entrySet()) {
      Block block = named.getValue();
      if (!isFirst) {
        ops.add(
            Items.label(named.getKey(), block.phis.stream().map(Phi::result).toList(), block.at));
      }
      isFirst = false;
      ops.addAll(block.ops);
      ops.add(branch(named.getKey(), block, ops.remove(ops.size() - 1)));
    }
    return ops;
  }

  /** Whether it ends its block. */
  private boolean instruction(Block block) {
    Location at = in.location();
    if (in.peek().startsWith("#dbg_")) {
      in.take();
      return false;
    }
    List<Value> results = List.of();
    if (in.peek().startsWith("%")) {
      results = List.of(values.define(Tokens.name(in.take()), Type.Opaque.UNKNOWN.toString(), at));
      in.expect("=");
    }
    String opcode = in.peek();
    if (!opcode.matches("[a-z]\\w*") || in.peek(1).equals(":")) {
      throw in.expected("an instruction");
    }
    if (opcode.equals("phi") && !results.isEmpty()) {
      block.phis.add(phi(results.get(0), at));
    } else if (opcode.equals("br") || opcode.equals("switch")) {
      block.ops.add(targets(block, at));
    } else if (opcode.matches("invoke|callbr|indirectbr|resume|catch.*|cleanup.*")) {
      throw new UnsupportedException(at, opcode + " is not supported");
    } else {
      // A run binds values by name, so a promise can replace the one that it is about.
      Op op = new Instruction(in, values).read(results, at);
      for (Value value : opcode.equals("ret") ? op.operands() : List.<Value>of()) {
        Operands.promise(returning, value, value, at).ifPresent(block.ops::add);
      }
      block.ops.add(op);
      for (Value value : op.name().equals("llvm.call") ? results : List.<Value>of()) {
        Operands.promise(Items.of(op).list(), value, value, at).ifPresent(block.ops::add);
      }
    }
    return opcode.matches("br|switch|ret|unreachable");
  }

  private Phi phi(Value result, Location at) {
    in.take();
    Instruction.words(in);
    String type = in.type();
    Map<String, Value> incoming = new HashMap<>();
    do {
      in.expect("[");
      Value value = values.of(type);
      in.expect(",");
      incoming.put(Tokens.name(in.take()), value);
      in.expect("]");
    } while (in.peek(1).equals("[") && in.accept(","));
    return new Phi(result, incoming, at);
  }

  private Target target(Attribute... label) {
    in.expect("label");
    return new Target(List.of(label), Tokens.name(in.take()));
  }

  /** A branch without its destinations, which the block keeps. */
  private Op targets(Block block, Location at) {
    boolean isSwitch = in.take().equals("switch");
    if (in.peek().equals("label")) {
      block.targets.add(target());
      return LlvmParser.op("llvm.br", List.of(), List.of(), List.of(), at);
    }
    Value condition = values.typed();
    in.expect(",");
    block.targets.add(target());
    in.expect(isSwitch ? "[" : ",");
    while (isSwitch ? !in.accept("]") : block.targets.size() < 2) {
      Attribute[] label = isSwitch ? new Attribute[] {values.literal(in.type())} : new Attribute[0];
      in.accept(",");
      block.targets.add(target(label));
    }
    return LlvmParser.op(
        isSwitch ? "llvm.switch" : "llvm.cond_br", List.of(condition), List.of(), List.of(), at);
  }

  /** A terminator with its destinations, each with the values of its phis. */
  private Op branch(String name, Block block, Op bare) {
    List<Value> operands = new ArrayList<>(bare.operands());
    List<Attribute> items = new ArrayList<>();
    for (Target target : block.targets) {
      Block destination = blocks.get(target.block);
      if (destination == null) {
        throw new BadInputException(
            bare.location(), "the label %" + target.block + " is not defined");
      }
      List<Attribute> passed = new ArrayList<>();
      for (Phi phi : destination.phis) {
        Value value = phi.incoming.get(name);
        if (value == null) {
          throw new BadInputException(phi.at, "the phi has no value for %" + name);
        }
        passed.add(Items.operand(operands.size()));
        operands.add(value);
      }
      items.addAll(target.label);
      Collections.addAll(
          items, Items.word("^" + target.block), Items.group("(", passed), Items.COMMA);
    }
    return LlvmParser.op(bare.name(), operands, List.of(), items, bare.location());
  }
}
