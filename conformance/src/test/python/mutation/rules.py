"""What docs/results.md demands of each result of a lowering."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import exact
from .formats import Array, Real, same
from .machine import ARITHMETIC, Machine
from .program import Op, Program, ops_of

EXACTLY_SPECIFIED = {*ARITHMETIC, "compare", "select", "reduce", "slice", "broadcast"}
RANGES = {
    "acos": (0, math.pi),
    "acosh": (0, math.inf),
    "asin": (-math.pi / 2, math.pi / 2),
    "cosh": (1, math.inf),
    "erf": (-1, 1),
    "erfc": (0, 2),
    "exponential": (0, math.inf),
    "exponential_minus_one": (-1, math.inf),
    "tanh": (-1, 1),
}


@dataclass(frozen=True)
class Grades:
    """One result at each input. An input that is neither right nor wrong is too close to call."""

    right: Array
    wrong: Array
    error: Array
    defects: dict[str, Array]
    misrounded: Array


class Demand:
    """One result of a source at some inputs: its exact values, and the source's own run."""

    def __init__(self, source: Program, inputs: Sequence[Array], machine: Machine) -> None:
        self.result = source.results[0]
        self.machine = machine
        ops = [op for op in ops_of(self.result) if op.operands]
        self.is_single_op = len(ops) == 1 and not self.result.operands[0].shape
        self.is_exactly_specified = all(op.name in EXACTLY_SPECIFIED for op in ops)
        [self.own] = Machine(machine.flush).runs(source, inputs)
        [self.exact] = exact.read(source, inputs, False, {})
        self.due = self.exact.rounded()
        [other] = [self.exact] if self.is_single_op else exact.read(source, inputs, True, {})
        self.known = same(self.due, other.rounded()) & ~(self._distance(other) > 2.0**-40)
        self.slack = self._order_slack(source, inputs, ops)

    def _distance(self, other: Real) -> Array:
        distance = np.abs(other.offset(self.due) - self.exact.offset(self.due))
        return np.where(np.isfinite(self.due), distance, 0)

    def _order_slack(self, source: Program, inputs: Sequence[Array], ops: list[Op]) -> Array | None:
        """The ulps that the sums could lose in another order, or infinity if they may overflow."""
        sums = [op for op in ops if op.name == "reduce" and op.attribute == "add"]
        if not sums:
            return None
        slack = np.zeros(self.due.shape, np.longdouble)
        for signs in itertools.product((-1, 1), repeat=len(sums)):
            [moved] = exact.read(source, inputs, False, dict(zip(sums, signs, strict=True)))
            value = moved.rounded()
            distance = np.abs(self.exact.offset(value))
            alike = np.sign(value) == np.sign(self.due)
            slack = np.maximum(slack, np.where(alike & np.isfinite(distance), distance, np.inf))
            slack[same(value, self.due) & ~np.isfinite(value)] = 0
        sizes = tuple(op.operands[0].apply("abs").reduce("add", 0) * 2 for op in sums)
        for [size] in Machine().runs(Program(source.arguments, sizes), inputs):
            slack[~np.isfinite(size).reshape(len(size), -1).all(1)] = np.inf
        return slack

    def _defects(self, got: Array) -> dict[str, Array]:
        due = self.due
        nan = np.isnan(got) != np.isnan(due)
        defects = {
            "nan": nan,
            "infinity": ~nan & (got != due) & (np.isinf(got) | np.isinf(due)),
            "zero_sign": (got == due) & ~same(got, due),
        }
        if self.result.name in RANGES:
            low, high = self.result.format.round(np.array(RANGES[self.result.name], float))
            defects["range"] = np.isfinite(got) & np.isfinite(due) & ((got < low) | (got > high))
        return defects

    def _is_scored(self, got: Array) -> Array:
        return np.isfinite(got) & np.isfinite(self.due) & (same(got, self.due) | (got != self.due))

    def _excess(self, got: Array) -> Array:
        """The error less that of the source's run, free of cancellation."""
        error, own = self.exact.offset(got), self.exact.offset(self.own)
        apart = np.sign(own) * (self.exact.in_ulps(got) - self.exact.in_ulps(self.own))
        excess = np.where(np.sign(error) == np.sign(own), apart, np.abs(error) - np.abs(own))
        return np.where(self._is_scored(self.own), excess, np.abs(error))

    def grade(self, got: Array, max_ulp: float | None) -> Grades:
        """`got` has a layer for each result that the machine may give; each must be right."""
        budget = 4 if max_ulp is None else max_ulp
        flushed = self.machine.flush & self.result.format.is_subnormal(self.due)
        rounded = same(got, self.due) | (flushed & same(got, self.due * 0))
        scored = self._is_scored(got) & ~(flushed & rounded)
        error = np.where(scored, np.abs(self.exact.offset(got)), 0)
        defects = self._defects(got)
        defective = np.logical_or.reduce(list(defects.values()))
        is_own = same(got, self.own)
        if self.is_single_op and (max_ulp is not None or not self.is_exactly_specified):
            wrong, close = defective | (error > budget), np.abs(error - budget) < 1e-9
        elif self.is_exactly_specified and max_ulp is None:
            wrong, close = ~is_own, np.zeros_like(is_own)
        else:
            excess = np.where(scored, self._excess(got), 0)
            # Where the source runs to a number and none is due, that number is the reference.
            off = np.abs(Real.of(self.result.format, self.own).offset(got))
            is_nearer = np.isfinite(self.exact.head) & ((got - self.own) * self.exact.head > 0)
            near_own = ~np.isfinite(self.due) & np.isfinite(off) & ((off <= budget) | is_nearer)
            wrong = ~is_own & ((defective & ~near_own) | (excess > budget))
            close = ~is_own & (~self.known | ((excess != budget) & (abs(excess - budget) < 1e-9)))
        if self.slack is not None:
            # How a sum's loss is carried through later ops is not specified to the last ulp.
            far = np.where(scored, self._excess(got), np.inf) > budget + 2 * self.slack + 1
            close |= wrong & (~far | rounded | ~self.known | (got == self.due))
        return Grades(
            right=(~wrong & ~close).all(0),
            wrong=(wrong & ~close).any(0),
            error=error.max(0),
            defects={kind: where.any(0) for kind, where in defects.items() if where.any()},
            misrounded=~rounded.all(0),
        )


class Reference:
    """All that a source demands at some inputs."""

    def __init__(self, source: Program, inputs: Sequence[Array], machine: Machine) -> None:
        self.inputs = inputs
        self.machine = machine
        parts = (Program(source.arguments, (result,)) for result in source.results)
        self.demands = [Demand(part, inputs, machine) for part in parts]

    def grade(self, lowered: Program, max_ulp: float | None = None) -> list[Grades]:
        runs = self.machine.runs(lowered, self.inputs)
        return [each.grade(got, max_ulp) for each, got in zip(self.demands, runs, strict=True)]


def verdict(*grades: Grades) -> str:
    if any(each.wrong.any() for each in grades):
        return "fail"
    return "pass" if all(each.right.all() for each in grades) else "open"
