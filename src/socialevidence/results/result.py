"""What exact and sampled results have in common."""

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from ..engine.kernels.cuts import DOWN, UP
from ..engine.kernels.jit import Array
from ..engine.lowering import NO_DEADLINE, Model
from ..model.agents import Agent
from ..model.checks import finite
from .per_agent import Groups
from .quantities import QUANTITIES, Scope

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

N = TypeVar("N")  # a float, or an `Estimate`
State = int | Literal["both"]


class TypeResult(NamedTuple, Generic[N]):
    """How the agents of one private type fare."""

    type: Agent
    share: float
    p_correct: N
    mean_time: N
    p_undecided: N
    first_decider_share: N | None = None  # how many of the first deciders they are, if sampled


class Timed:
    """Anything that was computed on a model, and keeps its time."""

    def __init__(self, model: Model, method: str) -> None:
        self.network, self.rule, self.method = model.network, model.rule, method
        self._dt, self._last_step = model.dt or 1, model.deadline
        self.dt = model.dt  # for diffusions, the time step that was given or chosen
        self.deadline = None if model.deadline == NO_DEADLINE else model.deadline * self._dt
        self.time_unit = "time units" if model.dt else "steps"

    @property
    def fit(self) -> Any:
        """Under `NearBayes`, its fit. Pass that as `rule=` to use it again."""
        return self.rule if self.rule.fitted else None


class Result(Timed, Generic[N]):
    """Figures under the true `state`, or under "both" with probability 1/2 each.

    Times count observations, or are in the unit of the observations' `dt`. Under a deadline, an
    undecided agent is neither right nor wrong, and a mean time is over the cases that have one.
    """

    def __init__(self, models: list[Model], method: str, group_of: Array | None) -> None:
        super().__init__(models[0], method)
        self._states = [model.state for model in models]
        self.state: State = "both" if len(models) > 1 else models[0].state
        self._groups, self._first_type = Groups(self.network, group_of), models[0].first_type

    @property
    def times(self) -> Array:
        """The times that index a distribution: each step's, from 0 on."""
        raise NotImplementedError

    def _time_laws(self, groups: list[int | None]) -> Array:
        """`[group, state, step, wrong or right]`. None stands for the average agent."""
        raise NotImplementedError

    def by_type(self, agent: Hashable = None) -> list[TypeResult[N]]:
        """Results by private type: for one agent, or else for all agents, who must be alike."""
        raise NotImplementedError

    def _under(self, state: int, name: str) -> int:
        """Where `state` stands among those computed."""
        if state not in self._states:
            raise ValueError(
                f'{name} needs state={state:+} or state="both", not state={self.state}'
            )
        return self._states.index(state)

    def _group(self, agent: Hashable) -> int | None:
        return None if agent is None else self._groups.of(self.network.position(agent))

    def _like_agents(self, agent: Hashable) -> tuple[int, Array]:
        """The kind that `by_type` is asked about, and its groups."""
        if (group := self._group(agent)) is not None:
            return int(self.network.kind_of(self.network.position(agent))), np.array([group])
        if len(self.network.kinds) > 1:
            raise ValueError("these agents are not all alike, so name one: by_type(agent)")
        return 0, np.arange(len(self._groups.sizes))

    def _selected(self, laws: Array, choice: int | None, correct: bool | None) -> Array:
        if choice not in (None, 1, -1):
            raise ValueError(f"choice must be +1, -1 or None, not {choice!r}")
        if correct not in (None, True, False):
            raise ValueError(f"correct must be True, False or None, not {correct!r}")
        total = np.zeros(laws.shape[1])
        for law, state in zip(laws, self._states, strict=True):
            for outcome, chosen in ((DOWN, -state), (UP, state)):
                if choice in (None, chosen) and correct in (None, chosen == state):
                    total += law[:, outcome] / len(laws)
        return total

    def time_distribution(
        self, agent: Hashable = None, choice: int | None = None, correct: bool | None = None
    ) -> Array:
        """P(the agent decides at t), for t in `times`; by default, of the average agent.

        `choice` (+1 or -1) and `correct` keep only those decisions.
        """
        return self._selected(self._time_laws([self._group(agent)])[0], choice, correct)

    def _quantile(self, law: Array, q: float) -> float:
        """The first time by which the share `q` of a distribution's decisions is made."""
        if not 0 <= finite("q", q) <= 1:
            raise ValueError(f"q must be from 0 to 1, not {q!r}")
        made = law.cumsum()
        if not made[-1] > 0:
            return math.nan
        return float(self.times[np.argmax((made >= q * made[-1] * (1 - 1e-12)) & (law > 0))])

    def time_table(self, *agents: Hashable) -> "pd.DataFrame":
        """The law of (time, choice) of these agents, by default the first six."""
        import pandas as pd

        labels = agents or self.network.labels[:6]
        laws, times = self._time_laws([self._group(agent) for agent in labels]), self.times
        tables = (
            {"agent": [agent] * len(times), "choice": choice, "time": times}
            | {"probability": self._selected(law, choice, None)}
            for agent, law in zip(labels, laws, strict=True)
            for choice in (1, -1)
        )
        return pd.concat(map(pd.DataFrame, tables), ignore_index=True)

    def table(self) -> "pd.DataFrame":
        """Each agent's accuracy and mean time, and under a deadline its chance of missing that."""
        import pandas as pd

        columns, groups = self._groups.rows()
        for name in ["p_correct", "mean_time"] + ["p_undecided"] * (self.deadline is not None):
            values = getattr(self, name).by_group
            columns |= _columns(name, [values[group] for group in groups])
        return pd.DataFrame(columns)

    def type_table(self, agent: Hashable = None) -> "pd.DataFrame":
        """`by_type`, with a row for each type."""
        import pandas as pd

        results = self.by_type(agent)
        columns: dict[str, Any] = {"type": range(len(results))}
        columns |= {
            x: [getattr(row.type, x) for row in results] for x in ("lower", "upper", "bias")
        }
        for name in TypeResult._fields[1:]:
            if getattr(results[0], name) is not None:
                columns |= _columns(name, [getattr(row, name) for row in results])
        return pd.DataFrame(columns)

    def plot_times(self, *agents: Hashable, ax: "Axes | None" = None) -> "Axes":
        """Draw decision times, correct above the axis and wrong below.

        With no agents named, like agents share a curve.
        """
        from ..plotting.times import plot_times

        return plot_times(self, agents, ax)

    def plot_graph(
        self, by: str = "p_correct", ax: "Axes | None" = None, positions: Any = None
    ) -> "Axes":
        """Draw the network, coloured `by` a figure of each agent, such as "mean_time".

        `positions` maps each agent's label to its (x, y). By default networkx lays the graph out.
        """
        from ..plotting.graphs import check_drawable, plot_graph

        names = [name for name, x in QUANTITIES.items() if x.scope is Scope.AGENT]
        if not isinstance(by, str) or by not in names:
            raise ValueError(f"by must be one of {', '.join(names)}, not {by!r}")
        check_drawable(self.network)
        label = QUANTITIES[by].label.format(unit=self.time_unit)
        return plot_graph(self.network, getattr(self, by), label, positions, ax)


def _columns(name: str, values: list[Any]) -> dict[str, list[float]]:
    errors = {f"{name}_stderr": [x.stderr for x in values]} if hasattr(values[0], "stderr") else {}
    return {name: [float(x) for x in values]} | errors
