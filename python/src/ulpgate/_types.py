"""NumPy's names of types, and ulpgate's."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

_NUMPY = {
    "i1": "bool",
    "c64": "complex64",
    "c128": "complex128",
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}
_NARROW = "8E3M4 8E4M3 8E4M3FN 8E4M3FNUZ 8E4M3B11FNUZ 8E5M2 8E5M2FNUZ 8E8M0FNU"
_NARROW += " 6E2M3FN 6E3M2FN 4E2M1FN"
_ML_DTYPES = {
    "bf16": "bfloat16",
    **{f"f{name}": f"float{name[0]}_{name[1:].lower()}" for name in _NARROW.split()},
    **{f"i{bits}": f"int{bits}" for bits in (2, 4)},
    **{f"ui{bits}": f"uint{bits}" for bits in (2, 4)},
}


def name_of(dtype: DTypeLike) -> str:
    """The name that ulpgate gives a dtype."""
    names = {theirs: ours for ours, theirs in (_NUMPY | _ML_DTYPES).items()}
    if isinstance(dtype, str) and dtype in names.values():
        return dtype
    name = dtype if isinstance(dtype, str) and dtype in names else np.dtype(dtype).name
    if name not in names:
        raise TypeError(f"ulpgate has no type like {name}")
    return names[name]


def dtype_of(name: str) -> np.dtype[Any]:
    """The reverse of name_of."""
    if name in _ML_DTYPES:
        return np.dtype(getattr(importlib.import_module("ml_dtypes"), _ML_DTYPES[name]))
    if name not in _NUMPY:
        raise TypeError(f"NumPy has no type like {name}")
    return np.dtype(_NUMPY[name])
