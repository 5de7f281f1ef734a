"""Sources, each with a lowering to mutate. The lowering need not pass."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .formats import E4M3, E5M2, F32, F64, Format
from .program import CHLO, Op, Program

UNARY = ("exponential", "exponential_minus_one", "log", "log_plus_one", "tanh", "sqrt", "abs")
BINARY = ("add", "subtract", "multiply", "divide", "maximum", "minimum")


def _exp(x: Op) -> Op:
    return x.apply("exponential")


def _logistic(x: Op) -> Op:
    return x.constant(1) / (_exp(x.apply("negate")) + 1)


def _mean(x: Op) -> Op:
    return x.reduce("add", 0) / x.shape[-1]


def _softmax(x: Op) -> Op:
    e = _exp(x - x.reduce("maximum", -math.inf).broadcast(x.shape[-1]))
    return e / e.reduce("add", 0).broadcast(x.shape[-1])


# Everyday formulas, and those whose own run cancels, overflows or leaves its domain.
FORMULAS: list[Callable[[Op], Op]] = [
    lambda x: x * _logistic(x),
    lambda x: _exp(x).apply("log_plus_one"),
    lambda x: x * _exp(x).apply("log_plus_one").apply("tanh"),
    lambda x: x * 0.5 * (((x + x * x * x * 0.044715) * 0.7978846).apply("tanh") + 1),
    lambda x: x.where("GT", 0, x, x.apply("exponential_minus_one") * 1.5),
    lambda x: (_exp(x) - _exp(x.apply("negate"))) * 0.5,
    lambda x: (x + (x * x + 1).apply("sqrt")).apply("log"),
    lambda x: (_exp(x) - 1) / x,
    lambda x: _exp(x).apply("log"),
    lambda x: (x.constant(1) - (x * x + 1)).apply("sqrt") + _exp(x),
    lambda x: (x + 0.1 - x - 0.1).apply("exponential_minus_one"),
    lambda x: x * (x + 3).apply("maximum", 0).apply("minimum", 6) / 6,
    lambda x: x - (x * 0.25).apply("floor") * 4,
    lambda x: (x * 0.3 + 0.7) * x - 1.1,
    lambda x: x.apply("floor"),
    lambda x: x.apply("tanh"),
    _exp,
]
REDUCTIONS: list[Callable[[Op], Op]] = [
    lambda x: x.reduce("add", 0),
    lambda x: x.reduce("maximum", -math.inf),
    lambda x: x.apply("abs").reduce("minimum", math.inf),
    lambda x: (x * x).reduce("add", 0).apply("sqrt"),
    lambda x: x / (_mean(x * x) + 1e-3).apply("sqrt").broadcast(x.shape[-1]),
    lambda x: _exp(x).reduce("add", 0).apply("log"),
    lambda x: x - _mean(x).broadcast(x.shape[-1]),
    _mean,
    _softmax,
]


def one_op(chance: Random, format: Format) -> Program:
    x = Op("argument", (), format)
    return Program((x,), (x.apply(chance.choice(CHLO)),))


def _random_formula(chance: Random, arguments: tuple[Op, ...]) -> Op:
    values = list(arguments)
    for _ in range(chance.randint(2, 5)):
        if chance.random() < 0.4:
            values.append(values[-1].apply(chance.choice(UNARY)))
        else:
            constant = arguments[0].constant(chance.choice([0.3, 1, 2, -1.5]))
            other = chance.choice([*values[:-1], *arguments, constant])
            values.append(values[-1].apply(chance.choice(BINARY), other))
    return values[-1]


def several_ops(chance: Random, format: Format, arity: int = 1, results: int = 1) -> Program:
    arguments = tuple(Op("argument", (), format) for _ in range(arity))
    formulas = tuple(
        chance.choice(FORMULAS)(arguments[0])
        if arity == 1 and chance.random() < 0.7
        else _random_formula(chance, arguments)
        for _ in range(results)
    )
    return Program(arguments, formulas, (_exp(arguments[0]),) if chance.random() < 0.3 else ())


def narrowing(chance: Random, format: Format) -> Program:
    """A wave that overflows f8 at its crests, so the ends of a block say little of its middle."""
    x = Op("argument", (), format)
    wave = (x * 2.0 ** chance.randrange(0, 24, 4)).apply("sine") * chance.choice([512, 65000])
    return Program((x,), (wave.to(chance.choice([E4M3, E5M2])),))


def reduction(chance: Random, format: Format) -> Program:
    x = Op("argument", (), format, chance.choice([(5,), (8,), (2, 3), (2, 7)]))
    return Program((x,), (chance.choice(REDUCTIONS)(x),))


def lowering(chance: Random, source: Program) -> Program:
    """The same steps, in a wider type or not. Each reduction reads a slice, so it can be cut."""
    narrow = source.arguments[0].format
    wide = chance.choice([narrow, F32 if narrow.width < 32 else F64])

    def widen(old: Op, op: Op) -> Op:
        if not op.operands:
            return op.to(wide)
        if op.name == "reduce":
            terms, start = op.operands
            op = replace(op, operands=(terms.slice(0, terms.shape[-1]), start))
        return op.operands[0] if op.name == "convert" else replace(op, format=wide)

    results = zip(source.rewrite(widen).results, source.results, strict=True)
    # The product keeps even the narrow form from being the source itself.
    return Program(source.arguments, tuple((new * 1).to(old.format) for new, old in results))
