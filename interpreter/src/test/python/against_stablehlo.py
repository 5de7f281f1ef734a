"""Runs random programs in ulpgate and in StableHLO's own interpreter, and compares every result.

Usage: python against_stablehlo.py [PROGRAMS [FIRST_SEED]]    (needs jax)

ulpgate reads each program as StableHLO prints it, in the pretty and the generic form by turns.
Exactly specified ops must give the same bits, NaN payloads aside. ULPGATE names another launcher.
"""

import collections
import math
import os
import pathlib
import re
import subprocess
import sys

import ml_dtypes
import numpy as np
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo
from random_stablehlo import COMPLEX, FLOATS, Program, part, width
from random_tensor_ops import TensorProgram

ULPGATE = os.environ.get("ULPGATE", pathlib.Path(__file__).resolve().parents[4] / "ulpgate")
OPS_PER_PROGRAM = 12


def elements(attributes, value):
    """Takes a value's results, and gives a tuple of parts for each element."""
    return list(
        zip(
            *[numbers(next(attributes), value) for _ in range(2 if value.element in COMPLEX else 1)]
        )
    )


def numbers(attribute, value):
    """Floats, or the text of integers."""
    text = str(attribute)
    inside = text[len("dense<") : text.rindex("> : ")]
    scalar = part(value.element)

    def number(word):
        if scalar not in FLOATS:
            return word
        if word.startswith("0x"):
            return float(
                np.array(int(word, 16), f"u{(width(scalar) + 7) // 8}").view(FLOATS[scalar])
            )
        return float(np.array(float(word)).astype(FLOATS[scalar]))

    listed = [number(word) for word in re.findall(r"[^][, ]+", inside)]
    return listed * math.prod(value.shape) if len(listed) == 1 else listed


def agree(value, ours, theirs):
    if repr(ours) == repr(theirs):
        return True
    if value.exact or not all(map(math.isfinite, ours + theirs)):
        return False
    limits = ml_dtypes.finfo(FLOATS[part(value.element)])
    ulps = 64 if value.element in COMPLEX else 4
    error = math.hypot(*(a - b for a, b in zip(ours, theirs)))
    return (
        0
        < error
        <= ulps * max(float(limits.eps) * math.hypot(*ours), float(limits.smallest_subnormal))
    )


def main(kind, count=1000, first=0):
    programs = [kind(seed, OPS_PER_PROGRAM) for seed in range(first, first + count)]
    modules = [ir.Module.parse(str(program)) for program in programs]
    texts = [m.operation.get_asm(print_generic_op_form=i % 2 == 1) for i, m in enumerate(modules)]
    run = subprocess.run(
        [ULPGATE, "run", "-"],
        input="// -----\n".join(texts),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    printed = map(ir.Attribute.parse, run.stdout.splitlines())
    ops, compared, mismatches = collections.Counter(), 0, 0
    for seed, (program, module) in enumerate(zip(programs, modules), first):
        results = iter(stablehlo.eval_module(module, []))
        known = {value.name: elements(results, value) for value in program.values}
        for value, ours in [(value, elements(printed, value)) for value in program.values]:
            theirs = known[value.name]
            ops[value.op] += 1
            compared += len(theirs)
            wrong = [
                i
                for i, pair in enumerate(zip(ours, theirs, strict=True))
                if not agree(value, *pair)
            ]
            if wrong:
                at = wrong[0]
                given = [
                    (x.element, known[x.name][at % max(1, len(known[x.name])) :][:1])
                    for x in value.operands
                    if x.name in known
                ]
                print(
                    f"{value.op} {value.element} seed {seed} {value.name} of {given}:"
                    f" {ours[at]}, not {theirs[at]}"
                )
                mismatches += 1
                break
    del ops["constant"]
    print(
        f"{count} programs, {ops.total()} results of {len(ops)} kinds of op,"
        f" {compared} elements: {mismatches} differ"
    )
    return mismatches > 0


if __name__ == "__main__":
    with mlir.make_ir_context(), ir.Location.unknown():
        differ = [main(kind, *map(int, sys.argv[1:])) for kind in (Program, TensorProgram)]
        sys.exit(any(differ))
