package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sign;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import org.ulpgate.interpreter.lowering.Term;

/**
 * exp(-|x|) I1(x), within 3.5 ulp. Each of four pieces is an exact leading term and a small fitted
 * one, which hides the fit's rounding errors. Zeros and infinities give the zero of their sign.
 */
final class BesselI1e {
  private BesselI1e() {}

  static Term of(Term x) {
    Term a = abs(x);
    Term square = x.mul(x);
    Term series = x.pick(BesselTables.SERIES_F32, BesselTables.SERIES_F64).at(square).mul(square);
    Term near = a.add(a.mul(series)).mul(exp(a.neg()).mul(0.5)).called("near");

    Term peak = x.pick(BesselTables.PEAK_F32, BesselTables.PEAK_F64).at(a.sub(1)).add(0.1875);
    Term slope =
        x.pick(BesselTables.SLOPE_F32, BesselTables.SLOPE_F64)
            .at(a.sub(5))
            .add(x.pick(0.125, 0.109375));

    Term excess = x.pick(BesselTables.FAR_F32, BesselTables.FAR_F64).at(x.like(1).div(a));
    Term far = excess.add(0.390625).div(sqrt(a)).called("far");

    Term beyondPeak = select(a.lt(16), slope.called("slope"), far);
    return select(a.lt(1), near, select(a.lt(5), peak.called("peak"), beyondPeak)).mul(sign(x));
  }
}
