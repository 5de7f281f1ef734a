"""Has NumPy write the .npy files that NpyTest reads: every byte order, axis order and version.

Usage: python3 npy_samples.py FOLDER

Each holds a 2x3x4 array whose element at row-major position i is i, less (i / 2)j if it is complex.
A boolean is true where i % 3 is 1.
"""

import pathlib
import sys

import numpy as np

TYPES = {"i1": "b1", "i8": "i1", "i16": "i2", "ui32": "u4", "i64": "i8"}
TYPES |= {"f16": "f2", "f32": "f4", "f64": "f8", "c64": "c8", "c128": "c16"}
LAYOUTS = [(">", "C", 2), ("<", "F", 3), (">", "F", 1)]

counting = np.arange(24).reshape(2, 3, 4)
for name, dtype in TYPES.items():
    for byte_order, axis_order, version in LAYOUTS:
        values = counting + 1j * (-counting / 2) if name[0] == "c" else counting
        values = counting % 3 == 1 if name == "i1" else values
        array = np.array(values, byte_order + dtype, order=axis_order)
        ending = "big" if byte_order == ">" else "little"
        with pathlib.Path(sys.argv[1], f"{name}-{ending}-{axis_order}-{version}.npy").open(
            "wb"
        ) as file:
            np.lib.format.write_array(file, array, (version, 0))
