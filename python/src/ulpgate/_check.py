import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from numpy.typing import DTypeLike

from ._backend import Server
from ._operands import Program, label_of, stablehlo
from ._report import Report, UlpgateError
from ._types import name_of

Operand = str | os.PathLike[str] | Program | Callable[..., Any]


def check(
    source: Operand,
    lowered: Operand | None = None,
    *,
    dtype: DTypeLike | None = None,
    **options: Any,
) -> Report:
    """Finds how wrong `lowered` is at worst, and where.

    Args:
        source: an op, a formula, an MLIR file, a Program, or a JAX function, read as StableHLO.
        lowered: a callable on NumPy arrays, which is run; or "LIBRARY:SYMBOL", a file or a Program.
        dtype: the element type, where no program gives it.
        options: those of `ulpgate check`, such as max_ulp=2, flush=True, range=(0, 1) or
            allow=["zero_sign"].
    """
    if callable(source):
        if dtype is None:
            raise TypeError("a function as the source needs a dtype")
        source, dtype = stablehlo(source, dtype), None
    if dtype is not None and not isinstance(lowered, Program):
        options["type"] = name_of(dtype)
    with tempfile.TemporaryDirectory(prefix="ulpgate") as name:
        folder = Path(name)
        # What stands in the report for each word that means nothing once the folder is gone.
        labels: dict[str, str] = {}
        server = None
        if callable(lowered):
            server = Server(lowered, folder)
            options["backend"] = server.command
            labels[server.command] = label_of(lowered)
        operands = []
        for role, operand in (("source", source), ("lowered", lowered)):
            if isinstance(operand, Program):
                path = folder / role / f"{operand.name}.mlir"
                path.parent.mkdir()
                path.write_text(operand.text, encoding="utf-8")
                labels[f"{path.parent}{os.sep}"] = ""
                operands.append(str(path))
            elif isinstance(operand, str | os.PathLike):
                operands.append(os.fspath(operand))
        words = [*_flags(options), f"--json={folder / 'report.json'}", "--", *operands]
        return _run(words, server, folder, labels)


def assert_passes(
    source: Operand,
    lowered: Operand | None = None,
    *,
    dtype: DTypeLike | None = None,
    **options: Any,
) -> Report:
    """Like `check`, but anything short of a pass is an AssertionError that holds the diagnosis."""
    __tracebackhide__ = True
    report = check(source, lowered, dtype=dtype, **options)
    if not report.passed:
        raise AssertionError(f"\n{report}")
    return report


def _flags(options: dict[str, Any]) -> Iterator[str]:
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if value is True:
            yield flag
        elif key in ("range", "at") and isinstance(value, tuple | list):
            yield f"{flag}=" + (":" if key == "range" else ",").join(map(str, value))
        elif isinstance(value, tuple | list):
            yield from (f"{flag}={each}" for each in value)
        elif value is not None and value is not False:
            yield f"{flag}={value}"


def _launcher() -> list[str]:
    own = Path(__file__).parent / "_home" / "bin" / "ulpgate"
    if own.exists():
        return [f"{own}.cmd"] if sys.platform == "win32" else ["sh", str(own)]
    found = shutil.which("ulpgate")
    if found is None:
        raise UlpgateError("this copy of the package has no jars, and no ulpgate is on the PATH")
    return [found]


def _run(words: list[str], server: Server | None, folder: Path, labels: dict[str, str]) -> Report:
    out, err, report = folder / "out", folder / "err", folder / "report.json"
    with out.open("wb") as stdout, err.open("wb") as stderr:
        process = subprocess.Popen(
            [*_launcher(), "check", *words], stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
    try:
        if server:
            server.serve(process)
        process.wait()
    finally:
        process.terminate()
        process.wait()

    def read(path: Path) -> str:
        text = path.read_text(encoding="utf-8", errors="replace")
        for word, label in labels.items():
            text = text.replace(word, label)
        return text

    if process.returncode not in (0, 1, 3) or not report.exists() or not read(report):
        raise UlpgateError(read(err).strip() or f"ulpgate exited with {process.returncode}")
    results = json.loads(read(report))["results"]
    lines = read(out).splitlines()
    if labels:
        # No command can repeat a check of what lives in this process.
        lines = [line for line in lines if not line.lstrip().startswith(("replay ", "next:"))]
        for result in results:
            result.pop("replay", None)
    return Report("\n".join(lines), process.returncode == 0, results)
