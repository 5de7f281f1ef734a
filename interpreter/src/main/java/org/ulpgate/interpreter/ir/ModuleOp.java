package org.ulpgate.interpreter.ir;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file, or one section of it.
 *
 * @param attributes as in the generic form, where the name is {@code sym_name}
 * @param functions by name, in source order
 * @param others the ops beside the functions, which are printed but never run
 * @param aliases the text of alias definitions, to which opaque attributes and types may refer
 * @param limits those under which it was read, which also hold when it is lowered or checked
 * @param chosen the name of the entry function, if one was picked
 */
public record ModuleOp(
    Map<String, Attribute> attributes,
    Map<String, FuncOp> functions,
    List<Op> others,
    List<String> aliases,
    Location location,
    Limits limits,
    @Nullable String chosen) {
  public ModuleOp {
    attributes = new Attribute.Dictionary(attributes).entries();
    functions = Collections.unmodifiableMap(new LinkedHashMap<>(functions));
    others = List.copyOf(others);
    aliases = List.copyOf(aliases);
  }

  public ModuleOp(
      Map<String, Attribute> attributes,
      Map<String, FuncOp> functions,
      List<Op> others,
      List<String> aliases,
      Location location) {
    this(attributes, functions, others, aliases, location, Limits.DEFAULT, null);
  }

  /** This module with other functions. */
  public ModuleOp with(Map<String, FuncOp> replaced) {
    return new ModuleOp(attributes, replaced, others, aliases, location, limits, chosen);
  }

  /** This module with a function as its {@link #entry}. */
  public ModuleOp enteredAt(FuncOp function) {
    return new ModuleOp(attributes, functions, others, aliases, location, limits, function.name());
  }

  /** This module with the functions of another, in place of its own of their names. */
  public ModuleOp updatedBy(ModuleOp part) {
    Map<String, FuncOp> all = new LinkedHashMap<>(functions);
    all.putAll(part.functions);
    return with(all);
  }

  public static ModuleOp of(FuncOp function) {
    return new ModuleOp(
        Map.of(), Map.of(function.name(), function), List.of(), List.of(), function.location());
  }

  /** The function of a name, or an error at the place that asked for it. */
  public FuncOp function(String name, Location user) {
    FuncOp function = functions.get(name);
    if (function == null) {
      throw new BadInputException(user, "there is no function @" + name);
    }
    return function;
  }

  /** The function that was picked, or that named main, or else the only public one. */
  public FuncOp entry() {
    List<FuncOp> candidates = entries();
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    List<String> names = candidates.stream().map(function -> "@" + function.name()).toList();
    throw new BadInputException(
        location,
        names.isEmpty()
            ? "there is no @main and no public function"
            : "there is no @main, and several functions are public: " + Type.join(names));
  }

  /** The function named main, or else every public one that has a body. */
  public List<FuncOp> entries() {
    FuncOp main = functions.get(chosen == null ? "main" : chosen);
    return main != null
        ? List.of(main)
        : functions.values().stream().filter(f -> f.isPublic() && !f.isDeclaration()).toList();
  }
}
