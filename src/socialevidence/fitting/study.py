"""A user's model, set against their table: one network and rule for each condition."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.kernels.jit import Array
from ..model.checks import finite
from ..model.networks import Network
from ..model.rules import Bayes, Rule
from .data import Responses, Table
from .likelihood import as_network, chances, pushes

IMPOSSIBLE = 1e-300  # stands for a chance of 0, so that a search can count such responses
INSIDE = 1e-7  # a range may end where the model does not exist, as at a threshold of 0


@dataclass(frozen=True)
class Condition:
    settings: dict[str, Any]
    labels: list[Any]
    trials: Array
    shown: Responses
    rows: Array


class Study:
    def __init__(
        self,
        model: Callable[..., Any],
        table: Table,
        parameters: Mapping[str, tuple[float, float]],
        lapse: float,
    ) -> None:
        import pandas as pd

        if not callable(model):
            raise ValueError(
                f"model must be a function of parameters and conditions, not {model!r}"
            )
        if not isinstance(parameters, Mapping) or not parameters:
            raise ValueError(
                f'parameters must give ranges, as in {{"v": (0, 4)}}, not {parameters!r}'
            )
        if lapse and "lapse" in parameters:
            raise ValueError(f"lapse is among the parameters, so it cannot be fixed at {lapse!r}")
        self.model, self.table, self.lapse, self.names = model, table, lapse, list(parameters)
        self.low, self.high = np.array([_range(*item) for item in parameters.items()]).T
        self.arguments = inspect.signature(model).parameters
        for name in set(parameters) - {*self.arguments, "lapse"}:
            raise ValueError(f"the model has no argument {name!r}; it has {list(self.arguments)}")
        self.varied = [x for x in self.arguments if x not in parameters and x in table.data]
        for name, argument in self.arguments.items():
            if name not in (*parameters, *self.varied) and argument.default is argument.empty:
                raise ValueError(
                    f"the model's argument {name!r} is neither a parameter nor a column"
                )
        design = pd.DataFrame(
            {x: table.by_trial(x, table.filled(x).to_numpy()) for x in self.varied},
            np.arange(len(table.trials)),
        )
        groups = design.groupby(self.varied).indices.values() if self.varied else [design.index]
        self.conditions, networks, settings = [], [], design.to_dict("records")
        for trials in map(np.asarray, groups):
            setting: Any = settings[trials[0]] if self.varied else {}
            networks.append(
                network := self.build(self.values(np.full(len(self.names), 0.5)), setting)[0]
            )
            arranged = table.arrange(network, trials)
            self.conditions.append(Condition(setting, list(network.labels), trials, *arranged))
        table.check_unit(networks)
        self.continuous = networks[0].continuous

    def values(self, point: Array) -> dict[str, float]:
        """The parameters, from their places in their ranges."""
        values = self.low + point * (self.high - self.low)
        return dict(zip(self.names, values.tolist(), strict=True))

    def build(self, values: dict[str, float], settings: dict[str, Any]) -> tuple[Network, Rule]:
        given = {name: value for name, value in values.items() if name in self.arguments} | settings
        try:
            built = self.model(**given)
            network, rule = built if isinstance(built, tuple) else (built, Bayes())
            return as_network(network), rule
        except ValueError as error:
            raise ValueError(f"the model failed at {given}: {error}") from error

    def chances(self, point: Array, condition: Condition, shown: Responses) -> Array:
        network, rule = self.build(values := self.values(point), condition.settings)
        if list(network.labels) != condition.labels:
            raise ValueError(f"the network's agents must not change with the parameters: {values}")
        return chances(network, rule, shown, self.table.deadline, values.get("lapse", self.lapse))

    def cliffs(self, point: Array) -> Array:
        """By parameter: whether it moves the delay of a diffusion that a choice can push over."""
        if not self.continuous:
            return np.zeros(len(point), bool)

        def delays(place: Array) -> list[Any]:
            built = (self.build(self.values(place), x.settings) for x in self.conditions)
            kinds = (x for network, rule in built if pushes(network, rule) for x in network.kinds)
            return sorted({agent.delays for kind in kinds for agent in kind.types})

        here, moved = delays(point), point + np.diag(np.where(point < 0.5, 0.01, -0.01))
        return np.array([delays(x) != here for x in moved])

    def logs(self, rows: float = math.inf) -> "Logs":
        """On about this many rows, from the fastest trial to the slowest: those rule out most."""
        first = np.full(len(self.table.trials), math.inf)
        np.minimum.at(first, self.table.trial, self.table.times)
        count = max(round(min(rows / len(self.table.trial), 1) * len(first)), 2)
        ranks = np.linspace(0, len(first) - 1, count).round().astype(int)
        return Logs(self, first.argsort(kind="stable")[ranks])


class Logs:
    """The log-likelihood of each response in some trials, as a function of the parameters."""

    def __init__(self, study: Study, trials: Array) -> None:
        picks = [(x, some) for x in study.conditions if (some := np.isin(x.trials, trials)).any()]
        self.study, self._parts = study, [(x, x.shown.at(some)) for x, some in picks]
        self.rows = np.concatenate([x.rows[some].ravel() for x, some in picks])
        self.trial = study.table.trial[self.rows]

    def __call__(self, point: Array) -> Array:
        found = [self.study.chances(point, *part).ravel() for part in self._parts]
        return np.log(np.maximum(np.concatenate(found), IMPOSSIBLE))

    def impossible(self, point: Array) -> Array:
        """By row of the table: whether these parameters cannot give that response."""
        rows = self.rows[~(self(point) > np.log(IMPOSSIBLE))]
        return np.isin(np.arange(len(self.study.table.trial)), rows)


def inside(point: Array) -> Array:
    return np.clip(point, INSIDE, 1 - INSIDE)


def _range(name: str, ends: Any) -> tuple[float, float]:
    given = [finite(f"each end of {name}'s range", x) for x in ends] if np.iterable(ends) else []
    if len(given) != 2 or given[0] >= given[1]:
        raise ValueError(f"the range of {name} must be (least, most), not {ends!r}")
    return given[0], given[1]
