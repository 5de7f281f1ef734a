package org.ulpgate.interpreter.lowering.pass;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.Term;

/** An integer in a lowering. Each method builds one arith op, so code reads like its formula. */
record Word(Term term) {
  int width() {
    return term.element().width();
  }

  /** A constant of this value's type and shape. */
  Word like(long number) {
    ShapedType type = term.type();
    Lowering.declineIf(!type.shape().isStatic(), "its constants need a static shape");
    Tensor scalar = Tensor.scalar(type.element(), number);
    Attribute value =
        type.container() == ShapedType.Container.NONE
            ? new Attribute.Scalar(scalar)
            : new Attribute.Dense(type, scalar.reshaped(type.shape()));
    return new Word(term.builder().op("arith.constant", type, Map.of("value", value)));
  }

  Word add(Word right) {
    return op("addi", width(), this, right);
  }

  Word sub(Word right) {
    return op("subi", width(), this, right);
  }

  Word mul(Word right) {
    return op("muli", width(), this, right);
  }

  /** The low and the high half of the signed product. */
  List<Word> mulExtended(Word right) {
    List<Type> halves = List.of(term.type(), term.type());
    return term.builder().results("arith.mulsi_extended", halves, term, right.term).stream()
        .map(Word::new)
        .toList();
  }

  Word shiftLeft(Word amount) {
    return op("shli", width(), this, amount);
  }

  Word shiftRightSigned(Word amount) {
    return op("shrsi", width(), this, amount);
  }

  Word shiftRightUnsigned(Word amount) {
    return op("shrui", width(), this, amount);
  }

  Word signExtend(int to) {
    return to == width() ? this : op("extsi", to, this);
  }

  Word zeroExtend(int to) {
    return op("extui", to, this);
  }

  Word truncate(int to) {
    return op("trunci", to, this);
  }

  Word is(String predicate, Word right) {
    Attribute number = Attribute.integer(Predicates.OF_INTEGERS.indexOf(predicate));
    Type truths = term.type().with(ElementType.BOOL);
    return new Word(
        term.builder()
            .op("arith.cmpi", truths, Map.of(Predicates.ATTRIBUTE, number), term, right.term));
  }

  static Word select(Word condition, Word whenTrue, Word whenFalse) {
    return op("select", whenTrue.width(), condition, whenTrue, whenFalse);
  }

  private static Word op(String name, int width, Word... operands) {
    Term[] terms = Stream.of(operands).map(Word::term).toArray(Term[]::new);
    Type type = terms[0].type().with(ElementType.integer(width));
    return new Word(terms[0].builder().op("arith." + name, type, terms));
  }
}
