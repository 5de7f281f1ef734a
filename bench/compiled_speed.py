#!/usr/bin/env python3
"""Sweeps compiled functions, holds each to its known error, and times glibc's against libm_sweep.c.

usage: bench/compiled_speed.py SHARED [FUNCTION|OP...]    (the rows of SHARED/truth/compiled.tsv)
"""

import csv
import json
import statistics
import sys
import tempfile
from pathlib import Path

from timing import ULPGATE, run


def sweep(*words: str | Path) -> tuple[float, float, tuple[float, str]]:
    """Seconds, megabytes, and the largest error with its input."""
    seconds, megabytes, output = run([ULPGATE, "check", *words, "--json", "-"], (0, 1))
    result = json.loads(output)["results"][0]
    if result["coverage"] != "exhaustive":
        sys.exit(f"not a sweep: {words}")
    return seconds, megabytes, (result["max_ulp"], result["worst"]["input"][0])


def main(folder: Path, shared: Path, chosen: set[str]) -> bool:
    run([ULPGATE, "list"])  # Builds, if need be.
    peer = folder / "libm_sweep"
    run(["cc", "-O2", "-fopenmp", Path(__file__).with_name("libm_sweep.c"), "-o", peer, "-lm"])
    rows = (shared / "truth/compiled.tsv").read_text().splitlines()
    ratios, agree = [], True
    for row in csv.DictReader(rows, delimiter="\t"):
        name, op, origin = row["function"], row["op"], row["compiled from"]
        if chosen and not chosen & {name, op}:
            continue
        library, text = Path("libm.so.6"), shared / f"{origin}.lowered.ll"
        if text.exists():
            library = folder / "compiled.so"
            run(["clang-22", "-O2", "-march=native", "-shared", "-fPIC", text, "-o", library])
        seconds, megabytes, worst = sweep(op, f"{library}:{name}", "--type", "f32")
        same = abs(worst[0] - float(row["max_ulp"])) < 1e-4 and worst[1] == row["input"]
        if text.exists():
            read = sweep(op, text)[2]
            same, note = same and read == worst, f"read as LLVM IR {read[0]:.5f}"
        else:
            ratios.append(run([peer, library, name, name[:-1]])[0] / seconds)
            note = f"{ratios[-1]:.2f}x the speed of libm_sweep"
        agree &= same
        print(f"{op:10}{name:9}{worst[0]:14.5f} at {worst[1]}", end="")
        print(
            f"{seconds:6.1f} s{megabytes:5.0f} MB  {note}{'' if same else '  DIFFERS'}", flush=True
        )
    if ratios:
        print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x")
    return agree


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch), Path(sys.argv[1]), set(sys.argv[2:])))
