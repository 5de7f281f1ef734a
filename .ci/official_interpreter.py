#!/usr/bin/env python3
"""Holds the accurate lowerings, as ulpgate prints them, against StableHLO's own interpreter.

That interpreter calls a libm which is not correctly rounded, so the program runs there twice: as
printed, and with each transcendental op replaced by ulpgate's result for it. The second run must
give ulpgate's bits, which shows that those ops cause every difference in the first.

Needs jax and numpy. Usage: official_interpreter.py [COMMAND THAT RUNS ULPGATE...]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from jax.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo
from numpy.typing import NDArray

Floats = NDArray[np.float32]
SAMPLES = 2048
REAL = f"tensor<{SAMPLES}xf32>"
COMPLEX = f"tensor<{SAMPLES}xcomplex<f32>>"
# The Python bindings take no complex tensors, so those enter and leave as their parts.
ARGUMENTS = ["%x", "%y", "%u", "%v", "%n"]
TYPES = dict.fromkeys(ARGUMENTS, REAL) | {"%z": COMPLEX, "%w": COMPLEX}
BOTH = "acos acosh asin asinh atan atanh cosh sinh square"
CASES = [
    (f"{dialect}.{op}", operands.split(), result)
    for dialect, ops, operands, result in [
        ("chlo", BOTH + " tan erf erfc erf_inv lgamma digamma bessel_i1e", "%x", REAL),
        ("chlo", "next_after zeta", "%x %y", REAL),
        ("chlo", "polygamma", "%n %x", REAL),
        ("chlo", BOTH, "%z", COMPLEX),
        ("stablehlo", "sqrt log log_plus_one exponential", "%z", COMPLEX),
        ("stablehlo", "abs", "%z", REAL),
        ("stablehlo", "multiply divide", "%z %w", COMPLEX),
    ]
    for op in ops.split()
]
PRIMITIVE = re.compile(
    r"(%\S+) = stablehlo\.(?:exponential|exponential_minus_one|log|log_plus_one"
    r"|sine|cosine|tan|atan2|power) .*"
)


def source() -> tuple[str, list[str]]:
    """A program that applies every op, and a label for each of its results."""
    lines = [
        f"%z = stablehlo.complex %x, %y : {COMPLEX}",
        f"%w = stablehlo.complex %u, %v : {COMPLEX}",
    ]
    labels = {}
    for i, (op, operands, result) in enumerate(CASES):
        types = ", ".join(TYPES[name] for name in operands)
        lines.append(f'%r{i} = "{op}"({", ".join(operands)}) : ({types}) -> {result}')
        if result == REAL:
            labels[f"%r{i}"] = f"{op} {'f32' if TYPES[operands[0]] == REAL else 'c64'}"
            continue
        for part in ("real", "imag"):
            lines.append(f"%{part}{i} = stablehlo.{part} %r{i} : ({COMPLEX}) -> {REAL}")
            labels[f"%{part}{i}"] = f"{op} c64 {part}"
    results = ", ".join([REAL] * len(labels))
    arguments = ", ".join(f"{name}: {REAL}" for name in ARGUMENTS)
    head = f"func.func @main({arguments}) -> ({results}) {{"
    end = f"return {', '.join(labels)} : {results} }}"
    return "\n".join([head, *lines, end]), list(labels.values())


def floats(random: np.random.Generator) -> Floats:
    """Special values, any bit patterns, and the ranges where the functions do their work."""
    quarter = SAMPLES // 4
    values = np.concatenate(
        [random.integers(0, 2**32, quarter, np.uint32).view(np.float32)]
        + [random.uniform(-size, size, quarter).astype(np.float32) for size in (1, 10, 100)]
    )
    special = [0.0, -0.0, 1, -1, 2, -2, np.inf, -np.inf, np.nan, 1e-45, 3.4028235e38]
    values[: 8 * len(special)] = special * 8
    return random.permutation(values)


def inputs() -> list[Floats]:
    random = np.random.default_rng(1)
    orders = random.integers(0, 12, SAMPLES).astype(np.float32)
    return [floats(random) for _ in ARGUMENTS[:-1]] + [orders]


def returning_also(program: str, names: list[str]) -> str:
    types = f", {REAL}" * len(names)
    program = re.sub(r"(func\.func .*)\) \{", rf"\1{types}) {{", program)
    return re.sub(r"return (.*) : (.*)", rf"return \1, {', '.join(names)} : \2{types}", program)


def run_ulpgate(
    command: list[str], program: str, arguments: list[Floats], count: int
) -> list[Floats]:
    with tempfile.TemporaryDirectory() as folder:
        words = ["run", "-", "--out", folder]
        for i, argument in enumerate(arguments):
            np.save(Path(folder, f"in{i}.npy"), argument)
            words += ["--arg", str(Path(folder, f"in{i}.npy"))]
        subprocess.run(
            command + words, input=program, text=True, check=True, stdout=subprocess.PIPE
        )
        return [np.load(Path(folder, f"out{i}.npy")) for i in range(count)]


def dense(values: Floats) -> str:
    blob = np.ascontiguousarray(values).tobytes().hex()
    return f'dense<"0x{blob}"> : {REAL}'


def run_official(program: str, arguments: list[Floats]) -> list[Floats]:
    with make_ir_context():
        attributes = [ir.Attribute.parse(dense(argument)) for argument in arguments]
        results = stablehlo.eval_module(ir.Module.parse(program), attributes)
        return [np.array(ir.DenseElementsAttr(result)) for result in results]


def differences(a: Floats, b: Floats) -> int:
    """How many floats have other bits; all NaNs are alike."""
    return int(np.sum((a.view(np.uint32) != b.view(np.uint32)) & ~(np.isnan(a) & np.isnan(b))))


def main() -> int:
    command = sys.argv[1:] or [str(Path(__file__).resolve().parent.parent / "ulpgate")]
    lower = command + ["lower", "-", "--lowering", "accurate"]
    text, labels = source()
    program = subprocess.check_output(lower, input=text, text=True)
    arguments = inputs()
    names = PRIMITIVE.findall(program)
    ours = run_ulpgate(command, returning_also(program, names), arguments, len(labels) + len(names))
    rounded = dict(zip(names, ours[len(labels) :], strict=True))
    pinned = PRIMITIVE.sub(lambda m: f"{m[1]} = stablehlo.constant {dense(rounded[m[1]])}", program)
    runs = zip(
        labels,
        ours[: len(labels)],
        run_official(program, arguments),
        run_official(pinned, arguments),
        strict=True,
    )
    print(f"Floats that differ, on {SAMPLES} inputs: as printed, and with the same primitives")
    unexplained = 0
    for label, own, as_printed, with_same in runs:
        print(f"{label:32} {differences(own, as_printed):5} {differences(own, with_same):5}")
        unexplained += differences(own, with_same)
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
