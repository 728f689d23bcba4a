"""Bayesian agents on a tree, where one cannot see whom its neighbours watch (section 6).

All that it needs of a neighbour is the law of its response under each state (6.1). The engine
passes those laws down the tree, for diffusions in its own short steps. Each agent's factor is still
read as it is on any graph.
"""

import graphlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..engine.budget import TooLargeError
from ..engine.kernels.jit import Array
from ..engine.tree.following import Evidence, Law, follow, nobody, worth_of
from ..model.agents import Kind, Mixture
from ..model.networks import Network
from ..model.observations import Observations
from ..problem import Problem
from . import walks
from .data import Responses
from .social import Heard

_MOST_CASES = 2e7  # of what a watched agent's neighbours might show, times its own responses
_KNOTS = 48  # a diffusion's silence is taken as straight between these, which lie closer early on


def _upstream_first(watched: list[list[int]]) -> list[int]:
    """The agents in that order. News may not reach one by two routes, or come back."""
    order = graphlib.TopologicalSorter(dict(enumerate(watched)))
    sources: dict[int, list[int]] = {}
    with suppress(graphlib.CycleError):
        for agent in order.static_order():
            sources[agent] = [agent, *(x for other in watched[agent] for x in sources[other])]
            if len(set(sources[agent])) < len(sources[agent]):
                break
        else:
            return list(sources)
    raise ValueError(
        "under Bayes the likelihood needs a tree, or each agent to see all whom its neighbours "
        "watch, as in a clique. Use a rule of thumb."
    )


def under_bayes(
    network: Network, watched: list[list[int]], shown: Responses, lapse: float, deadline: float
) -> Iterator[tuple[Array, Heard]]:
    """Each agent, and what it hears."""
    order = _upstream_first(watched)
    believed = network.with_agents(_as_assumed) if network.continuous else network
    delay = max(agent.delays[1] for kind in network.kinds for agent in kind.types)
    (model,) = Problem.of(believed, deadline=min(max(shown.times.max(), delay), deadline)).models()
    work = model.budget.of("This tree's social evidence", "Use a rule of thumb")
    steps = np.arange(model.deadline + 1) * (model.dt or 1)
    silent, nothing = nobody(model.deadline)
    laws: dict[int, list[Law]] = {}  # under H+ and H-
    worths: dict[int, Evidence] = {}
    hears = _between_knots if network.continuous else _by_step
    for agent in order:
        sources, kind = watched[agent], believed.kind_of(agent)
        theirs, above = [worths[x] for x in sources], [laws[x] for x in sources]
        yield np.array([agent]), hears(theirs, shown.of(np.array(sources, int)), steps)
        if agent not in network.edges[:, 0]:
            continue
        if len(sources) < 2:
            heard, (plus, minus) = (theirs[0], above[0]) if sources else (nothing, (silent, silent))
            own = [follow(model, kind, s, heard, x, work)[0] for s, x in ((1, plus), (-1, minus))]
        elif network.continuous:
            raise ValueError(
                f"under Bayes a diffusion that is watched may have one hidden neighbour, but "
                f"agent {network.labels[agent]!r} has {len(sources)}. Use a rule of thumb."
            )
        else:
            own = _after_several(network.kinds[kind], theirs, above, steps)
        laws[agent] = [_with_lapses(x, lapse, (model.dt or 1) / deadline) for x in own]
        worths[agent] = worth_of(*laws[agent])


def _as_assumed(kind: Kind) -> Kind:
    """Agents reason as if the drift were the one that they assume."""
    seen: list[Any] = [agent.observations for agent in kind.types]
    assumed = (Observations.diffusion(x.assumed, x.sigma) for x in seen)
    types = [replace(x, observations=y) for x, y in zip(kind.types, assumed, strict=True)]
    return Mixture(types, kind.shares)


def _with_lapses(law: Law, lapse: float, per_step: float) -> Law:
    decided = (1 - lapse) * law.decided
    decided[1:] += lapse * per_step / 2
    guesses_left = max(1 - per_step * (len(decided) - 1), 0)
    return Law(decided[:, None], (1 - lapse) * law.beyond + lapse * guesses_left)


def _after_several(
    kind: Kind, worths: list[Evidence], above: list[list[Law]], steps: Array
) -> list[Law]:
    """A walker's laws, as a sum over all that its neighbours might show."""
    last = steps[-1]
    # Every response, in the order of a law's entries. The last is silence to the end.
    times, choices = np.append(steps[1:].repeat(2), last), np.append(np.tile([-1, 1], last), 0)
    if float(len(times)) ** (len(above) + 1) > _MOST_CASES:
        raise TooLargeError(
            f"An agent that is watched has {len(above)} neighbours that its watcher cannot see, "
            f"and over {last:,} steps they could show too much to sum over. Use a rule of thumb."
        )
    cases = np.indices([len(times)] * len(above)).reshape(len(above), -1).T
    heard, laws = _by_step(worths, Responses(times[cases], choices[cases], cases[:, 0]), steps), []
    asked = np.tile(1.0 * times, (len(cases), 1)), np.tile(choices, (len(cases), 1))
    for side, state in enumerate((1, -1)):
        theirs = np.array([np.append(x[side].decided[1:], x[side].beyond) for x in above])
        chance = theirs[np.arange(len(above)), cases].prod(axis=1)
        law = chance @ walks.follow(kind, Responses(*asked, np.full(len(cases), state)), heard)
        laws.append(Law(np.append([0, 0], law[:-1]).reshape(-1, 1, 2), law[-1]))
    return laws


def _by_step(worths: list[Evidence], theirs: Responses, steps: Array) -> Heard:
    levels = np.zeros((len(theirs.times), len(steps)))
    for worth, times, choices in zip(worths, theirs.times.T, theirs.choices.T, strict=True):
        jump = worth.jump[times.astype(int), 1 * (choices > 0), None]
        held = np.where((times[:, None] <= steps) & (choices[:, None] != 0), jump, worth.silence)
        levels += np.where(np.isfinite(held), held, 0)  # or else the trial is impossible anyway
    return Heard(np.tile(1.0 * steps[1:], (len(levels), 1)), levels, np.zeros_like(levels))


def _between_knots(worths: list[Evidence], theirs: Responses, steps: Array) -> Heard:
    def read(values: Array, times: Array) -> Array:
        known = np.isfinite(values)  # a choice too early for the lattice is like its earliest
        return np.interp(times, steps[known], values[known]) if known.any() else 0 * times

    informs = any(np.nanmax(abs(worth.silence)) > 1e-9 for worth in worths)
    knots = steps[-1] * np.linspace(0, 1, _KNOTS * informs + 1) ** 2
    chosen = np.where(theirs.choices, theirs.times, np.inf)
    times = np.sort(np.hstack([chosen, np.tile(knots[1:], (len(chosen), 1))]))
    edges = np.pad(
        times.clip(max=2 * steps[-1]), ((0, 0), (1, 1)), constant_values=(0, 2 * steps[-1])
    )
    starts, stops = ends = np.array([edges[:, :-1], edges[:, 1:]])
    social = np.zeros(ends.shape)
    for worth, time, choice in zip(worths, chosen.T, theirs.choices.T, strict=True):
        jump = np.where(choice > 0, read(worth.jump[:, 1], time), read(worth.jump[:, 0], time))
        silence = np.interp(ends, knots, read(worth.silence, knots))
        social += np.where(time[:, None] <= starts, jump[:, None], silence)
    slopes = (social[1] - social[0]) / np.where(stops > starts, stops - starts, 1)
    return Heard(times, social[0] - slopes * starts, slopes)
