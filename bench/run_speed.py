"""Times `ulpgate run` against StableHLO's own interpreter on the classic lowering of erf.

Usage: python bench/run_speed.py    (needs numpy and jax)

ulpgate is timed as a whole process that reads and writes .npy files. The other interpreter is
timed on its evaluation alone, and on fewer elements. Each figure is the median of five runs.
"""

import pathlib
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

ULPGATE = pathlib.Path(__file__).resolve().parent.parent / "ulpgate"
OURS, THEIRS, RUNS = 50_000_000, 100_000, 5


def ulpgate(*arguments: str, text: str) -> str:
    command = [str(ULPGATE), *arguments]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def lowered_erf(count: int) -> str:
    tensor = f"tensor<{count}xf32>"
    source = f"""func.func @main(%x: {tensor}) -> {tensor} {{
      %0 = chlo.erf %x : {tensor} -> {tensor}
      return %0 : {tensor}
    }}"""
    return ulpgate("lower", "-", "--lowering", "classic", text=source)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median seconds, and the last result."""
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def main() -> None:
    inputs = 2 * np.random.default_rng(0).standard_normal(OURS, dtype=np.float32)
    large, small = lowered_erf(OURS), lowered_erf(4)
    with tempfile.TemporaryDirectory() as folder:
        array = f"{folder}/in.npy"
        np.save(array, inputs)
        ours, _ = timed(lambda: ulpgate("run", "-", "--arg", array, "--out", folder, text=large))
        our_results = np.load(f"{folder}/out0.npy")[:THEIRS]
    tiny, _ = timed(lambda: ulpgate("run", "-", "--arg", "[0.5, 1, 2, 3]", text=small))
    with mlir.make_ir_context(), ir.Location.unknown():
        module = ir.Module.parse(lowered_erf(THEIRS))
        argument = ir.DenseElementsAttr.get(inputs[:THEIRS])
        theirs, results = timed(lambda: stablehlo.eval_module(module, [argument]))
        if np.array(results[0]).tobytes() != our_results.tobytes():
            raise SystemExit("the two interpreters disagree")
    print(f"ulpgate    {OURS:>11,} elements  {ours:.2f} s")
    print(f"StableHLO  {THEIRS:>11,} elements  {theirs:.2f} s, with the same bits")
    print(f"ratio per element  {theirs / THEIRS / (ours / OURS):.0f}")
    print(f"ulpgate on 4 elements  {tiny:.2f} s")


if __name__ == "__main__":
    main()
