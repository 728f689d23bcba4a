"""Who hears what, and the social evidence that comes of it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..engine.kernels.jit import Array, inner
from ..engine.rule_tables import ask
from ..model.networks import Network
from ..model.rules import Rule
from .data import Responses


class Heard(NamedTuple):
    """After k of the `times`, social evidence at time t is ``levels[k] + slopes[k] * t``.

    Each has a row for each trial. A time is infinite if that neighbour showed nothing.
    """

    times: Array
    levels: Array
    slopes: Array


class Public(NamedTuple):
    """What Bayesian agents know, where each sees all that its neighbours see."""

    audience: Array  # by agent: agents of one kind that hear the same share a filter
    watches: Array  # [audience, audience]
    lapse: float
    deadline: float
    banked: Array  # by audience: the worth of the choices that have shown
    silent: Array  # how many have shown nothing
    silence: Array  # what that is worth, for one of them


def nothing_heard(trials: int) -> Heard:
    return Heard(np.zeros((trials, 0)), np.zeros((trials, 1)), np.zeros((trials, 1)))


def under_rule_of_thumb(
    network: Network, rule: Rule, shown: Responses
) -> Iterator[tuple[Array, Heard]]:
    """Agents of one kind that hear the same, and what they hear."""
    kinds, everyone = network.kind_of(), np.arange(network.size)
    if network.size == 1 or not rule.listens:
        for kind in range(len(network.kinds)):
            yield everyone[kinds == kind], nothing_heard(len(shown.states))
        return
    effects = _effects(network, rule, shown)
    weighted = rule.weighted and network.has_weights
    if network.is_clique and not weighted:
        # An agent may as well hear its own choice, which shows after it has stopped listening.
        heard = _add_up(rule, shown, effects, everyone, network.size - 1)
        for kind in range(len(network.kinds)):
            yield everyone[kinds == kind], heard
        return
    for agent in everyone:
        edges = network.edges[:, 1] == agent
        watched = network.edges[edges, 0]
        scaled = effects[..., watched] * (network.weights[edges] if weighted else 1)
        yield everyone[[agent]], _add_up(rule, shown, scaled, watched, len(watched))


def _effects(network: Network, rule: Rule, shown: Responses) -> Array:
    """[jump or drift, trial, agent]: what each recorded choice does to those who see it."""
    effects, kinds = np.zeros((2, *shown.times.shape)), network.kind_of()
    for effect, name in zip(effects, ("jump", "drift"), strict=True):
        if not rule.overrides(name):
            continue
        for k, kind in enumerate(network.kinds):
            for choice, threshold in ((-1, kind.lower), (1, kind.upper)):
                cases = (shown.choices == choice) & (kinds == k)
                if math.isfinite(threshold) and cases.any():
                    times = shown.times[cases].tolist()[: None if rule.timed else 1]
                    effect[cases] = [ask(rule, name, choice, time, kind) for time in times]
    return effects


def _add_up(rule: Rule, shown: Responses, effects: Array, watched: Array, count: int) -> Heard:
    choices, times = shown.choices[:, watched], shown.times[:, watched]
    order = np.where(choices, times, np.inf).argsort(axis=1)

    def so_far(values: Array) -> Array:
        return np.pad(np.take_along_axis(values, order, 1).cumsum(axis=1), ((0, 0), (1, 0)))

    jumps = so_far(effects[0])
    if rule.overrides("combine"):
        plus, minus = so_far(choices > 0), so_far(choices < 0)
        cases = (plus + minus > 0) & (plus + minus <= count)
        given = zip(*(x[cases].tolist() for x in (jumps, plus, minus)), strict=True)
        jumps[cases] = [ask(rule, "combine", *arguments, count) for arguments in given]
    in_order = np.take_along_axis(np.where(choices, times, np.inf), order, 1)
    return Heard(in_order, jumps - so_far(effects[1] * times), so_far(effects[1]))


@inner
def start_trial(public: Public) -> None:
    public.banked[:], public.silence[:], public.silent[:] = 0.0, 0.0, 0
    for audience in public.audience:
        public.silent[audience] += 1


@inner
def worth(plus: float, minus: float, lapse: float, by_lapse: float) -> float:
    """The log-likelihood ratio of an outcome, from its chances without a lapse and in one."""
    guessed = lapse * by_lapse + 1e-300  # if the outcome is impossible, so is the trial
    return math.log((1 - lapse) * plus + guessed) - math.log((1 - lapse) * minus + guessed)


@inner
def note_silence(public: Public, audience: int, time: float, plus: float, minus: float) -> None:
    public.silence[audience] = worth(plus, minus, public.lapse, 1 - time / public.deadline)


@inner
def note_choice(public: Public, agent: int, plus: float, minus: float) -> None:
    public.banked[public.audience[agent]] += worth(plus, minus, public.lapse, 0.5 / public.deadline)
    public.silent[public.audience[agent]] -= 1


@inner
def social_evidence(public: Public, audience: int) -> float:
    """Given the state, neighbours are independent, so their worths add up (section 8)."""
    total = 0.0
    for other in range(len(public.silent)):
        if public.watches[audience, other]:
            silent = public.silent[other] - (other == audience)
            total += public.banked[other] + silent * public.silence[other]
    return total
