#!/usr/bin/env python3
"""Times `check --quick` on pairs that are hard for the oracle, or on those of a folder.

usage: bench/quick_speed.py [FOLDER] [WORD...]    (the pairs whose names hold any of the words)

ULPGATE in the environment names another build.
"""

import ast
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import ULPGATE, run

COMMAND = os.environ.get("ULPGATE", ULPGATE)
TYPES = {"c64": "complex<f32>", "c128": "complex<f64>"}
CHLO = "acos acosh asin asinh atan atanh cosh sinh erf erfc erf_inv lgamma digamma polygamma zeta"
SPELLED = {
    "Add": "add",
    "Sub": "subtract",
    "Mult": "multiply",
    "Div": "divide",
    "Pow": "power",
    "USub": "negate",
    "exp": "exponential",
    "expm1": "exponential_minus_one",
    "log1p": "log_plus_one",
    "sin": "sine",
    "cos": "cosine",
}

# A name, the types, the source, and its rewrite or the built-in set that lowers it.
PAIRS = [
    ("exp_log", "c64 c128", "exp(log(x))", "x"),
    ("exp_log_lowered", "c64 c128", "exp(log(x))", "accurate"),
    ("log_exp", "c64 c128", "log(exp(x))", "x"),
    ("sqrt_squared", "c64 c128 f64", "sqrt(x) * sqrt(x)", "x"),
    ("sqrt_squared_lowered", "c128", "sqrt(x) * sqrt(x)", "accurate"),
    ("pythagoras", "c64 c128 f64", "sin(x) * sin(x) + cos(x) * cos(x)", "1"),
    (
        "pythagoras_commuted",
        "c128 f16 bf16 f32",
        "sin(x)*sin(x) + cos(x)*cos(x)",
        "cos(x)*cos(x) + sin(x)*sin(x)",
    ),
    ("atanh_tanh", "c64 c128 f32 f64", "atanh(tanh(x))", "x"),
    ("sin_asin_lowered", "c128 f64", "sin(asin(x))", "accurate"),
    ("pow_by_exp", "c64 c128 f64", "x ** y", "exp(y * log(x))"),
    ("pow_of_pow", "c64 c128 f64", "(x ** y) ** z", "x ** (y * z)"),
    ("divide_back", "c128 f64", "x / y * y", "x"),
    ("log_of_product", "c128 f32 f64", "log(x * y) - log(x) - log(y)", "0 * x"),
    (
        "exp_of_sum_commuted",
        "c64 f64",
        "exp(x + y) - exp(x) * exp(y)",
        "exp(y + x) - exp(y) * exp(x)",
    ),
    ("tan_by_quotient", "c128 bf16 f32 f64", "tan(x) - sin(x) / cos(x)", "0 * x"),
    ("hyperbola_lowered", "c64 f16 f64", "cosh(x) * cosh(x) - sinh(x) * sinh(x)", "portable"),
    ("lgamma_step", "f32 f64", "lgamma(x + 1) - lgamma(x)", "log(x)"),
    ("lgamma_step_zero", "f16 f64", "lgamma(x + 1) - lgamma(x) - log(x)", "accurate"),
    ("log_beta_lowered", "f32 f64", "lgamma(x) + lgamma(y) - lgamma(x + y)", "portable"),
    ("digamma_step", "f64", "digamma(x + 1) - digamma(x)", "1 / x"),
    ("zeta_step", "f32 f64", "zeta(x, y) - zeta(x, y + 1)", "y ** -x"),
    ("zeta_of_zeta_lowered", "f64", "zeta(zeta(x, y), z)", "accurate"),
    ("polygamma_lowered", "f64", "polygamma(x, y) * lgamma(z)", "portable"),
    ("erf_round_trip", "f32 f64", "erf_inv(erf(x))", "x"),
    ("erf_round_trip_scaled", "f64", "erf_inv(erf(x) * 2 / 2)", "x"),
    ("exp_of_twice_log", "c64 c128", "exp(2 * log(x))", "x * x"),
    ("erf_plus_erfc", "f16 f64", "erf(x) + erfc(x) - 1", "accurate"),
    ("angle_round_trip", "f32 f64", "atan2(y * sin(x), y * cos(x))", "x"),
    ("log_sum_exp_lowered", "f32 f64", "log(exp(x) + exp(y) + exp(z))", "portable"),
    (
        "long_lowered",
        "c64 c128",
        "asinh(x) * acos(y) / atanh(log1p(z)) + sqrt(cosh(x))",
        "portable",
    ),
    (
        "many_terms_lowered",
        "f32 f64",
        " + ".join(f"tanh(x * {n}) * erf(y - {n})" for n in range(1, 9)),
        "portable",
    ),
    (
        "very_many_terms_lowered",
        "f64",
        " + ".join(f"asinh(x * {n})" for n in range(1, 120)),
        "portable",
    ),
    ("deep_chain", "c64 f64", "sin(log1p(" * 40 + "x" + "))" * 40, "portable"),
    ("zeta_step_zero", "f64", "zeta(x, y) - zeta(x, y + 1) - y ** -x", "0 * x"),
    ("tower", "c128 f16 f64", "sin(exp(exp(x)))", "sin(exp(exp(x + 0)))"),
]


def program(formula: str, arguments: list[str], element: str) -> str:
    """The StableHLO of a formula in Python's syntax."""
    tensor = f"tensor<{TYPES.get(element, element)}>"
    lines: list[str] = []

    def emit(node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return f"%{name}"
            case ast.Constant(int(value)):
                literal = f"({value}.0, 0.0)" if element[0] == "c" else f"{value}.0"
                lines.append(f"stablehlo.constant dense<{literal}> : {tensor}")
            case ast.BinOp(left, op, right):
                call(type(op).__name__, [left, right])
            case ast.UnaryOp(op, operand):
                call(type(op).__name__, [operand])
            case ast.Call(ast.Name(name), operands):
                call(name, operands)
        return f"%{len(lines) - 1}"

    def call(name: str, operands: list[ast.expr]) -> None:
        op = f"chlo.{name}" if name in CHLO.split() else f"stablehlo.{SPELLED.get(name, name)}"
        values, types = ", ".join(map(emit, operands)), ", ".join([tensor] * len(operands))
        lines.append(f'"{op}"({values}) : ({types}) -> {tensor}')

    result = emit(ast.parse(formula, mode="eval").body)
    body = "".join(f"  %{number} = {line}\n" for number, line in enumerate(lines))
    parameters = ", ".join(f"%{name}: {tensor}" for name in arguments)
    return f"func.func @main({parameters}) -> {tensor} {{\n{body}  return {result} : {tensor}\n}}\n"


def write_pairs(folder: Path, words: list[str]) -> None:
    for name, elements, formula, other in PAIRS:
        names = {node.id for node in ast.walk(ast.parse(formula)) if isinstance(node, ast.Name)}
        arguments = sorted(names & {"x", "y", "z"})
        for element in elements.split():
            if any(word in f"{name}_{element}" for word in words):
                source = folder / f"{name}_{element}.source.mlir"
                source.write_text(program(formula, arguments, element))
                (folder / f"{name}_{element}.lowered.mlir").write_text(
                    run([COMMAND, "lower", source, "--lowering", other])[2].decode()
                    if other in ("accurate", "portable")
                    else program(other, arguments, element)
                )


def time_pairs(folder: Path, words: list[str]) -> Iterator[str]:
    for source in sorted(folder.rglob("*.source.*")):
        name = str(source.relative_to(folder)).split(".source.")[0]
        if any(word in name for word in words):
            lowered = next(folder.glob(name + ".lowered.*"))
            command = [COMMAND, "check", source, lowered, "--quick", "--json", "-"]
            seconds, _, output = run(command, (0, 1, 3))
            result = json.loads(output)["results"][0]
            inputs, ungraded = result.get("inputs", 0), result.get("undecided", {}).get("count", 0)
            counts = f"{inputs:11,} inputs{ungraded:7,} ungraded"
            yield f"{name:40}{seconds:5.1f} s{counts}  {result['verdict']}"


def main(words: list[str]) -> None:
    run([COMMAND, "--version"])  # Builds, if need be.
    with tempfile.TemporaryDirectory() as own:
        folder = Path(words.pop(0) if words and Path(words[0]).is_dir() else own)
        if folder == Path(own):
            write_pairs(folder, words or [""])
        for line in time_pairs(folder, words or [""]):
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
