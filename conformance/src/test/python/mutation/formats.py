"""Float formats, and real numbers as seen from one. Values of every format are held as f64."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Format:
    name: str
    width: int
    precision: int
    has_infinity: bool = True

    @property
    def emin(self) -> int:
        return 2 - (1 << (self.width - self.precision - 1))

    @property
    def sign_bit(self) -> int:
        return 1 << (self.width - 1)

    @property
    def last_finite(self) -> int:
        """The bits of the largest number."""
        return self.sign_bit - 1 - (1 << (self.precision - 1) if self.has_infinity else 1)

    @property
    def largest(self) -> float:
        return float(self.decode([self.last_finite])[0])

    def decode(self, patterns: Array | list[int]) -> Array:
        bits = np.asarray(patterns, np.uint64)
        size = (bits & np.uint64(self.sign_bit - 1)).astype(np.int64)
        binade = np.maximum((size >> (self.precision - 1)) - 1, 0)
        steps = size - (binade << (self.precision - 1))
        value = np.ldexp(steps.astype(float), binade + self.emin - self.precision + 1)
        value[size > self.last_finite] = math.nan
        value[(size == self.last_finite + 1) & self.has_infinity] = math.inf
        return np.where(bits >= np.uint64(self.sign_bit), -value, value)

    def encode(self, value: float) -> int:
        if math.isnan(value):
            return self.sign_bit - 1
        sign = self.sign_bit if math.copysign(1, value) < 0 else 0
        if math.isinf(value):
            return sign | self.last_finite + 1
        unit = int(self.unit(np.array(value)))
        binade = unit + self.precision - 1 - self.emin
        return sign | int(math.ldexp(abs(value), -unit)) + (binade << (self.precision - 1))

    def unit(self, value: Array, scale: Array | int = 0) -> Array:
        """The exponent of the ulp of value * 2^scale."""
        binade = np.where(value == 0, self.emin, np.frexp(value)[1] + scale - 1)
        return np.maximum(binade, self.emin) - self.precision + 1

    def round(self, value: Array) -> Array:
        if self.name in ("f32", "f64"):
            return value.astype(f"f{self.width // 8}").astype(float)
        unit = self.unit(value)
        return self.overflowed(np.ldexp(np.rint(np.ldexp(value, -unit)), unit).astype(float))

    def overflowed(self, value: Array) -> Array:
        beyond = np.copysign(math.inf if self.has_infinity else math.nan, value)
        return np.where(np.abs(value) > self.largest, beyond, value)

    def is_subnormal(self, value: Array) -> Array:
        return (value != 0) & (np.abs(value) < 2.0**self.emin)

    def step(self, value: Array, steps: int) -> Array:
        """The value that many places further from zero, or nearer. It stays a nonzero number."""
        size = np.abs(value)
        for _ in range(abs(steps)):
            side = size if steps > 0 else np.nextafter(size, 0)
            moved = size + np.ldexp(np.sign(steps) * 1.0, self.unit(side))
            size = np.where((size > 0) & (moved > 0) & (moved <= self.largest), moved, size)
        return np.copysign(size, value)


E4M3 = Format("f8E4M3FN", 8, 4, has_infinity=False)
E5M2 = Format("f8E5M2", 8, 3)
BF16 = Format("bf16", 16, 8)
F16 = Format("f16", 16, 11)
F32 = Format("f32", 32, 24)
F64 = Format("f64", 64, 53)
FORMATS = {each.name: each for each in (E4M3, E5M2, BF16, F16, F32, F64)}


@dataclass(frozen=True)
class Real:
    """The real numbers (head + tail) * 2^unit, where 2^unit is their ulp in a format."""

    format: Format
    head: Array
    tail: Array
    unit: Array

    @staticmethod
    def of(format: Format, value: Array) -> Real:
        unit = format.unit(value)
        return Real(format, np.ldexp(value, -unit), np.zeros_like(value), unit)

    def rounded(self) -> Array:
        steps = np.rint(self.head)
        tie = (np.abs(steps - self.head) == 0.5) & (self.tail != 0)
        steps = np.where(tie, np.floor(self.head) + (self.tail > 0), steps)
        return self.format.overflowed(np.copysign(np.ldexp(steps, self.unit), self.head))

    def in_ulps(self, value: Array) -> Array:
        """In a long double, whose range holds the error of any f64."""
        return np.ldexp(value.astype(np.longdouble), -self.unit)

    def offset(self, value: Array) -> Array:
        """The error of a value, with its sign."""
        return self.in_ulps(value) - self.head - self.tail


def same(a: Array, b: Array) -> Array:
    """Equal bits, but that all NaNs are alike."""
    return ((a == b) & (np.signbit(a) == np.signbit(b))) | (np.isnan(a) & np.isnan(b))
