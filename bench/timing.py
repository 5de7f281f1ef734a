"""Times whole processes. JAVA_HOME picks the JDK; the machine should be idle."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

ULPGATE = Path(__file__).resolve().parent.parent / "ulpgate"


def run(
    command: Sequence[str | Path], statuses: Sequence[int] = (0,)
) -> tuple[float, float, bytes]:
    """Wall seconds, peak megabytes and standard output of a process."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024, output
