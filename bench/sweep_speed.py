#!/usr/bin/env python3
"""Times whole-process f32 sweeps against sweep_baseline.c, in turn, and the rate of a search.

usage: bench/sweep_speed.py [ROUNDS]

It needs gcc and glibc 2.35 or newer.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from timing import ULPGATE, run

C_SOURCE = Path(__file__).with_name("sweep_baseline.c")
C_FLAGS = (
    "-O3 -march=native -mprefer-vector-width=512 -ffp-contract=off -fno-math-errno"
    " -fno-trapping-math -fopenmp"
).split()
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


def main() -> None:
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    run([ULPGATE, "list"])  # Builds, if need be.
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "baseline"
        subprocess.run(["gcc", *C_FLAGS, C_SOURCE, "-o", baseline, "-lmvec", "-lm"], check=True)
        compare_sweeps(baseline, int(sys.argv[1]) if len(sys.argv) == 2 else 3)
    time_searches()


if __name__ == "__main__":
    main()
