"""Times the loading of a .npy file, which it first writes if it is missing, and prints a line of JSON."""
import json
import os
import sys
import time

import numpy as np

path = sys.argv[1]
if not os.path.exists(path):
    np.save(path, np.arange(125_000_000, dtype=float))
began = time.perf_counter()
array = np.load(path)
print(json.dumps({"seconds": {"load 1 GB of .npy": time.perf_counter() - began}}))
