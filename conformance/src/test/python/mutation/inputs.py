"""The inputs of a sweep, and those with which the evaluator tries to refute a search."""

import math
from random import Random

import numpy as np

from .formats import Array, Format
from .program import Op, Program


def constants(program: Program) -> list[float]:
    return [
        float(op.format.decode([op.attribute])[0]) for op in program.ops if op.name == "constant"
    ]


def thresholds(program: Program) -> list[float]:
    compared = tuple(op.operands[1] for op in program.ops if op.name == "compare")
    return [each for each in constants(Program((), compared)) if math.isfinite(each)]


def neighbours(format: Format, center: float, count: int) -> Array:
    """That many values in a row, in rising order. Both zeros are in, or neither."""
    bits = format.encode(float(format.round(np.array(abs(center)))))
    last = format.last_finite + format.has_infinity
    start = min(bits - count // 2, last + 1 - count)
    values = format.decode(list(range(max(start, 0), start + count)))
    if start <= 0:
        values = np.concatenate([-values[: 1 - start][::-1], values])
    return -values[::-1] if center < 0 else values


def window(chance: Random, format: Format, count: int, near: list[float]) -> Array:
    """Neighbours about a threshold, zero, the largest number or a moderate one."""
    anywhere = float(format.decode([chance.randrange(format.last_finite)])[0])
    moderate = [2 ** chance.uniform(-6, 5) for _ in range(3)]
    center = chance.choice([0, format.largest, anywhere, *moderate, *near[:4]])
    return neighbours(format, min(abs(center), format.largest) * chance.choice([-1, 1]), count)


def scattered(chance: Random, format: Format, count: int) -> Array:
    """The special values, then values of any size and of moderate size."""
    ends = format.decode([0, 1, format.last_finite, format.last_finite + 1, format.sign_bit - 1])
    anywhere = format.decode([chance.getrandbits(format.width) for _ in range(count // 2)])
    moderate = [chance.choice([-1, 1]) * 2 ** chance.uniform(-10, 10) for _ in range(count // 2)]
    return np.concatenate([ends, -ends, [1, -1], anywhere, format.round(np.array(moderate))])


def about(chance: Random, format: Format, centers: list[float]) -> Array:
    """The nearest values to each center and its negative, and some at every greater distance."""
    found = [np.zeros(1)]
    for center in centers:
        steps = [
            chance.choice([-1, 1]) * 2 ** -chance.uniform(1, format.precision) for _ in range(40)
        ]
        spread = format.round(center * (1 + np.array(steps)))
        found += [neighbours(format, min(abs(center), format.largest), 8), spread]
    values = np.concatenate(found)
    return np.concatenate([values, -values])


def patterns(chance: Random, argument: Op, near: list[float]) -> Array:
    """Whole tensors: one value throughout, one size throughout, and each with an outlier."""
    format, size = argument.format, math.prod(argument.shape)
    values = format.round(np.concatenate([scattered(chance, format, 12), near]))
    rows = []
    for value in values:
        varied = [value * chance.uniform(0.5, 1) for _ in range(size)]
        rows += [[value] * size, varied, [each * chance.choice([-1, 1]) for each in varied]]
        for place in (0, size - 1, chance.randrange(size)):
            rows.append([*varied[:place], chance.choice(values), *varied[place + 1 :]])
    return format.round(np.array(rows)).reshape(-1, *argument.shape)
