#!/usr/bin/env python3
"""Writes some activations, losses and gradients as f32 pairs, for pair_speed.py.

usage: bench/everyday_pairs.py FOLDER

Each is lowered by mlir-opt-22's polynomial approximation.
"""

import ast
import subprocess
import sys
from pathlib import Path

FORMULAS = {
    "binary_entropy": "-x * log(x) - (1 - x) * log1p(-x)",
    "celu": "maximumf(x, 0) + minimumf(0, 0.5 * expm1(x / 0.5))",
    "gelu_tanh_grad": "0.5 * (1 + tanh(0.7978846 * (x + 0.044715 * x * x * x)))"
    " + 0.5 * x * (1 - tanh(0.7978846 * (x + 0.044715 * x * x * x))"
    " * tanh(0.7978846 * (x + 0.044715 * x * x * x))) * 0.7978846 * (1 + 0.134145 * x * x)",
    "log1mexp": "log(-expm1(x))",
    "mish_grad": "tanh(log1p(exp(x)))"
    " + x * (1 - tanh(log1p(exp(x))) * tanh(log1p(exp(x)))) / (1 + exp(-x))",
    "poisson_loss": "exp(x) - 3 * x",
    "serf": "x * erf(log1p(exp(x)))",
    "softplus_grad": "exp(x - (maximumf(x, 0) + log1p(exp(-absf(x)))))",
    "smish": "x * tanh(log1p(1 / (1 + exp(-x))))",
    "tanhexp": "x * tanh(exp(x))",
    "welsch_loss": "1 - exp(-0.5 * x * x)",
}
ARITHMETIC = {ast.Add: "addf", ast.Sub: "subf", ast.Mult: "mulf", ast.Div: "divf"}


def program(formula: str) -> str:
    values: dict[str, str] = {}

    def emit(op: str, *operands: ast.expr) -> str:
        line = f"{op} {', '.join(map(value, operands))}".rstrip()
        return values.setdefault(line, f"%v{len(values)}")

    def value(node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return emit(f"arith.constant {number:.9e}")
            case ast.UnaryOp(operand=operand):
                return emit("arith.negf", operand)
            case ast.BinOp(left=left, op=op, right=right):
                return emit("arith." + ARITHMETIC[type(op)], left, right)
            case ast.Call(func=ast.Name(id=name), args=operands):
                return emit(("arith." if len(operands) == 2 else "math.") + name, *operands)
            case _:
                return "%x"

    result = value(ast.parse(formula, mode="eval").body)
    body = "".join(f"  {name} = {line} : f32\n" for line, name in values.items())
    return f"func.func @main(%x: f32) -> f32 {{\n{body}  return {result} : f32\n}}\n"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, formula in FORMULAS.items():
        source = folder / f"{name}.source.mlir"
        source.write_text(program(formula))
        lowered = folder / f"{name}.lowered.mlir"
        subprocess.run(
            ["mlir-opt-22", "--test-math-polynomial-approximation", source, "-o", lowered],
            check=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
