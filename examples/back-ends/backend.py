"""A back end for a ufunc of NumPy.

ulpgate check math.tanh --type f32 --backend 'python3 backend.py tanh'
"""

import sys

import numpy as np

DTYPES = {"f16": "float16", "f32": "float32", "f64": "float64", "c64": "complex64"}

function = getattr(np, sys.argv[1])
_, _, arguments, results, path = input().split(" ", 4)
dtypes = [DTYPES[name] for name in f"{arguments},{results}".split(",")]
memory = np.memmap(path, mode="r+")
np.seterr(all="ignore")
print("ready parallel", flush=True)

for line in sys.stdin:
    count, *offsets = map(int, line.split()[1:])
    # A ufunc takes its results after its arguments.
    function(*(np.frombuffer(memory, t, count, at) for t, at in zip(dtypes, offsets, strict=True)))
    print("done", count, flush=True)
