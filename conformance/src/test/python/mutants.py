#!/usr/bin/env python3
"""Tests the verifier: mutates lowerings, and has an evaluator of its own confirm each verdict.

It needs numpy and gmpy2. Each wrong verdict is printed, and its pair is kept in a new folder.
"""

import argparse
import math
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from mutation import checks, gate, sources
from mutation.checks import Outcome
from mutation.formats import BF16, E4M3, E5M2, F16, F32, F64, Format
from mutation.machine import Machine
from mutation.program import Program

Batch = Callable[[str, Random, int], Iterator[Outcome]]
Source = Callable[[Random, Format], Program]
LARGEST_BATCH = 100
# Only more inputs than this are compiled, and so meet the sweep's shortcuts.
COMPILED = 66_000


def sweep(
    make: Source,
    formats: list[Format],
    width: int | None,
    machine: Callable[[Random], Machine] = lambda _: Machine(),
) -> Batch:
    return lambda ulpgate, chance, count: checks.sweep(
        ulpgate, chance, count, make, chance.choice(formats), width, machine(chance)
    )


def search(make: Source, formats: list[Format], samples: int) -> Batch:
    return partial(checks.search, make=lambda c: make(c, c.choice(formats)), samples=samples)


def gated(make: Source, formats: list[Format]) -> Batch:
    return partial(gate.gate, make=lambda c: make(c, c.choice(formats)))


def several_results(chance: Random, format: Format) -> Program:
    return sources.several_ops(chance, format, results=chance.choice([2, 3]))


def any_source(chance: Random, format: Format) -> Program:
    kinds: list[Source] = [sources.one_op, sources.several_ops, several_results]
    return chance.choice(kinds)(chance, format)


def inexact_machine(chance: Random) -> Machine:
    names = chance.sample(["exp", "log", "div", "sqrt", "tanh"], 2)
    return Machine(primitive_ulp={name: chance.choice([1, 2]) for name in names})


# Each family's share of the mutants, and how a batch of them is made and checked.
FAMILIES: dict[str, tuple[int, Batch]] = {
    "one-op": (8, sweep(sources.one_op, [F16, BF16, F32], 2048)),
    "all-of-f16": (1, sweep(any_source, [F16], None)),
    "compiled": (3, sweep(any_source, [F32], COMPILED)),
    "compiled-to-f8": (1, sweep(sources.narrowing, [F32], COMPILED)),
    "several-ops": (10, sweep(sources.several_ops, [F16, BF16, F32], 2048)),
    "several-results": (10, sweep(several_results, [F16, BF16], 1024)),
    "f8": (10, sweep(several_results, [E4M3, E5M2], None)),
    "f8-two-arguments": (5, sweep(partial(sources.several_ops, arity=2), [E4M3, E5M2], 48)),
    "flush": (6, sweep(any_source, [F16, BF16], 2048, lambda _: Machine(flush=True))),
    "fma": (6, sweep(any_source, [F16, F32], 1024, lambda _: Machine(fma=True))),
    "primitive-ulp": (6, sweep(sources.several_ops, [F16, F32], 256, inexact_machine)),
    "f64": (10, search(any_source, [F64], 2000)),
    "tensors": (10, search(sources.reduction, [F16, BF16, F32], 500)),
    "gate": (8, gated(any_source, [F16, BF16, F32])),
    "gate-f8": (2, gated(several_results, [E4M3, E5M2])),
    "gate-f64": (4, gated(any_source, [F64])),
}


def report(family: str, outcome: Outcome) -> None:
    folder = Path(tempfile.mkdtemp(prefix="mutant-"))
    (folder / "a.source.mlir").write_text(str(outcome.mutant.source))
    (folder / "a.lowered.mlir").write_text(str(outcome.mutant.lowered))
    for name, text in outcome.more_files.items():
        (folder / name).write_text(text)
    head = f"WRONG {family}, {outcome.mutant.kind}: {folder} {' '.join(outcome.options)}"
    print(f"{head}\n  {outcome.complaint}", flush=True)


def run_batch(ulpgate: str, seed: int, family: str, number: int, count: int) -> Counter[str]:
    np.seterr(all="ignore")
    tally: Counter[str] = Counter()
    for outcome in FAMILIES[family][1](ulpgate, Random(f"{family} {seed} {number}"), count):
        tally["WRONG" if outcome.complaint else outcome.verdict] += 1
        if outcome.complaint:
            report(family, outcome)
    return tally


def summary(tally: Counter[str]) -> str:
    return f"{tally.total():5}: " + ", ".join(f"{n} {word}" for word, n in sorted(tally.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ulpgate")
    parser.add_argument("mutants", type=int, nargs="?", default=5000)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--family", action="append", choices=FAMILIES, help="only these")
    parser.add_argument("--jobs", type=int, help="batches at a time; by default one for each core")
    arguments = parser.parse_args()
    ulpgate = str(Path(shutil.which(arguments.ulpgate) or arguments.ulpgate).absolute())
    shares = {family: FAMILIES[family][0] for family in arguments.family or FAMILIES}
    total: Counter[str] = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        run = partial(run_batch, ulpgate, arguments.seed)
        started = {}
        for family, share in shares.items():
            count = arguments.mutants * share / sum(shares.values())
            batches = math.ceil(count / LARGEST_BATCH)
            size = math.ceil(count / batches)
            started[family] = [pool.submit(run, family, i, size) for i in range(batches)]
        for family, futures in started.items():
            tally = sum((each.result() for each in futures), Counter[str]())
            print(f"{family:17}{summary(tally)}", flush=True)
            total += tally
    print(f"{'all':17}{summary(total)}")
    return 1 if total["WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main())
