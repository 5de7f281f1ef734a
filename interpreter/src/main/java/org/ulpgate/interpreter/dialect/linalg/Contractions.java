package org.ulpgate.interpreter.dialect.linalg;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;

/**
 * The table of products that add to a third operand, with an indexing map for each of the three.
 */
public final class Contractions {
  private static final String MAPS = "indexing_maps";
  private static final String CAST = "cast";
  private static final Pattern MAP =
      Pattern.compile("affine_map<\\(([\\w,]*)\\)->\\(([\\w,]*)\\)>");

  /** The loops of each operand as letters, where the op states no maps. */
  private static final Map<String, String> USUAL =
      Map.ofEntries(
          Map.entry("linalg.dot", "k,k,"),
          Map.entry("linalg.matvec", "mk,k,m"),
          Map.entry("linalg.vecmat", "k,kn,n"),
          Map.entry("linalg.matmul", "mk,kn,mn"),
          Map.entry("linalg.matmul_transpose_a", "km,kn,mn"),
          Map.entry("linalg.matmul_transpose_b", "mk,nk,mn"),
          Map.entry("linalg.mmt4d", "MKmk,NKnk,MNmn"),
          Map.entry("linalg.batch_matvec", "bmk,bk,bm"),
          Map.entry("linalg.batch_vecmat", "bk,bkn,bn"),
          Map.entry("linalg.batch_matmul", "bmk,bkn,bmn"),
          Map.entry("linalg.batch_matmul_transpose_a", "bkm,bkn,bmn"),
          Map.entry("linalg.batch_matmul_transpose_b", "bmk,bnk,bmn"),
          Map.entry("linalg.batch_mmt4d", "bMKmk,bNKnk,bMNmn"),
          Map.entry("linalg.batch_reduce_matmul", "bmk,bkn,mn"),
          Map.entry("linalg.contract", ""));

  public static final List<OpDefinition> OPS =
      Stream.concat(
              USUAL.keySet().stream()
                  .sorted()
                  .map(
                      name ->
                          OpDefinition.of(
                              name, new Structured(), Contractions::type, Contractions::run)),
              Stream.of(
                  OpDefinition.of(
                      "vector.contract",
                      Contractions::parseVector,
                      Contractions::type,
                      Contractions::run)))
          .toList();

  private Contractions() {}

  public static boolean has(Op op) {
    return OPS.stream().anyMatch(each -> each.name().equals(op.name()));
  }

  /** {@code indexing_maps = [...] ins(%a, %b : a, b) outs(%c : c) -> c}. */
  private static final class Structured implements Syntax {
    @Override
    public void parse(OpReader reader) {
      Cursor in = reader.in();
      new Format("[? indexing_maps = indexing_maps:any ?] attr-dict").parse(reader);
      List<Type> types = new ArrayList<>();
      for (String keyword : List.of("ins", "outs")) {
        new Format(keyword + " ( %*").parse(reader);
        in.expect(":");
        types.addAll(reader.types().types());
        in.expect(")");
      }
      reader.signature(
          new Type.Signature(types, in.accept("->") ? reader.types().results() : List.of()));
    }

    @Override
    public Optional<String> print(Op op, Function<Value, String> names) {
      Map<String, Attribute> others = new HashMap<>(op.attributes());
      Attribute maps = others.remove(MAPS);
      List<String> operands = op.operands().stream().map(names).toList();
      List<Type> types = op.signature().inputs();
      return Optional.of(
          (maps == null ? "" : " " + MAPS + " = " + maps)
              + (others.isEmpty() ? "" : " " + new Attribute.Dictionary(others))
              + " ins(%s, %s : %s, %s) outs(%s : %s) -> %s"
                  .formatted(
                      operands.get(0),
                      operands.get(1),
                      types.get(0),
                      types.get(1),
                      operands.get(2),
                      types.get(2),
                      op.resultType()));
    }
  }

  /** {@code {indexing_maps = ...} %a, %b, %c : a, b into c}. */
  private static void parseVector(OpReader reader) {
    if (reader.in().peek() == '#' && reader.attribute() instanceof Attribute.Dictionary trait) {
      trait.entries().forEach(reader::put);
    }
    new Format("attr-dict %* attr-dict").parse(reader);
    reader.in().expect(":");
    List<Type> types = new ArrayList<>(reader.types().types());
    reader.in().expect("into");
    types.add(reader.types().type());
    reader.signature(new Type.Signature(types, List.of(types.get(types.size() - 1))));
  }

  /** The loop of each dimension of each operand. The result's come first, and then the summed. */
  public static List<long[]> loops(Op op) {
    if (op.has("kind") && !op.keyword("kind").equals("add")) {
      throw op.unsupported("of the kind " + op.keyword("kind"));
    }
    if (!op.regions().isEmpty()) {
      throw op.unsupported("in the generic form");
    }
    op.require(op.operands().size() == 3, "needs three operands");
    String usual = USUAL.getOrDefault(op.name(), "");
    List<List<String>> maps = new ArrayList<>();
    List<String> all = new ArrayList<>();
    if (op.has(MAPS) || usual.isEmpty()) {
      op.require(
          op.attribute(MAPS) instanceof Attribute.Sequence list && list.items().size() == 3,
          "needs three indexing maps");
      for (Attribute map : ((Attribute.Sequence) op.attribute(MAPS)).items()) {
        Matcher parts = MAP.matcher(map.toString().replaceAll("\\s", ""));
        List<String> names = parts.matches() ? words(parts.group(1)) : List.of();
        if (!parts.matches() || !names.containsAll(words(parts.group(2)))) {
          throw op.unsupported("with the map " + map);
        }
        maps.add(words(parts.group(2)).stream().map(name -> "d" + names.indexOf(name)).toList());
        IntStream.range(0, names.size()).forEach(d -> all.add("d" + d));
      }
    } else {
      for (String letters : usual.split(",", -1)) {
        maps.add(letters.chars().mapToObj(Character::toString).toList());
        all.addAll(maps.get(maps.size() - 1));
      }
    }
    all.addAll(0, maps.get(2));
    List<String> order = all.stream().distinct().toList();
    for (List<String> map : maps) {
      op.require(Set.copyOf(map).size() == map.size(), "has a map that repeats a loop");
    }
    op.require(
        maps.stream().flatMap(List::stream).distinct().count() == order.size(),
        "has a loop that no operand bounds");
    return maps.stream().map(map -> map.stream().mapToLong(order::indexOf).toArray()).toList();
  }

  private static List<String> words(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
  }

  private static List<Type> type(Typing typing) {
    Op op = typing.op();
    typing.requireOperands(3);
    ElementType sum = typing.shaped(2).element();
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ElementType own = typing.shaped(i).element();
      if (!own.equals(sum) && (own.isBool() || sum.isBool())) {
        throw op.unsupported("from " + own + " to " + sum);
      }
      op.require(typing.shaped(i).shape().isRanked(), "needs operands of known rank");
      shapes.add(typing.shaped(i).shape());
    }
    Contraction.space(op, shapes, loops(op));
    return List.of(typing.operand(2));
  }

  private static List<Datum> run(Execution execution) {
    Op op = execution.op();
    ElementType type = op.resultType().element();
    if (!op.operands().stream().allMatch(x -> Decomposition.type(x).element().equals(type))) {
      return execution.decompose(
          ops ->
              ops.add(
                  op.name(),
                  ops.arguments().stream().map(x -> cast(ops, op, x)).toList(),
                  op.signature().results(),
                  op.attributes(),
                  List.of()));
    }
    List<long[]> loops = loops(op);
    Shape space =
        Contraction.space(op, execution.operands().stream().map(Datum::shape).toList(), loops);
    Contraction products =
        new Contraction(
            execution,
            execution.operand(0),
            View.broadcast(execution.shape(0), space, loops.get(0)),
            execution.operand(1),
            View.broadcast(execution.shape(1), space, loops.get(1)),
            execution.shape(2).rank());
    return List.of(execution.contract(products, type, execution.operand(2)));
  }

  /** An integer counts as signed, unless the op says otherwise. */
  private static Value cast(Decomposition ops, Op op, Value x) {
    ElementType to = op.resultType().element();
    ShapedType from = Decomposition.type(x);
    if (from.element().equals(to) || !op.has(CAST) || !op.keyword(CAST).equals("cast_unsigned")) {
      return ops.convert(x, to);
    }
    Value source = ops.op("bitcast_convert", from.with(unsigned(from.element())), Map.of(), x);
    return ops.op("bitcast_convert", from.with(to), Map.of(), ops.convert(source, unsigned(to)));
  }

  private static ElementType unsigned(ElementType type) {
    return type.isInteger() ? new ElementType(ElementType.Kind.UNSIGNED, type.scalar()) : type;
  }
}
