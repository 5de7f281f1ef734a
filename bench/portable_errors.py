#!/usr/bin/env python3
"""Measures the portable f32 functions as clang and XLA compile them, on every input.

It needs jax, clang-22 and libsleef-dev, on x86-64. The reference is SLEEF in f64, so nothing here
rests on ulpgate's oracle. atan2 gets 2^32 pairs. The exit status is 1 if a bound is broken.
"""

import argparse
import ctypes
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.extend.backend import get_backend, get_compile_options
from jaxlib import xla_client
from numpy.typing import NDArray
from timing import ULPGATE

Floats = NDArray[np.float32]
COUNT = 1 << 17
BOUNDS = {
    name: bound
    for bound, names in [
        (1, "exp exp2 expm1 log log2 log10 log1p"),
        (1.5, "tanh atan cbrt erf"),
        (2, "atan2 acos asin acosh asinh atanh"),
        (2.5, "logistic sinh cosh"),
        (3.5, "erfc erf_inv"),
    ]
    for name in names.split()
}
REFERENCES = {
    "atan2": "SLEEF(atan2)(x,y)",
    "erfc": "ERFC(x)",
    "erf_inv": "erf_inv(x,guess)",
    "logistic": "logistic(x)",
}
OPS = {
    "exp": "stablehlo.exponential",
    "expm1": "stablehlo.exponential_minus_one",
    "log1p": "stablehlo.log_plus_one",
    **{name: f"stablehlo.{name}" for name in "log tanh cbrt atan2 logistic".split()},
}
# StableHLO has no op for these, but `fit` prints the set's own lowering in it.
REDUCTIONS = {"exp2": "exp", "log2": "log", "log10": "log"}
BUILDS = [(form, fusing) for form in ["portable", "portable-fma"] for fusing in ["off", "fast"]]


def output(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def library(code: str, *options: str) -> ctypes.CDLL:
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        clang = "clang-22 -O3 -march=native -fno-math-errno -shared -fPIC -w -xc - -lm -o".split()
        output([*clang, file.name, *options], code)
        return ctypes.CDLL(file.name)


def floats() -> Floats:
    """Aligned, so that XLA reads them in place."""
    space = np.empty(COUNT + 16, np.float32)
    return space[-space.ctypes.data % 64 // 4 :][:COUNT]


def address(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def by_clang(name: str, header: str, form: str, fusing: str) -> Callable[[Floats, Floats], Floats]:
    operands = "x[i], y[i]" if name == "atan2" else "x[i]"
    call = f"ulpgate_{form.replace('-', '_')}_{name}_f32({operands})"
    loop = f"for (int i = 0; i < {COUNT}; i++) out[i] = {call};"
    code = f"{header} void run(float *x, float *y, float *restrict out) {{ {loop} }}"
    compiled = library(code, f"-ffp-contract={fusing}")
    out = floats()

    def run(x: Floats, y: Floats) -> Floats:
        compiled.run(address(x), address(y), address(out))
        return out

    return run


def stablehlo(name: str, ulpgate: str, lowering: str) -> str:
    if name in REDUCTIONS:
        return output([ulpgate, "fit", f"{name}(x)", "--reduce", REDUCTIONS[name]])
    op, tensor = OPS.get(name, f"chlo.{name}"), "tensor<f32>"
    operands = ["%x", "%y"] if name == "atan2" else ["%x"]
    source = f"""func.func @main({", ".join(f"{x}: {tensor}" for x in operands)}) -> {tensor} {{
      %r = "{op}"({", ".join(operands)}) : ({", ".join(tensor for _ in operands)}) -> {tensor}
      return %r : {tensor}
    }}"""
    lower = [ulpgate, "lower", "-", "--lowering", lowering]
    return source if lowering == "none" else output(lower, source)


def by_xla(name: str, function: str) -> Callable[[Floats, Floats], Floats]:
    text = function.replace("tensor<", f"tensor<{COUNT}x")
    backend = get_backend("cpu")
    devices = xla_client.DeviceList(tuple(backend.devices()[:1]))
    program = backend.compile_and_load(text, devices, get_compile_options(1, 1))

    def run(x: Floats, y: Floats) -> Floats:
        operands = [x, y] if name == "atan2" else [x]
        return np.asarray(program.execute([jax.device_put(each) for each in operands])[0])

    return run


def measure(name: str, headers: dict[str, str], function: str, stride: int) -> bool:
    """Prints a row, and tells whether it is within the bound."""
    reference = REFERENCES.get(name, f"SLEEF({name})(x)")
    code = Path(__file__).with_suffix(".c").read_text()
    loops = library(code, f"-DREFERENCE={reference}", "-ffp-contract=off", "-lsleef")
    loops.score.restype = ctypes.c_float
    runs = [by_clang(name, headers[form], form, fusing) for form, fusing in BUILDS]
    runs.append(by_xla(name, function))
    x, other, exact = floats(), floats(), np.empty(COUNT)
    y = other if name == "atan2" else x
    worst, defects = [0.0] * len(runs), [ctypes.c_int64() for _ in runs]
    for first in range(0, 1 << 32, COUNT * stride):
        loops.inputs(address(x), address(other), ctypes.c_uint32(first), stride, COUNT)
        for i, run in enumerate(runs):
            got = run(x, y)
            arrays = [address(x), address(y), address(got), address(exact)]
            if i == 0:
                loops.reference(*arrays, COUNT)
            flush = run is runs[-1]
            worst[i] = max(worst[i], loops.score(*arrays, COUNT, flush, ctypes.byref(defects[i])))
    cells = [
        f"{error:.3f}" + (f", {count.value} defects" if count.value else "")
        for error, count in zip(worst, defects, strict=True)
    ]
    print(f"| {name} | {BOUNDS[name]} | {' | '.join(cells)} |", flush=True)
    return max(worst) <= BOUNDS[name] and not any(count.value for count in defects)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", default=list(BOUNDS))
    parser.add_argument("--ulpgate", default=str(ULPGATE))
    parser.add_argument("--stride", type=int, default=1, help="try only each so many inputs")
    parser.add_argument(
        "--xla", default="portable", help="the set that XLA gets for a CHLO op, or none"
    )
    options = parser.parse_args()
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    headers = {
        form: output([options.ulpgate, "lower", "--lowering", form, "--emit", "c"])
        for form, _ in BUILDS
    }
    builds = " | ".join(f"{form}, contraction {fusing}" for form, fusing in BUILDS)
    print(f"| function | bound | {builds} | XLA |\n" + "| --- " * (len(BUILDS) + 3) + "|")
    rows = [
        measure(name, headers, stablehlo(name, options.ulpgate, options.xla), options.stride)
        for name in options.functions
    ]
    return 0 if all(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
