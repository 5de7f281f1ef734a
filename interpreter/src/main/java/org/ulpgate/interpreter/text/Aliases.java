package org.ulpgate.interpreter.text;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Limit;

/** The {@code #name} or {@code !name} definitions of a file, with a guard on their expansion. */
final class Aliases<T> {
  private record Definition<T>(T value, long length, int depth) {}

  private final Cursor in;
  private final Map<String, Definition<T>> definitions = new HashMap<>();
  private long expanded;

  Aliases(Cursor in) {
    this.in = in;
  }

  void define(String name, Supplier<T> reader) {
    long before = expanded + in.mark();
    in.takeDeepest();
    T value = reader.get();
    definitions.put(name, new Definition<>(value, expanded + in.mark() - before, in.takeDeepest()));
  }

  @Nullable T use(String name) {
    Definition<T> definition = definitions.get(name);
    if (definition == null) {
      return null;
    }
    in.nest(definition.depth);
    in.nest(-definition.depth);
    expanded += definition.length;
    if (expanded > in.limits().fileBytes()) {
      throw in.limits().refusal(Limit.FILE_BYTES, in.location(in.offset()), "aliases expand");
    }
    return definition.value;
  }
}
