"""Batches of mutants for `ulpgate check`, with the evaluator's opinion of each verdict."""

import json
import math
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from . import inputs, sources
from .formats import Array, Format
from .machine import Machine
from .mutate import mutate
from .program import CHLO, Program, parse
from .rules import Grades, Reference, verdict

Json = dict[str, Any]
MUTANTS_OF_A_SOURCE = 10


@dataclass(frozen=True)
class Mutant:
    source: Program
    kind: str
    lowered: Program


@dataclass(frozen=True)
class Outcome:
    """A verdict, or `open` if the evaluator cannot tell. A complaint makes it a wrong one."""

    mutant: Mutant
    options: Sequence[str]
    verdict: str
    complaint: str | None
    more_files: Mapping[str, str] = field(default_factory=dict)


@cache
def _printed(ulpgate: str, source: str) -> str:
    command = [ulpgate, "lower", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


def lowering(ulpgate: str, chance: Random, source: Program) -> Program:
    """The built-in lowering of a CHLO op, or else the source in other words."""
    name = source.results[0].name
    if name not in CHLO:
        return sources.lowering(chance, source)
    x = source.arguments[0]
    every_op = Program((x,), tuple(x.apply(each) for each in CHLO))
    lowered = parse(_printed(ulpgate, str(every_op)), (x,))
    return Program((x,), (lowered.results[CHLO.index(name)],))


def results(command: list[str], folder: Path) -> list[Json]:
    command = [*command, "--json", "-"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 3) or not done.stdout:
        raise RuntimeError(f"{command} exits {done.returncode}: {done.stderr[-2000:]}")
    return json.loads(done.stdout)["results"]


def check(ulpgate: str, mutants: Sequence[Mutant], options: Sequence[str]) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        for i, mutant in enumerate(mutants):
            Path(folder, f"{i:04}.source.mlir").write_text(str(mutant.source))
            Path(folder, f"{i:04}.lowered.mlir").write_text(str(mutant.lowered))
        return results([ulpgate, "check", ".", *options], Path(folder))


def _mutants(chance: Random, source: Program, lowered: Program, values: Array) -> list[Mutant]:
    return [Mutant(source, *mutate(lowered, chance, values)) for _ in range(MUTANTS_OF_A_SOURCE)]


def _figures_differ(result: Json, grades: Grades) -> str | None:
    found = {kind: cases["count"] for kind, cases in result["defects"].items()}
    counted = {kind: int(where.sum()) for kind, where in grades.defects.items()}
    error, misrounded = float(grades.error.max()), int(grades.misrounded.sum())
    alike = (found, result["not_correctly_rounded"]) == (counted, misrounded)
    if alike and math.isclose(result.get("max_ulp", 0), error, rel_tol=1e-9, abs_tol=2e-6):
        return None
    return f"the figures are {error} ulp, {misrounded} not correctly rounded and {counted}"


def _swept(result: Json, reference: Reference, grades: list[Grades]) -> str | None:
    """What is wrong with the result of a sweep."""
    for i, part in enumerate(result.get("outputs", [])):
        if verdict(grades[i]) not in (part["verdict"], "open"):
            return f"the verdict of result {i} is {verdict(grades[i])}"
    expected = verdict(*grades)
    if expected not in (result["verdict"], "open"):
        at = np.argmax(np.logical_or.reduce([each.wrong for each in grades]))
        where = f" at {[each[at] for each in reference.inputs]}" if expected == "fail" else ""
        return f"the verdict is {expected}{where}"
    if expected == "open":
        return None
    tried = result["inputs"] - result["left_out"]
    if (result["coverage"], tried) != ("exhaustive", len(reference.inputs[0])):
        return f"there are {len(reference.inputs[0])} inputs"
    [demand, *others] = reference.demands
    if demand.is_single_op and not (others or demand.is_exactly_specified):
        return _figures_differ(result, grades[0])
    return None


def _is_honestly_undecided(result: Json) -> bool:
    """No enclosure settles a value such as exp(x) - exp(x). But the source's own run needs none."""
    if result["verdict"] != "undecided" or "undecided" not in result:
        return False
    example = result["undecided"]["example"]
    return example["got"] != example.get("source_run", example["got"])


def sweep(
    ulpgate: str,
    chance: Random,
    count: int,
    make: Callable[[Random, Format], Program],
    format: Format,
    width: int | None,
    machine: Machine,
) -> Iterator[Outcome]:
    """Checks `count` mutants on every input, or on a window of `width` values."""
    chosen = [make(chance, format) for _ in range(math.ceil(count / MUTANTS_OF_A_SOURCE))]
    pairs = [(source, lowering(ulpgate, chance, source)) for source in chosen]
    options = machine.options()
    if width is None:
        values = format.decode(np.arange(1 << format.width))
    else:
        values = inputs.window(chance, format, width, inputs.thresholds(pairs[0][1]))
        if machine.flush and format.is_subnormal(values[values != 0]).all():
            values = inputs.neighbours(format, 2.0**format.emin, width)
        options.append(f"--range={float(values[0])!r}:{float(values[-1])!r}")
    if machine.flush:
        values = values[~format.is_subnormal(values)]
    max_ulp = chance.choice([None, None, 0.51, 1.01, 2.5])
    options += [] if max_ulp is None else [f"--max-ulp={max_ulp}"]
    mutants = [each for pair in pairs for each in _mutants(chance, *pair, values)][:count]

    @cache
    def reference(source: Program) -> Reference:
        grid = np.meshgrid(*[values] * len(source.arguments))
        return Reference(source, [each.ravel() for each in grid], machine)

    for mutant, result in zip(mutants, check(ulpgate, mutants, options), strict=True):
        grades = reference(mutant.source).grade(mutant.lowered, max_ulp)
        complaint = _swept(result, reference(mutant.source), grades)
        if _is_honestly_undecided(result):
            yield Outcome(mutant, options, "undecided", None)
        else:
            yield Outcome(mutant, options, verdict(*grades), told(complaint, result))


def told(complaint: str | None, result: Json) -> str | None:
    brief = {k: v for k, v in result.items() if k not in ("histogram", "regions", "outputs")}
    return complaint and f"{complaint}, but ulpgate says {json.dumps(brief)}"


def _witnesses(result: Json, source: Program) -> list[Array]:
    cases = [result.get("over_budget"), *(each["example"] for each in result["defects"].values())]
    rows = [[int(bits, 16) for bits in case["input"]] for case in cases if case]
    [x] = source.arguments
    return [x.format.decode(np.array(rows, np.uint64)).reshape(-1, *x.shape)]


def attempts(chance: Random, source: Program) -> Callable[[Program], list[Reference]]:
    """For each lowering of a source, inputs at which it is likely to go wrong."""
    [x] = source.arguments
    common = inputs.patterns(chance, x, []) if x.shape else inputs.scattered(chance, x.format, 1000)
    reference = Reference(source, [common], Machine())

    def aimed(lowered: Program) -> list[Reference]:
        near = inputs.thresholds(lowered)
        if not near:
            return [reference]
        values = (
            inputs.patterns(chance, x, near) if x.shape else inputs.about(chance, x.format, near)
        )
        return [reference, Reference(source, [values], Machine())]

    return aimed


def _searched(mutant: Mutant, result: Json, tried: list[Reference]) -> tuple[str, str | None]:
    """The evaluator's verdict, and what is wrong with the result of a search."""
    if result["verdict"] == "fail":
        reference = Reference(mutant.source, _witnesses(result, mutant.source), Machine())
        grades = reference.grade(mutant.lowered)
        is_right = np.logical_and.reduce(
            [each.right.reshape(len(each.right), -1).all(1) for each in grades]
        )
        return verdict(
            *grades
        ), "a witness is right" if is_right.any() or not is_right.size else None
    for reference in tried:
        for each in reference.grade(mutant.lowered):
            if each.wrong.any():
                row = np.argwhere(each.wrong)[0][0]
                return "fail", f"it fails at {reference.inputs[0][row].tolist()}"
    return ("pass" if result["verdict"] == "pass" else "open"), None


def search(
    ulpgate: str, chance: Random, count: int, make: Callable[[Random], Program], samples: int
) -> Iterator[Outcome]:
    """A fail must hold at its witnesses, and a pass must survive the evaluator's own attempts."""
    mutants: list[Mutant] = []
    tried = []
    while len(mutants) < count:
        source = make(chance)
        values = inputs.scattered(chance, source.arguments[0].format, 40)
        batch = _mutants(chance, source, lowering(ulpgate, chance, source), values)
        batch = batch[: count - len(mutants)]
        mutants += batch
        tried += [attempts(chance, source)] * len(batch)
    options = [f"--samples={samples}"]
    for mutant, aim, result in zip(mutants, tried, check(ulpgate, mutants, options), strict=True):
        references = [] if result["verdict"] == "fail" else aim(mutant.lowered)
        found, complaint = _searched(mutant, result, references)
        if complaint and result["verdict"] != "fail":
            # The short search saves time. The verdict that counts is that of the default one.
            [deeper] = check(ulpgate, [mutant], [])
            found, complaint = _searched(mutant, deeper, references)
            yield Outcome(mutant, [], found, told(complaint, deeper))
        else:
            yield Outcome(mutant, options, found, told(complaint, result))
