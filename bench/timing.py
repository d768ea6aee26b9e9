import math
import time


def best_seconds(compute):
    """The best of at least three calls, or of as many as fit in a second."""
    best, calls, end = math.inf, 0, time.perf_counter() + 1
    while calls < 3 or time.perf_counter() < end:
        began = time.perf_counter()
        compute()
        best, calls = min(best, time.perf_counter() - began), calls + 1
    return best


def best_seconds_in_batches(call):
    """As bestSecondsInBatches in best-seconds.mjs."""
    best, calls, batches, end = math.inf, 1, 0, time.perf_counter() + 0.1
    while batches < 3 or time.perf_counter() < end:
        began = time.perf_counter()
        for _ in range(calls):
            call()
        seconds = time.perf_counter() - began
        best, batches = min(best, seconds / calls), batches + 1
        if seconds < 1e-3:
            calls *= 2
    return best
