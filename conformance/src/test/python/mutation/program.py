"""Straight-line StableHLO programs: how they are built, printed, read back and walked."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .formats import FORMATS, Array, Format

CHLO = ("acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "erfc", "sinh")
PREDICATES: dict[str, Callable[..., Array]] = {
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
    "EQ": np.equal,
    "NE": np.not_equal,
}


@dataclass(frozen=True, eq=False)
class Op:
    """An op and its result. `reduce`, `slice` and `broadcast` work on the last dimension."""

    name: str
    operands: tuple[Op, ...]
    format: Format
    shape: tuple[int, ...] = ()
    attribute: Any = None

    def constant(self, value: float) -> Op:
        bits = self.format.encode(float(self.format.round(np.array(float(value)))))
        return Op("constant", (), self.format, self.shape, bits)

    def apply(self, name: str, *others: Op | float, attribute: Any = None) -> Op:
        rest = (each if isinstance(each, Op) else self.constant(each) for each in others)
        return Op(name, (self, *rest), self.format, self.shape, attribute)

    def __add__(self, other: Op | float) -> Op:
        return self.apply("add", other)

    def __sub__(self, other: Op | float) -> Op:
        return self.apply("subtract", other)

    def __mul__(self, other: Op | float) -> Op:
        return self.apply("multiply", other)

    def __truediv__(self, other: Op | float) -> Op:
        return self.apply("divide", other)

    def to(self, format: Format) -> Op:
        return self if format == self.format else Op("convert", (self,), format, self.shape)

    def where(self, predicate: str, threshold: float, then: Op, otherwise: Op) -> Op:
        condition = self.apply("compare", threshold, attribute=predicate)
        return Op("select", (condition, then, otherwise), then.format, then.shape)

    def reduce(self, name: str, initial: float) -> Op:
        start = replace(self, shape=()).constant(initial)
        return Op("reduce", (self, start), self.format, self.shape[:-1], name)

    def slice(self, start: int, stop: int) -> Op:
        return Op("slice", (self,), self.format, (*self.shape[:-1], stop - start), start)

    def broadcast(self, extent: int) -> Op:
        return Op("broadcast", (self,), self.format, (*self.shape, extent))

    @property
    def type(self) -> str:
        element = "i1" if self.name == "compare" else self.format.name
        return f"tensor<{'x'.join([*map(str, self.shape), element])}>"


def ops_of(*results: Op) -> list[Op]:
    """All that the results depend on, each after its operands."""
    seen: dict[Op, None] = {}

    def visit(op: Op) -> None:
        if op not in seen:
            for operand in op.operands:
                visit(operand)
            seen[op] = None

    for result in results:
        visit(result)
    return list(seen)


@dataclass(frozen=True)
class Program:
    arguments: tuple[Op, ...]
    results: tuple[Op, ...]
    unused: tuple[Op, ...] = ()

    @property
    def ops(self) -> list[Op]:
        return ops_of(*self.results)

    def rewrite(self, change: Callable[[Op, Op], Op]) -> Program:
        """Replaces each op by change(the op, the op on its new operands)."""
        new: dict[Op, Op] = {}
        for op in self.ops:
            operands = tuple(new[each] for each in op.operands)
            new[op] = change(op, op if operands == op.operands else replace(op, operands=operands))
        return Program(self.arguments, tuple(new[each] for each in self.results))

    def evaluate(self, inputs: Sequence[Array], apply: Callable[..., Array]) -> list[Array]:
        """One input to a row of each array. apply(op, *operands) does all the arithmetic."""
        values = dict(zip(self.arguments, inputs, strict=True))
        for op in self.ops:
            if op.name != "argument":
                values[op] = _evaluate(op, [values[each] for each in op.operands], apply)
        rows = len(inputs[0])
        return [np.broadcast_to(values[each], (rows, *each.shape)) for each in self.results]

    def __str__(self) -> str:
        ops = ops_of(*self.arguments, *self.results, *self.unused)
        names = {op: f"%v{i}" for i, op in enumerate(ops)}
        arguments = ", ".join(f"{names[each]}: {each.type}" for each in self.arguments)
        types = ", ".join(each.type for each in self.results)
        lines = [f"func.func @main({arguments}) -> ({types}) {{"]
        for op in ops[len(self.arguments) :]:
            lines.append(f"  {names[op]} = {_text(op, [names[each] for each in op.operands])}")
        lines.append(f"  return {', '.join(names[each] for each in self.results)} : {types}")
        return "\n".join([*lines, "}\n"])


def _evaluate(op: Op, operands: list[Array], apply: Callable[..., Array]) -> Array:
    match op.name:
        case "constant":
            return apply(op, op.format.decode(np.full((1, *op.shape), op.attribute, np.uint64)))
        case "compare":
            return PREDICATES[op.attribute](*operands)
        case "select":
            return np.where(operands[0], operands[1], operands[2])
        case "slice":
            return operands[0][..., op.attribute : op.attribute + op.shape[-1]]
        case "broadcast":
            return np.repeat(operands[0][..., None], op.shape[-1], -1)
        case "reduce":
            total = operands[1].reshape([-1] + [1] * len(op.shape))
            for term in np.moveaxis(operands[0], -1, 0):
                total = apply(Op(op.attribute, (), op.format), total, term)
            return apply(op, total, operands[0])
    return apply(op, *operands)


def _text(op: Op, operands: list[str]) -> str:
    types = f"({', '.join(each.type for each in op.operands)}) -> {op.type}"
    listed = ", ".join(operands)
    match op.name:
        case "constant":
            bits = f"0x{op.attribute:0{op.format.width // 4}X}"
            return f"stablehlo.constant dense<{bits}> : {op.type}"
        case "compare":
            return f"stablehlo.compare {op.attribute}, {listed} : {types}"
        case "reduce_precision":
            kept = f"e{op.format.width - op.format.precision}m{op.attribute}"
            return f"stablehlo.reduce_precision {listed}, format = {kept} : {op.type}"
        case "slice":
            ends = [f"0:{extent}" for extent in op.shape[:-1]]
            ends.append(f"{op.attribute}:{op.attribute + op.shape[-1]}")
            return f"stablehlo.slice {listed} [{', '.join(ends)}] : {types}"
        case "broadcast":
            dimensions = list(range(len(op.shape) - 1))
            return f"stablehlo.broadcast_in_dim {listed}, dims = {dimensions} : {types}"
        case "reduce":
            head = f"stablehlo.reduce({operands[0]} init: {operands[1]})"
            across = f"across dimensions = [{len(op.shape)}]"
            return f"{head} applies stablehlo.{op.attribute} {across} : {types}"
    return f'"{"chlo" if op.name in CHLO else "stablehlo"}.{op.name}"({listed}) : {types}'


def parse(text: str, arguments: tuple[Op, ...]) -> Program:
    """Reads what `ulpgate lower` prints for a function of scalars."""
    values = dict(zip(re.findall(r"(%\w+): ", text), arguments, strict=True))
    for result, name, rest, element in re.findall(
        r'(%\w+) = "?stablehlo\.(\w+)"?(.*) : .*tensor<(\w+)>\n', text
    ):
        operands = tuple(values[each] for each in re.findall(r"%\w+", rest))
        op = Op(name, operands, FORMATS.get(element) or operands[0].format)
        if literal := re.search(r"dense<0x(\w+)>", rest):
            op = replace(op, attribute=int(literal[1], 16))
        elif literal := re.search(r"dense<(.*)>", rest):
            op = op.constant(float(literal[1]))
        elif kept := re.search(r"mantissa_bits = (\d+)", rest):
            op = replace(op, attribute=int(kept[1]))
        elif name == "compare":
            op = replace(op, attribute=rest.split(",")[0].strip())
        values[result] = op
    returned = re.findall(r"%\w+", text[text.rindex("return") :])
    return Program(arguments, tuple(values[each] for each in returned))
