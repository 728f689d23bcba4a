"""Search rough parameters, by scipy's differential evolution. Parameters run from 0 to 1 here.

When a jump pushes a diffusion over, each end of its delay's range is a cliff in the density. On a
lattice a threshold or a jump is a staircase, whose stairs may run aslant across other parameters.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..engine.kernels.jit import Array
from .study import Logs, inside

# From the truth, a rough log-likelihood is a falling random walk each way. One of the two rises by
# c with a chance of at most about 2e^-c. That is 5% for the first of these, and nil for the second.
NEARLY, FAR = 3.7, 10.0
# There are many peaks, and slanting ridges. This way of evolving does not rush to the first one.
_WIDELY = {"strategy": "rand1bin", "recombination": 0.9, "mutation": (0.4, 0.8)}
_WIDELY |= {"tol": 0, "polish": False, "rng": 0}
_POPULATION = 24  # at least; fewer would miss rivals, and so understate errors
_PUSHES = 18  # each way; twice as many move the outline by a few percent
_UNEVEN = 0.25  # of log-likelihood: what taking most trials to have no cliff nearby may cost


class Tried(NamedTuple):
    points: Array
    heights: Array

    @property
    def best(self) -> Array:
        return self.points[self.heights.argmax()]

    def rivals(self, drop: float) -> Array:
        """The points that are within `drop` of the best."""
        return self.points[self.heights > self.heights.max() - drop]


def evolve(logs: Logs, start: Array, ways: Array, ends: Array, spread: float) -> Tried:
    """Search along some `ways` from `start`, within `ends[low or high, way]`.

    It stops when the heights of its population have this `spread`.
    """
    from scipy.optimize import differential_evolution

    centre, half = ends.mean(axis=0), (ends[1] - ends[0]) / 2
    points, heights = [], []

    def place(x: Array) -> Array:
        return inside(start + (centre + x * half) @ ways)

    def depth(x: Array) -> float:
        points.append(place(x))
        heights.append(quickly(x) if quickly else logs(points[-1]).sum())
        return -heights[-1]

    quickly = _near_cliffs(logs, place, len(ways)) if logs.study.continuous else None
    first, bounds = np.clip(-centre / half, -1 + 1e-12, 1 - 1e-12), [(-1, 1)] * len(ways)
    size = max(8, _POPULATION // len(ways))  # for each way
    differential_evolution(depth, bounds, x0=first, popsize=size, atol=spread, **_WIDELY)
    return Tried(np.array(points), np.array(heights))


def outline(logs: Logs, tried: Tried, drop: float) -> Tried:
    """Evolution huddles round the best point, so push its outermost rivals further, each way."""
    rng, axes = np.random.default_rng(0), np.eye(tried.points.shape[1])
    for turn, way in itertools.product(range(_PUSHES), [*axes, *-axes]):
        rivals = tried.rivals(drop)
        outermost = rivals[(rivals @ way).argmax()]
        move = outermost - rng.choice(rivals)  # it follows a ridge
        move = way * np.ptp(rivals, axis=0) if turn % 3 == 0 else move
        point = inside(outermost + rng.random() ** 2 * move)
        tried = Tried(np.vstack([tried.points, point]), np.append(tried.heights, logs(point).sum()))
    return tried


def reach(logs: Logs, start: Array, ways: Array, own: Array, steps: Array) -> Array:
    """`[low or high, way]`: where the likelihood has fallen too far to rise again.

    Each way has its `own` parameter, and ends no later than the range of that.
    """
    floor, ends = logs(start).sum() - FAR, np.outer([-0.5, 0.5], steps[own])
    for end, (k, i) in itertools.product(ends, enumerate(own)):
        while 0 < start[i] + end[k] < 1 and logs(inside(start + end[k] * ways[k])).sum() > floor:
            end[k] *= 2
    return inside(start[own] + ends) - start[own]


def _near_cliffs(
    logs: Logs, place: Callable[[Array], Array], count: int
) -> Callable[[Array], float] | None:
    """The log-likelihood at `place(x)`, for `count` numbers x from -1 to 1; or None.

    In so small a box only a few trials have a cliff, however many there are. They are those that
    no plane fits at its centre and corners. The rest are summed once, as a paraboloid.
    """
    probes = np.array([[0] * count, *itertools.product((-1, 1), repeat=count)])
    found = np.array([logs(place(x)) for x in probes])
    terms = np.c_[np.ones(len(probes)), probes]
    misfit = found - np.einsum("ij,jr->ir", terms @ np.linalg.pinv(terms), found)
    by_trial = np.bincount(logs.trial, (misfit**2).max(axis=0))
    order = by_trial.argsort(kind="stable")
    uneven = order[by_trial[order].cumsum() > _UNEVEN**2]
    if not 0 < 2 * len(uneven) < len(np.unique(logs.trial)):
        return None  # the box is not small, and the probes may have missed other cliffs
    few = Logs(logs.study, uneven)
    rest = found[:, ~np.isin(logs.trial, few.trial)].sum(axis=1)
    weights = np.linalg.lstsq(np.c_[terms, (probes**2).sum(axis=1)], rest)[0]
    return lambda x: few(place(x)).sum() + weights @ [1, *x, x @ x]
