#!/usr/bin/env python3
"""Times each command as a whole process, on a small input and on a large one.

usage: bench/command_speed.py

A command that takes under a second is run five times, and the median is shown.
"""

import os
import shlex
import statistics
import tempfile
from pathlib import Path

from timing import ULPGATE, run

COMMANDS = """
list
run 2.mlir --arg 0.5
run 2000.mlir --arg 0.5
lower 2.mlir
lower 2000.mlir
conform 2.mlir
conform suite --lowering accurate
check chlo.cosh --type f16
check chlo.erf --type f32
check chlo.cosh --type f64
check chlo.atanh --type c64
check chlo.atanh series20.mlir --range 0.125:0.5
check chlo.atanh series200.mlir --range 0.125:0.5
check chlo.atanh series2000.mlir --range 0.125:0.5
explain chlo.cosh --type f32 --at 3
explain chlo.cosh --type f32
vectors chlo.cosh --type f16 --out f16
vectors chlo.cosh --type f32 --out f32
score chlo.cosh f16/inputs.npy f16/expected.npy
score chlo.cosh f32/inputs.npy f32/expected.npy
check chlo.cosh --type f32 --shard 1/2 --json 1.json
check chlo.cosh --type f32 --shard 2/2 --json 2.json
merge 1.json 2.json
gate --update
gate
fit sin(x) --range 0:1 --degree 7 --form odd --type f32
fit lgamma(x) --range 3:9 --degree 6/6 --type f64
rules
"""
GATE = """[[check]]
op = ["chlo.sinh", "chlo.cosh", "chlo.erf", "chlo.erfc", "chlo.asin", "chlo.lgamma"]
types = ["f16", "bf16", "f64"]
depth = "quick"
"""


def function(lines: list[str]) -> str:
    body = "\n".join(lines).replace("T", "tensor<f32>")
    return f"func.func @main(%v0: tensor<f32>) -> tensor<f32> {{\n{body}\n}}\n"


def chain(ops: int) -> str:
    """High-level ops in a row, and a test that calls them."""
    lines = [f"%v{i + 1} = chlo.{'a' * (i % 2)}sinh %v{i} : T -> T" for i in range(ops)]
    test = """func.func @test() {
      %x = stablehlo.constant dense<0.5> : T
      %y = call @main(%x) : (T) -> T
      check.expect_almost_eq %x, %y : T
      return
    }"""
    return function(lines + [f"return %v{ops} : T"]) + test.replace("T", "tensor<f32>")


def series(ops: int) -> str:
    """The Taylor series of atanh, by Horner's rule."""
    lines = ["%square = stablehlo.multiply %v0, %v0 : T"]
    terms = ops // 2
    lines.append(f"%s{terms} = stablehlo.constant dense<0.0> : T")
    for k in reversed(range(terms)):
        lines.append(f"%c{k} = stablehlo.constant dense<{1 / (2 * k + 1):e}> : T")
        lines.append(f"%p{k} = stablehlo.multiply %s{k + 1}, %square : T")
        lines.append(f"%s{k} = stablehlo.add %p{k}, %c{k} : T")
    return function(lines + ["%y = stablehlo.multiply %s0, %v0 : T", "return %y : T"])


def main() -> None:
    Path("suite").mkdir()
    files = {f"{ops}.mlir": chain(ops) for ops in (2, 2000)}
    files |= {f"series{ops}.mlir": series(ops) for ops in (20, 200, 2000)}
    files |= {f"suite/{i}.mlir": chain(2 * (1 + i % 5)) for i in range(1000)}
    for name, text in (files | {"ulpgate.toml": GATE}).items():
        Path(name).write_text(text)
    run([ULPGATE, "list"])  # Builds, if need be.
    for line in COMMANDS.strip().splitlines():
        runs = [run([ULPGATE, *shlex.split(line)], (0, 1))]
        while runs[0][0] < 1 and len(runs) < 5:
            runs.append(run([ULPGATE, *shlex.split(line)], (0, 1)))
        seconds = statistics.median(each[0] for each in runs)
        print(f"{line:58}{seconds:7.2f} s{runs[0][1]:6.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
