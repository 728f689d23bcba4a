"""Read a table of responses, and refuse what it cannot mean. No row is ever left out."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..engine.kernels.jit import Array
from ..model.checks import positive
from ..model.networks import Network
from ..problem import steps_by

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("trial", "agent", "state", "choice", "time")


class Responses(NamedTuple):
    """A choice of 0 is silence until its time."""

    times: Array  # [trial, agent]
    choices: Array
    states: Array  # [trial]

    def at(self, trials: Array) -> "Responses":
        return Responses(self.times[trials], self.choices[trials], self.states[trials])

    def of(self, agents: Array) -> "Responses":
        return Responses(self.times.take(agents, 1), self.choices.take(agents, 1), self.states)


class Table:
    """The user's table, checked as far as it can be without a network. Arrays are by row."""

    def __init__(
        self,
        data: "pd.DataFrame",
        deadline: float | None,
        columns: Mapping[str, Any] | None,
        codes: Mapping[Any, int] | None,
    ) -> None:
        import pandas as pd

        if not isinstance(data, pd.DataFrame) or data.empty:
            raise ValueError(f"data must be a DataFrame with some rows, not {data!r}")
        if unknown := set(columns or ()) - set(COLUMNS):
            raise ValueError(f"columns may name {', '.join(COLUMNS)}, but not {unknown.pop()!r}")
        self.data, self.names = data.copy(), {x: x for x in COLUMNS} | dict(columns or {})
        self.deadline = math.inf if deadline in (None, math.inf) else positive("deadline", deadline)
        self.codes = {1: 1, -1: -1, 0: 0} if codes is None else dict(codes)
        if not {1, -1} <= set(self.codes.values()) <= {1, -1, 0}:
            raise ValueError(f"choices must map codes to +1, -1 and perhaps 0, but it is {codes!r}")
        # A lone agent's table needs neither, as each row is a trial.
        present = {x for x in COLUMNS if x in (columns or ()) or x in data} | set(COLUMNS[2:])
        if "agent" in present:
            self.filled(self.names["agent"])
        if "trial" in present:
            self.trial, self.trials = pd.factorize(self.filled(self.names["trial"]))
        else:
            self.trial, self.trials = np.arange(len(data)), data.index
        self.trials = self.trials.rename("trial") if "trial" in present else self.trials
        self.first_rows = np.unique(self.trial, return_index=True)[1]
        states = self._decoded("state", self.filled(self.names["state"]))
        self.refuse(states == 0, lambda i: f"{self.names['state']!r} must stand for +1 or -1")
        self.states = self.by_trial(self.names["state"], states)
        self.choices = self._decoded("choice", self.column(self.names["choice"]))
        self.times = self._times()

    def refuse(self, bad: Any, why: Callable[[int], str]) -> None:
        if (rows := np.flatnonzero(bad)).size:
            others = f" ({rows.size - 1:,} more rows are like it)" if rows.size > 1 else ""
            raise ValueError(f"row {self.data.index[rows[0]]}: {why(rows[0])}{others}")

    def column(self, name: Any) -> "pd.Series[Any]":
        if (count := list(self.data.columns).count(name)) != 1:
            raise ValueError(
                f"the data need one column {name!r}, and have {count} among "
                f'{list(self.data.columns)}. To name your own, pass columns={{"time": "rt"}}, say.'
            )
        return self.data[name]

    def filled(self, name: Any) -> "pd.Series[Any]":
        self.refuse(self.column(name).isna(), lambda i: f"{name!r} is missing")
        return self.data[name]

    def by_trial(self, name: Any, values: Array) -> Array:
        first = values[self.first_rows]
        self.refuse(
            values != first[self.trial],
            lambda i: f"{name!r} changes within trial {self.trials[self.trial[i]]}",
        )
        return first

    def _decoded(self, role: str, given: "pd.Series[Any]") -> Array:
        found = [self.codes.get(code, math.nan) for code in given.tolist()]
        self.refuse(
            np.isnan(found) & given.notna(),
            lambda i: (
                f"{self.names[role]!r} is {given.tolist()[i]!r}, and the codes are "
                f'{list(self.codes)}. To give yours, pass choices={{"right": 1, "left": -1}}, say'
            ),
        )
        return np.nan_to_num(found).astype(int)

    def _times(self) -> Array:
        import pandas as pd

        name, chosen = self.names["time"], self.choices != 0
        given = self.column(name)
        if given.dtype.kind in "mMb":
            raise ValueError(f"the column {name!r} must hold numbers, not {given.dtype}")
        times = pd.to_numeric(given, errors="coerce").to_numpy(float, na_value=math.nan)
        self.refuse(
            ~((times > 0) & np.isfinite(times)) & (chosen | given.notna()),
            lambda i: f"{name!r} must be a positive number, not {given.tolist()[i]!r}",
        )
        self.refuse(
            ~chosen & (times < self.deadline),
            lambda i: (
                f"{self.names['choice']!r} says that there was no response, but {name!r} is "
                f"{times[i]:g}. If 0 is one of the choices, pass choices={{1: 1, 0: -1}}"
            ),
        )
        self.refuse(~chosen & math.isinf(self.deadline), lambda i: "no response needs a deadline=")
        hint = ". Are the times in milliseconds?" * bool(
            times[chosen].sum() > 30 * self.deadline * chosen.sum()
        )
        self.refuse(
            chosen & (times > self.deadline * (1 + 1e-12)),
            lambda i: f"{name!r} is {times[i]:g}, which is after deadline={self.deadline:g}{hint}",
        )
        return np.where(chosen, times, self.deadline)

    def contents(self) -> bytes:
        """The responses, in no order of the user's."""
        rows = np.array([self.times, self.choices * self.states[self.trial]])
        return rows[:, np.lexsort(rows)].tobytes()

    def arrange(self, network: Network, trials: Array) -> tuple[Responses, Array]:
        """These trials' responses in the network's order, and the row that each came from."""
        import pandas as pd

        ours, seats = np.isin(self.trial, trials), np.zeros(len(self.trial), int)
        if network.size > 1:
            self.column(self.names["trial"])
            agents, labels = self.column(self.names["agent"]), list(network.labels)
            seats = pd.Index(labels, dtype=object, tupleize_cols=False).get_indexer(
                pd.Index(agents, dtype=object)
            )
            self.refuse(
                ours & (seats < 0),
                lambda i: f"the network has no agent {agents.tolist()[i]!r}; it has {labels[:8]}",
            )
        places = np.where(ours, np.searchsorted(trials, self.trial) * network.size + seats, -1)
        self.refuse(
            ours & pd.Index(places).duplicated(),
            lambda i: (
                f"trial {self.trials[self.trial[i]]} already has a row for agent "
                f"{network.labels[seats[i]]!r}. Trials must be numbered apart across groups"
            ),
        )
        rows = np.full((len(trials), network.size), -1)
        rows.flat[places[ours]] = np.flatnonzero(ours)
        for trial, seat in np.argwhere(rows < 0)[:1]:
            raise ValueError(
                f"trial {self.trials[trials[trial]]} has no row for agent "
                f"{network.labels[seat]!r}. If it did not respond, give it a row with choice 0."
            )
        times = self.times
        if not network.continuous and network.dt is None:
            self.refuse(
                ours & (self.choices != 0) & (times != times.round()),
                lambda i: f"{self.names['time']!r} is {times[i]:g}, but these agents count steps",
            )
            times = steps_by(times)
        return Responses(times[rows], self.choices[rows], self.states[trials]), rows

    def check_unit(self, networks: Iterable[Network]) -> None:
        """Refuse times that would suit these diffusions better at a thousandth of their size."""
        slowest = 0.0
        for network in networks:
            if not network.continuous or not self.choices.any():
                return
            for agent in (agent for kind in network.kinds for agent in kind.types):
                seen: Any = agent.observations
                bound = (agent.upper - agent.lower) * seen.sigma / seen.assumed / 4  # in sigmas
                deciding = bound / max(1 / bound, abs(seen.speed) / seen.sigma)
                slowest = max(slowest, deciding + agent.delays[1])
        if (typical := np.median(self.times[self.choices != 0])) > max(100, 30 * slowest):
            raise ValueError(
                f"the column {self.names['time']!r} looks like milliseconds: its median is "
                f"{typical:g}, and these agents take about {slowest:.2g}. Divide it by 1000."
            )
