#!/usr/bin/env python3
"""Tests the verifier: mutates passing lowerings, and has slow_evaluator.py confirm each check.

usage: mutants.py ULPGATE [MUTANTS] [SEED]

Each batch takes one accurate lowering, all of f16 or a window of f32, and a budget just above the
lowering's own error there, so that a small change falls on either side of it. The verdict, the
largest error and every count must agree. It needs numpy.
"""

import collections
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import slow_evaluator as slow

BATCH = 25
WINDOW = 1 << 18
ALIKE = [
    ["add", "subtract", "multiply", "divide", "maximum", "minimum"],
    ["abs", "negate", "sqrt", "log", "log_plus_one", "exponential", "exponential_minus_one"],
]


def lower(ulpgate, function, element):
    tensor = f"tensor<{element}>"
    source = f"""func.func @main(%x: {tensor}) -> {tensor} {{
      %y = chlo.{function} %x : {tensor} -> {tensor}
      return %y : {tensor}
    }}"""
    printed = subprocess.run([ulpgate, "lower", "-"], input=source, capture_output=True, text=True)
    printed.check_returncode()
    return printed.stdout.splitlines()


def sites(program):
    """The lines that each kind of mutation can change."""
    ops = {i: m for i, m in enumerate(map(slow.LINE.match, program)) if m}
    compared = {name for m in ops.values() if m[2] == "compare" for name in m[3].split(", ")}
    floats = {i: m for i, m in ops.items() if m[4].startswith("f")}
    constants = {i: m for i, m in floats.items() if m[2] == "constant"}
    found = {
        "op": [i for i, m in floats.items() if any(m[2] in group for group in ALIKE)],
        "constant": [i for i, m in constants.items() if m[1] not in compared],
        "threshold": [i for i, m in constants.items() if m[1] in compared],
        "predicate": [i for i, m in ops.items() if m[2] == "compare"],
    }
    return {kind: lines for kind, lines in found.items() if lines}


def constant_bits(line):
    _, _, text, element = slow.LINE.match(line).groups()
    value = slow.constant(text, slow.TYPES[element])
    return int(value.view(slow.unsigned(value.dtype))[0]), 8 * value.itemsize


def mutate(program, chance):
    kind, lines = chance.choice(list(sites(program).items()))
    index = chance.choice(lines)
    line = program[index]
    if kind == "op":
        op = slow.LINE.match(line)[2]
        others = [other for group in ALIKE if op in group for other in group if other != op]
        line = line.replace(op, chance.choice(others))
    elif kind == "predicate":
        others = [other for other in slow.PREDICATES if f" {other}," not in line]
        line = re.sub(r"compare \w+", f"compare {chance.choice(others)}", line)
    else:
        bits, width = constant_bits(line)
        bits += chance.choice([-1, 1]) * int(2 ** chance.uniform(0, width / 2 + 2))
        line = re.sub(r"dense<[^>]*>", f"dense<0x{bits % (1 << width):0{width // 4}X}>", line)
    return kind, program[:index] + [line] + program[index + 1 :]


def window(function, program, chance):
    """Neighbouring f32 inputs of one sign, about a threshold or anywhere the function is finite."""
    thresholds = [constant_bits(program[i])[0] for i in sites(program).get("threshold", [])]
    while True:
        anywhere = chance.randrange(*chance.choice([(0, 0x7F000000), (0x3B000000, 0x42000000)]))
        center = chance.choice(thresholds + [anywhere] * max(1, len(thresholds))) & 0x7FFFFFFF
        start = min(max(center - WINDOW // 2, 1), 0x7F800000 - WINDOW) | chance.getrandbits(1) << 31
        x = np.arange(start, start + WINDOW, dtype=np.uint32).view(np.float32)
        if np.isfinite(slow.FUNCTIONS[function][0](x[::1024]).astype(np.float32)).any():
            return x


def check(ulpgate, function, programs, options):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{i}.mlir") for i in range(len(programs))]
        for file, program in zip(files, programs):
            file.write_text("\n".join(program))
        command = [ulpgate, "check", f"chlo.{function}", *files, "--json", "-", *options]
        return json.loads(subprocess.run(command, capture_output=True).stdout)["results"]


def run_batch(ulpgate, chance, tally):
    function = chance.choice(sorted(slow.FUNCTIONS))
    element = chance.choice(["f16", "f32", "f32"])
    program = lower(ulpgate, function, element)
    if element == "f16":
        x, options = np.arange(1 << 16, dtype=np.uint16).view(np.float16), []
    else:
        x = window(function, program, chance)
        options = [f"--range={float(x.min())!r}:{float(x.max())!r}"]
    exact = slow.FUNCTIONS[function][0](x.astype(np.longdouble))
    budget = slow.measure(function, exact, slow.run(program, x))[0] + 0.01
    options += ["--max-ulp", repr(budget)]
    kinds, programs = zip(("none", program), *(mutate(program, chance) for _ in range(BATCH)))
    results = check(ulpgate, function, programs, options)
    for kind, mutant, result in zip(kinds, programs, results, strict=True):
        error, defects, misrounded = slow.measure(function, exact, slow.run(mutant, x))
        verdict = "fail" if defects or error > budget else "pass"
        found = {name: cases["count"] for name, cases in result["defects"].items()}
        agrees = (
            (result["verdict"], result["coverage"]) == (verdict, "exhaustive")
            and (result["inputs"], result["not_correctly_rounded"]) == (len(x), misrounded)
            and found == defects
            and math.isclose(result.get("max_ulp") or 0, error, rel_tol=1e-9, abs_tol=2e-6)
            and (kind != "none" or verdict == "pass")
        )
        tally[kind, verdict if agrees else "DISAGREES"] += 1
        if not agrees:
            print(function, element, *options, *(set(mutant) - set(program)))
            print("  numpy:", verdict, error, defects, misrounded, "\n  ulpgate:", result)


def main(ulpgate, mutants="1000", seed="1"):
    np.seterr(all="ignore")
    chance, tally = random.Random(int(seed)), collections.Counter()
    for _ in range(math.ceil(int(mutants) / BATCH)):
        run_batch(ulpgate, chance, tally)
    for (kind, outcome), count in sorted(tally.items()):
        print(f"{kind:10} {outcome:10} {count:5}")
    return any(outcome == "DISAGREES" for _, outcome in tally)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
