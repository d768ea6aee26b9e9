"""Times everyday operations as arrays.mjs does. Usage: arrays_numpy.py large|small [PATTERN]"""
import json
import re
import sys

import numpy as np
from timing import best_seconds_in_batches

side, order, batch, image, samples, width = {
    "large": (1000, 200, 10_000, (16, 3, 144, 144), 1000, 64),
    "small": (4, 4, 2, (1, 3, 2, 2), 4, 4),
}[sys.argv[1]]
generator = np.random.default_rng(1)
normal = generator.standard_normal
shape = (side, side)
a, b, row, flat, other_flat = map(normal, (shape, shape, side, side**2, side**2))
a32, b32, images = (x.astype(np.float32) for x in (a, b, normal(image)))
positive = abs(a) + 0.1
mask, flat_mask = a > 0, flat > 0
whole, pixels = (generator.integers(0, 256, shape, dtype) for dtype in (np.int32, np.uint8))
indices = generator.integers(0, side**2, side**2)
matrix, vector, stack = map(normal, ((order, order), order, (batch, 4, 4)))
symmetric = matrix @ matrix.T + np.eye(order)
inputs, wanted = normal((samples, width)), normal((samples, 1))
weights = normal((width, width)) / width, normal((width, 1)) / width


def gradient():
    """Written out, as NumPy records nothing."""
    hidden = np.tanh(inputs @ weights[0])
    slope = 2 * (hidden @ weights[1] - wanted)
    return inputs.T @ (slope @ weights[1].T * (1 - hidden**2)), hidden.T @ slope


operations = {
    "add": lambda: a + b,
    "add, float32": lambda: a32 + b32,
    "add, int32": lambda: whole + whole,
    "add, broadcast": lambda: a + row,
    "scale": lambda: a * 2.5,
    "divide": lambda: a / positive,
    "sqrt": lambda: np.sqrt(positive),
    "exp": lambda: np.exp(a),
    "exp, float32": lambda: np.exp(a32),
    "log": lambda: np.log(positive),
    "sin": lambda: np.sin(a),
    "tanh": lambda: np.tanh(a),
    "tanh, float32": lambda: np.tanh(a32),
    "pow": lambda: positive**b,
    "pow(x, 2)": lambda: a**2,
    "relu": lambda: np.maximum(a, 0),
    "clip": lambda: np.clip(a, -1, 1),
    "greater": lambda: a > b,
    "where": lambda: np.where(mask, a, b),
    "cast to float32": lambda: a.astype(np.float32),
    "cast to float16": lambda: a32.astype(np.float16),
    "cast to int32": lambda: a.astype(np.int32),
    "cast to int64": lambda: a.astype(np.int64),
    "uint8 to float32": lambda: pixels.astype(np.float32),
    "sum": lambda: a.sum(),
    "sum, first axis": lambda: a.sum(0),
    "sum, last axis": lambda: a.sum(1),
    "std": lambda: a.std(),
    "max": lambda: a.max(),
    "max, first axis": lambda: a.max(0),
    "argmax": lambda: a.argmax(),
    "any": lambda: mask.any(),
    "countNonzero": lambda: np.count_nonzero(mask),
    "nonzero": lambda: np.nonzero(flat_mask),
    "cumulativeSum": lambda: np.cumsum(flat),
    "sort": lambda: np.sort(flat),
    "argsort": lambda: np.argsort(flat),
    "take": lambda: np.take(flat, indices),
    "concat": lambda: np.concatenate([a, b]),
    "transpose": lambda: a.T.copy(),
    "NCHW to NHWC": lambda: images.transpose(0, 2, 3, 1).copy(),
    "random.uniform": lambda: generator.random(shape),
    "random.normal": lambda: generator.standard_normal(shape),
    "random.integers": lambda: generator.integers(0, 100, shape),
    "dot product": lambda: flat @ other_flat,
    "matrix times vector": lambda: a @ row,
    "einsum ij,ij->i": lambda: np.einsum("ij,ij->i", a, b),
    "matmul": lambda: matrix @ symmetric,
    "matmul, batch": lambda: stack @ stack,
    "inv": lambda: np.linalg.inv(matrix),
    "inv, batch": lambda: np.linalg.inv(stack),
    "solve": lambda: np.linalg.solve(matrix, vector),
    "det": lambda: np.linalg.det(matrix),
    "cholesky": lambda: np.linalg.cholesky(symmetric),
    "eigh": lambda: np.linalg.eigh(symmetric),
    "eig": lambda: np.linalg.eig(matrix),
    "gradient of a network": gradient,
}
pattern = "".join(sys.argv[2:])
seconds = {
    name: best_seconds_in_batches(compute)
    for name, compute in operations.items()
    if re.search(pattern, name)
}
print(json.dumps({"seconds": seconds}))
