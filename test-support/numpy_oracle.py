"""Evaluates the cases that numpy.ts sends as JSON, and returns their results."""
import json
import sys
import warnings

import numpy as np
import scipy.linalg
import scipy.special

warnings.simplefilter("ignore")


def decode(value):
    if isinstance(value, dict) and "hex" in value:
        return np.frombuffer(bytes.fromhex(value["hex"]), value["dtype"]).reshape(value["shape"])
    return complex(value["re"], value["im"]) if isinstance(value, dict) else value


def encode(value):
    if isinstance(value, str):
        return value
    array = np.asarray(value)
    return {"dtype": array.dtype.name, "shape": array.shape, "hex": array.tobytes().hex()}


def evaluate(case):
    try:
        result = eval(case["code"], {"np": np, "sl": scipy.linalg, "sp": scipy.special, **dict(zip("abcd", map(decode, case["operands"])))})
        return [encode(value) for value in (result if isinstance(result, (tuple, list)) else [result])]
    except (TypeError, ValueError, OverflowError, IndexError) as error:
        return {"error": str(error)}


json.dump([evaluate(case) for case in json.load(sys.stdin)], sys.stdout)
