"""The run of a program, on the machines of docs/checking.md."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from .exact import correctly_rounded
from .formats import Array, same
from .program import Op, Program


def _maximum(a: Array, b: Array) -> Array:
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


# Done in f64, whose second rounding cannot change a result of up to 24 bits.
ARITHMETIC: dict[str, Callable[..., Array]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "sqrt": np.sqrt,
    "maximum": _maximum,
    "minimum": lambda a, b: -_maximum(-a, -b),
    "abs": np.abs,
    "negate": np.negative,
    "floor": np.floor,
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
    "convert": np.positive,
}
# Estimated in long double; MPFR takes the inputs whose rounding is then in doubt.
ESTIMATES: dict[str, Callable[..., Array]] = {
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "log": np.log,
    "log_plus_one": np.log1p,
    "sine": np.sin,
    "tanh": np.tanh,
    "atan2": np.arctan2,
    "fma": lambda a, b, c: a * b + c,
}
PRIMITIVES = {"exponential": "exp", "log": "log", "divide": "div", "sqrt": "sqrt", "tanh": "tanh"}


def _rounded(op: Op, *operands: Array) -> Array:
    if op.name in ("constant", "reduce"):
        return operands[0]
    if op.name == "reduce_precision":
        unit = op.format.unit(operands[0]) + op.format.precision - 1 - op.attribute
        return op.format.round(np.ldexp(np.rint(np.ldexp(operands[0], -unit)), unit))
    if op.name in ARITHMETIC:
        return op.format.round(ARITHMETIC[op.name](*operands))
    arrays = np.broadcast_arrays(*operands)
    if op.name not in ESTIMATES or (op.name == "fma" and op.format.precision > 24):
        return correctly_rounded(op, *arrays)
    estimate = ESTIMATES[op.name](*(each.astype(np.longdouble) for each in arrays))
    low, high = (op.format.round(estimate * (1 + np.longdouble(s) / 2**60)) for s in (-1, 1))
    doubt = ~same(low, high)
    low[doubt] = correctly_rounded(op, *(each[doubt] for each in arrays))
    return low


def _fused(program: Program) -> Program:
    uses = Counter([*(each for op in program.ops for each in op.operands), *program.results])

    def fuse(old: Op, op: Op) -> Op:
        for side, product in enumerate(op.operands if op.name in ("add", "subtract") else ()):
            if product.name == "multiply" and uses[old.operands[side]] == 1:
                (a, b), c = product.operands, op.operands[1 - side]
                if op.name == "subtract":
                    a, c = (a.apply("negate"), c) if side else (a, c.apply("negate"))
                return a.apply("fma", b, c)
        return op

    return program.rewrite(fuse)


@dataclass(frozen=True)
class Machine:
    flush: bool = False
    fma: bool = False
    primitive_ulp: Mapping[str, int] = field(default_factory=dict)

    def options(self) -> list[str]:
        misses = [f"--primitive-ulp={name}={n}" for name, n in self.primitive_ulp.items()]
        return ["--flush"] * self.flush + ["--fma"] * self.fma + misses

    def misses(self, program: Program) -> dict[Op, range]:
        steps = {op: self.primitive_ulp.get(PRIMITIVES.get(op.name, "")) for op in program.ops}
        return {op: range(-n, n + 1) for op, n in steps.items() if n}

    def runs(self, program: Program, inputs: Sequence[Array]) -> list[Array]:
        """For each result, its values stacked over every combination of misses."""
        program = _fused(program) if self.fma else program
        misses = self.misses(program)
        runs = [
            program.evaluate(inputs, partial(self._apply, dict(zip(misses, steps, strict=True))))
            for steps in itertools.product(*misses.values())
        ]
        return [np.stack(each) for each in zip(*runs, strict=True)]

    def _apply(self, misses: Mapping[Op, int], op: Op, *operands: Array) -> Array:
        value = _rounded(op, *operands)
        if op in misses:
            value = op.format.step(value, misses[op])
        return np.where(op.format.is_subnormal(value), value * 0, value) if self.flush else value
