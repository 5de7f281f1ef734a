"""A second opinion on a check, in numpy and the C library. It shares no code with ulpgate."""

import math
import re

import numpy as np

TYPES = {"f16": np.float16, "f32": np.float32, "i1": np.bool_, "i32": np.int32, "ui32": np.uint32}
LINE = re.compile(r'\s*(%\w+) = "?stablehlo\.(\w+)"?(.*) : .*tensor<(\w+)>$')
PREDICATES = {
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
    "EQ": np.equal,
    "NE": np.not_equal,
}


def rounded(wide, dtype):
    """numpy would take a long double to f16 by way of f32, which rounds twice."""
    return wide.astype(np.float64 if dtype == np.float16 else dtype).astype(dtype)


def rounded_once(function):
    """Eleven spare bits beyond f64 make a second rounding as good as never matter."""
    return lambda *x: rounded(function(*(each.astype(np.longdouble) for each in x)), x[0].dtype)


def maximum(a, b):
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


def minimum(a, b):
    return -maximum(-a, -b)


OPS = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "maximum": maximum,
    "minimum": minimum,
    "clamp": lambda low, x, high: minimum(maximum(x, low), high),
    "abs": np.abs,
    "negate": np.negative,
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
    "sqrt": np.sqrt,
    "floor": np.floor,
    "round_nearest_even": np.rint,
    "select": np.where,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "not": np.invert,
    "exponential": rounded_once(np.exp),
    "exponential_minus_one": rounded_once(np.expm1),
    "log": rounded_once(np.log),
    "log_plus_one": rounded_once(np.log1p),
    "atan2": rounded_once(np.arctan2),
}

# Each op's exact value, and the ends of its range.
FUNCTIONS = {
    "acos": (np.arccos, 0, math.pi),
    "acosh": (np.arccosh, 0, math.inf),
    "asin": (np.arcsin, -math.pi / 2, math.pi / 2),
    "asinh": (np.arcsinh, -math.inf, math.inf),
    "atanh": (np.arctanh, -math.inf, math.inf),
    "cosh": (np.cosh, 1, math.inf),
    "sinh": (np.sinh, -math.inf, math.inf),
    "erf": (lambda x: np.vectorize(math.erf)(x).astype(np.longdouble), -1, 1),
    "erfc": (lambda x: np.vectorize(math.erfc)(x).astype(np.longdouble), 0, 2),
}


def unsigned(dtype):
    return np.dtype(f"u{np.dtype(dtype).itemsize}")


def constant(text, dtype):
    literal = re.search(r"dense<(.*)>", text)[1]
    if literal.startswith("0x"):
        return np.array([int(literal, 16)], unsigned(dtype)).view(dtype)
    return np.array([float(literal)]).astype(dtype)


def reduce_precision(x, text):
    exponent_bits, kept = map(int, re.findall(r"_bits = (\d+)", text))
    assert x.dtype == np.float32 and exponent_bits == 8
    bits, dropped = x.view(np.uint32), 23 - kept
    half_to_even = (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)
    return np.where(np.isnan(x), x, ((bits + half_to_even) >> dropped << dropped).view(x.dtype))


def run(program, x):
    """The result of a program that `ulpgate lower` printed, whose argument is %x."""
    values = {"%x": x}
    for result, op, text, element in (m.groups() for m in map(LINE.match, program) if m):
        operands = [values[name] for name in re.findall(r"%\w+", text)]
        if op == "constant":
            values[result] = constant(text, TYPES[element])
        elif op == "compare":
            values[result] = PREDICATES[text.split(",")[0].strip()](*operands)
        elif op == "convert":
            values[result] = operands[0].astype(TYPES[element])
        elif op == "bitcast_convert":
            values[result] = operands[0].view(TYPES[element])
        elif op == "reduce_precision":
            values[result] = reduce_precision(operands[0], text)
        else:
            values[result] = OPS[op](*operands)
    return np.broadcast_to(values[re.search(r"return (%\w+)", "".join(program))[1]], x.shape)


def measure(function, exact, got):
    """The largest error, the count of each defect that occurs, and that of wrong roundings."""
    _, lowest, highest = FUNCTIONS[function]
    due = rounded(exact, got.dtype)
    nan = np.isnan(got) != np.isnan(due)
    numbers = ~np.isnan(got) & ~np.isnan(due)
    infinity = numbers & (got != due) & (np.isinf(got) | np.isinf(due))
    zero_sign = (got == due) & (np.signbit(got) != np.signbit(due))
    scored = np.isfinite(got) & np.isfinite(due) & ~zero_sign
    outside = scored & ((got < got.dtype.type(lowest)) | (got > got.dtype.type(highest)))
    info = np.finfo(got.dtype)
    binade = np.where(exact == 0, info.minexp, np.maximum(np.frexp(exact)[1] - 1, info.minexp))
    errors = np.ldexp(np.abs(got - exact), info.nmant - binade)
    defects = {"nan": nan, "infinity": infinity, "zero_sign": zero_sign, "range": outside}
    return (
        float(errors[scored].max(initial=0)),
        {kind: int(lanes.sum()) for kind, lanes in defects.items() if lanes.any()},
        int((nan | zero_sign | (numbers & (got != due))).sum()),
    )
