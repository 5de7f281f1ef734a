"""Times a sweep of XLA's tanh from Python against the same sweep written in JAX.

usage: PATH=$PWD:$PATH PYTHONPATH=python/src python bench/xla_speed.py
"""

import time
from typing import Any

import jax
import jax.numpy as jnp

import ulpgate

BATCH = 1 << 22
TINY = 2.0**-126


def largest_error(start: Any) -> Any:
    x = jax.lax.bitcast_convert_type(start + jnp.arange(BATCH, dtype=jnp.uint32), jnp.float32)
    exact = jnp.tanh(x.astype(jnp.float64))
    binade = jax.lax.bitcast_convert_type(exact, jnp.uint64) & jnp.uint64(0x7FF << 52)
    ulp = jnp.maximum(jax.lax.bitcast_convert_type(binade, jnp.float64), TINY) * 2.0**-23
    error = jnp.abs(jnp.tanh(x).astype(jnp.float64) - exact) / ulp
    return jnp.max(jnp.where(jnp.abs(x) >= TINY, error, 0))


def main() -> None:
    began = time.perf_counter()
    report = ulpgate.check("stablehlo.tanh", jax.jit(jnp.tanh), dtype="float32", flush=True)
    ours = time.perf_counter() - began
    print(f"ulpgate {report.max_ulp:.5f} ulp in {ours:.1f} s", flush=True)

    jax.config.update("jax_enable_x64", True)
    began = time.perf_counter()
    sweep = jax.jit(largest_error)
    worst = max(float(sweep(jnp.uint32(start))) for start in range(0, 1 << 32, BATCH))
    theirs = time.perf_counter() - began
    print(f"JAX     {worst:.5f} ulp in {theirs:.1f} s, {theirs / ours:.2f}x as long")


if __name__ == "__main__":
    main()
