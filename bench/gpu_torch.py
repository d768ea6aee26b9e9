"""Times the cases of gpu.mjs, given as JSON, in the same way, and prints a line of JSON."""
import json
import sys
import time

import torch

torch.backends.cuda.matmul.allow_tf32 = False
device = "cuda" if torch.cuda.is_available() else "cpu"
OPS = {"copy": lambda a, b: a.clone(), "add": torch.add, "sum": lambda a, b: a.sum(), "matmul": torch.matmul}


def seconds_for(case):
    a, b = (torch.rand(case["shape"], dtype=getattr(torch, case["dtype"]), device=device) for _ in range(2))

    def run(calls):
        began = time.perf_counter()
        for _ in range(calls):
            OPS[case["op"]](a, b)
        a.view(-1)[0].item()
        return time.perf_counter() - began

    run(1)
    calls = 1
    while (seconds := run(calls)) < 0.2:
        calls *= 2
    return seconds / calls


name = torch.cuda.get_device_name() if device == "cuda" else "the CPU"
print(json.dumps({
    "description": f"{torch.__version__} on {name}",
    "seconds": [seconds_for(case) for case in json.loads(sys.argv[1])],
}))
