#!/usr/bin/env python3
"""Times the sweep of each pair whose inputs total 32 bits.

usage: bench/pair_speed.py FOLDER [WORD...]    (the pairs whose names hold any of the words)
"""

import json
import re
import sys
from pathlib import Path

from timing import ULPGATE, run


def input_bits(source: Path) -> int:
    arguments = re.findall(r"func.func[^(]*\(([^)]*)\)", source.read_text())[0]
    bits = sum(int(width) for width in re.findall(r"(?:b?f|i)(\d+)\w*>*(?:,|$)", arguments))
    return 2 * bits if "complex" in arguments else bits


def main(folder: str, *words: str) -> None:
    run([ULPGATE, "list"])  # Builds, if need be.
    for source in sorted(Path(folder).rglob("*.source.mlir")):
        name = str(source.relative_to(folder)).removesuffix(".source.mlir")
        if input_bits(source) == 32 and any(word in name for word in words or [""]):
            lowered = Path(folder, name + ".lowered.mlir")
            seconds, megabytes, output = run(
                [ULPGATE, "check", source, lowered, "--json", "-"], (0, 1, 3)
            )
            result = json.loads(output)["results"][0]
            outcome = " ".join(
                str(result.get(key, "")) for key in ("verdict", "coverage", "max_ulp")
            )
            print(f"{name:40}{seconds:7.1f} s{megabytes:6.0f} MB  {outcome}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
