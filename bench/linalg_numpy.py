"""Times matmul, SVD, eigh and QR as linalg.mjs does. Usage: python linalg_numpy.py SIZE..."""
import json
import sys

import numpy as np
from timing import best_seconds


def normal(size, dtype, seed):
    real, imaginary = np.random.default_rng(seed).normal(size=(2, size, size))
    return real if dtype == "float64" else real + 1j * imaginary


seconds = {}
for size in map(int, sys.argv[1:]):
    for dtype in ("float64", "complex128"):
        a, b = normal(size, dtype, 1), normal(size, dtype, 2)
        hermitian = a + a.conj().T
        ops = {
            "matmul": lambda: a @ b,
            "svd": lambda: np.linalg.svd(a, full_matrices=False),
            "eigh": lambda: np.linalg.eigh(hermitian),
            "qr": lambda: np.linalg.qr(a),
        }
        for op, compute in ops.items():
            seconds[f"{op} {dtype} {size}"] = best_seconds(compute)
print(json.dumps({"seconds": seconds}))
