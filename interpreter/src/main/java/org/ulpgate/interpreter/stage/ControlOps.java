package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.text.Items;

/** Calls, branches and loops: func, cf, scf and affine. */
final class ControlOps {
  /** A way out of a block, taken if its condition is the first to hold. */
  record Edge(Val condition, String target, List<Val> arguments) {}

  private ControlOps() {}

  static void addTo(RuleTable table) {
    table.several(
        "llvm.call spirv.FunctionCall llvm.call_intrinsic", site -> call(site, callee(site)));
    table.effect(
        "llvm.unreachable spirv.Unreachable",
        site -> site.s.assume(site.s.bool(false), "is reached"));
    table.effect("cf.assert llvm.intr.assume", site -> site.s.assume(site.operand(0), "fails"));
    table.withRegions("scf.execute_region memref.alloca_scope", site -> arm(site, 0));
    table.withRegions("scf.if", site -> ifElse(site, site.operand(0)));
    table.withRegions("affine.if", site -> ifElse(site, extreme(site, site.items, "andi")));
    table.withRegions("scf.index_switch", site -> cases(site, site.items, 0));
    table.withRegions("scf.while", ControlOps::whileLoop);
    table.withRegions(
        "scf.for", site -> forLoop(site, site.operand(0), site.operand(1), site.operand(2)));
    table.withRegions("affine.for", ControlOps::affineFor);
    table.withRegions("scf.parallel affine.parallel scf.forall", ControlOps::parallel);
    table.withRegions("scf.forall.in_parallel", site -> arm(site, 0));
    table.withRegions("scf.reduce", site -> List.of());
    table.one("affine.apply affine.min", site -> extreme(site, site.items, "minsi"));
    table.one("affine.max", site -> extreme(site, site.items, "maxsi"));
  }

  private static String callee(Site site) {
    return site.items.words().stream()
        .filter(word -> word.startsWith("@") || word.startsWith("llvm."))
        .findFirst()
        .orElseThrow(() -> site.op.unsupported("through a pointer"))
        .replaceFirst("^@", "");
  }

  static List<Val> call(Site site, String name) {
    FuncOp function = site.run.module.functions().get(name);
    if (function != null && !function.isDeclaration()) {
      return site.run.call(function, site.operands());
    }
    Site.Rule rule = Intrinsics.forFunction(name);
    if (rule == null) {
      throw site.op.unsupported("of @" + name + ", which has no body,");
    }
    return rule.run(site);
  }

  static List<Edge> edges(Site site) {
    List<Items> pieces = new ArrayList<>(site.items.split());
    site.items.groups("[").forEach(cases -> pieces.addAll(cases.split()));
    List<Edge> edges = new ArrayList<>();
    Edge otherwise = null;
    boolean isSwitch = site.op.name().endsWith("switch");
    for (Items piece : pieces) {
      for (String target : piece.words().stream().filter(word -> word.startsWith("^")).toList()) {
        List<Items> passed = piece.after(target).groups("(");
        List<Val> arguments = passed.isEmpty() ? List.of() : site.operands(passed.get(0));
        if (isSwitch && piece.word(0).matches("-?\\d+")) {
          Val value = site.operand(0);
          Val label = ConstantValues.of(site.run, piece.list().get(0), site.s.type(value));
          edges.add(new Edge(site.s.compare("eq", value, label), target, arguments));
        } else if (site.op.name().matches(".*(cond_br|Conditional)") && edges.isEmpty()) {
          edges.add(new Edge(site.operand(0), target, arguments));
        } else {
          otherwise = new Edge(site.s.bool(true), target, arguments);
        }
      }
    }
    if (otherwise == null) {
      throw site.op.error("lacks a destination");
    }
    edges.add(otherwise);
    return edges;
  }

  private static List<Val> arm(Site site, int index) {
    return index < site.op.regions().size()
        ? site.run.region(site.region(index), List.of())
        : List.of();
  }

  private static List<Val> ifElse(Site site, Val condition) {
    return site.run.forks.branch(condition, () -> arm(site, 0), () -> arm(site, 1));
  }

  private static List<Val> cases(Site site, Items rest, int index) {
    if (!rest.has("case")) {
      return arm(site, index);
    }
    Items next = rest.after("case");
    Val taken =
        site.s.compare(
            "eq", site.operand(0), ConstantValues.of(site.run, next.list().get(0), Layout.I64));
    return site.run.forks.branch(taken, () -> arm(site, index), () -> cases(site, next, index + 1));
  }

  /** A number, an operand, or the results of a map or set combined by an op. */
  private static Val extreme(Site site, Items bound, String combine) {
    Optional<String> map =
        bound.words().stream().filter(word -> word.startsWith("affine_")).findFirst();
    List<Val> values =
        map.isPresent()
            ? Affine.of(site.op, map.get()).apply(site.s, site.operands(bound))
            : site.values(bound);
    return values.stream()
        .reduce((a, b) -> site.s.op(combine, a, b))
        .orElseGet(() -> site.s.bool(true));
  }

  private static List<Val> whileLoop(Site site) {
    Forks forks = site.run.forks;
    String key = site.op.location().toString();
    forks.carry(key, site.operands());
    forks.loop(
        () -> {
          List<Val> given = site.run.region(site.region(0), forks.carried(key));
          forks.carry(key, given.subList(1, given.size()));
          return given.get(0);
        },
        () -> forks.carry(key, site.run.region(site.region(1), forks.carried(key))));
    return forks.carried(key);
  }

  private static List<Val> affineFor(Site site) {
    Items header = site.items.before("iter_args").after("=");
    Val stride = header.has("step") ? site.values(header.after("step")).get(0) : site.s.index(1);
    Val low = extreme(site, header.before("to"), "maxsi");
    return forLoop(site, low, extreme(site, header.after("to").before("step"), "minsi"), stride);
  }

  private static List<Val> forLoop(Site site, Val low, Val high, Val stride) {
    List<Val> initial = site.operands(site.items.named("iter_args"));
    return count(
        site, "", low, high, stride, initial, state -> site.run.region(site.region(0), state));
  }

  /** Runs a body on an index and a state. The step must be positive, and the index never wraps. */
  private static List<Val> count(
      Site site,
      String level,
      Val low,
      Val high,
      Val stride,
      List<Val> initial,
      UnaryOperator<List<Val>> body) {
    Emitter s = site.s;
    Forks forks = site.run.forks;
    String less = site.says("unsigned") ? "ult" : "slt";
    Val advances = s.compare(less, s.like(stride, 0), stride);
    s.assume(advances, "has a step that is not positive");
    String key = site.op.location() + level;
    forks.carry(key, with(low, initial));
    forks.carry(key + "?", List.of(s.and(advances, s.compare(less, low, high))));
    forks.loop(
        () -> forks.carried(key + "?").get(0),
        () -> {
          Val index = forks.carried(key).get(0);
          Val next = s.op("addi", index, stride);
          forks.carry(key, with(next, body.apply(forks.carried(key))));
          forks.carry(
              key + "?", List.of(s.and(s.compare(less, next, high), s.compare(less, index, next))));
        });
    return forks.carried(key).subList(1, forks.carried(key).size());
  }

  private static List<Val> with(Val first, List<Val> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  /** The iterations run in order, so a race between them goes unseen. */
  private static List<Val> parallel(Site site) {
    if (site.items.has("init") || site.items.has("reduce")) {
      throw site.op.unsupported("with a reduction");
    }
    Items header = site.items;
    List<Val> highs = site.values(header.named(header.has("in") ? "in" : "to"));
    List<Val> lows = header.has("in") ? List.of() : site.values(header.after("=").group(0));
    return nest(
        site,
        lows,
        highs,
        site.values(header.named("step")),
        List.of(),
        site.operands(header.named("shared_outs")));
  }

  private static List<Val> nest(
      Site site,
      List<Val> lows,
      List<Val> highs,
      List<Val> strides,
      List<Val> indices,
      List<Val> shared) {
    int d = indices.size();
    if (d == highs.size()) {
      site.run.region(site.region(0), Stream.concat(indices.stream(), shared.stream()).toList());
      // A parallel_insert_slice has bound the shared tensors anew.
      return site.region(0).arguments().stream().skip(d).map(site.run::lookUp).toList();
    }
    return count(
        site,
        "/" + d,
        lows.isEmpty() ? site.s.index(0) : lows.get(d),
        highs.get(d),
        strides.isEmpty() ? site.s.index(1) : strides.get(d),
        shared,
        state ->
            nest(
                site,
                lows,
                highs,
                strides,
                Stream.concat(indices.stream(), Stream.of(state.get(0))).toList(),
                state.subList(1, state.size())));
  }
}
