"""Sampled results."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from itertools import chain
from operator import iadd
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.kernels.jit import Array
from ..engine.lowering import Model
from ..engine.trials import Trials
from ..model.checks import whole
from ..model.payoffs import Payoffs, checked
from . import measures, trial_tables
from .agent_sums import AgentSums
from .estimate import Estimate, Ratios, Z, estimates
from .per_agent import PerAgent
from .quantities import Unit
from .result import Result, TypeResult
from .tally import RIGHT, TALLIED, TIME, UNDECIDED, WRONG, columns, tally

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Measure = Callable[[Array], tuple[Array, Array]]  # as in `measures`
_NEVER = Estimate(0.0, 0.0, 0.0, 0.0)
_COLUMNS = [quantity.column for quantity in TALLIED]


class Sample(Result[Estimate]):
    """Means over trials, each an `Estimate`. No trial is stored: methods replay the seed.

    The *first deciders* are those in the earliest round in which anyone decides. The *waves*
    are the rounds that follow within that step. Under state="both", each state has half the trials.

    Under `NearBayes`, errors and intervals are for the one `fit`, and leave out its own noise.
    """

    p_all_correct: Estimate
    p_agree: Estimate  #: all make the same choice
    majority_correct: Estimate  #: most of the decisions made are correct; a tie counts a half
    fraction_correct: Estimate
    fraction_wrong: Estimate
    fraction_undecided: Estimate
    true_accuracy: Estimate  #: the share of the decisions made that are correct
    first_decider_accuracy: Estimate  #: the share of first deciders who are correct
    correct_after_first_wave: Estimate  #: correct deciders so far, over all agents
    correct_after_equilibration: Estimate  #: the same, at the end of the first decision's step
    mean_first_time: Estimate
    mean_last_time: Estimate
    mean_agent_time: Estimate  #: the mean time of all decisions
    first_deciders: Estimate  #: this and the waves are numbers of agents
    first_wave: Estimate
    second_wave: Estimate
    later_waves: Estimate

    def __init__(self, models: list[Model], method: str, strata: list[Trials]) -> None:
        self._stepped = not strata[0].sampler.by_kind
        super().__init__(
            models, method, np.arange(models[0].network.size) if self._stepped else None
        )
        self.trials, self.seed = sum(x.count for x in strata), strata[0].seed
        self._strata, self._lone_steps = strata, float(models[0].mean_steps.max())
        self._kth: dict[int, list[Estimate]] = {}
        self._counts: dict[int | None, Array] = {}

    def run(self) -> "Sample":
        """Run the trials for the usual figures, as `simulate` does."""
        self._whole, self._by_group = zip(*map(self._sums, self._strata), strict=True)
        found = self._estimates(self._whole, [quantity.unit for quantity in TALLIED])
        self._usual = {x.name: estimate for x, estimate in zip(TALLIED, found, strict=True)}
        if self.deadline is None:
            self._usual["fraction_undecided"] = _NEVER
        vars(self).update(self._usual)
        self.rule.check_sample(self)
        return self

    @property
    def intervals(self) -> str:
        """What the standard errors and intervals allow for."""
        return "trials only, not the fit's own noise" if self.fit else "trials"

    def _sums(self, trials: Trials) -> tuple[Ratios, Ratios]:
        """Of the whole group's figures, and of each group's."""
        sizes, per_group = self._groups.sizes, 2 if self.deadline is None else 4
        per_kind = 0 if self._stepped else per_group

        def tallied(batches: Iterator[Array]) -> list[Any]:
            whole, kinds = Ratios(len(TALLIED)), Ratios(per_kind * len(sizes))
            agents = AgentSums(len(sizes) * self._stepped)
            for decisions in batches:
                found = tally(decisions, sizes, per_kind, self._stepped)
                whole.add(columns(found.sums), columns(found.cases))
                if self._stepped:
                    agents.add(decisions)
                else:
                    kinds.add(columns(found.group_sums), columns(found.group_cases))
            return [whole, agents if self._stepped else kinds]

        whole, groups = reduce(lambda old, new: list(map(iadd, old, new)), trials.map(tallied))
        return whole, groups.ratios(trials.count, per_group) if self._stepped else groups

    def _estimates(self, strata: Sequence[Ratios], units: list[Unit]) -> list[Estimate]:
        """`units` has one for each column, or for each equal block of columns."""
        bounds = {  # as `estimates` takes them
            Unit.SHARE: (0, 1, 0, 1),
            Unit.FIRST_TIME: (1, math.inf, 1, self._dt),
            Unit.TIME: (1, math.inf, self._lone_steps, self._dt),
            Unit.FIRST_AGENTS: (1, math.inf, 1, 1),
            Unit.AGENTS: (0, math.inf, self.network.size - 1, 1),
            Unit.RATE: (-math.inf, math.inf, 0, 1),
        }
        each = strata[0].sums.shape[1] // len(units)
        return estimates(strata, *np.repeat([bounds[unit] for unit in units], each, axis=0).T)

    def _replay(self, measure: Measure, units: list[Unit]) -> list[Estimate]:
        def summed(batches: Iterator[Array]) -> Ratios:
            ratios = None
            for x, w in map(measure, batches):
                ratios = ratios or Ratios(x.shape[1])
                ratios.add(x, w)
            return ratios or Ratios(0)

        return self._estimates([reduce(iadd, x.map(summed)) for x in self._strata], units)

    @property
    def claimed_accuracy(self) -> Estimate:
        """The mean of 1/(1 + exp(-|belief|)) over decisions.

        For Bayesian agents with no bias it equals `true_accuracy` over both states.
        """
        self._need_beliefs("claimed_accuracy")
        return self._usual["claimed_accuracy"]

    def _need_beliefs(self, name: str) -> None:
        if not self._stepped:
            raise ValueError(
                f"{name} needs each agent's belief, and a clique is sampled without them. "
                'Pass method="agentwise". Under Bayes, use true_accuracy over both states, '
                "which the claimed accuracy equals."
            )

    def calibration_table(self, bins: int = 8) -> "pd.DataFrame":
        """Claimed and true accuracy by the size of the belief at a decision.

        Up to `bins` rows hold about equal shares of the decisions. `stderr`, `low` and `high` are
        the true accuracy's. Lopsided agents should be judged under state="both".
        """
        import pandas as pd

        self._need_beliefs("calibration")
        edges = self._belief_edges(whole("bins", bins, 1, 100))
        units = [Unit.SHARE] * 3 + [Unit.RATE]
        found = self._replay(partial(measures.by_belief, edges=edges), units)
        count = len(edges) + 1
        rows = [
            (belief.value, share.value, claimed.value, *vars(true).values())
            for share, claimed, true, belief in (found[i::count] for i in range(count))
            if share.value > 0
        ]
        names = ["belief", "share", "claimed_accuracy", "true_accuracy", "stderr", "low", "high"]
        return pd.DataFrame(rows, columns=names, dtype=float)

    def _belief_edges(self, bins: int) -> Array:
        """Quantiles in a few trials. Each is raised a little, to keep equal beliefs together."""
        sizes = [np.zeros(0)]
        for trials in self._strata:
            few = replace(trials, count=min(trials.count, 1 + 50_000 // self.network.size))
            sizes += chain(*few.map(lambda x: [abs(d["belief"][d["choice"] != 0]) for d in x]))
        pooled = np.concatenate(sizes)
        if not pooled.size:
            return pooled
        return np.unique(np.quantile(pooled, np.arange(1, bins) / bins).round(4)) + 1e-3

    def _per_agent(self, what: int, under: slice = slice(None)) -> PerAgent[Estimate]:
        count = len(self._groups.sizes)
        if what >= WRONG and self.deadline is None:
            right = self._per_agent(RIGHT, under).by_group
            found = [x.complement() if what == WRONG else _NEVER for x in right]
            return PerAgent(self._groups, found)
        parts = [x.part(slice(what * count, (what + 1) * count)) for x in self._by_group[under]]
        return PerAgent(
            self._groups, self._estimates(parts, [Unit.TIME if what == TIME else Unit.SHARE])
        )

    def _only(self, state: int, name: str) -> slice:
        return slice(at := self._under(state, name), at + 1)

    @cached_property
    def p_correct(self) -> PerAgent[Estimate]:
        """In a clique, agents of one kind share one estimate."""
        return self._per_agent(RIGHT)

    @cached_property
    def mean_time(self) -> PerAgent[Estimate]:
        return self._per_agent(TIME)

    @cached_property
    def p_undecided(self) -> PerAgent[Estimate]:
        return self._per_agent(UNDECIDED)

    @cached_property
    def p_hit(self) -> PerAgent[Estimate]:
        """P(the agent chooses H+ | H+)."""
        return self._per_agent(RIGHT, self._only(1, "p_hit"))

    @cached_property
    def p_false_alarm(self) -> PerAgent[Estimate]:
        """P(the agent chooses H+ | H-)."""
        return self._per_agent(WRONG, self._only(-1, "p_false_alarm"))

    def _tallied(self, column: str, under: slice) -> Estimate:
        at = _COLUMNS.index(column)
        parts = [x.part(slice(at, at + 1)) for x in self._whole[under]]
        return self._estimates(parts, [Unit.SHARE])[0]

    @property
    def hit_rate(self) -> Estimate:
        return self._tallied("fraction_correct", self._only(1, "hit_rate"))

    @property
    def false_alarm_rate(self) -> Estimate:
        return self._tallied("wrong", self._only(-1, "false_alarm_rate"))

    def by_type(self, agent: Hashable = None) -> list[TypeResult[Estimate]]:
        k, groups = self._like_agents(agent)
        kind, types = self.network.kinds[k], range(*self._first_type[k : k + 2])
        units = [Unit.SHARE, Unit.TIME, Unit.SHARE, Unit.SHARE]
        found = self._replay(partial(measures.by_type, groups=groups, types=types), units)
        rows = enumerate(zip(kind.types, kind.shares, strict=True))
        return [TypeResult(type, share, *found[i :: len(types)]) for i, (type, share) in rows]

    def _kth_decider(self, k: int) -> list[Estimate]:
        if (k := whole("k", k, 1, self.network.size)) not in self._kth:
            units = [Unit.TIME if k > 1 else Unit.FIRST_TIME, Unit.SHARE]
            self._kth[k] = self._replay(partial(measures.kth_decider, k=k), units)
        return self._kth[k]

    def kth_time(self, k: int) -> Estimate:
        """The mean time of the k-th decision, from 1 for the first."""
        return self._kth_decider(k)[0]

    def kth_accuracy(self, k: int) -> Estimate:
        """P(the k-th decider is right). Those who decide in one round come in random order."""
        return self._kth_decider(k)[1]

    def reward_rate(self, payoffs: Payoffs) -> Estimate:
        """An agent's mean payoff in a unit of time."""
        given = (self._groups.sizes, checked(payoffs), self._last_step, self._dt)
        return self._replay(lambda decisions: measures.reward(decisions, *given), [Unit.RATE])[0]

    @cached_property
    def _steps(self) -> int:
        """The last step of any trial."""
        if self.deadline is not None and self.fraction_undecided.value > 0:
            return self._last_step
        at = _COLUMNS.index("last_time")
        return int(max(x.largest[at] for x in self._whole))

    @property
    def times(self) -> Array:
        return np.arange(self._steps + 1) * self._dt

    def _histograms(self, count: Callable[[Array, int], Array]) -> Array:
        """By state: the mean over trials of `count(decisions, steps)`."""
        steps = self._steps + 1
        totals = [
            x.map(lambda batches: sum(count(d, steps) for d in batches)) for x in self._strata
        ]
        return np.array(
            [sum(total) / x.count for total, x in zip(totals, self._strata, strict=True)]
        )

    def _time_laws(self, groups: list[int | None]) -> Array:
        if new := [group for group in dict.fromkeys(groups) if group not in self._counts]:
            found = self._histograms(partial(measures.time_counts, groups=new))
            for group, counts in zip(new, found.swapaxes(0, 1), strict=True):
                agents = self.network.size if group is None else self._groups.sizes[group]
                self._counts[group] = counts / agents
        return np.array([self._counts[group] for group in groups])

    @cached_property
    def _end_times(self) -> Array:
        count = partial(measures.end_time_counts, sizes=self._groups.sizes)
        return self._histograms(count).mean(axis=0)

    @property
    def first_time_distribution(self) -> Array:
        """The share of trials whose first decision comes in step t, for t = 0, 1, ..."""
        return self._end_times[0]

    @property
    def last_time_distribution(self) -> Array:
        """The share of trials in which all have just decided in step t, for t = 0, 1, ..."""
        return self._end_times[1]

    def time_quantile(
        self,
        q: float,
        agent: Hashable = None,
        choice: int | None = None,
        correct: bool | None = None,
    ) -> Estimate:
        """The time by which the share `q` of the decisions in `time_distribution` is made.

        Its interval counts a trial's decisions as one, so it is cautious for large groups.
        """
        law = self.time_distribution(agent, choice, correct)
        value = self._quantile(law, q)
        margin = Z * math.sqrt(q * (1 - q) / max(self.trials * law.sum(), 1))
        low, high = (self._quantile(law, min(max(x, 0), 1)) for x in (q - margin, q + margin))
        return Estimate(value, (high - low) / (2 * Z), low, high)

    def summary(self) -> "pd.DataFrame":
        """One row for each whole-group estimate."""
        import pandas as pd

        shown = {x: self._usual[x] for x in trial_tables.shown(self.deadline, self._stepped)}
        table = pd.DataFrame([{"quantity": name, **vars(x)} for name, x in shown.items()])
        return table.assign(intervals=self.intervals) if self.fit else table

    def trial_table(self) -> "pd.DataFrame":
        """One row a trial, in random order. A figure that a trial does not have is NaN."""
        return trial_tables.trial_table(self._strata, self._groups, self.deadline, self.dt)

    def decision_table(self) -> "pd.DataFrame":
        """One row for each agent in each trial: its time, round and choice (+1, -1, or 0)."""
        return trial_tables.decision_table(self._strata, self._groups, self._first_type, self._dt)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the mean sizes of the waves, with 95% intervals."""
        from ..plotting.results import plot_waves

        names = ["first_deciders", "first_wave", "second_wave", "later_waves"]
        return plot_waves({name: self._usual[name] for name in names}, ax)

    def plot_calibration(self, bins: int = 8, ax: "Axes | None" = None) -> "Axes":
        """Draw the `calibration_table`. Dots under the curve are overconfident decisions."""
        from ..plotting.results import plot_calibration

        return plot_calibration(self.calibration_table(bins), ax)

    def __repr__(self) -> str:
        shown = ("p_all_correct", "fraction_correct", "mean_first_time", "mean_last_time")
        fitted = ("claimed_accuracy", "true_accuracy", "intervals") if self.fit else ()
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in (*shown, *fitted))
        return f"Sample(trials={self.trials}, {values})"
