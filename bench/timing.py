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
