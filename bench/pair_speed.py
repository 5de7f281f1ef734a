#!/usr/bin/env python3
"""Times the sweep of each pair whose inputs total 32 bits, in turn with pair_sweep.sh.

usage: bench/pair_speed.py FOLDER [WORD...]    (the pairs whose names hold any of the words)

The peer needs mlir-22-tools and clang-22, and takes only f32 functions in arith and math.
"""

import json
import re
import statistics
import sys
from pathlib import Path

from timing import ULPGATE, run

PEER = Path(__file__).with_name("pair_sweep.sh")


def input_bits(source: Path) -> int:
    arguments = re.findall(r"func.func[^(]*\(([^)]*)\)", source.read_text())[0]
    bits = sum(int(width) for width in re.findall(r"(?:b?f|i)(\d+)\w*>*(?:,|$)", arguments))
    return 2 * bits if "complex" in arguments else bits


def main(folder: str, *words: str) -> None:
    run([ULPGATE, "list"])  # Builds, if need be.
    print(f"{'pair':28}{'loop, s':>8}{'ulpgate, s':>12}{'ratio':>7}{'MB':>6}")
    ratios = []
    for source in sorted(Path(folder).rglob("*.source.mlir")):
        name = str(source.relative_to(folder)).removesuffix(".source.mlir")
        if input_bits(source) == 32 and any(word in name for word in words or [""]):
            lowered = Path(folder, name + ".lowered.mlir")
            theirs, _, printed = run(["sh", PEER, source, lowered], range(128))
            ours, megabytes, output = run(
                [ULPGATE, "check", source, lowered, "--json", "-"], (0, 1, 3)
            )
            result = json.loads(output)["results"][0]
            outcome = " ".join(
                str(result.get(key, "")) for key in ("verdict", "coverage", "max_ulp")
            )
            times = f"{'':8}{ours:12.1f}{'':7}"
            if printed:
                ratios.append(theirs / ours)
                times = f"{theirs:8.1f}{ours:12.1f}{ratios[-1]:7.1f}"
            print(f"{name:28}{times}{megabytes:6.0f}  {outcome}", flush=True)
    if ratios:
        print(f"geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
