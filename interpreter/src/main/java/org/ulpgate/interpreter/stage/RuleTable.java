package org.ulpgate.interpreter.stage;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.linalg.Contractions;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.text.Items;
import org.ulpgate.interpreter.text.LooseSyntax;
import org.ulpgate.interpreter.text.Syntax;

/** The table of the ops that only a symbolic run knows, gathered from its families. */
final class RuleTable {
  private static final Set<String> TERMINATORS =
      Set.of(
          "scf.yield",
          "scf.condition",
          "affine.yield",
          "linalg.yield",
          "tensor.yield",
          "vector.yield",
          "memref.alloca_scope.return",
          "llvm.return",
          "spirv.Return",
          "spirv.ReturnValue",
          "cf.br",
          "cf.cond_br",
          "cf.switch",
          "llvm.br",
          "llvm.cond_br",
          "llvm.switch",
          "spirv.Branch",
          "spirv.BranchConditional");

  private static final RuleTable TABLE = new RuleTable();

  private final Map<String, Site.Rule> rules = new HashMap<>();
  private final Set<String> withRegions = new HashSet<>();

  private RuleTable() {
    TERMINATORS.forEach(name -> rules.put(name, Site::operands));
    ControlOps.addTo(this);
    LinalgOps.addTo(this);
    TensorOps.addTo(this);
    VectorOps.addTo(this);
    MemoryOps.addTo(this);
    LlvmOps.addTo(this);
    Intrinsics.addTo(this);
    SpirvOps.addTo(this);
  }

  /** Adds a rule under names with spaces between. */
  void several(String names, Site.Rule rule) {
    for (String name : names.split(" ", -1)) {
      rules.put(name, rule);
    }
  }

  void withRegions(String names, Site.Rule rule) {
    several(names, rule);
    Collections.addAll(withRegions, names.split(" ", -1));
  }

  void one(String names, Function<Site, Val> rule) {
    several(names, site -> List.of(rule.apply(site)));
  }

  void effect(String names, Consumer<Site> rule) {
    several(
        names,
        site -> {
          rule.accept(site);
          return List.of();
        });
  }

  /** An op on scalars, which vectors take lane by lane. */
  void lanewise(String names, BiFunction<Site, Val[], Val> f) {
    several(
        names,
        site ->
            site.run.lanewise(site.operands(), x -> List.of(f.apply(site, x.toArray(new Val[0])))));
  }

  /** Ops that are plain ones under other names, as {@code own=plain} with spaces between. */
  void twins(String prefix, String plainPrefix, String pairs) {
    for (String pair : pairs.split(" ", -1)) {
      String plain = plainPrefix + pair.substring(pair.indexOf('=') + 1);
      lanewise(prefix + pair.split("=", -1)[0], (site, x) -> site.flagged(plain, x));
    }
  }

  /** The same for casts, which state the type of their result last. */
  void casts(String prefix, String pairs) {
    for (String pair : pairs.split(" ", -1)) {
      String plain = pair.substring(pair.indexOf('=') + 1);
      lanewise(
          prefix + pair.split("=", -1)[0],
          (site, x) -> site.s.op(plain, site.flags(), site.type(-1).scalar(), List.of(x)));
    }
  }

  static Site.@Nullable Rule named(String name) {
    return TABLE.rules.get(name);
  }

  static @Nullable Syntax syntax(String name) {
    if (named(name) == null) {
      return null;
    }
    return TABLE.withRegions.contains(name) ? LooseSyntax.WITH_REGIONS : LooseSyntax.FLAT;
  }

  static boolean isTerminator(Op op) {
    OpDefinition plain = Dialects.named(op.name());
    return plain != null ? plain.isTerminator() : TERMINATORS.contains(op.name());
  }

  /**
   * @throws UnsupportedException if neither table has the op
   */
  static Site.Rule of(Op op) {
    if (op.name().equals("func.call")) {
      return site -> ControlOps.call(site, op.text("callee"));
    }
    if (Dialects.named(op.name()) != null) {
      return Contractions.has(op) ? LinalgOps::contract : PlainOps.rule(op);
    }
    Site.Rule rule = named(op.name());
    if (rule == null && !op.name().equals(Items.LABEL)) {
      throw op.unsupported("");
    }
    // Many intrinsics have no other form.
    if (!op.has(Items.ATTRIBUTE)
        && !op.name().startsWith("llvm.intr.")
        && !op.name().matches(".*(yield|return)")) {
      throw op.unsupported("in the generic form");
    }
    return rule != null ? rule : Site::operands;
  }
}
