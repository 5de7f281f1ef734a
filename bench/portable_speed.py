#!/usr/bin/env python3
"""Times portable-fma beside SLEEF's 1-ulp functions and MLIR's approximations, on x86-64.

usage: bench/portable_speed.py [ULPGATE]

It needs clang-22, mlir-22-tools and libsleef-dev. Each figure is the least CPU time for an element,
in the widest vectors of this CPU. SLEEF can only be called, so beside it the lowering is called
too; beside MLIR's, both are inlined into the loop.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import ULPGATE

# Each function with the range of its inputs.
RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(["exp", "exp2", "expm1", "tanh", "sinh", "cosh"], (-10, 10)),
    **dict.fromkeys(["atan", "atan2", "cbrt", "asinh"], (-10, 10)),
    **dict.fromkeys(["log", "log2", "log10", "log1p", "acosh"], (1, 100)),
    **dict.fromkeys(["asin", "acos", "atanh"], (-0.99, 0.99)),
    **dict.fromkeys(["erf", "erfc"], (-4, 4)),
}
NOT_IN_SLEEF = {"erfc"}  # Its best is 1.5 ulp.
WIDE = "avx512f" in Path("/proc/cpuinfo").read_text()
BYTES, ISA = (64, "avx512f") if WIDE else (32, "avx2")
CLANG = ["clang-22", "-O3", "-march=native", "-Wno-override-module"]
TO_LLVM = ["--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"]

DRIVER = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
typedef REAL vector __attribute__((vector_size(BYTES)));
enum { COUNT = 8192 / BYTES, LANES = BYTES / sizeof(REAL), REPEATS = 200, TRIALS = 60 };
vector x[COUNT], y[COUNT], out[COUNT];

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

static void measure(const char *name, void (*loop)(void), double low, double high) {
  for (int i = 0; i < COUNT * LANES; i++) {
    x[i / LANES][i % LANES] = low + (high - low) * drand48();
    y[i / LANES][i % LANES] = low + (high - low) * drand48();
  }
  double best = 1e300;
  for (int trial = 0; trial < TRIALS; trial++) {
    double began = now();
    for (int i = 0; i < REPEATS; i++) loop();
    double taken = now() - began;
    best = taken < best ? taken : best;
  }
  printf("%s %f\\n", name, best / REPEATS / COUNT / LANES);
}
"""


def output(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def operands(name: str) -> list[str]:
    return ["x", "y"] if name == "atan2" else ["x"]


def source(name: str, vector: str) -> str:
    values = [f"%{each}" for each in operands(name)]
    parameters = ", ".join(f"{value}: {vector}" for value in values)
    return f"""func.func @lowered_{name}({parameters}) -> {vector} {{
      %r = math.{name} {", ".join(values)} : {vector}
      return %r : {vector}
    }}\n"""


def driver(symbols: dict[str, str], real: str) -> str:
    text = f"#define REAL {real}\n#define BYTES {BYTES}\n{DRIVER}"
    for name, symbol in symbols.items():
        arguments = ", ".join(f"{each}[i]" for each in operands(name))
        text += f"""vector {symbol}({", ".join("vector" for _ in operands(name))});
        __attribute__((noinline)) void loop_{name}(void) {{
          for (int i = 0; i < COUNT; i++) out[i] = {symbol}({arguments});
          __asm__ volatile("" ::: "memory");
        }}\n"""
    calls = [f'measure("{n}", loop_{n}, {RANGES[n][0]}, {RANGES[n][1]});' for n in symbols]
    return text + f"int main(void) {{ {' '.join(calls)} }}\n"


def times(
    symbols: dict[str, str], real: str, mlir: str = "", inline: bool = False
) -> dict[str, float]:
    """Nanoseconds for an element. The symbols are SLEEF's, or functions of the MLIR."""
    with tempfile.TemporaryDirectory() as folder:
        main, lowered, program = (
            str(Path(folder, name)) for name in ["main.ll", "lowered.ll", "a"]
        )
        output([*CLANG, "-xc", "-", "-S", "-emit-llvm", "-o", main], driver(symbols, real))
        code = output(
            ["mlir-translate-22", "--mlir-to-llvmir"], output(["mlir-opt-22", *TO_LLVM], mlir)
        )
        Path(lowered).write_text(code)
        if inline:
            Path(main).write_text(
                output(
                    ["llvm-link-22", "-S", "--suppress-warnings", "--internalize", main, lowered]
                )
            )
        output([*CLANG, main, *([] if inline else [lowered]), "-lsleef", "-o", program])
        return {name: float(time) for name, time in map(str.split, output([program]).splitlines())}


def compare(ulpgate: str, element: str, real: str, size: int) -> None:
    lanes = BYTES // size
    sources = {name: source(name, f"vector<{lanes}x{element}>") for name in RANGES}
    portable = output(
        [ulpgate, "lower", "-", "--lowering", "portable-fma"], "".join(sources.values())
    )
    approximate = ["mlir-opt-22", "--test-math-polynomial-approximation"]
    in_mlir = [name for name in RANGES if f"math.{name} " not in output(approximate, sources[name])]
    own = {name: f"lowered_{name}" for name in RANGES}
    sleef = {
        name: f"Sleef_{name}{real[0]}{lanes}_u10{ISA}"
        for name in RANGES
        if name not in NOT_IN_SLEEF
    }
    upstream = output(approximate, "".join(sources[name] for name in in_mlir))
    columns = [
        times(own, real, portable),
        times(sleef, real),
        times(own, real, portable, inline=True),
        times({name: own[name] for name in in_mlir}, real, upstream, inline=True),
    ]
    print(f"{lanes} x {element}, ns    called   SLEEF inlined    MLIR")
    for name in RANGES:
        print(
            f"{name:14}" + "".join(f"{c[name]:8.3f}" if name in c else f"{'-':>8}" for c in columns)
        )
    for peer, ours, theirs in zip(["SLEEF", "MLIR"], columns[::2], columns[1::2], strict=True):
        if theirs:
            ratio = statistics.geometric_mean(ours[name] / theirs[name] for name in theirs)
            print(f"{ratio:.2f} times the time of {peer}, as the geometric mean of {len(theirs)}")


if __name__ == "__main__":
    for arguments in [("f32", "float", 4), ("f64", "double", 8)]:
        compare(sys.argv[1] if len(sys.argv) > 1 else str(ULPGATE), *arguments)
