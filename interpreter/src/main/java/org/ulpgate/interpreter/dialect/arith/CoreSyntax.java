package org.ulpgate.interpreter.dialect.arith;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;

/**
 * {@code [predicate,] operands [flags] [attributes] : types}, read into the attributes that the
 * generic form has.
 *
 * @param predicates the names of a comparison's predicates by number, or none
 */
record CoreSyntax(Form form, List<String> predicates) implements Syntax {
  private static final List<String> FLAG_SETS = List.of(Flags.OVERFLOW, Flags.FAST_MATH);

  @Override
  public void parse(OpReader reader) {
    Cursor in = reader.in();
    if (!predicates.isEmpty()) {
      int start = in.mark();
      int predicate = predicates.indexOf(in.name());
      if (predicate < 0) {
        throw in.error(start, "expected one of the predicates " + Type.join(predicates));
      }
      reader.put(Predicates.ATTRIBUTE, Attribute.integer(predicate));
      in.expect(",");
    }
    reader.operands();
    if (form == Form.CLAMP) {
      in.expect("to");
      in.expect("[");
      reader.operands();
      in.expect("]");
    }
    parseFlags(reader);
    reader.attributes();
    in.expect(":");
    List<Type> listed = new ArrayList<>(reader.types().types());
    if (form == Form.CAST) {
      in.expect("to");
      listed.add(reader.types().type());
    }
    reader.signature(form.signature(listed, reader.operandCount()));
  }

  private static void parseFlags(OpReader reader) {
    Cursor in = reader.in();
    if (in.accept("exact")) {
      reader.put(Flags.EXACT, new Attribute.Opaque("unit"));
    }
    if (in.accept("nneg")) {
      reader.put(Flags.NON_NEGATIVE, new Attribute.Opaque("unit"));
    }
    for (Rounding mode : Rounding.values()) {
      if (in.accept(mode.toString())) {
        Tensor number = Tensor.scalar(ElementType.I32, mode.number());
        reader.put(Rounding.ATTRIBUTE, new Attribute.Scalar(number));
      }
    }
    for (String attribute : FLAG_SETS) {
      if (in.accept(Flags.keyword(attribute))) {
        List<String> words = new ArrayList<>();
        in.expect("<");
        while (in.hasItem(words.isEmpty(), ">")) {
          words.add(in.identifier());
        }
        reader.put(attribute, Flags.of(attribute, words));
      }
    }
  }

  @Override
  public Optional<String> print(Op op, Function<Value, String> names) {
    Map<String, Attribute> others = new HashMap<>(op.attributes());
    StringBuilder text = new StringBuilder(" ");
    if (!predicates.isEmpty()) {
      text.append(Predicates.name(op, predicates)).append(", ");
      others.remove(Predicates.ATTRIBUTE);
    }
    List<String> operands = op.operands().stream().map(names).toList();
    text.append(
        form == Form.CLAMP
            ? operands.get(0) + " to [" + Type.join(operands.subList(1, 3)) + "]"
            : Type.join(operands));
    text.append(others.remove(Flags.EXACT) != null ? " exact" : "");
    text.append(others.remove(Flags.NON_NEGATIVE) != null ? " nneg" : "");
    text.append(others.remove(Rounding.ATTRIBUTE) != null ? " " + Rounding.of(op) : "");
    for (String attribute : FLAG_SETS) {
      List<String> words = Flags.read(op, attribute);
      others.remove(attribute);
      if (!words.isEmpty()) {
        text.append(' ').append(Flags.keyword(attribute)).append('<');
        text.append(Type.join(words)).append('>');
      }
    }
    text.append(others.isEmpty() ? "" : " " + new Attribute.Dictionary(others));
    return Optional.of(text + " : " + form.print(op.signature()));
  }
}
