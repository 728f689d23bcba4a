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
_LEAST_POPULATION = 24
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


def evolve(logs: Logs, start: Array, box: Array, spread: float) -> Tried:
    """Search the parameters in which the `box` has any width, until the heights of the population
    have this `spread`.
    """
    from scipy.optimize import differential_evolution

    centre, free, points, heights = box.mean(axis=0), box[1] > box[0], [], []
    edges = np.diag(box[1] - centre)[free]

    def exactly(x: Array) -> float:
        return logs(centre + x @ edges).sum()

    def depth(x: Array) -> float:
        points.append(centre + x @ edges)
        heights.append(height(x))
        return -heights[-1]

    height = _near_cliffs(logs, centre, edges) if logs.study.continuous else exactly
    first = np.clip((start - centre)[free] / edges.sum(axis=1), -1 + 1e-12, 1 - 1e-12)
    size = max(8, _LEAST_POPULATION // len(edges))
    bounds = [(-1, 1)] * len(edges)
    differential_evolution(depth, bounds, x0=first, popsize=size, atol=spread, **_WIDELY)
    return Tried(np.array(points), np.array(heights))


def outline(logs: Logs, tried: Tried, drop: float) -> Tried:
    """Evolution huddles round the best point, so push its outermost rivals further, each way."""
    rng, axes = np.random.default_rng(0), np.eye(tried.points.shape[1])
    for turn, way in itertools.product(range(_PUSHES), [*axes, *-axes]):
        rivals = tried.rivals(drop)
        move = rivals[(rivals @ way).argmax()] - rng.choice(rivals)  # it follows a ridge
        move = way * np.ptp(rivals, axis=0) if turn % 3 == 0 else move
        point = inside(rivals[(rivals @ way).argmax()] + rng.random() ** 2 * move)
        tried = Tried(np.vstack([tried.points, point]), np.append(tried.heights, logs(point).sum()))
    return tried


def box_around(logs: Logs, start: Array, steps: Array) -> Array:
    """`[low or high, parameter]`: out to where the likelihood has fallen too far to rise again."""
    box, height = np.array([start, start]), logs(start).sum()
    for end, way in zip(box, (-1, 1), strict=True):
        for i in np.flatnonzero(steps):
            point, step = start.copy(), way * steps[i]
            while True:
                point[i] = end[i] = inside(start[i] + step)
                if not 0 < start[i] + step < 1 or logs(point).sum() < height - FAR:
                    break
                step *= 2
    return box


def _near_cliffs(logs: Logs, centre: Array, edges: Array) -> Callable[[Array], float]:
    """The log-likelihood at `centre + x @ edges`, for x from -1 to 1.

    In so small a box only a few trials have a cliff, however many there are. They are those that
    no plane fits at its centre and corners. The rest are summed once, as a paraboloid.
    """
    probes = np.array([[0] * len(edges), *itertools.product((-1, 1), repeat=len(edges))])
    found = np.array([logs(centre + x @ edges) for x in probes])
    terms = np.c_[np.ones(len(probes)), probes]
    misfit = found - np.einsum("ij,jr->ir", terms @ np.linalg.pinv(terms), found)
    by_trial = np.bincount(logs.trial, (misfit**2).max(axis=0))
    order = by_trial.argsort(kind="stable")
    uneven = order[by_trial[order].cumsum() > _UNEVEN**2]
    # If most trials have a cliff, the box is not small, and the probes may have missed others.
    small = 0 < 2 * len(uneven) < len(np.unique(logs.trial))
    few = Logs(logs.study, uneven) if small else logs
    rest = found[:, ~np.isin(logs.trial, few.trial)].sum(axis=1)
    weights = np.linalg.lstsq(np.c_[terms, (probes**2).sum(axis=1)], rest)[0]
    return lambda x: few(centre + x @ edges).sum() + weights @ [1, *x, x @ x]
