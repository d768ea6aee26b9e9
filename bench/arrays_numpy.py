"""Times add, sum and permute on a million elements as arrays.mjs does."""
import json

import numpy as np
from timing import best_seconds

a, b = np.random.default_rng(1).normal(size=(2, 32, 32, 32, 32))
ops = {
    "add": lambda: a + b,
    "sum": a.sum,
    "permute 3,2,1,0": lambda: a.transpose(3, 2, 1, 0).copy(),
    "permute 0,2,1,3": lambda: a.transpose(0, 2, 1, 3).copy(),
}
print(json.dumps({"seconds": {name: best_seconds(compute) for name, compute in ops.items()}}))
