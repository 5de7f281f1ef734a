"""Writes the oracle's reference tables. Needs gmpy2 and mpmath.

    python3 tables.py ../resources/tables
    python3 tables.py FOLDER --count 2000 --seed 7 [--only exp csqrt]

A row is: function, format, arguments, then for each part "=", the correctly rounded value, and the
true value to 128 bits and a sticky bit ("?" where it is zero, infinite, NaN or far out of range).
"""

import argparse
import itertools
import math
import pathlib
import random

import gmpy2
from reference import BY_MPC, COMPLEX, FORMATS, REAL, exact, precision, single

F16, BF16, F32, F64 = FORMATS
SPECIALS = [0.0, -0.0, 1.0, -1.0, math.inf, -math.inf, math.nan]
BINARY = {"atan2", "hypot", "pow", "cdivide", "cpow", "catan2"}
BY_MPMATH = {"erf_inv", "bessel_i1e", "zeta", "polygamma"}

# Roots, poles, branch points, and the edges of overflow and underflow.
LANDMARKS = {
    "exp": [11.0898, -17.3287, 88.72284, -103.97208, 709.782712893384, -745.1332191019411],
    "exp2": [3, -25, -150, -1075, 1024],
    "log2": [1, 8, 2.0**-14],
    "log10": [1, 10, 1000, 1e22],
    "cbrt": [27, -0.125],
    "rsqrt": [4, 0.25],
    "sinh": [89.41599, 710.4758600739439],
    "erfc": [0.5, 3.4641, 8, 10.0542, 27.2],
    "lgamma": [1, 2, -2.4570247382208006, -2.7476826467274127, -3.14358088834998, -5, 2.55e305],
    "digamma": [1.4616321449683622, -0.5040830082644554, -1.5734984731623904, -3],
    "bessel_i1e": [8, 18.55, 33.6],
}
LANDMARKS |= dict.fromkeys(
    ["sin", "cos", "tan"], [math.pi, math.pi / 2, 6381956970095103 * 2.0**797, 16367173 * 2.0**72]
)

# For each function, the two f32 inputs from 2^-9 to 16 whose values lie nearest to a tie.
HARD_F32 = {
    "exp": [0x3D1A274E, 0x40315B33],
    "exp2": [0x3B429D37, 0x3C02A9AD],
    "expm1": [0x3DC252DD, 0x40315B33],
    "log": [0x41178FEB, 0x3C413D3A],
    "log2": [0x40207AB9, 0x3B7FC006],
    "log10": [0x3F5FDE1B, 0x3C695CC0],
    "log1p": [0x3EFD81AD, 0x41078FEB],
    "sin": [0x3EF3830F, 0x3DCF5597],
    "cos": [0x3C107FE6, 0x3E5FA70E],
    "tan": [0x408174DD, 0x3E19205E],
    "asin": [0x3F083A1A, 0x3DE5FA1E],
    "acos": [0x3C8A2F9B, 0x3B7D281B],
    "atan": [0x3D8D6B23, 0x3B7C1BC9],
    "sinh": [0x3B36AA1F, 0x3F7DF258],
    "cosh": [0x3D609528, 0x3B43F588],
    "tanh": [0x3EEE0566, 0x3CD41B91],
    "asinh": [0x3FE1A91F, 0x4041409B],
    "acosh": [0x3FBF0EF7, 0x40A0BCC2],
    "atanh": [0x3DDC2ECE, 0x3DCD9576],
    "cbrt": [0x4021B8E7, 0x414E4D58],
    "rsqrt": [0x413A18E3, 0x4109F038],
    "logistic": [0x3D21BC81, 0x3B128604],
    "erf": [0x3B25A39D, 0x3F043A75],
    "erfc": [0x3E05C13F, 0x400DF51A],
    "erf_inv": [0x3BBA61FD, 0x3E28C827],
    "lgamma": [0x3B7C53AA, 0x3BD9A107],
    "digamma": [0x3ECAB682, 0x3BB82B25],
    "bessel_i1e": [0x412233FE, 0x3F66CBD9],
}

# MPC takes minutes, or a formula overflows, where one of these arguments is larger.
LIMITS = {
    "ctan": [None, 2000],
    "ctanh": [2000, None],
    "clogistic": [2000, None],
    "cexpm1": [2000, None],
    "csin": [None, 1e6],
    "ccos": [None, 1e6],
    "csinh": [1e6, None],
    "ccosh": [1e6, None],
    "cexp": [1e6, None],
    "cpow": [None, None, 1e4, 1e4],
    "erf_inv": [1],
}


def draw(rng, form, name="", limit=None):
    """A finite, non-zero value: of any size, moderate, short, subnormal or near a landmark."""
    while True:
        kind = rng.randrange(8)
        least = 3 - form.emax - form.precision
        if kind < 2:
            value = math.ldexp(rng.uniform(0.5, 1), rng.randint(least, form.emax))
        elif kind < 4:
            value = math.ldexp(
                rng.uniform(0.5, 1), rng.randint(-3, 6) if kind == 2 else rng.randint(-60, 12)
            )
        elif kind == 4:
            value = rng.randint(1, 24) / 4
        elif kind == 5:
            value = math.ldexp(
                rng.randint(1, 9), rng.choice([least, rng.randint(least, form.emax - 4)])
            )
        else:
            value = form.round(rng.choice(LANDMARKS.get(name, [1, 1, math.pi / 2, 0.5**0.5])))
            distance = rng.choice([0, 1, -1, rng.randint(-9, 9) << rng.randrange(form.precision)])
            value = form.step(value, distance) if math.isfinite(value) else value
        value = form.round(
            value if kind > 5 and name in LANDMARKS else rng.choice([value, value, -value])
        )
        if value != 0 and abs(value) < (limit or math.inf):
            return value


def order_and_point(rng, form, name):
    """Arguments of zeta or polygamma off the poles, in the range that mpmath covers quickly."""
    while True:
        point = draw(rng, form, limit=1e30)
        order = float(rng.choice([2, 3, rng.randint(2, 12), rng.randint(2, 60)]))
        if name == "zeta" and point > 0 and rng.random() < 0.5:
            order = form.round(1 + abs(draw(rng, form, limit=40)))
        if order > 1 and abs(point) > 1e-9 and (point > 0 or (point > -50 and point % 1)):
            return [order - (name == "polygamma"), point]


def random_arguments(rng, form, name):
    if name in ("zeta", "polygamma"):
        return order_and_point(rng, form, name)
    count = (2 if name in BINARY else 1) * (2 if name in COMPLEX else 1)
    args = [draw(rng, form, name, limit) for limit in LIMITS.get(name, [None] * count)]
    if name in BY_MPC and rng.random() < 0.15:
        args[rng.randrange(2)] = rng.choice([0.0, -0.0])
    elif name in ("cpow", "cdivide") and rng.random() < 0.4:
        args[3] = 0.0
        args[1] = rng.choice([args[1], args[0], 0.0])
    return args


def special_arguments(name):
    if name in BY_MPC:
        return itertools.product([0.0, -0.0, 2.0, -1.0, math.inf, -math.inf, math.nan], repeat=2)
    if name in ("zeta", "polygamma"):
        return [(300.0, 110.0), (250.0, -90.5), (2.0, -9.5), (3.0, -9.5), (150.0, 2.0)]
    if name in COMPLEX or name in BY_MPMATH:
        return []
    return itertools.product(
        SPECIALS + ([3.0, -0.5] if name == "pow" else []), repeat=2 if name in BINARY else 1
    )


def spell(value):
    """As Java's Double.parseDouble reads it."""
    if not math.isfinite(value):
        return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}[str(value)]
    mantissa, exponent = value.hex().split("p")
    return mantissa.rstrip("0").rstrip(".") + "p" + str(int(exponent))


def spell_long(value):
    if not gmpy2.is_regular(value) or abs(gmpy2.get_exp(value)) > 20000:
        return "?"
    mantissa, exponent = value.as_mantissa_exp()
    zeros = gmpy2.bit_scan1(mantissa)
    return f"{int(mantissa >> zeros):x}p{exponent + zeros}"


def row(name, form, args):
    parts = (REAL | COMPLEX)[name](*args)
    results = [f"= {spell(form.round(part))} {spell_long(part)}" for part in parts]
    return " ".join([name, form.name, *map(spell, args), *results])


def function_rows(name, count, seed):
    rng = random.Random(f"{name} {seed}")
    for args in special_arguments(name):
        yield row(name, F32, args)
    for bits in HARD_F32.get(name, []):
        yield row(name, F32, [single(bits)])
    for mark in LANDMARKS.get(name, []):
        yield row(name, F64, [float(mark)])
    for form in itertools.islice(itertools.cycle([F64, F32, F64, F16, F64, F32, BF16]), count):
        yield row(name, form, random_arguments(rng, form, name))


def rounding_rows(count, seed):
    """Sums of two doubles times a power of two: on ties, beside them, and at a range's ends."""
    rng = random.Random(seed)
    for form in FORMATS * count:
        fraction, scale = math.frexp(draw(rng, form))
        half_step = math.ldexp(1, max(scale, 3 - form.emax) - scale - form.precision - 1)
        offset = half_step * rng.choice([0, 1, 1, -1, -1, 0.5, rng.uniform(-2, 2)])
        head = fraction + offset
        tail = (
            (fraction - head) + offset + rng.choice([0, 0, 1, -1]) * 2.0 ** rng.randint(-105, -56)
        )
        with precision(300):
            value = (exact(head) + exact(tail)) * exact(2) ** scale
        rounded = spell(form.round(value))
        yield f"round {form.name} {spell(head)} {spell(tail)} {scale} = {rounded} ?"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--count", type=int, default=28, help="random rows for each function")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", help="the functions to tabulate")
    options = parser.parse_args()
    tables = {"rounding": rounding_rows(2 * options.count, options.seed)}
    for table, functions in ("real", REAL), ("complex", COMPLEX):
        names = [name for name in functions if name in (options.only or functions)]
        tables[table] = [
            line for name in names for line in function_rows(name, options.count, options.seed)
        ]
    options.folder.mkdir(parents=True, exist_ok=True)
    for table, lines in tables.items():
        (options.folder / f"{table}.txt").write_text("".join(line + "\n" for line in lines))


if __name__ == "__main__":
    main()
