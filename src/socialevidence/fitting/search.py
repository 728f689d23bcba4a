"""Find a likelihood's maximum, and its standard errors. Parameters run from 0 to 1 here.

Some parameters are rough. When a jump pushes an agent over, the end of its delay's range is a cliff
in the density, and on a lattice a threshold is a staircase. Those are searched by differential
evolution, and the smooth ones by Nelder and Mead's simplex.
"""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..engine.kernels.jit import Array
from .study import Logs

_INSIDE = 1e-7  # a range may end where the model does not exist, as at a threshold of 0
_NEAR_BOUND = 0.02
_CLIFF = 1.0  # the most that one response counts for in a slope, so that an error spans several
_UNKNOWN = 0.25  # an error this large gives a 95% interval as wide as the range
_MOVED = 3.5  # errors; a search that ends further than this from its start is run again
# From the truth, a rough log-likelihood is a falling random walk each way. One of the two rises by
# c with a chance of at most about 2e^-c. That is 5% for the first of these, and nil for the second.
_NEARLY, _FAR = 3.7, 10.0
_UNEVEN = 0.25  # of log-likelihood: what taking most trials to have no cliff nearby may cost


def _inside(point: Array) -> Array:
    return np.clip(point, _INSIDE, 1 - _INSIDE)


def _climb(logs: Logs, start: Array, edges: Array, tolerance: float) -> Array:
    """Search along the `edges`. The ranges' ends are mirrors, since a simplex sticks to walls."""
    from scipy.optimize import minimize

    def place(lengths: Array) -> Array:
        return _inside(abs((start + lengths @ edges + 1) % 2 - 1))

    if not (count := len(edges)):
        return start
    simplex = np.eye(count + 1, count, -1)
    options = {"initial_simplex": simplex, "fatol": tolerance, "xatol": 0.5, "adaptive": count > 4}
    found = minimize(
        lambda x: -logs(place(x)).sum(), simplex[0], (), "Nelder-Mead", options=options
    )
    return place(found.x)


def _near_cliffs(logs: Logs, place: Callable[[Array], Array], count: int) -> Callable[..., float]:
    """The log-likelihood at `place(x)`, for `count` numbers x from -1 to 1.

    In so small a box only a few trials have a cliff, however many there are. They are those that
    no plane fits at its centre and corners. The rest are summed once, as a paraboloid.
    """
    probes = np.array([[0] * count, *itertools.product((-1, 1), repeat=count)])
    found, terms = np.array([logs(place(x)) for x in probes]), np.c_[np.ones(len(probes)), probes]
    misfit = found - np.einsum("ij,jr->ir", terms @ np.linalg.pinv(terms), found)
    by_trial = np.bincount(logs.trial, (misfit**2).max(axis=0))
    order = by_trial.argsort(kind="stable")
    few = Logs(logs.study, np.append(order[by_trial[order].cumsum() > _UNEVEN**2], logs.trial[0]))
    rest = found[:, ~np.isin(logs.trial, few.trial)].sum(axis=1)
    weights = np.linalg.lstsq(np.c_[terms, (probes**2).sum(axis=1)], rest)[0]
    return lambda x: few(place(x)).sum() + weights @ [1, *x, x @ x]


def _box(logs: Logs, start: Array, steps: Array) -> Array:
    """`[low or high, parameter]`: out to where the likelihood has fallen too far to rise again."""
    box, height = np.array([start, start]), logs(start).sum()
    for end, way in zip(box, (-1, 1), strict=True):
        for i in np.flatnonzero(steps):
            point, step = start.copy(), way * steps[i]
            while True:
                point[i] = end[i] = _inside(start[i] + step)
                if not 0 < start[i] + step < 1 or logs(point).sum() < height - _FAR:
                    break
                step *= 2
    return box


def _evolve(logs: Logs, start: Array, steps: Array, rounds: int) -> tuple[Array, Array]:
    """Search the parameters whose `steps` are not 0.

    Return the best point, and by parameter how far from it others were nearly as good.
    """
    from scipy.optimize import differential_evolution

    (low, high), rough = _box(logs, start, steps), steps > 0
    centre, edges = (low + high) / 2, np.diag((high - low) / 2)[rough]
    height = _near_cliffs(logs, lambda x: centre + x @ edges, len(edges))
    points, heights = [], []

    def depth(x: Array) -> float:
        points.append(centre + x @ edges)
        heights.append(height(x))
        return -heights[-1]

    first = np.clip((start - centre)[rough] / edges.sum(axis=1), -1, 1)
    options = {"maxiter": rounds, "popsize": 8, "tol": 0, "atol": 0.1, "polish": False, "rng": 0}
    differential_evolution(depth, [(-1, 1)] * len(edges), x0=first, **options)
    best, rivals = points[np.argmax(heights)], np.greater(heights, max(heights) - _NEARLY)
    return best, abs(np.array(points)[rivals] - best).max(axis=0)


def explore(few: Logs, more: Logs, count: int, starts: int) -> Array:
    """Judge points all over the ranges on a few trials, and climb from the best on more."""
    from scipy.stats import qmc

    points = qmc.Sobol(count, rng=0).random_base2(math.ceil(math.log2(5 * count * starts)))
    best = points[np.argsort([-few(point).sum() for point in points])[:starts]]
    tops = (_climb(more, x, np.diag(np.where(x < 0.5, 0.15, -0.15)), 0.5) for x in best)
    return max(tops, key=lambda point: more(point).sum())


def _shape(logs: Logs, point: Array, here: Array, steps: Array) -> tuple[Array, Array]:
    """Each response's scores `[parameter, response]`, and which parameters are rough.

    Scores are taken across about two errors each way, and `steps` is left at those lengths. A rough
    parameter's changes come on one side or the other, not on both.
    """
    scores, rough = [], []
    for i, axis in enumerate(np.eye(len(point))):
        for _ in range(6):
            low, high = _inside(point - steps[i] * axis), _inside(point + steps[i] * axis)
            before, after, width = here - logs(low), logs(high) - here, (high - low) @ axis
            slopes = np.clip(before + after, -_CLIFF, _CLIFF) / width
            wanted = min(2 / max((slopes**2).sum() ** 0.5, 1e-9), _UNKNOWN)
            near, steps[i] = 1 / 1.6 < wanted / steps[i] < 1.6, min(wanted, steps[i] * 5)
            if near:
                break
        share = (high - point) @ axis / width
        bends = np.clip(2 * (after * (1 - share) - before * share), -_CLIFF, _CLIFF) / width
        scores.append(slopes)
        rough.append((bends**2).sum() > 0.6 * (slopes**2).sum())
    return np.array(scores), np.array(rough)


class Peak(NamedTuple):
    point: Array
    information: Array  # the sum of the outer products of the responses' scores
    rough: Array
    doubt: Array  # how far off each rough parameter has a rival


def improve(logs: Logs, point: Array, steps: Array, last: bool = True) -> Peak:
    """Search near a point until it stays near; with more care if this search is the `last`."""
    tolerance, here = 0.002 if last else 0.1, logs(point)
    for attempt in range(20):
        scores, rough = _shape(logs, point, here, steps)
        information = np.einsum("ir,jr->ij", scores, scores)
        bounded = information + 100 * np.eye(len(point))  # no error over a tenth of its range
        near = _MOVED * np.sqrt(np.linalg.inv(bounded).diagonal())
        smooth = np.linalg.cholesky(np.linalg.inv(bounded[~rough][:, ~rough]))
        edges, height = (-1) ** attempt * smooth.T @ np.eye(len(point))[~rough], here.sum()
        # A step of Fisher's scoring goes most of the way, however many the rows.
        ahead = _inside(point + edges @ scores.sum(axis=1) @ edges)
        start = ahead if (scored := logs(ahead).sum() > height) else point
        point, doubt = start, np.zeros(len(point))
        if rough.any():
            point = point if scored else _climb(logs, point, 2 * edges, 0.1)
            point, doubt = _evolve(logs, point, 2 * steps * rough, 25 if last else 8)
        point = _climb(logs, point, edges * (0.5 if scored else 2), tolerance)
        settled = (abs(point - start) < near)[~rough | last].all()
        if settled or (here := logs(point)).sum() < height + 0.1:
            break
    return Peak(point, information, rough, doubt)


def settle(logs: Logs, peak: Peak) -> tuple[Array, Array]:
    """Put on its bound each estimate that is as good there. Return them, and their errors.

    An error is NaN on a bound, and infinite where the likelihood is flat.
    """
    point, information, rough, doubt = peak
    for i in np.flatnonzero(abs(point - 0.5) > 0.5 - _NEAR_BOUND):
        there = _inside(np.where(np.arange(len(point)) == i, point.round(), point))
        point = there if logs(there).sum() > logs(point).sum() - 0.01 else point
    stderr, free = np.full(len(point), math.nan), abs(point - 0.5) < 0.5 - 2 * _INSIDE
    covariance = np.linalg.inv(information[free][:, free] + 1e-3 * np.eye(free.sum()))
    stderr[free] = np.maximum(np.sqrt(covariance.diagonal()), doubt[free] / 1.96)
    if (smooth := (stderr < _UNKNOWN) & ~rough).any():
        stderr[smooth] *= _by_curvature(logs, point, information, smooth)
    return point, np.where(stderr >= _UNKNOWN, math.inf, stderr)


def _by_curvature(logs: Logs, point: Array, information: Array, smooth: Array) -> Array:
    """The errors that the Hessian gives, over those that the information gives.

    They differ if the model fits badly. The ratio is 1 where the Hessian cannot be had.
    """
    root = np.linalg.cholesky(np.linalg.inv(information[smooth][:, smooth]))
    edges, top = root.T @ np.eye(len(point))[smooth], logs(point).sum()
    if (abs(edges).sum(axis=0) > np.minimum(point, 1 - point)).any():
        return np.ones(len(edges))

    def bend(step: Array) -> float:
        return 2 * top - logs(point + step).sum() - logs(point - step).sum()

    hessian = np.diag([4 * bend(edge / 2) for edge in edges])
    for i, j in itertools.combinations(range(len(edges)), 2):
        both = 4 * bend((edges[i] + edges[j]) / 2)
        hessian[i, j] = hessian[j, i] = (both - hessian[i, i] - hessian[j, j]) / 2
    if np.linalg.eigvalsh(hessian).min() <= 0:
        return np.ones(len(edges))
    return np.sqrt((root @ np.linalg.inv(hessian) @ root.T).diagonal() / (root @ root.T).diagonal())
