"""The least that any agent-by-agent simulator must do, and how things are timed."""

import time

import numba
import numpy as np


@numba.njit
def _draw(rng, trials, agents, p, q, low, high):
    sums, draws = np.zeros(agents, np.int64), 0
    for _ in range(trials):
        sums[:] = 0
        decided = False
        while not decided:
            for i in range(agents):
                uniform = rng.random()
                sums[i] += (uniform < p) - (uniform >= 1 - q)
                decided |= (sums[i] <= low) | (sums[i] >= high)
            draws += agents
    return draws


def best(call, repeats=5):
    """The shortest of several timings, in seconds, after a call that warms up."""
    call()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def baseline(trials, agents, p, q, low, high):
    """Seconds a trial and a draw, to draw observations until the first decision."""

    def run():
        return _draw(np.random.default_rng(1), trials, agents, p, q, low, high)

    seconds = best(run)
    return seconds / trials, seconds / run()


def shown(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 0)):
        if seconds >= size:
            return f"{seconds / (size or 1e-9):.3g} {unit}"
    raise ValueError(seconds)
