"""One agent's law of (time, choice), from its neighbour's: the sum (6.1), term by term.

The agent is either still hearing silence, which is one vector for all of paper.py's histories, or
has seen the decision and walks alone in a pool.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..budget import SLICE, Budget
from ..kernels.cuts import DOWN, UP
from ..kernels.delays import delayed
from ..kernels.jit import Array, kernel
from ..kernels.lone_walkers import Pool, join, mass_left, new_pool, step_pool
from ..kernels.vectors import VECTOR, advance, cut_vector, row_length
from ..lowering import Model

CALL_COST = 5e4  # of setting up one call of the kernel, in the budget's operations


@dataclass(frozen=True)
class Law:
    """`by_type[t, type, choice]`, and the mass `beyond` the last step."""

    by_type: Array
    beyond: float

    @cached_property
    def decided(self) -> Array:
        """`[t, choice]`"""
        return self.by_type.sum(axis=1) if self.by_type.shape[1] > 1 else self.by_type[:, 0]

    @cached_property
    def undecided(self) -> Array:
        """The mass left after each step, summed from the tail so that small values are exact."""
        later = np.append(self.decided[1:, DOWN] + self.decided[1:, UP], self.beyond)
        return np.cumsum(later[::-1])[::-1].copy()

    def log_undecided(self) -> Array:
        gone = np.cumsum(self.decided[:, DOWN] + self.decided[:, UP])
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(gone < 0.5, np.log1p(-gone), np.log(self.undecided))


class Evidence(NamedTuple):
    """What a watcher holds after an agent's `silence[t]`, or its decision `[t, choice]`."""

    silence: Array
    jump: Array
    drift: Array


def nobody(steps: int) -> tuple[Law, Evidence]:
    """What stands above an agent that watches no one."""
    never = Law(np.zeros((steps + 1, 1, 2)), 1.0)
    return never, Evidence(np.zeros(steps + 1), never.decided, never.decided)


def worth_of(plus: Law, minus: Law, *, symmetric: bool = False) -> Evidence:
    """From an agent's laws under H+ and H-: its silence's worth (4.3), and its decisions' (6.1)."""
    with np.errstate(divide="ignore", invalid="ignore"):  # what cannot happen is never read
        jump = np.log(plus.decided) - np.log(minus.decided)
        if symmetric:  # silence is worth nothing (Proposition 4.3)
            return Evidence(np.zeros(len(jump)), jump, np.zeros(jump.shape))
        return Evidence(plus.log_undecided() - minus.log_undecided(), jump, np.zeros(jump.shape))


def follow_cost(model: Model, kind: int, has_neighbour: bool) -> float:
    """Of one step. With a neighbour there are three walkers in the pool too."""
    return float(model.step_costs[kind]) * (4 if has_neighbour else 1)


def follow(
    model: Model, kind: int, state: int, heard: Evidence, above: Law, budget: Budget
) -> tuple[Law, Law]:
    """An agent's law when its neighbour has the law `above`, and when that one stays silent.

    The first is linear in `above`, which may be any part of the neighbour's law.
    """
    span, steps, linked = model.types_of(kind), len(above.decided), bool(above.decided.any())
    types, cost = model.types_under(state), model.step_costs[kind] / len(span)
    laws = np.zeros((2, len(span), steps, 2))
    left = left_in_silence = 0.0
    for i, law, in_silence in zip(span, *laws, strict=True):
        own, vectors = types[i : i + 1], np.zeros(1, VECTOR)
        row, pool = np.zeros(row_length(own)), new_pool(own, int(linked), model.drifts, budget)
        vectors["size"], row[0], start = 1, own["share"][0], 1
        while start < steps:
            # Few steps at first, since the pool may grow with each.
            walkers = 4 + pool.use["walkers"][0] + 500 * (len(pool.walkers) > 3)
            stop = min(start + int(SLICE / cost / walkers) + 1, steps)
            given = heard, above.decided, above.undecided, law.reshape(-1, 1, 1, 2), in_silence
            _follow(own, model.chances, vectors, row, pool, *given, start, stop)
            budget.spend(CALL_COST + (stop - start) * cost * (1 + pool.use["walkers"][0]))
            start = stop
        unheard = row[vectors["start"][0] :][: vectors["size"][0]].sum()
        left += mass_left(pool, budget) + unheard * above.beyond + delayed(law, own[0])
        left_in_silence += unheard + delayed(in_silence, own[0])
    law, in_silence = laws.transpose(0, 2, 1, 3)
    return Law(law, left), Law(in_silence, left_in_silence)


@kernel
def _follow(
    types: Array,
    chances: Array,
    vectors: Array,
    row: Array,
    pool: Pool,
    heard: Evidence,
    above: Array,
    above_undecided: Array,
    law: Array,  # by step, in the shape that `step_pool` fills
    in_silence: Array,
    start: int,
    stop: int,
) -> None:
    agent, silent = types[0], vectors[0]
    for t in range(start, stop):
        step_pool(pool, types, chances, t, law[t])
        if silent.size == 0:
            continue
        advance(silent, row, agent, chances, t)
        decided = law[t, 0, 0]
        for round in range(2):  # on its own observation, and then on its neighbour's silence
            now = t - 1 + round
            if round == 1:
                for choice in range(2):  # but first, the cases in which the neighbour decides (6.2)
                    if above[t, choice] > 0:
                        news = above[t, choice], heard.jump[t, choice], heard.drift[t, choice]
                        down, up = join(pool, 0, types, 0, silent, row, *news, t)
                        decided[DOWN] += down
                        decided[UP] += up
                if heard.silence[t] == heard.silence[t - 1]:
                    break
            offset = heard.silence[now] + t * agent.shift
            down, up = cut_vector(silent, row, agent, offset, round == 0)
            in_silence[t, DOWN] += down
            in_silence[t, UP] += up
            decided[DOWN] += down * above_undecided[now]
            decided[UP] += up * above_undecided[now]
