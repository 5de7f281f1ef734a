package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.List;
import java.util.function.Function;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Syntax;

/** Batch normalisation, by the spec's decompositions. */
final class BatchNorm {
  private static final String FEATURE = "feature_index";

  private final Decomposition ops;
  private final Value operand;
  private final int feature;
  private final double epsilon;
  private final long perFeature;

  private BatchNorm(Decomposition ops, Op op) {
    this.ops = ops;
    operand = ops.argument(0);
    feature = (int) op.integer(FEATURE);
    epsilon = op.real("epsilon");
    perFeature = Decomposition.type(operand).shape().with(feature, 1).count();
  }

  static List<OpDefinition> ops() {
    return List.of(
        op("inference", "TFFFF", "T", BatchNorm::inference),
        op("training", "TFF", "TFF", BatchNorm::training),
        op("grad", "TFFFT", "TFF", BatchNorm::gradients));
  }

  /** Each operand and result is a whole tensor (T), or has one element for each feature (F). */
  private static OpDefinition op(
      String name, String operands, String results, Function<BatchNorm, List<Value>> body) {
    OpDefinition.TypeRule rule =
        typing -> {
          ShapedType whole = typing.tensor(0);
          Domain.FLOAT.require(typing.op(), whole.element());
          typing.op().real("epsilon");
          int feature = Typing.dimension(typing.op(), FEATURE, whole.shape());
          ShapedType list = whole.with(Shape.of(whole.shape().extent(feature)));
          Function<String, List<Type>> types =
              letters -> letters.chars().<Type>mapToObj(c -> c == 'T' ? whole : list).toList();
          typing.requireCompatible("takes", typing.operands(), types.apply(operands));
          return types.apply(results);
        };
    return OpDefinition.of(
        "stablehlo.batch_norm_" + name,
        Syntax.GENERIC,
        Dimensions.onceRanked(rule),
        e -> e.decompose(ops -> body.apply(new BatchNorm(ops, e.op()))));
  }

  private List<Value> inference() {
    return List.of(normalized(ops.argument(3), ops.argument(4)));
  }

  private List<Value> training() {
    Value mean = mean(operand);
    Value centered = ops.op("subtract", operand, spread(mean));
    Value variance = mean(ops.op("multiply", centered, centered));
    return List.of(normalized(mean, variance), mean, variance);
  }

  private List<Value> gradients() {
    Value gradient = ops.argument(4);
    Value centered = ops.op("subtract", operand, spread(ops.argument(2)));
    Value variance = padded(ops.argument(3));
    Value deviation = ops.op("sqrt", variance);
    Value count = ops.like(operand, (double) perFeature);
    Value total = ops.sumsAlong(feature, gradient);
    Value moment = spread(ops.sumsAlong(feature, ops.op("multiply", gradient, centered)));
    Value direction =
        ops.op(
            "subtract",
            ops.op("subtract", ops.op("multiply", gradient, count), spread(total)),
            ops.op("divide", ops.op("multiply", moment, centered), variance));
    Value step = ops.op("divide", ops.op("divide", spread(ops.argument(1)), deviation), count);
    Value normal = ops.op("divide", centered, deviation);
    return List.of(
        ops.op("multiply", step, direction),
        ops.sumsAlong(feature, ops.op("multiply", gradient, normal)),
        total);
  }

  private Value normalized(Value mean, Value variance) {
    Value normal =
        ops.op(
            "divide", ops.op("subtract", operand, spread(mean)), ops.op("sqrt", padded(variance)));
    return ops.op(
        "add", ops.op("multiply", spread(ops.argument(1)), normal), spread(ops.argument(2)));
  }

  private Value padded(Value variance) {
    return ops.op("add", spread(variance), ops.like(operand, epsilon));
  }

  private Value mean(Value x) {
    Value sums = ops.sumsAlong(feature, x);
    return ops.op("divide", sums, ops.like(sums, (double) perFeature));
  }

  private Value spread(Value list) {
    return ops.along(list, feature, operand);
  }
}
