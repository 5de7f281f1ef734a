#!/usr/bin/env python3
"""Times whole-process f32 sweeps against sweep_baseline.c, in turn, and the rate of a search.

It needs gcc and glibc 2.35 or newer.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from timing import ULPGATE, run

C_SOURCE = Path(__file__).with_name("sweep_baseline.c")
C_FLAGS = "-O3 -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp".split()
# For each choice of vectors, the flags of gcc and the option of the JVM.
VECTORS = {
    "native": (["-march=native", "-mprefer-vector-width=512"], ""),
    "avx2": (["-march=x86-64-v3", "-mprefer-vector-width=256"], "-XX:UseAVX=2"),
    "128": (["-march=native", "-mprefer-vector-width=128"], "-XX:MaxVectorSize=16"),
}
SEARCHES = [("chlo.asinh", "f64", 100_000_000), ("stablehlo.divide", "c128", 25_000_000)]


def check(op: str, element: str, *options: str) -> tuple[float, float, dict[str, Any]]:
    words = ["check", op, "--type", element, "--lowering", "classic", "--json", "-", *options]
    seconds, megabytes, output = run([ULPGATE, *words], statuses=(0, 1))
    return seconds, megabytes, json.loads(output)["results"][0]


def compare_sweeps(baseline: Path, rounds: int) -> None:
    print(f"{'f32':8}{'C, s':>8}{'ulpgate, s':>12}{'ratio':>8}{'peak MB':>9}{'max ulp':>12}")
    ratios = []
    for op in ("erf", "asinh", "acos"):
        pairs = [(run([baseline, op]), check(f"chlo.{op}", "f32")) for _ in range(rounds)]
        theirs = statistics.median(c[0] for c, _ in pairs)
        ours = statistics.median(java[0] for _, java in pairs)
        peak = max(java[1] for _, java in pairs)
        worst = pairs[0][1][2]["max_ulp"]
        ratios.append(theirs / ours)
        print(f"{op:8}{theirs:8.2f}{ours:12.2f}{ratios[-1]:8.2f}{peak:9.0f}{worst:12.4f}")
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}")


def time_searches() -> None:
    for op, element, samples in SEARCHES:
        seconds, _, result = check(op, element, "--samples", str(samples), "--threads", "1")
        rate = result["inputs"] / seconds / 1e6
        print(f"search {op} {element}: {rate:.1f} million inputs a second on one thread")


def limit_java(option: str, folder: Path) -> None:
    """Stands in for another machine's Java. JAVA_OPTS would cost each run two trial starts."""
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(f"{home}/bin/java" if home else "java") or "java"
    script = folder / "bin" / "java"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(java)} {option} "$@"\n')
    script.chmod(0o700)
    os.environ.update(JAVA_HOME=str(folder), ULPGATE_STARTUP_CACHE=str(folder / "cache"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=3)
    parser.add_argument(
        "--vectors", choices=VECTORS, default="native", help="limits both programs, on x86"
    )
    parser.add_argument("--only", choices=["sweeps", "searches"])
    given = parser.parse_args()
    c_flags, java_option = VECTORS[given.vectors]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if java_option:
            limit_java(java_option, folder)
        run([ULPGATE, "list"])  # Builds, and makes the start-up cache, if need be.
        if given.only != "searches":
            baseline = folder / "baseline"
            gcc = ["gcc", *C_FLAGS, *c_flags, str(C_SOURCE), "-o", str(baseline), "-lmvec", "-lm"]
            subprocess.run(gcc, check=True)
            compare_sweeps(baseline, given.rounds)
        if given.only != "sweeps":
            time_searches()


if __name__ == "__main__":
    main()
