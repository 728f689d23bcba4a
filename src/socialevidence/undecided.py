"""A single filter, for users to look inside the model with."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .engine.histories.views import STAY, Views
from .engine.kernels.jit import Array
from .engine.lowering import check_range
from .model.agents import Agent
from .model.checks import finite
from .model.lattices import TOLERANCE
from .problem import Problem

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Part(NamedTuple):
    """An event's probability under H+, given no decision so far, and its worth in nats."""

    probability: float
    worth: float


class Filter:
    """All that others know of an undecided agent's private sum.

    >>> undecided = Filter(agent)
    >>> undecided.step()                    # one observation, and no decision
    >>> undecided.part(at_least=0).worth    # the paper's R+(1)

    An agent with an infinite threshold needs a `deadline`, past which the filter cannot step.

    Attributes
    ----------
    time : int
        Observations so far.
    survival : float
        The probability under H+ of no decision so far, S+(t) in (4.2).
    """

    def __init__(self, agent: Agent, deadline: float | None = None) -> None:
        if not isinstance(agent, Agent):
            raise ValueError(f"a Filter needs an Agent, not {agent!r}")
        if any(agent.delays):
            raise ValueError(f"a Filter takes no nondecision time, but it is {agent.nondecision!r}")
        (model,) = Problem.of(agent, deadline=deadline).models()
        check_range(model)
        self.agent, self.time, self.survival = agent, 0, 1.0
        self._views, self._lattice = Views(model, 0), model.lattices[0]
        self._deadline = model.deadline

    def step(self) -> None:
        """Make one observation and stay undecided, with the social evidence already held."""
        if self.time == self._deadline:
            raise ValueError(f"the deadline has come, at step {self.time}")
        self.time += 1
        self._cut(observed=True)

    def hear(self, social: float) -> None:
        """Come to hold `social` nats of social evidence in all, and stay undecided."""
        self._views.filters["social"] = finite("social", social)
        self._cut(observed=False)

    def _cut(self, observed: bool) -> None:
        stays = float(self._views.cut(observed)[0][0, STAY, 0])
        if not stays > 0:
            raise ValueError(f"the agent has surely decided by step {self.time}")
        self.survival *= stays

    @property
    def worth(self) -> float:
        """The log-likelihood ratio of its silence so far, Soc_t in (4.3)."""
        return float(self._views.filters["worth"][0])

    @property
    def private_sums(self) -> Array:
        """The lattice points that the private sum may be at, in nats."""
        part, lattice = self._views.fs.parts[0, 0], self._lattice
        return (part["first"] + np.arange(part["size"])) * lattice.step + self.time * lattice.shift

    @property
    def probabilities(self) -> Array:
        """Their probabilities under H+, given no decision."""
        part = self._views.fs.parts[0, 0]
        return self._views.fs.rows[0, 0, part["start"] :][: part["size"]] / part["plus"]

    def part(self, at_least: float = -math.inf, below: float = math.inf) -> Part:
        """The event that the private sum lies in [at_least, below). Its worth is R(t, (a, b))."""
        sums = self.private_sums
        within = slice(*np.searchsorted(sums + TOLERANCE, [at_least, below]))
        sums, plus = sums[within], self.probabilities[within]
        if not plus.any():
            return Part(0.0, math.nan)
        middle = (sums[0] + sums[-1]) / 2  # so that the tilt cannot overflow
        return Part(
            float(plus.sum()), float(math.log(plus.sum() / (plus @ np.exp(middle - sums))) + middle)
        )

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the private sum's distribution under each state."""
        from .plotting.results import plot_filter

        sums, plus = self.private_sums, self.probabilities
        return plot_filter(sums, plus, plus * np.exp(self.worth - sums), self._lattice.step, ax)
