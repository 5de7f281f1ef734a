"""The exact reading of a program, by MPFR."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import gmpy2
import numpy as np

from .formats import Array, Format, Real
from .program import Op, Program


def _maximum(a: Any, b: Any) -> Any:
    return a + b if gmpy2.is_nan(a) or gmpy2.is_nan(b) else gmpy2.maxnum(a, b)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": gmpy2.add,
    "subtract": gmpy2.sub,
    "multiply": gmpy2.mul,
    "divide": gmpy2.div,
    "fma": gmpy2.fma,
    "maximum": _maximum,
    "minimum": lambda a, b: -_maximum(-a, -b),
    "abs": abs,
    "negate": lambda x: -x,
    "floor": gmpy2.floor,
    "sqrt": gmpy2.sqrt,
    "exponential": gmpy2.exp,
    "exponential_minus_one": gmpy2.expm1,
    "log": gmpy2.log,
    "log_plus_one": gmpy2.log1p,
    "sine": gmpy2.sin,
    "tanh": gmpy2.tanh,
    "atan2": gmpy2.atan2,
    "acos": gmpy2.acos,
    "acosh": gmpy2.acosh,
    "asin": gmpy2.asin,
    "asinh": gmpy2.asinh,
    "atanh": gmpy2.atanh,
    "cosh": gmpy2.cosh,
    "erf": gmpy2.erf,
    "erfc": gmpy2.erfc,
    "sinh": gmpy2.sinh,
}
_to_mpfr = np.frompyfunc(gmpy2.mpfr, 1, 1)


def _split(x: Any) -> tuple[float, float, int]:
    if not gmpy2.is_regular(x):
        return float(x), 0, 0
    exponent, fraction = gmpy2.frexp(x)
    head = float(fraction)
    # Beyond this, a number is as good as zero or infinite in every format.
    return head, float(fraction - head), max(-3000, min(exponent, 3000))


def _as_real(format: Format, values: Array) -> Real:
    with gmpy2.local_context(gmpy2.context(), precision=64 + gmpy2.get_context().precision):
        head, tail, scale = (each.astype(float) for each in np.frompyfunc(_split, 1, 3)(values))
    exponent = scale.astype(int)
    # A head that was rounded up to 1 still belongs to the binade below.
    unit = format.unit(np.clip(head, -0.75, 0.75), exponent)
    return Real(format, np.ldexp(head, exponent - unit), np.ldexp(tail, exponent - unit), unit)


def _apply(shifts: Mapping[Op, int], op: Op, *operands: Array) -> Array:
    match op.name:
        case "constant":
            return _to_mpfr(operands[0])
        case "convert":
            return _to_mpfr(_as_real(op.format, operands[0]).rounded())
        case "reduce" if op in shifts:
            total, terms = operands
            loss = (terms.shape[-1] - 1) * 2.0**-op.format.precision * np.abs(terms).sum(-1)
            return total + shifts[op] * loss
        case "reduce":
            return operands[0]
    return np.frompyfunc(FUNCTIONS[op.name], len(operands), 1)(*operands)


def read(
    program: Program, inputs: Sequence[Array], outward: bool, shifts: Mapping[Op, int]
) -> list[Real]:
    """Each result, with every step rounded toward zero or away from it, far below the last place.

    Where the two directions disagree, cancellation has used up the precision. A sum in `shifts`
    is moved up or down by the most that any order could lose.
    """
    direction = gmpy2.RoundAwayZero if outward else gmpy2.RoundToZero
    with gmpy2.local_context(gmpy2.context(), precision=256, round=direction):
        values = program.evaluate([_to_mpfr(each) for each in inputs], partial(_apply, shifts))
        return [_as_real(op.format, v) for op, v in zip(program.results, values, strict=True)]


def correctly_rounded(op: Op, *operands: Array) -> Array:
    with gmpy2.local_context(gmpy2.context(), precision=2300):
        return _as_real(op.format, _apply({}, op, *map(_to_mpfr, operands))).rounded()
