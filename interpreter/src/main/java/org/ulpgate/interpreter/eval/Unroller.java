package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.eval.Cells.Cell;
import org.ulpgate.interpreter.eval.Cells.Grid;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;

/** Runs a function on stand-ins that have an expression for every element. */
final class Unroller extends Machine {

  final Cells cells;
  private final Splats splats = new Splats();
  private final List<Listing.Entry> entries = new ArrayList<>();
  private boolean reducing;
  private int runs;
  private Expr undefined = Conditions.NEVER;

  /** Where the branch that is being run is taken. */
  private Expr reached = Expr.bool(true);

  Unroller(ModuleOp module) {
    super(module, module.limits());
    this.cells = new Cells(scaled(UnrolledFunction.MAX_STEPS, limits));
  }

  ScalarFunction function(List<Element> inputs, List<Element> outputs) {
    return new ScalarFunction(new Listing(inputs, entries, outputs), undefined);
  }

  @Override
  Activation start(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
    cells.spend(0, 1, op.location());
    return new UnrolledStep(op, operands, resultShape, scope);
  }

  private void undefinedIf(Expr condition) {
    undefined = Conditions.or(undefined, Conditions.and(reached, condition));
  }

  private final class UnrolledStep extends Activation {
    private final Location at;

    UnrolledStep(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      super(op, operands, resultShape, scope);
      this.at = op.location();
    }

    @Override
    List<Datum> finish(List<Datum> results) {
      List<Datum> grids = new ArrayList<>();
      for (Datum result : results) {
        grids.add(result instanceof Tensor ? cells.grid(result, at) : result);
      }
      return grids;
    }

    @Override
    public Tensor read(Datum datum) {
      Tensor known = cells.known(cells.grid(datum, at), at);
      if (known == null) {
        throw op().unsupported("on values that depend on the arguments, in a check on tensors,");
      }
      return known;
    }

    @Override
    public Tensor allocate(ElementType element, Shape shape) {
      cells.spend(0, shape.count(), at);
      return super.allocate(element, shape);
    }

    @Override
    public Datum view(Datum source, View view) {
      cells.spend(0, view.shape().count(), at);
      Grid grid = cells.grid(source, at);
      return new Grid(grid.type(), grid.numbers().gather(view));
    }

    @Override
    public Tensor handles(Datum datum) {
      return cells.grid(datum, at).numbers();
    }

    @Override
    public Tensor allocateHandles(ElementType element, Shape shape) {
      return cells.allocate(shape, at);
    }

    @Override
    public Datum fromHandles(ElementType element, Tensor handles) {
      return new Grid(element, handles);
    }

    @Override
    public List<Datum> map(Elementwise formula, List<Datum> operands) {
      List<Grid> grids = new ArrayList<>();
      List<Element> samples = new ArrayList<>();
      for (Datum operand : operands) {
        grids.add(cells.grid(operand, at));
        samples.add(Element.input(grids.get(grids.size() - 1).type()));
      }
      List<Element> sampled = formula.apply(op(), samples);
      List<Grid> results = new ArrayList<>();
      for (Element result : sampled) {
        results.add(new Grid(result.type(), cells.allocate(resultShape(), at)));
      }
      Kernel one = Kernel.of(Element.flatten(samples), Element.flatten(sampled));
      cells.spend(resultShape().count() * (one.steps().size() - one.inputCount()), 0, at);
      boolean rounds = one.steps().stream().anyMatch(step -> step.primitive().rounds());
      boolean exact = formula.isExactFor(samples) && !(reducing && rounds);
      runs++;
      for (int i = 0; i < resultShape().count(); i++) {
        apply(formula, grids, i, results, rounds, exact);
      }
      return List.copyOf(results);
    }

    /** Fills one position of the results. */
    private void apply(
        Elementwise formula,
        List<Grid> operands,
        int position,
        List<Grid> results,
        boolean rounds,
        boolean exact) {
      List<Element> elements = new ArrayList<>();
      List<Tensor> known = new ArrayList<>();
      for (Grid operand : operands) {
        Cell cell = cells.at(operand, position);
        elements.add(cell.element());
        if (cell.known() != null) {
          known.add(cell.known());
        }
      }
      List<Tensor> values =
          known.size() == operands.size()
              ? splats.map(op(), formula, known, Shape.SCALAR)
              : List.of();
      List<Element> computed = formula.apply(op(), elements);
      for (int r = 0; r < computed.size(); r++) {
        undefinedIf(computed.get(r).undefined());
        int number = cells.add(computed.get(r), values.isEmpty() ? null : values.get(r));
        results.get(r).numbers().part(0).set(position, number);
      }
      // Arithmetic on extents and loop counters is no part of what a function computes.
      if (rounds || !exact || values.isEmpty()) {
        Primitive last = computed.get(0).value().operation().primitive();
        boolean sums = reducing && last == Primitive.FLOAT_ADD;
        entries.add(new Listing.Entry(op(), formula, elements, computed, runs, exact, sums));
      }
    }

    @Override
    public UnaryOperator<long[]> perElement(ElementType from, UnaryOperator<Element> f) {
      return numbers -> {
        cells.spend(1, 0, at);
        Element x = cells.get(numbers[0]).element();
        return new long[] {cells.add(f.apply(x).poisonIf(x.poison()), null)};
      };
    }

    @Override
    public UnaryOperator<long[]> perElement(Region region) {
      return numbers -> {
        List<Datum> arguments = new ArrayList<>();
        for (long number : numbers) {
          ElementType type = cells.get(number).element().type();
          arguments.add(new Grid(type, Tensor.scalar(ElementType.I32, number)));
        }
        return run(region, arguments).stream()
            .mapToLong(result -> handles(result).bits(0, 0))
            .toArray();
      };
    }

    @Override
    public UnaryOperator<long[]> reducer(Region region) {
      UnaryOperator<long[]> body = perElement(region);
      return numbers -> {
        boolean outer = reducing;
        reducing = true;
        long[] results = body.apply(numbers);
        reducing = outer;
        return results;
      };
    }

    /** An index that depends on the arguments selects among all the alternatives. */
    @Override
    public List<Datum> choose(Datum index, long last, LongFunction<List<Datum>> alternative) {
      Cell cell = cells.at(cells.grid(index, at), 0);
      if (cell.known() != null) {
        return alternative.apply(cell.known().integer(0));
      }
      Element element = cell.element();
      undefinedIf(element.poison());
      boolean signed = !element.type().isUnsigned();
      Expr value = element.widened();
      Expr negative = signed ? value.lt(value.like(0)) : Conditions.NEVER;
      Expr atLeastLast = value.ltUnsigned(value.likeBits(last)).not().and(negative.not());
      List<Datum> chosen = onlyIf(atLeastLast, alternative, last);
      for (long k = last - 1; k >= (signed ? -1 : 0); k--) {
        Expr taken = k < 0 ? negative : value.eq(value.likeBits(k));
        chosen = select(taken, onlyIf(taken, alternative, k), chosen);
      }
      return chosen;
    }

    private List<Datum> onlyIf(Expr taken, LongFunction<List<Datum>> alternative, long index) {
      cells.spend(1, 0, at);
      Expr outer = reached;
      reached = Conditions.and(outer, taken);
      try {
        return alternative.apply(index);
      } catch (PastLimitException e) {
        throw e;
      } catch (BadInputException e) {
        throw op().unsupported("with a branch that fails (" + e.getMessage() + ")");
      } finally {
        reached = outer;
      }
    }

    private List<Datum> select(Expr condition, List<Datum> whenTrue, List<Datum> whenFalse) {
      List<Datum> selected = new ArrayList<>();
      for (int i = 0; i < whenTrue.size(); i++) {
        selected.add(select(condition, whenTrue.get(i), whenFalse.get(i)));
      }
      return selected;
    }

    private Datum select(Expr condition, Datum whenTrue, Datum whenFalse) {
      if (whenTrue instanceof Datum.Tuple a && whenFalse instanceof Datum.Tuple b) {
        return new Datum.Tuple(select(condition, a.members(), b.members()));
      }
      Grid a = cells.grid(whenTrue, at);
      Grid b = cells.grid(whenFalse, at);
      if (!a.shape().equals(b.shape())) {
        throw op().unsupported("with a shape that depends on the arguments' values");
      }
      return cells.grid(
          a.type(),
          a.shape(),
          at,
          i -> Element.select(condition, cells.at(a, i).element(), cells.at(b, i).element()));
    }

    @Override
    public void check(Optional<String> failure) {
      throw op().unsupported("in a function that is itself checked");
    }
  }
}
