package org.ulpgate.interpreter.lowering.accurate;

import java.util.Map;
import org.ulpgate.interpreter.lowering.Lowering;

/** The gamma and zeta families, and the scaled Bessel function. */
final class GammaFunctions {
  private GammaFunctions() {}

  static Map<String, Lowering> table() {
    return Map.of(
        "chlo.lgamma", (op, builder, x) -> LogGamma.of(x.get(0)),
        "chlo.digamma", (op, builder, x) -> Digamma.of(x.get(0)),
        "chlo.polygamma", (op, builder, x) -> Polygamma.of(x.get(0), x.get(1)),
        "chlo.zeta", (op, builder, x) -> HurwitzZeta.of(x.get(0), x.get(1)),
        "chlo.bessel_i1e", (op, builder, x) -> BesselI1e.of(x.get(0)));
  }
}
