package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.dialect.linalg.Contractions;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.text.Items;

/** The structured ops of linalg, on tensors and on memrefs. Each is maps and a body. */
final class LinalgOps {
  private static final String INDICES = "linalg";
  private static final String MAPS = "indexing_maps";

  /** The plain ops of each named one: for floats, and if there is one, for integers. */
  private static final String NAMED =
      "add=addf,addi sub=subf,subi mul=mulf,muli div=divf,divsi div_unsigned=divf,divui"
          + " max=maximumf,maxsi min=minimumf,minsi max_signed=maximumf,maxsi"
          + " min_signed=minimumf,minsi max_unsigned=maximumf,maxui min_unsigned=minimumf,minui"
          + " negf=negf select=select abs=math.absf,math.absi ceil=math.ceil floor=math.floor"
          + " round=math.round exp=math.exp log=math.log sqrt=math.sqrt rsqrt=math.rsqrt"
          + " tanh=math.tanh erf=math.erf powf=math.powf square=mulf,muli reciprocal=divf";

  private static final Map<String, List<String>> PLAIN =
      Arrays.stream(NAMED.split(" ", -1))
          .map(entry -> List.of(entry.split("[=,]", -1)))
          .collect(
              Collectors.toMap(words -> words.get(0), words -> words.subList(1, words.size())));

  private LinalgOps() {}

  static void addTo(RuleTable table) {
    table.withRegions("linalg.generic", site -> run(site, List.of(), x -> body(site, x)));
    table.withRegions("linalg.map", site -> run(site, List.of(), x -> body(site, x)));
    table.withRegions("linalg.reduce", site -> run(site, without(site, false), x -> body(site, x)));
    table.several("linalg.broadcast", site -> run(site, without(site, true), x -> x.subList(0, 1)));
    table.several("linalg.transpose", site -> run(site, transposing(site), x -> x.subList(0, 1)));
    table.several(
        "linalg.fill linalg.copy",
        site -> run(site, List.of(), x -> List.of(cast(site, x.get(0), x.get(1)))));
    table.one(
        "linalg.index",
        site ->
            site.run
                .forks
                .carried(INDICES)
                .get(
                    (int)
                        site.s.known(
                            ConstantValues.of(site.run, site.items.list().get(0), Layout.I64))));
    table.several(
        "linalg.elementwise",
        site -> named(site, site.items.after("kind").word(1).replaceAll(".*<|>", "")));
    PLAIN.keySet().forEach(name -> table.several("linalg." + name, site -> named(site, name)));
  }

  /** A region, or the one op of the short form, which takes a reduction's state first. */
  private static List<Val> body(Site site, List<Val> x) {
    if (!site.op.regions().isEmpty()) {
      return site.run.region(site.region(0), x);
    }
    Items only = site.items.groups("{").get(0);
    if (only.size() != 1) {
      throw site.op.unsupported("with attributes in its short form");
    }
    List<Val> operands =
        site.op.name().equals("linalg.reduce")
            ? List.of(x.get(1), x.get(0))
            : x.subList(0, x.size() - 1);
    if (Dialects.named(only.word(0)) == null) {
      throw site.op.unsupported("of " + only.word(0));
    }
    return List.of(
        site.s.op(only.word(0), site.flags(), site.s.type(x.get(x.size() - 1)), operands));
  }

  private static List<Val> named(Site site, String name) {
    List<String> plain = PLAIN.get(name);
    if (plain == null) {
      throw site.op.unsupported("of the kind " + name);
    }
    return run(
        site,
        List.of(),
        x -> {
          List<Val> operands = new ArrayList<>(x.subList(0, x.size() - 1));
          Val last = operands.get(operands.size() - 1);
          if (name.equals("square") || name.equals("reciprocal")) {
            operands.add(0, name.equals("square") ? last : site.s.like(last, 1));
          }
          return List.of(arithmetic(site.s, plain, operands.toArray(new Val[0])));
        });
  }

  private static Val arithmetic(Emitter s, List<String> plain, Val... x) {
    ElementType type = s.cell(x[x.length - 1]).type();
    String name = plain.get(type.scalar().isFloat() ? 0 : plain.size() - 1);
    if (type.isComplex() && name.matches("(add|sub|mul|div)f")) {
      return s.op("complex." + name.substring(0, 3), x);
    }
    return s.op(type.isBool() && name.equals("addi") ? "ori" : name, x);
  }

  private static Val cast(Site site, Val x, Val like) {
    Emitter s = site.s;
    boolean signed = !String.valueOf(site.op.attributes().get("cast")).contains("unsigned");
    if (s.type(x).equals(s.type(like)) || !(Emitter.isFloat(x) || Emitter.isFloat(like))) {
      return s.resize(x, s.width(like), signed);
    }
    String sign = signed ? "si" : "ui";
    String floats = s.width(x) < s.width(like) ? "extf" : "truncf";
    return s.cast(
        !Emitter.isFloat(x) ? sign + "tofp" : Emitter.isFloat(like) ? floats : "fpto" + sign,
        x,
        s.type(like));
  }

  /** For the ops of {@link Contractions}, whose operands may here be memrefs. */
  static List<Val> contract(Site site) {
    List<long[]> loops = Contractions.loops(site.op);
    int rank = (int) loops.stream().flatMapToLong(LongStream::of).distinct().count();
    return run(
        site,
        loops.stream()
            .map(own -> Affine.picking(rank, LongStream.of(own).mapToInt(Math::toIntExact)))
            .toList(),
        2,
        x -> {
          Val sum = x.get(2);
          Val product =
              arithmetic(
                  site.s,
                  List.of("mulf", "muli"),
                  cast(site, x.get(0), sum),
                  cast(site, x.get(1), sum));
          return List.of(arithmetic(site.s, List.of("addf", "addi"), sum, product));
        });
  }

  private static int rank(Site site, int operand) {
    return new Elements(site.run, site.operand(operand)).shape.rank();
  }

  /** The maps of an op whose inputs, or else whose outputs, lack the listed dimensions. */
  private static List<Affine> without(Site site, boolean inputsLack) {
    int rank = rank(site, inputsLack ? -1 : 0);
    long[] listed = site.integers("dimensions");
    Affine fewer =
        Affine.picking(
            rank,
            IntStream.range(0, rank).filter(d -> Arrays.stream(listed).noneMatch(e -> e == d)));
    int half = site.op.operands().size() / 2;
    return IntStream.range(0, 2 * half)
        .mapToObj(i -> (i < half) == inputsLack ? fewer : Affine.identity(rank))
        .toList();
  }

  private static List<Affine> transposing(Site site) {
    int[] order = Arrays.stream(site.integers("permutation")).mapToInt(Math::toIntExact).toArray();
    return List.of(
        Affine.identity(order.length), Affine.picking(order.length, Arrays.stream(order)));
  }

  /** Those that the op states, else the given ones, else the identity for all but scalars. */
  private static List<Affine> maps(Site site, List<Affine> usual) {
    List<Attribute> stated =
        site.op.attributes().get(MAPS) instanceof Attribute.Sequence list
            ? list.items()
            : site.items.named(MAPS).split().stream().map(map -> map.list().get(0)).toList();
    if (!stated.isEmpty() || !usual.isEmpty()) {
      return stated.isEmpty()
          ? usual
          : stated.stream().map(map -> Affine.of(site.op, map.toString())).toList();
    }
    return IntStream.range(0, site.op.operands().size())
        .mapToObj(i -> Affine.picking(rank(site, -1), IntStream.range(0, rank(site, i))))
        .toList();
  }

  private static List<Val> run(Site site, List<Affine> usual, UnaryOperator<List<Val>> body) {
    return run(site, maps(site, usual), site.items.named("ins").operands().size(), body);
  }

  private static List<Val> run(
      Site site, List<Affine> maps, int inputs, UnaryOperator<List<Val>> body) {
    SymbolicRun run = site.run;
    List<Elements> operands =
        site.operands().stream().map(each -> new Elements(run, each)).toList();
    site.op.require(maps.size() == operands.size(), "needs a map for each operand");
    Shape space = space(run, maps, operands);
    boolean reduces =
        maps.stream().skip(inputs).anyMatch(map -> map.results().size() < space.rank());
    List<Val> atOnce = reduces || space.count() == 0 ? List.of() : atOnce(site, maps, inputs, body);
    if (!atOnce.isEmpty() && atOnce.stream().allMatch(SymbolicRun::isUniform)) {
      return atOnce.stream().<Val>map(each -> Grid.uniform(space, each)).toList();
    }
    boolean outer = run.reducing;
    run.reducing = reduces;
    Elements.forEach(
        run,
        space,
        point -> {
          run.countIteration();
          run.forks.carry(INDICES, point);
          List<List<Val>> indices = maps.stream().map(map -> map.apply(site.s, point)).toList();
          List<Val> results =
              body.apply(
                  IntStream.range(0, maps.size())
                      .mapToObj(i -> operands.get(i).get(indices.get(i)))
                      .toList());
          for (int i = inputs; i < maps.size(); i++) {
            operands.get(i).set(indices.get(i), results.get(i - inputs));
          }
        });
    run.reducing = outer;
    return operands.stream().skip(inputs).flatMap(output -> output.written().stream()).toList();
  }

  /**
   * The results at every point, if one run of the body tells them; a tensor may then be any size.
   */
  private static List<Val> atOnce(
      Site site, List<Affine> maps, int inputs, UnaryOperator<List<Val>> body) {
    List<Val> each = new ArrayList<>();
    for (Val operand : site.operands()) {
      Grid grid = Recasting.boxed(operand);
      Val one = grid.each();
      boolean mayMove =
          one instanceof Cell cell && cell.position() != Cell.EVERY && each.size() < inputs;
      if (!(one instanceof Cell) || !(mayMove || maps.get(each.size()).isIdentity())) {
        return List.of();
      }
      each.add(one);
    }
    boolean isPure =
        site.op.regions().stream()
            .flatMap(region -> region.allOps().stream())
            .allMatch(
                op -> op.name().matches("(arith|math|complex|tosa|scf|tensor)\\..*|linalg.yield"));
    return isPure ? body.apply(each) : List.of();
  }

  /** The extent of each loop is that of the operands' dimensions that it walks. */
  private static Shape space(SymbolicRun run, List<Affine> maps, List<Elements> operands) {
    long[] extents = Shape.dynamic(maps.get(0).names().size()).extents();
    for (int i = 0; i < maps.size(); i++) {
      for (int r = 0; r < maps.get(i).results().size(); r++) {
        int d = maps.get(i).dimension(r);
        long extent = operands.get(i).shape.extent(r);
        if (d >= 0 && !Shape.compatible(extents[d], extent)) {
          throw run.forks.undefined("has operands of extents " + extents[d] + " and " + extent);
        } else if (d >= 0) {
          extents[d] = extent;
        }
      }
    }
    run.op.require(Shape.of(extents).isStatic(), "has a loop that no operand bounds");
    return Shape.of(extents);
  }
}
