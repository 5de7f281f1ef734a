"""Batches of mutants for `ulpgate gate`: one lowering is recorded, and another takes its place."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from . import inputs
from .checks import Json, Mutant, Outcome, lowering, results, told
from .formats import Array, Format, same
from .machine import Machine
from .mutate import mutate
from .program import Program
from .rules import Reference

SAMPLES = 2000
CHANGES_OF_A_SOURCE = 5


@dataclass(frozen=True)
class Entry:
    """A check of the gate file, and the inputs on which the evaluator compares its programs."""

    mutant: Mutant
    recorded: Program
    keys: str
    reference: Reference


def _compare(entry: Entry, reference: Reference, is_search: bool) -> tuple[bool, bool]:
    """Whether the new program is worse at some input, and whether it surely is as a whole."""
    somewhere = surely = False
    programs = entry.recorded, entry.mutant.lowered
    runs = [Machine().runs(program, reference.inputs) for program in programs]
    for demand, before, after in zip(reference.demands, *runs, strict=True):
        old, new = demand.grade(before, None), demand.grade(after, None)
        changed = ~same(before, after)[0]
        is_clean = [
            ~np.logical_or.reduce([changed & False, *g.defects.values()]) for g in (old, new)
        ]
        is_no_worse = new.right & is_clean[1] & demand.known
        is_no_worse &= old.wrong | (is_clean[0] & (new.error <= np.maximum(old.error, 0.5)))
        somewhere |= bool((changed & ~is_no_worse).any())
        # A search knows the recorded program's largest error only roughly.
        margin = 2 if is_search else 1.001
        has_grown = is_clean[0] & (new.error > margin * max(0.5, old.error.max(initial=0)))
        has_lapsed = new.wrong & old.right & (~is_clean[1] | old.right.all())
        is_measured = demand.is_single_op and not demand.is_exactly_specified
        surely |= bool((has_lapsed | (has_grown & (new.wrong | is_measured))).any())
    return somewhere, surely


def _outcome(chance: Random, entry: Entry, result: Json) -> Outcome:
    [x] = entry.mutant.source.arguments
    is_red, is_search = result["verdict"] == "fail", x.format.width > 32
    reference = entry.reference
    if is_search and is_red:
        named = re.findall(rf"\b0x([0-9a-f]{{{x.format.width // 4}}})\b", result["message"])
        witnesses = x.format.decode([int(each, 16) for each in named])
        reference = Reference(entry.mutant.source, [witnesses], Machine())
    elif is_search:
        near = inputs.about(chance, x.format, inputs.thresholds(entry.mutant.lowered))
        values = np.concatenate([reference.inputs[0], near])
        reference = Reference(entry.mutant.source, [values], Machine())
    somewhere, surely = _compare(entry, reference, is_search)
    before, after = (
        {op.name for op in each.ops} for each in (entry.recorded, entry.mutant.lowered)
    )
    # It is worse, too, to leave an op of the source that was lowered.
    somewhere |= any(op.name in after - before for op in entry.mutant.source.ops)
    complaint = None
    if is_red and not somewhere:
        complaint = "it is nowhere worse"
    elif surely and not is_red:
        complaint = "it is worse"
    verdict = "fail" if surely else "open" if somewhere else "pass"
    files = {"recorded.mlir": str(entry.recorded)}
    return Outcome(entry.mutant, [entry.keys], verdict, told(complaint, result), files)


def _run(ulpgate: str, entries: Sequence[Entry]) -> list[Json]:
    with tempfile.TemporaryDirectory() as name:
        folder, tables = Path(name), []
        for i, entry in enumerate(entries):
            (folder / f"{i}.source.mlir").write_text(str(entry.mutant.source))
            (folder / f"mutant{i}.mlir").write_text(str(entry.recorded))
            files = f'source = "{i}.source.mlir"\nlowered = "mutant{i}.mlir"'
            tables.append(f"[[check]]\n{files}\n{entry.keys}\n")
        (folder / "ulpgate.toml").write_text("\n".join(tables))
        results([ulpgate, "gate", "--update"], folder)
        for i, entry in enumerate(entries):
            (folder / f"mutant{i}.mlir").write_text(str(entry.mutant.lowered))
        found = results([ulpgate, "gate"], folder)
    by_file = {re.findall(r"mutant(\d+)\.mlir", each["name"])[0]: each for each in found}
    return [by_file[str(i)] for i in range(len(entries))]


def _inputs(chance: Random, format: Format, lowered: Program) -> tuple[Array, str]:
    if format.width > 32:
        return inputs.scattered(chance, format, 500), f"samples = {SAMPLES}"
    if format.width == 8:
        return format.decode(np.arange(256)), ""
    values = inputs.window(chance, format, 1024, inputs.thresholds(lowered))
    return values, f"range = [{float(values[0])!r}, {float(values[-1])!r}]"


def gate(
    ulpgate: str, chance: Random, count: int, make: Callable[[Random], Program]
) -> Iterator[Outcome]:
    """The gate must be red where the program got worse, and green where it is nowhere worse."""
    entries: list[Entry] = []
    while len(entries) < count:
        source = make(chance)
        original = lowering(ulpgate, chance, source)
        values, keys = _inputs(chance, source.arguments[0].format, original)
        reference = Reference(source, [values], Machine())
        for _ in range(min(CHANGES_OF_A_SOURCE, count - len(entries))):
            recorded = chance.choice([original, mutate(original, chance, values)[1]])
            kind, lowered = mutate(recorded, chance, values)
            if chance.random() < 0.2:
                kind, recorded, lowered = f"{kind}, undone", lowered, recorded
            entries.append(Entry(Mutant(source, kind, lowered), recorded, keys, reference))
    for entry, result in zip(entries, _run(ulpgate, entries), strict=True):
        yield _outcome(chance, entry, result)
