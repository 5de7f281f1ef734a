"""Reference values from MPFR, MPC and mpmath, and their rounding by MPFR."""

import contextlib
import math
import struct
from typing import NamedTuple

import gmpy2
import mpmath
from gmpy2 import mpc, mpfr

BITS = 128  # kept of each reference value
WIDE = 6600  # for formulas of several steps: enough to absorb any cancellation among doubles


class Format(NamedTuple):
    name: str
    precision: int
    emax: int

    def round(self, value):
        """The nearest value of this format, by MPFR, as a float."""
        emin = 3 - self.emax - self.precision + 1
        value = value if isinstance(value, mpfr) else exact(value)
        with precision(self.precision, emax=self.emax, emin=emin, subnormalize=True):
            return float(gmpy2.mul(value, 1))

    def step(self, value, count):
        """The value some places up or down, or about that across a power of two."""
        exponent = max(math.frexp(value)[1], 3 - self.emax)
        return self.round(value + count * math.ldexp(1, exponent - self.precision))


FORMATS = [
    Format("f16", 11, 16),
    Format("bf16", 8, 128),
    Format("f32", 24, 128),
    Format("f64", 53, 1024),
]


@contextlib.contextmanager
def precision(bits, **settings):
    outer = gmpy2.get_context()
    gmpy2.set_context(gmpy2.context(precision=bits, **settings))
    try:
        yield
    finally:
        gmpy2.set_context(outer)


def exact(value):
    return mpfr(value, 53)


def single(bits):
    return struct.unpack(">f", struct.pack(">I", bits))[0]


def to_odd(nearest, error):
    """Appends a sticky bit, so that rounding again to fewer bits is still correct."""
    if not error or not gmpy2.is_regular(nearest):
        return nearest
    with precision(BITS + 2):
        wider = gmpy2.mul(nearest, 1)
        return gmpy2.next_below(wider) if error > 0 else gmpy2.next_above(wider)


def shorten(value):
    with precision(BITS):
        nearest = gmpy2.mul(value, 1)
    return to_odd(nearest, (nearest > value) - (nearest < value))


def by_mpfr(function):
    def evaluate(*args):
        with precision(BITS):
            value = function(*map(exact, args))
        return [to_odd(value, value.rc)]

    return evaluate


def by_mpmath(function, bits=400):
    def evaluate(*args):
        with mpmath.workprec(bits):
            sign, mantissa, exponent, _ = mpmath.re(function(*map(mpmath.mpf, args)))._mpf_
        with precision(max(bits, int(mantissa).bit_length())):
            return [shorten(mpfr(-mantissa if sign else mantissa) * mpfr(2) ** int(exponent))]

    return evaluate


def pairs(args):
    with precision(53):
        return [mpc(complex(*args[i : i + 2])) for i in range(0, len(args), 2)]


def by_mpc(function):
    def evaluate(*args):
        with precision(BITS):
            value = function(*pairs(args))
            parts = value.real, value.imag
        return [to_odd(part, error) for part, error in zip(parts, value.rc)]

    return evaluate


def by_formula(function):
    def evaluate(*args):
        with precision(WIDE):
            value = function(*pairs(args))
            return [shorten(value.real), shorten(value.imag)]

    return evaluate


def logistic(x):
    with precision(1300):
        # Past 800 the value is within 2^-1100 of 1, and only its side matters.
        return [shorten(1 / (1 + gmpy2.exp(-exact(min(x, 800.0) if math.isfinite(x) else x))))]


def rsqrt(x):
    """IEEE 754 keeps the sign of zero, where MPFR drops it."""
    return 1 / x if x == 0 else gmpy2.rec_sqrt(x)


def lgamma(x):
    return gmpy2.lgamma(x)[0]


def bessel_i1e(x):
    return mpmath.besseli(1, abs(x)) * mpmath.exp(-abs(x)) * mpmath.sign(x)


def zeta(s, q):
    # mpmath's tolerance is absolute, and beside a pole one term hides all the others.
    size = abs(q - mpmath.nint(q)) if q < 0.5 else q + 2
    with mpmath.extraprec(int(s * abs(mpmath.log(size, 2)))):
        return mpmath.zeta(s, q)


def polygamma(n, x):
    return mpmath.fmul((-1) ** (n + 1) * mpmath.factorial(n), zeta(n + 1, x), exact=True)


def asin_acos_kernel(z):
    mean = (abs(z + 1) + abs(z - 1)) / 2
    return mpc(gmpy2.sqrt(mean * mean - z.real * z.real), gmpy2.acosh(mean))


def complex_atan2(y, x):
    return mpc(-1j) * gmpy2.log((x + mpc(1j) * y) / gmpy2.sqrt(x * x + y * y))


IN_BOTH = "exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh".split()
IN_MPFR = "exp2 expm1 log2 log10 log1p atan2 cbrt hypot erf erfc digamma".split()

REAL = {name: by_mpfr(getattr(gmpy2, name)) for name in IN_BOTH + IN_MPFR} | {
    "rsqrt": by_mpfr(rsqrt),
    "pow": by_mpfr(lambda x, y: x**y),
    "lgamma": by_mpfr(lgamma),
    "logistic": logistic,
    "erf_inv": by_mpmath(mpmath.erfinv),
    "bessel_i1e": by_mpmath(bessel_i1e, 1300),
    "zeta": by_mpmath(zeta, 200),
    "polygamma": by_mpmath(polygamma),
}

BY_MPC = {"c" + name: by_mpc(getattr(gmpy2, name)) for name in IN_BOTH + ["sqrt"]}

COMPLEX = BY_MPC | {
    "cdivide": by_mpc(lambda z, w: z / w),
    "cpow": by_mpc(lambda z, w: z**w),
    "csquare": by_mpc(lambda z: z * z),
    "crsqrt": by_formula(lambda z: 1 / gmpy2.sqrt(z)),
    "ccbrt": by_formula(lambda z: gmpy2.exp(gmpy2.log(z) / 3)),
    "cexpm1": by_formula(lambda z: gmpy2.exp(z) - 1),
    "clog1p": by_formula(lambda z: gmpy2.log(z + 1)),
    "clogistic": by_formula(lambda z: 1 / (1 + gmpy2.exp(-z))),
    "csign": by_formula(lambda z: z / abs(z)),
    "catan2": by_formula(complex_atan2),
    "casin_acos_kernel": by_formula(asin_acos_kernel),
}
