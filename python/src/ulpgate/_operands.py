"""Programs that ulpgate reads, as against callables that it runs."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import DTypeLike

from ._types import dtype_of, name_of


@dataclass(frozen=True)
class Program:
    """MLIR text."""

    text: str
    name: str = "program"


def stablehlo(function: Callable[..., Any], *dtypes: DTypeLike) -> Program:
    """The StableHLO of an elementwise JAX function, with one dtype for all arguments or each."""
    import jax

    if len(dtypes) == 1:
        dtypes *= _arity(function)
    scalars = [jax.ShapeDtypeStruct((), dtype_of(name_of(dtype))) for dtype in dtypes]
    for scalar in scalars:
        if jax.dtypes.canonicalize_dtype(scalar.dtype) != scalar.dtype:
            raise TypeError(f"JAX would narrow {scalar.dtype}; turn on jax_enable_x64")
    lowered = jax.jit(function, keep_unused=True).lower(*scalars)
    return Program(lowered.as_text(), label_of(function))


def label_of(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return "".join(c for c in name if c.isalnum() or c == "_") or "function"


def _arity(function: Callable[..., Any]) -> int:
    if hasattr(function, "nin"):
        return int(function.nin)
    required = [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.default is parameter.empty and parameter.kind < parameter.VAR_POSITIONAL
    ]
    return max(1, len(required))
