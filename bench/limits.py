#!/usr/bin/env python3
"""Times the refusal of input past each limit, and the growth of time and memory below the limits.

Usage: python3 bench/limits.py [WORD...]    (runs the rows whose names hold every word)

Each command is a whole process with a heap of 512 MB. Times are CPU seconds, and memory is the
peak resident size. ULPGATE names another launcher.
"""

import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

ULPGATE = os.environ.get("ULPGATE", pathlib.Path(__file__).resolve().parent.parent / "ulpgate")
COMMANDS = ["run", "lower", "check", "conform"]


def program(tensor: str, body: str, start: str = "1.0", functions: str = "") -> str:
    """A test that calls @main, whose body makes %r from %x."""
    test = f"""func.func @test() {{
      %x = stablehlo.constant dense<{start}> : T
      %r = call @main(%x) : (T) -> T
      check.expect_almost_eq %r, %r : T
      return
    }}
    func.func @main(%x: T) -> T {{
      {body}
      return %r : T
    }}
    {functions}"""
    return test.replace("T", tensor)


def loop(elements: int, condition: str) -> str:
    body = f"""%zero = stablehlo.constant dense<0> : tensor<i64>
      %one = stablehlo.constant dense<1> : tensor<i64>
      %iota = stablehlo.iota dim = 0 : T
      %n, %r = stablehlo.while(%i = %zero, %v = %x) : tensor<i64>, T
      cond {{ {condition} stablehlo.return %c : tensor<i1> }}
      do {{
        %j = stablehlo.add %i, %one : tensor<i64>
        %w = stablehlo.add %v, %iota : T
        stablehlo.return %j, %w : tensor<i64>, T
      }}"""
    return program(f"tensor<{elements}xf32>", body)


def chain(ops: int, tensor: str) -> str:
    names = ["stablehlo.add", "stablehlo.multiply", "stablehlo.subtract", "stablehlo.maximum"]
    lines = [f"%{i + 1} = {names[i % 4]} %{i}, %x : T" for i in range(ops)]
    body = ["%0 = chlo.square %x : T -> T", *lines, f"%r = stablehlo.negate %{ops} : T"]
    return program(tensor, "\n".join(body), "[0.25, 0.5, 0.75, 1.0]" if "4x" in tensor else "0.5")


def constant(size: int, hexadecimal: bool) -> str:
    source = random.Random(0)
    count = size // (8 if hexadecimal else 10)
    if hexadecimal:
        literal = f'"0x{source.randbytes(4 * count).hex()}"'
    else:
        literal = "[" + ", ".join(f"{source.random():.6f}" for _ in range(count)) + "]"
    body = f"%c = stablehlo.constant dense<{literal}> : T\n%r = stablehlo.add %x, %c : T"
    return program(f"tensor<{count}xf32>", body)


def fan_out(levels: int) -> str:
    function = """func.func private @f{0}(%x: T) -> T {{
      %y = call @f{1}(%x) : (T) -> T
      %r = call @f{1}(%y) : (T) -> T
      return %r : T
    }}"""
    last = f"func.func private @f{levels}(%x: T) -> T {{ %r = stablehlo.abs %x : T return %r : T }}"
    functions = "\n".join([function.format(i, i + 1) for i in range(levels)] + [last])
    return program("tensor<2xf32>", "%r = call @f0(%x) : (T) -> T", "[1.0, 2.0]", functions)


TRUE = "%c = stablehlo.constant dense<true> : tensor<i1>"
COUNTED = "%c = stablehlo.compare GE, %i, %zero : (tensor<i64>, tensor<i64>) -> tensor<i1>"
ON_DATA = """%z = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.reduce(%v init: %z) applies stablehlo.add across dimensions = [0]
    : (T, tensor<f32>) -> tensor<f32>
  %c = stablehlo.compare NE, %s, %z : (tensor<f32>, tensor<f32>) -> tensor<i1>"""
BRACKETS = "%r = stablehlo.abs %x {a = " + "[" * 100_000 + "]" * 100_000 + "} : T"
REVERSED = "%r = stablehlo.reverse %x, dims = [0] : T"

REFUSED: dict[str, Callable[[], str]] = {
    "splat of 10^12": lambda: program("tensor<1000000x1000000xf32>", REVERSED),
    "100,000 brackets": lambda: program("tensor<f32>", BRACKETS),
    "endless recursion": lambda: program("tensor<f32>", "%r = call @main(%x) : (T) -> T"),
    "2^40 calls": lambda: fan_out(40),
    "while true, 10^6 elements": lambda: loop(10**6, TRUE),
    "while on a counter, 10^6 elements": lambda: loop(10**6, COUNTED),
    "while on data, 4 elements": lambda: loop(4, ON_DATA),
}
GROWING: dict[str, tuple[int, Callable[[int], str]]] = {
    "hexadecimal bytes": (10**7, lambda size: constant(size, True)),
    "decimal bytes": (10**7, lambda size: constant(size, False)),
    "scalar ops": (10**4, lambda size: chain(size, "tensor<f32>")),
    "tensor ops": (10**4, lambda size: chain(size, "tensor<4xf32>")),
}


def measure(name: str, arguments: list[str]) -> None:
    environment = {**os.environ, "JAVA_OPTS": "-Xmx512m"}
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [ULPGATE, *arguments], stdout=output, stderr=output, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        said = " ".join(
            line.strip() for line in output.read(2000).splitlines() if "WARNING" not in line
        )
    status = os.waitstatus_to_exitcode(status)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
    reason = said[:170] if status else ""
    print(f"{name:44} {seconds:6.2f} s {megabytes:4} MB  exit {status}  {reason}", flush=True)


def wanted(name: str) -> bool:
    return all(word in name for word in sys.argv[1:])


def every_command(name: str, make: Callable[[], str]) -> None:
    commands = [command for command in COMMANDS if wanted(f"{name}: {command}")]
    if commands:
        # In a process of its own, as a child's peak memory starts from that of its parent.
        if os.fork() == 0:
            text = make()
            pathlib.Path("a.mlir").write_text(text)
            changed = (
                "%m = stablehlo.negate %r : \\1 %mm = stablehlo.negate %m : \\1 return %mm : \\1"
            )
            pathlib.Path("b.mlir").write_text(re.sub(r"return %r : (\S+)", changed, text, count=1))
            os._exit(0)
        os.wait()
    options = {"run": ["--arg", "1", "--out", "."], "check": ["b.mlir", "--samples", "100"]}
    for command in commands:
        measure(f"{name}: {command}", [command, "a.mlir", *options.get(command, [])])


def many_files(count: int) -> None:
    folder = pathlib.Path(f"files{count}")
    commands = [
        command for command in ("conform", "check") if wanted(f"{count:,} files: {command}")
    ]
    folder.mkdir()
    for i in range(count // 2 if commands else 0):
        for side, op in ("source", "add"), ("lowered", "or"):
            body = f"%c = stablehlo.constant dense<0> : T %r = stablehlo.{op} %x, %c : T"
            (folder / f"{i}.{side}.mlir").write_text(program("tensor<i8>", body, str(i % 100)))
    for command in commands:
        measure(f"{count:,} files: {command}", [command, str(folder)])


def main() -> None:
    for name, make in REFUSED.items():
        every_command(name, make)
    for name, (small, make_sized) in GROWING.items():
        for size in small, 10 * small:
            every_command(f"{size:,} {name}", partial(make_sized, size))
    for count in 1000, 10_000:
        many_files(count)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
