"""Small changes to a program."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .formats import Array
from .program import PREDICATES, Op, Program
from .sources import BINARY, UNARY


def _swap_op(op: Op, chance: Random) -> Op:
    group = BINARY if op.name in BINARY else (*UNARY, "negate")
    return replace(op, name=chance.choice([name for name in group if name != op.name]))


def _move_constant(op: Op, chance: Random) -> Op:
    steps = chance.choice([-1, 1]) * int(2 ** chance.uniform(0, op.format.width / 2 + 2))
    return replace(op, attribute=(op.attribute + steps) % (1 << op.format.width))


def _swap_predicate(op: Op, chance: Random) -> Op:
    return replace(op, attribute=chance.choice([p for p in PREDICATES if p != op.attribute]))


def _commute(op: Op, _: Random) -> Op:
    return replace(op, operands=op.operands[::-1])


def _cut(op: Op, chance: Random) -> Op:
    (terms,), start = op.operands[0].operands, chance.randrange(2)
    return replace(op, operands=(terms.slice(start, terms.shape[-1] - 1 + start), op.operands[1]))


def _swap_reducer(op: Op, chance: Random) -> Op:
    name = chance.choice(["add", "maximum", "minimum"])
    return op.operands[0].reduce(name, chance.choice([0, -math.inf, math.inf, -1e4, 1e-3]))


def mutate(program: Program, chance: Random, inputs: Array) -> tuple[str, Program]:
    """The kind of change, and the mutant. A patch spoils a result to one side of an input."""
    ops = program.ops
    compared = {each for op in ops if op.name == "compare" for each in op.operands}
    compared |= {op.operands[0] for op in compared if op.name == "convert"}
    constants = [op for op in ops if op.name == "constant"]
    reductions = [op for op in ops if op.name == "reduce"]

    def patch(op: Op, chance: Random) -> Op:
        scale = 1 + chance.choice([-1, 1]) * 2.0 ** (chance.uniform(0, 4) - op.format.precision)
        special = op.constant(chance.choice([0.0, -0.0, math.inf, math.nan, -60000]))
        spoilt = chance.choice([op * scale, op * scale, op * 2.0**-op.format.emin, special])
        subject = next((each for each in program.arguments if each.shape == op.shape), op)
        return subject.where(
            chance.choice(["LT", "GE", "EQ"]), inputs[chance.randrange(len(inputs))], spoilt, op
        )

    changes: dict[str, tuple[list[Op], Callable[[Op, Random], Op]]] = {
        "op": ([op for op in ops if op.name in BINARY + UNARY], _swap_op),
        "constant": ([op for op in constants if op not in compared], _move_constant),
        "threshold": ([op for op in constants if op in compared], _move_constant),
        "predicate": ([op for op in ops if op.name == "compare"], _swap_predicate),
        "commute": ([op for op in ops if op.name in ("add", "multiply")], _commute),
        "cut": ([op for op in reductions if op.operands[0].name == "slice"], _cut),
        "reducer": (reductions, _swap_reducer),
        "patch": (list(program.results), patch),
    }
    kind = chance.choice([kind for kind, (sites, _) in changes.items() if sites])
    sites, change = changes[kind]
    site = chance.choice(sites)
    return kind, program.rewrite(lambda old, op: change(op, chance) if old is site else op)
