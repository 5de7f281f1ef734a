package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * The text of an op as a tree: words, types, attributes, operands, and groups in brackets. An op of
 * a structured or low-level dialect keeps it in one attribute, and its meaning looks up what it
 * needs.
 */
public record Items(List<Attribute> list) {
  public static final String ATTRIBUTE = "ulpgate.items";

  /** The op that starts each block but the first. Its results are the block's arguments. */
  public static final String LABEL = "ulpgate.label";

  public static final Items NONE = new Items(List.of());
  public static final Attribute COMMA = word(",");

  public static Items of(Op op) {
    return op.attributes().get(ATTRIBUTE) instanceof Attribute.Sequence all
        ? new Items(all.items())
        : NONE;
  }

  public static Op label(String name, List<Value> arguments, Location at) {
    Attribute items = new Attribute.Sequence(List.of(word("^" + name)));
    return new Op(LABEL, List.of(), arguments, Map.of(ATTRIBUTE, items), List.of(), at);
  }

  /** A keyword, a number, a sign, or a block's name with its caret. */
  public static Attribute word(String text) {
    return new Attribute.Opaque(text);
  }

  public static Attribute operand(int index) {
    return word("%" + index);
  }

  public static Attribute group(String opener, List<Attribute> items) {
    return new Attribute.Sequence(Stream.concat(Stream.of(word(opener)), items.stream()).toList());
  }

  public int size() {
    return list.size();
  }

  /** The text of a word, of a string or of a symbol; empty for any other item, or past the end. */
  public String word(int index) {
    Attribute item = index >= 0 && index < size() ? list.get(index) : null;
    if (item instanceof Attribute.Symbol symbol) {
      return "@" + symbol.name();
    }
    if (item instanceof Attribute.Text text) {
      return text.value();
    }
    return item instanceof Attribute.Opaque opaque ? opaque.text() : "";
  }

  /** The words outside all brackets. */
  public List<String> words() {
    return IntStream.range(0, size()).mapToObj(this::word).toList();
  }

  public boolean has(String word) {
    return list.contains(word(word));
  }

  public Items from(int index) {
    return new Items(list.subList(Math.min(index, size()), size()));
  }

  /** All that follows a word; nothing if it is absent. */
  public Items after(String word) {
    return has(word) ? from(list.indexOf(word(word)) + 1) : NONE;
  }

  /** All that precedes a word; everything if it is absent. */
  public Items before(String word) {
    return has(word) ? new Items(list.subList(0, list.indexOf(word(word)))) : this;
  }

  public boolean isGroup(int index) {
    return index < size() && list.get(index) instanceof Attribute.Sequence;
  }

  /** The inside of the group at an index; nothing if there is none. */
  public Items group(int index) {
    return isGroup(index)
        ? new Items(((Attribute.Sequence) list.get(index)).items()).from(1)
        : NONE;
  }

  /** The insides of the groups that a bracket opens. */
  public List<Items> groups(String opener) {
    return IntStream.range(0, size())
        .filter(i -> list.get(i) instanceof Attribute.Sequence s && opens(s, opener))
        .mapToObj(this::group)
        .toList();
  }

  private static boolean opens(Attribute.Sequence group, String opener) {
    return group.items().get(0).equals(word(opener));
  }

  /** The group in {@code keyword (...)} or {@code keyword = [...]}. */
  public Items named(String keyword) {
    Items rest = after(keyword);
    return rest.group(rest.word(0).equals("=") ? 1 : 0);
  }

  /** The pieces between commas. */
  public List<Items> split() {
    List<Items> pieces = new ArrayList<>();
    for (Items rest = this; rest.size() > 0; rest = rest.after(",")) {
      pieces.add(rest.before(","));
    }
    return pieces;
  }

  /** Every item that is no group, at any depth. */
  public Stream<Attribute> leaves() {
    return IntStream.range(0, size())
        .boxed()
        .flatMap(i -> isGroup(i) ? group(i).leaves() : Stream.of(list.get(i)));
  }

  /** The places, among the op's operands, of those that are named here at any depth. */
  public List<Integer> operands() {
    return leaves()
        .filter(item -> item instanceof Attribute.Opaque word && word.text().startsWith("%"))
        .map(item -> Integer.valueOf(item.toString().substring(1)))
        .toList();
  }

  public List<Type> types() {
    return leaves()
        .filter(Attribute.OfType.class::isInstance)
        .map(item -> ((Attribute.OfType) item).type())
        .toList();
  }
}
