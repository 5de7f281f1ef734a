"""Serves a callable as a back end, on the caller's thread, where JAX keeps its settings."""

import os
import select
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ._types import dtype_of


class Server:
    """The command that ulpgate starts only passes the protocol's lines through two named pipes."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function = function
        self._requests, self._answers = folder / "requests", folder / "answers"
        os.mkfifo(self._requests)
        os.mkfifo(self._answers)
        requests, answers = shlex.quote(str(self._requests)), shlex.quote(str(self._answers))
        self.command = f"cat {answers} & cat >{requests}; kill $!"
        self._arguments: list[np.dtype[Any]] = []
        self._results: list[np.dtype[Any]] = []
        self._memory: Any = None

    def serve(self, process: subprocess.Popen[bytes]) -> None:
        """Answers until the process ends. What the callable raises is passed on."""
        # Open both ways, a pipe neither waits for its other end nor closes with it.
        with open(self._requests, "r+b", 0) as requests, open(self._answers, "r+b", 0) as answers:
            rest = b""
            while process.poll() is None:
                if select.select([requests], [], [], 0.02)[0]:
                    *lines, rest = (rest + requests.read(1 << 16)).split(b"\n")
                    for line in lines:
                        answers.write(f"{self._answer(line.decode())}\n".encode())

    def _answer(self, line: str) -> str:
        if line.startswith("ulpgate "):
            _, _, takes, gives, path = line.split(" ", 4)
            self._arguments = [dtype_of(name) for name in takes.split(",")]
            self._results = [dtype_of(name) for name in gives.split(",")]
            self._memory = np.memmap(path, mode="r+")
            return "ready"
        count, *offsets = map(int, line.split()[1:])
        arrays = [
            np.frombuffer(self._memory, dtype, count, offset)
            for dtype, offset in zip(self._arguments + self._results, offsets, strict=True)
        ]
        arity = len(self._arguments)
        with np.errstate(all="ignore"):
            given = self._function(*arrays[:arity])
        results = given if isinstance(given, tuple | list) else [given]
        if len(results) != len(self._results):
            raise TypeError(f"{len(self._results)} arrays are expected, not {len(results)}")
        for result, target in zip(map(np.asarray, results), arrays[arity:], strict=True):
            # A cast or a broadcast would have something else graded than what the callable gave.
            if (result.dtype, result.shape) != (target.dtype, target.shape):
                raise TypeError(
                    f"the callable gave {result.dtype}{list(result.shape)}"
                    f" where {target.dtype}{list(target.shape)} is expected"
                )
            target[:] = result
        return f"done {count}"
