"""Runs JAX programs in ulpgate and in XLA, and compares the results.

Usage: python against_xla.py [--time] [NAME...]    (needs jax)

Floats may differ by a share of the largest result, as XLA fuses and reorders sums. --time also
times StableHLO's interpreter, which takes minutes. ULPGATE names another launcher.
"""

import functools
import itertools
import os
import pathlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo
from jaxlib.mlir.passmanager import PassManager

ULPGATE = os.environ.get("ULPGATE", pathlib.Path(__file__).resolve().parents[4] / "ulpgate")
TOLERANCE = 2e-5
RANDOM = np.random.default_rng(1)
jax.config.update("jax_enable_x64", True)


def weights(*shapes: tuple[int, ...]) -> list[np.ndarray]:
    return [(RANDOM.normal(size=s) / np.prod(s[:-1]) ** 0.5).astype("f4") for s in shapes]


def mlp(x: Array, a: Array, b: Array, c: Array) -> Array:
    return jax.nn.log_softmax(jax.nn.relu(jax.nn.gelu(x @ a) @ b) @ c)


def attention(x: Array, qkv: Array, out: Array) -> Array:
    q, k, v = (part.reshape(len(x), 4, -1) for part in jnp.split(x @ qkv, 3, axis=1))
    scores = jnp.einsum("qhd,khd->hqk", q, k) / q.shape[-1] ** 0.5
    causal = jnp.where(jnp.tri(len(x), dtype=bool), scores, -jnp.inf)
    return jnp.einsum("hqk,khd->qhd", jax.nn.softmax(causal), v).reshape(x.shape) @ out


def convnet(x: Array, first: Array, second: Array, dense: Array) -> Array:
    for kernel in first, second:
        layout = ("NHWC", "HWIO", "NHWC")
        x = lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=layout)
        x = lax.reduce_window(jax.nn.relu(x), -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "SAME")
    return x.reshape(len(x), -1) @ dense


def transformer(tokens: Array, table: Array, *layers: Array) -> Array:
    x = table[tokens]
    for qkv, out, up, down in zip(*[iter(layers)] * 4):
        x += attention(jax.nn.standardize(x), qkv, out)
        x += jax.nn.gelu(jax.nn.standardize(x) @ up) @ down
    return jax.nn.standardize(x) @ table.T


def random_bits(state: Array) -> list[tuple[Array, Array]]:
    return [
        lax.rng_bit_generator(state, shape, dtype, algorithm)
        for algorithm in lax.RandomAlgorithm
        for shape in [(), (7,), (3, 5), (3, 4, 5), (5, 3, 7)]
        for dtype in ["u1", "u2", "u4", "u8"]
    ]


def transforms(x: Array) -> list[Array]:
    spectrum = jnp.fft.rfftn(x)
    odd = jnp.fft.irfft(spectrum, 9)
    return [spectrum, jnp.fft.irfftn(spectrum), odd, jnp.fft.fft2(x), jnp.fft.ifft(spectrum)]


def algorithms(a: Array, b: Array) -> list[Array]:
    # On a CPU, XLA does not round the operands of a single bf16 product.
    presets = ["F32_F32_F32", "BF16_BF16_F32_X3", "BF16_BF16_F32_X6"]
    return [jnp.dot(a, b, precision=preset) for preset in ["highest", *presets]]


def layouts(x: Array, kernel: Array) -> list[Array]:
    options = {"lhs_dilation": (1, 2), "rhs_dilation": (2, 1), "feature_group_count": 2}
    return [
        lax.conv_general_dilated(
            x, kernel, (1, 2), [(1, -1), (2, 0)], dimension_numbers=("WNCH", "IHOW", out), **options
        )
        for out in map("".join, itertools.permutations("NCHW"))
    ]


def solves(real: Array, imaginary: Array, b: Array) -> list[Array]:
    a = lax.complex(real, imaginary) + 2 * jnp.eye(5, dtype="f4")
    positive = a @ a.conj().mT
    results = [lax.linalg.cholesky(positive), lax.linalg.cholesky(positive.real)]
    names = ["left_side", "lower", "transpose_a", "conjugate_a", "unit_diagonal"]
    for flags in np.ndindex(2, 2, 2, 2, 2):
        options = dict(zip(names, map(bool, flags)))
        results.append(lax.linalg.triangular_solve(a, b.astype("c8"), **options))
    return results


def ranks(x: Array) -> list[object]:
    return [lax.top_k(jnp.round(9 * x), 5), jnp.argsort(x, 0), jnp.cumsum(x, 1), jnp.median(x)]


def gradient(*arguments: Array) -> Array:
    return jax.grad(lambda *x: jnp.square(convnet(*x)).sum(), (0, 1, 2))(*arguments)


LAYER = [(128, 384), (128, 128), (128, 512), (512, 128)]
MODELS = {
    mlp: weights((64, 784), (784, 512), (512, 256), (256, 10)),
    attention: weights((128, 256), (256, 768), (256, 256)),
    convnet: weights((8, 32, 32, 3), (3, 3, 3, 32), (3, 3, 32, 64), (4096, 10)),
    transformer: [RANDOM.integers(0, 1000, 64, "i4"), *weights((1000, 128), *LAYER * 2)],
}
PROGRAMS = MODELS | {
    gradient: weights((2, 8, 8, 3), (3, 3, 3, 4), (3, 3, 4, 4), (16, 3)),
    random_bits: [np.array([1, 2, 0xFFFFFFFE, 0xFFFFFFFF], "u4")],
    transforms: weights((3, 7, 16)),
    algorithms: weights((5, 64), (64, 3)),
    layouts: weights((5, 3, 4, 6), (2, 3, 6, 2)),
    solves: weights(*[(2, 5, 5)] * 3),
    ranks: weights((6, 33)),
}


def interpreter_seconds(text: str, arguments: list[np.ndarray]) -> float:
    with mlir.make_ir_context(), ir.Location.unknown():
        module = ir.Module.parse(text)
        # The interpreter has no CHLO.
        stablehlo.register_stablehlo_passes()
        PassManager.parse("builtin.module(func.func(chlo-legalize-to-stablehlo))").run(
            module.operation
        )
        values = list(map(ir.DenseElementsAttr.get, arguments))
        start = time.process_time()
        stablehlo.eval_module(module, values)
        return time.process_time() - start


def agrees(function: Callable, arguments: list[np.ndarray], folder: str, timed: bool) -> bool:
    # For a CPU, JAX prints calls of LAPACK in place of the ops.
    platform = "tpu" if function is solves else "cpu"
    text = jax.jit(function).trace(*arguments).lower(lowering_platforms=(platform,)).as_text()
    np.savez(f"{folder}/in.npz", *arguments)
    command = [ULPGATE, "run", "-", "--arg", f"{folder}/in.npz", "--out", folder]
    run = functools.partial(subprocess.run, command, input=text, text=True, check=True)
    expected = jax.tree.leaves(jax.jit(function)(*arguments))
    outcomes = []
    for threads in 1, 3, None:
        options = {"JAVA_OPTS": f"-XX:ActiveProcessorCount={threads}"} if threads else {}
        start, before = time.perf_counter(), sum(os.times()[2:4])
        run(env=os.environ | options)
        wall, used = time.perf_counter() - start, sum(os.times()[2:4]) - before
        outcomes.append([np.load(f"{folder}/out{i}.npy") for i in range(len(expected))])
    worst = max(
        abs(ours - theirs).max() / abs(theirs).max()
        if ours.dtype.kind in "fc"
        else float((ours != theirs).any())
        for ours, theirs in zip(outcomes[0], map(np.asarray, expected))
    )
    same = len({b"".join(x.tobytes() for x in results) for results in outcomes}) == 1
    line = f"{function.__name__}: off by {worst:.1e}, {wall:.2f} s ({used:.2f} s of CPU)"
    if timed and function in MODELS:
        line += f"; the interpreter {interpreter_seconds(text, arguments):.0f} s of CPU"
    print(line + ("" if same else "; the bits depend on the threads"), flush=True)
    return same and worst <= TOLERANCE


if __name__ == "__main__":
    wanted = set(sys.argv[1:]) - {"--time"}
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [
            agrees(function, arguments, scratch, "--time" in sys.argv)
            for function, arguments in PROGRAMS.items()
            if not wanted or function.__name__ in wanted
        ]
    sys.exit(not all(verdicts))
