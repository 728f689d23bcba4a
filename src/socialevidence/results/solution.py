"""Exact results."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.kernels.cuts import DOWN, UP
from ..engine.kernels.jit import Array
from ..engine.lowering import Model
from ..engine.records import Joint, Laws
from ..model.payoffs import Payoffs, checked
from .per_agent import PerAgent
from .result import Result, TypeResult


class Solution(Result[float]):
    """Exact probabilities and times.

    Whole-group figures are computed when first read, since on a tree they cost far more than
    the agents' own; they may then raise `TooLargeError`.

    Attributes
    ----------
    p_correct, mean_time, p_undecided : PerAgent of float
    fraction_correct, fraction_wrong, fraction_undecided, mean_agent_time : float
        The same, over all agents.
    true_accuracy : float
        The share of the decisions made that are correct.
    unresolved : float
        A bound on the probability that was left when the computation stopped.
    """

    def __init__(self, models: list[Model], method: str, laws: list[Laws]) -> None:
        super().__init__(models, method, laws[0].group_of)
        self._laws, self.unresolved = laws, max(x.unresolved for x in laws)
        # [state, group]: the chances of being wrong and right, and the steps summed over both.
        totals = np.array([[_totals(law).sum(axis=1) for law in x.law] for x in laws])
        self._wrong, self._right, self._steps = totals.transpose(2, 0, 1)
        right, time, undecided = self._figures(*totals.mean(axis=0).T)
        self.p_correct, self.mean_time = self._per_agent(right), self._per_agent(time)
        self.p_undecided = self._per_agent(undecided)
        wrong, right, steps = map(self._average, (self._wrong, self._right, self._steps))
        averages = map(float, self._figures(wrong, right, steps))
        self.fraction_correct, self.mean_agent_time, self.fraction_undecided = averages
        self.fraction_wrong = float(wrong)
        self.true_accuracy = float(right / (wrong + right)) if wrong + right else math.nan

    def _figures(self, wrong: Any, right: Any, steps: Any, share: Any = 1) -> tuple[Any, Any, Any]:
        """The accuracy, mean time and chance of no decision, among the `share` of all cases."""
        with np.errstate(divide="ignore", invalid="ignore"):
            undecided = np.maximum(1 - (wrong + right) / share, 0) * (self.deadline is not None)
            return np.minimum(right / share, 1), self._dt * steps / (wrong + right), undecided

    def _per_agent(self, values: Array) -> PerAgent[float]:
        return PerAgent(self._groups, values.tolist())

    def _average(self, by_group: Array) -> Any:
        """Over agents, and over the states if there are several."""
        return np.mean(by_group @ self._groups.sizes) / self.network.size

    @property
    def p_hit(self) -> PerAgent[float]:
        """P(the agent chooses H+ | H+)."""
        return self._per_agent(self._right[self._under(1, "p_hit")])

    @property
    def p_false_alarm(self) -> PerAgent[float]:
        """P(the agent chooses H+ | H-)."""
        return self._per_agent(self._wrong[self._under(-1, "p_false_alarm")])

    @property
    def hit_rate(self) -> float:
        return float(self._average(self._right[self._under(1, "hit_rate")]))

    @property
    def false_alarm_rate(self) -> float:
        return float(self._average(self._wrong[self._under(-1, "false_alarm_rate")]))

    def by_type(self, agent: Hashable = None) -> list[TypeResult[float]]:
        k, groups = self._like_agents(agent)
        kind, sizes = self.network.kinds[k], self._groups.sizes[groups]
        totals = np.mean([[_totals(x.law[g]) for g in groups] for x in self._laws], axis=0)
        wrong, right, steps = np.average(totals, axis=0, weights=sizes)
        figures = np.transpose(self._figures(wrong, right, steps, np.array(kind.shares))).tolist()
        rows = zip(kind.types, kind.shares, figures, strict=True)
        return [TypeResult(type, share, *row) for type, share, row in rows]

    @property
    def times(self) -> Array:
        return np.arange(max(len(x.law[0]) for x in self._laws)) * self._dt

    def _time_laws(self, groups: list[int | None]) -> Array:
        shares, found = self._groups.sizes / self.network.size, []
        for group in groups:
            weights = dict(enumerate(shares)) if group is None else {group: 1}
            laws = ([w * x.law[g].sum(axis=1) for g, w in weights.items()] for x in self._laws)
            found.append(_stacked([np.sum(parts, axis=0) for parts in laws]))
        return np.array(found)

    def time_quantile(
        self,
        q: float,
        agent: Hashable = None,
        choice: int | None = None,
        correct: bool | None = None,
    ) -> float:
        """The time by which the share `q` of the decisions in `time_distribution` is made."""
        return self._quantile(self.time_distribution(agent, choice, correct), q)

    @cached_property
    def _joint(self) -> Joint:
        parts = [x.joint() if callable(x.joint) else x.joint for x in self._laws]
        return Joint(
            _stacked([x.first_time for x in parts]).mean(axis=0),
            _stacked([x.last_time for x in parts]).mean(axis=0),
            float(np.mean([x.all_down for x in parts])),
            float(np.mean([x.all_up for x in parts])),
        )

    @property
    def p_all_correct(self) -> float:
        return min(self._joint.all_up, 1.0)

    @property
    def p_agree(self) -> float:
        """The probability that all make the same choice."""
        return min(self._joint.all_up + self._joint.all_down, 1.0)

    @property
    def first_time_distribution(self) -> Array:
        """P(the first decision comes in step t), for t = 0, 1, ..."""
        return self._joint.first_time

    @property
    def last_time_distribution(self) -> Array:
        """P(all have just decided in step t), for t = 0, 1, ..."""
        return self._joint.last_time

    @property
    def mean_first_time(self) -> float:
        return self._dt * _mean(self.first_time_distribution)

    @property
    def mean_last_time(self) -> float:
        """The mean time until all have decided."""
        return self._dt * _mean(self.last_time_distribution)

    def reward_rate(self, payoffs: Payoffs) -> float:
        """An agent's mean payoff in a unit of time."""
        earned = checked(payoffs).earned(self.fraction_correct, self.fraction_undecided)
        steps, unfinished = self._average(self._steps), self.fraction_undecided
        if payoffs.together:
            last = self.last_time_distribution
            steps, unfinished = float(last @ np.arange(len(last))), 1 - last.sum()
        return float(
            earned / (steps * self._dt + unfinished * (self.deadline or 0) + payoffs.delay)
        )

    plot = Result.plot_times

    def __repr__(self) -> str:
        return f"Solution(p_correct={self.p_correct}, mean_time={self.mean_time})"


def _totals(law: Array) -> Array:
    """By type, in three rows: the chances of being wrong and right, and the steps that it takes."""
    flat = law.reshape(len(law), -1)
    chances, steps = np.array([np.ones(len(law)), np.arange(len(law))]) @ flat
    return np.array([chances[DOWN::2], chances[UP::2], steps[DOWN::2] + steps[UP::2]])


def _stacked(distributions: Sequence[Array]) -> Array:
    """Side by side, with zeros after the shorter."""
    shape = max(x.shape for x in distributions)
    stack = np.zeros((len(distributions), *shape))
    for row, distribution in zip(stack, distributions, strict=True):
        row[: len(distribution)] = distribution
    return stack


def _mean(distribution: Array) -> float:
    mass = float(distribution.sum())
    return float(distribution @ np.arange(len(distribution))) / mass if mass else math.nan
