"""Trials drawn from the likelihood itself, so that whatever can be fitted can be simulated.

An agent shows its choice when its chance of having stayed silent falls to a uniform number of its
own. Whoever gets there first changes that chance for the rest, from then on.
"""

import math

import numpy as np

from ..engine.kernels.jit import Array
from ..model.networks import Network
from ..model.rules import Rule
from ..problem import steps_by
from .data import Responses
from .likelihood import chances


def draw(
    network: Network,
    rule: Rule,
    states: Array,
    rng: np.random.Generator,
    deadline: float = math.inf,
    lapse: float = 0,
) -> Responses:
    """One trial under each of the `states`."""
    from scipy.optimize.elementwise import find_root

    shape, smooth = (len(states), network.size), network.continuous
    luck, coins = rng.random((2, *shape))
    shown = Responses(np.zeros(shape), np.zeros(shape, int), states)
    end = deadline if smooth else steps_by(deadline)

    def factors(time: Array, trials: Array, choices: Array | int = 0) -> Array:
        """Those of the silent, if they stay so until `time` or then show `choices`."""
        known, time = shown.at(trials), time if smooth else np.ceil(time)
        asked = np.where(known.choices, known.times, time[:, None]), known.choices + choices
        return chances(network, rule, Responses(*asked, known.states), deadline, lapse)

    def margins(time: Array, trials: Array) -> Array:
        return np.where(shown.choices[trials], np.inf, factors(time, trials) - luck[trials])

    def margin(time: Array, trials: Array) -> Array:
        found = np.ones(len(trials))  # nobody shows in the very instant of the last choice
        if (later := time > shown.times[trials].max(axis=1)).any():
            found[later] = margins(time[later], trials[later].astype(int)).min(axis=1)
        return found

    trials, wait = np.arange(len(states)), 1.0
    while trials.size:
        now = shown.times[trials].max(axis=1)
        low, high, late = now.copy(), np.minimum(now + wait, end), np.ones(len(trials), bool)
        while (going := late & (low < end)).any():
            late[going] = margin(high[going], trials[going]) > 0
            low[late], high[late] = high[late], np.minimum(3 * high - 2 * now, end)[late]
        trials, now, low, high = (x[~late] for x in (trials, now, low, high))
        if not trials.size:
            break
        close = {"xatol": 1e-6 * float(high.max()) if smooth else 0.5, "fatol": 0}
        root = find_root(margin, (low, high), args=(trials,), tolerances=close)
        time = root.x if smooth else np.ceil(root.bracket[1])
        left, wait = margins(time, trials), 2 * float(np.median(time - now))
        showing = left <= (left.min(axis=1, keepdims=True) if smooth else 0)
        plus, minus = (factors(time, trials, choice * showing) for choice in (1, -1))
        shown.choices[trials] += showing * np.where(coins[trials] * (plus + minus) < plus, 1, -1)
        shown.times[trials] += showing * time[:, None]
        trials = trials[~shown.choices[trials].all(axis=1)]
    shown.times[shown.choices == 0] = end
    return shown
