"""Find a likelihood's maximum. Parameters run from 0 to 1 here.

Most of the way is found on parts of the data, so that the time is in step with the rows. Smooth
parameters are searched by Nelder and Mead's simplex, and the others as in rough.py.
"""

import math
from typing import NamedTuple

import numpy as np

from ..engine.kernels.jit import Array
from .rough import FAR, Tried, evolve, reach
from .study import Logs, Study, inside

UNKNOWN = 0.25  # an error this large gives a 95% interval as wide as the range
_FEW_ROWS, _ROWS = 60, 200  # to judge starting points on, and to climb from them on
_GROWTH = 5  # in the rows, from one search to the next
_CLIFF = 1.0  # the most that one response counts for in a slope, so that an error spans several
_MOVED = 3.5  # errors; a search that ends further than this from its start is run again


class Peak(NamedTuple):
    point: Array
    information: Array  # the sum of the outer products of the responses' scores
    rough: Array
    tried: Tried


def maximise(study: Study, starts: int, thorough: bool = False) -> Peak:
    """A `thorough` search uses all the data from the start."""
    rows = len(study.table.trial)
    parts = 0 if thorough else int(math.log(rows / _ROWS, _GROWTH) + 1e-9)
    few, more = (study.logs(rows if thorough else x) for x in (_FEW_ROWS, _ROWS))
    point = _explore(few, more, starts)
    axes, whole = np.eye(len(point)), np.array([-point, 1 - point])
    tried = None if study.continuous else evolve(more, point, axes, whole, spread=2)
    steps = np.full(len(point), 0.05)  # every search leaves them at about two errors
    for part in range(max(parts, 0), -1, -1):
        peak = improve(study.logs(rows / _GROWTH**part), point, steps, tried, last=part == 0)
        point, steps, tried = peak.point, steps / _GROWTH**0.5, tried and peak.tried
    return peak


def _explore(few: Logs, more: Logs, starts: int) -> Array:
    """Judge points all over the ranges on a few trials, and climb from the best on more."""
    from scipy.stats import qmc

    count = len(few.study.names)
    points = qmc.Sobol(count, rng=0).random_base2(math.ceil(math.log2(5 * count * starts)))
    best = points[np.argsort([-few(point).sum() for point in points])[:starts]]
    tops = (_climb(more, x, np.diag(np.where(x < 0.5, 0.15, -0.15)), 0.5) for x in best)
    return max(tops, key=lambda point: more(point).sum())


def improve(logs: Logs, point: Array, steps: Array, before: Tried | None, last: bool) -> Peak:
    """Search near a point until it stays near; with more care if this search is the `last`.

    On a lattice no parameter is surely smooth, so all are searched where they did well `before`.
    """
    tolerance, spread = (0.0005, 0.3) if last else (0.1, 2.0)
    axes = np.eye(len(point))
    if before:
        rivals = before.rivals(FAR)
        margin = np.ptp(rivals, axis=0) / 4 + steps
        box = inside(np.array([rivals.min(axis=0) - margin, rivals.max(axis=0) + margin]))
        before = evolve(logs, before.best, axes, box - before.best, spread)
        point = before.best
    here = logs(point)
    for attempt in range(20):
        scores, rough = _shape(logs, point, here, steps)
        rough |= logs.study.cliffs(point)  # low ones may not show in the scores
        information = np.einsum("ir,jr->ij", scores, scores)
        bounded = information + 100 * np.eye(len(point))  # no error over a tenth of its range
        near = _MOVED * np.sqrt(np.linalg.inv(bounded).diagonal())
        smooth = np.linalg.cholesky(np.linalg.inv(bounded[~rough][:, ~rough]))
        edges, height = (-1) ** attempt * smooth.T @ axes[~rough], here.sum()
        # A step of Fisher's scoring goes most of the way, however many the rows.
        ahead = inside(point + edges @ scores.sum(axis=1) @ edges)
        point = start = ahead if (scored := logs(ahead).sum() > height) else point
        tried = before or Tried(point[None], np.zeros(1))
        if rough.any() and not before:
            point = point if scored else _climb(logs, point, 2 * edges, 0.1)
            ways = (axes - bounded @ edges.T @ edges)[rough]  # along these the smooth ones keep up
            ends = reach(logs, point, ways, np.flatnonzero(rough), steps)
            tried = evolve(logs, point, ways, ends, spread)
            near[rough] = np.maximum(near[rough], 0.7 * abs(ends).max(axis=0))
            point = tried.best
        point = _climb(logs, point, edges * (0.5 if scored else 2), tolerance)
        if (abs(point - start) < near).all() or (here := logs(point)).sum() < height + 0.1:
            break
    return Peak(point, information, rough, tried)


def _climb(logs: Logs, start: Array, edges: Array, tolerance: float) -> Array:
    """Search along the `edges`. The ranges' ends are mirrors, since a simplex sticks to walls."""
    from scipy.optimize import minimize

    def place(lengths: Array) -> Array:
        return inside(abs((start + lengths @ edges + 1) % 2 - 1))

    if not (count := len(edges)):
        return start
    simplex = np.eye(count + 1, count, -1)
    options = {"initial_simplex": simplex, "fatol": tolerance, "xatol": 0.5, "adaptive": count > 4}
    found = minimize(
        lambda x: -logs(place(x)).sum(), simplex[0], (), "Nelder-Mead", options=options
    )
    return place(found.x)


def _shape(logs: Logs, point: Array, here: Array, steps: Array) -> tuple[Array, Array]:
    """Each response's scores `[parameter, response]`, and which parameters are rough.

    Scores are taken across about two errors each way, and `steps` is left at those lengths. A rough
    parameter's changes come on one side or the other, not on both.
    """
    scores, rough = [], []
    for i, axis in enumerate(np.eye(len(point))):
        for _ in range(6):
            low, high = inside(point - steps[i] * axis), inside(point + steps[i] * axis)
            before, after, width = here - logs(low), logs(high) - here, (high - low) @ axis
            slopes = np.clip(before + after, -_CLIFF, _CLIFF) / width
            wanted = min(2 / max((slopes**2).sum() ** 0.5, 1e-9), UNKNOWN)
            near, steps[i] = 1 / 1.6 < wanted / steps[i] < 1.6, min(wanted, steps[i] * 5)
            if near:
                break
        share = (high - point) @ axis / width
        bends = np.clip(2 * (after * (1 - share) - before * share), -_CLIFF, _CLIFF) / width
        scores.append(slopes)
        rough.append((bends**2).sum() > 0.6 * (slopes**2).sum())
    return np.array(scores), np.array(rough)
