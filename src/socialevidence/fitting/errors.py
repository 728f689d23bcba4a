"""Standard errors at a likelihood's maximum. Parameters run from 0 to 1 here."""

import itertools
import math

import numpy as np

from ..engine.kernels.jit import Array
from .rough import NEARLY, outline
from .search import UNKNOWN, Peak
from .study import INSIDE, Logs, inside

_NEAR_BOUND = 0.02


def settle(logs: Logs, peak: Peak) -> tuple[Array, Array]:
    """Put on its bound each estimate that is as good there. Return them, and their errors.

    An error is NaN on a bound, and infinite where the likelihood is flat.
    """
    from scipy.stats import chi2

    (point, information, rough, tried), drop = peak, NEARLY
    for i in np.flatnonzero(abs(point - 0.5) > 0.5 - _NEAR_BOUND):
        there = inside(np.where(np.arange(len(point)) == i, point.round(), point))
        point = there if logs(there).sum() > logs(point).sum() - 0.01 else point
    stderr, free = np.full(len(point), math.nan), abs(point - 0.5) < 0.5 - 2 * INSIDE
    covariance = np.linalg.inv(information[free][:, free] + 1e-3 * np.eye(free.sum()))
    stderr[free] = np.sqrt(covariance.diagonal())
    smooth, centre = (stderr < UNKNOWN) & ~rough, tried.best
    if not logs.study.continuous:  # slopes miss a staircase, and what its stairs run across
        drop = max(NEARLY, chi2.ppf(0.95, len(point)) / 2)  # that of the joint 95% region
        stderr[free & ~smooth], tried, centre = 0, outline(logs, tried, drop), point
    elif smooth.any():
        stderr[smooth] *= _by_curvature(logs, point, information, smooth)
    # A 95% interval must reach every rival that was met.
    stderr = np.maximum(stderr, abs(tried.rivals(drop) - centre).max(axis=0) / 1.96)
    return point, np.where(stderr >= UNKNOWN, math.inf, stderr)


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
