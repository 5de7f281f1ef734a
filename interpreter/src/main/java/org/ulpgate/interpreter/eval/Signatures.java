package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** The parameters and results of a function as flat lists of tensors. */
public final class Signatures {
  private Signatures() {}

  /**
   * The types of the parameters, with tuples flattened.
   *
   * @throws BadInputException if there are not as many as there are arguments
   */
  public static List<ShapedType> parameters(FuncOp function, int arguments) {
    List<ShapedType> types = new ArrayList<>();
    flatten(function, function.type().inputs(), types);
    if (types.size() != arguments) {
      throw new BadInputException(
          function.location(),
          "@"
              + function.name()
              + " takes ("
              + Type.join(types)
              + "), but the number of arguments is "
              + arguments);
    }
    return types;
  }

  /** The types of the results, with tuples flattened. */
  public static List<ShapedType> results(FuncOp function) {
    List<ShapedType> types = new ArrayList<>();
    flatten(function, function.type().results(), types);
    return types;
  }

  private static void flatten(FuncOp function, List<Type> types, List<ShapedType> flat) {
    for (Type type : types) {
      if (type instanceof Type.Tuple tuple) {
        flatten(function, tuple.members(), flat);
      } else if (type instanceof ShapedType shaped) {
        flat.add(shaped);
      } else if (!type.equals(Type.Opaque.TOKEN)) {
        throw new UnsupportedException(
            function.location(), "an argument or result of " + type + " is not supported");
      }
    }
  }

  static List<Datum> bind(FuncOp function, List<Tensor> arguments, Limits limits) {
    List<ShapedType> types = parameters(function, arguments.size());
    for (int i = 0; i < types.size(); i++) {
      Tensor argument = arguments.get(i);
      ShapedType type = types.get(i);
      if (!type.element().equals(argument.element())
          || type.shape().merge(argument.shape()).isEmpty()) {
        throw new BadInputException(
            function.location(),
            "argument "
                + i
                + " of @"
                + function.name()
                + " is "
                + argument.type()
                + ", not "
                + type);
      }
      limits.elements(argument.shape(), function.location());
    }
    return nest(function.type().inputs(), new ArrayDeque<>(arguments));
  }

  static List<Datum> nest(List<Type> types, Deque<? extends Datum> arguments) {
    List<Datum> data = new ArrayList<>();
    for (Type type : types) {
      data.add(
          type instanceof Type.Tuple tuple
              ? new Datum.Tuple(nest(tuple.members(), arguments))
              : type.equals(Type.Opaque.TOKEN) ? new Datum.Tuple(List.of()) : arguments.remove());
    }
    return data;
  }
}
