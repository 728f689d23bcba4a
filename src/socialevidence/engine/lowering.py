"""Lower a network, a rule and the true state to the arrays that every method computes on.

H- is solved as the mirror image of H+, so kernels always take H+ for the truth.
"""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..model.agents import MAX_DELAY, Agent
from ..model.lattices import GRAINS, Lattice, wald_steps
from ..model.networks import Network
from ..model.rules import Rule
from .budget import Budget, TooLargeError
from .kernels.cuts import TYPE
from .kernels.hearing import Effects
from .kernels.jit import Array
from .rule_tables import Combine, tabulate
from .time_step import check_dt

NO_DEADLINE = 2**62  # a step that never comes, with room to add to it
_CALL_COST = 600  # of asking a rule for one number, in the budget's operations


class NoFinerLattice(Exception):  # noqa: N818  it ends a search, and is no error
    """An agent's rounded observations have no safe lattice this fine."""


@dataclass
class Model:
    network: Network
    rule: Rule
    state: int
    deadline: int  # the last step
    dt: float | None  # how long a step takes, if time is not counted in steps
    budget: Budget
    lattices: list[Lattice]  # by type, as are the `TYPE` records
    types: Array
    first_type: list[int]  # by kind, and then the number of types
    chances: Array  # for each lattice: its moves' probabilities, their running sums, then H-'s
    _effects: Array | None = None
    _failed: Array = field(default_factory=lambda: np.zeros(1, bool))

    def types_of(self, kind: int) -> range:
        return range(self.first_type[kind], self.first_type[kind + 1])

    def types_under(self, state: int) -> Array:
        """The `TYPE` records, moving as they do under the true state (+1) or the other (-1)."""
        types = self.types.copy()
        types["chances"] += 2 * types["moves"] * (state < 0)
        return types

    @cached_property
    def symmetric(self) -> list[bool]:
        """By kind: whether its silence is worth exactly nothing until it has social evidence."""
        return [kind.symmetric for kind in self.network.kinds]

    @cached_property
    def step_costs(self) -> Array:
        """By kind: the operations to advance and cut its filter, by weights that were timed."""
        moves = {x: np.count_nonzero(x.plus) for x in set(self.lattices)}
        costs = 30 + 0.1 * self.types["width"] * [moves[x] for x in self.lattices]
        costs += 0.5 * (self.types["latest"] - self.types["soonest"])
        return np.add.reduceat(costs, self.first_type[:-1])

    def _longest(self, steps: Callable[[Lattice, float, float], float]) -> Array:
        """By kind: the most `steps(lattice, lower, upper)` of any type, up to the deadline."""
        ends = self.types["lower"].tolist(), self.types["upper"].tolist()
        by_type = list(map(steps, self.lattices, *ends)) + self.types["latest"]
        return np.minimum(np.maximum.reduceat(by_type, self.first_type[:-1]), self.deadline)

    def horizons(self, unresolved: float) -> Array:
        """By kind: roughly the steps until a lone agent is undecided with this probability."""
        return self._longest(lambda x, lower, upper: x.horizon(lower, upper, unresolved))

    @cached_property
    def mean_steps(self) -> Array:
        """By kind: roughly a lone agent's mean number of observations."""
        return self._longest(lambda x, lower, upper: wald_steps(x.drift, x.step, lower, upper))

    @cached_property
    def weights(self) -> Array | None:
        """By edge, if the rule asks for them and they matter."""
        return self.network.weights if self.rule.weighted and self.network.has_weights else None

    @property
    def fewer_steps(self) -> str:
        """What a refusal can advise, to shorten the trials."""
        longer = "a dt of your own" if self.network.continuous else "a longer dt"
        if self.types["farthest"].any():
            return "an earlier deadline" + f" or {longer}" * bool(self.dt)
        return longer if self.dt else "fewer steps to a threshold"

    @property
    def delays(self) -> bool:
        """Whether any agent has a non-decision time."""
        return bool(self.types["latest"].any())

    @property
    def drifts(self) -> bool:
        """Whether social evidence may grow between decisions."""
        return self.rule.overrides("drift")

    def mirrors(self, other: "Model") -> bool:
        """Whether the model under the other state is this one again, type for type."""
        alike = self.lattices == other.lattices and np.array_equal(self.types, other.types)
        rule = self.rule
        return alike and rule.solvable and not rule.timed and not rule.overrides("combine")

    def effects(self, steps: int) -> Effects:
        """The rule's tables, good for decisions up to step `steps` at least."""
        table, needed = self._effects, min(steps, self.deadline) + 1 if self.rule.timed else 1
        if table is None or table.shape[1] < needed:
            kinds, known = self.network.kinds, 0 if table is None else table.shape[1]
            work = self.budget.of("Tabulating this rule", "Use fewer kinds of agent or steps")
            work.foresee(2 * needed * len(kinds) * _CALL_COST)
            more = tabulate(self.rule, kinds, range(known, needed), self.dt or 1, self.state)
            table = self._effects = more if table is None else np.hstack([table, more])
        return Effects(
            table, self._combine.address, self._combine.settings, self.state, self._failed
        )

    @cached_property
    def _combine(self) -> Combine:
        return Combine.of(self.rule)

    def last_step(self, effects: Effects) -> int:
        """The last step whose decisions these tables cover."""
        covered = effects.table.shape[1] - 1
        return covered if self.rule.timed and covered < self.deadline else NO_DEADLINE

    def check_rule(self) -> None:
        if self._failed[0]:
            name = type(self.rule).__name__
            raise ValueError(f"{name}.combine failed, or gave no finite number, during the run")


def lower(
    network: Network,
    rule: Rule,
    state: int,
    deadline: int,
    dt: float | None,
    budget: Budget,
    fineness: int = 0,
) -> Model:
    """`fineness` picks among the ever finer lattices of rounded observations."""
    room = budget.of("Laying out these agents' observations", "Use fewer kinds of agent")
    starts: dict[Lattice, int] = {}
    lattices, types, first_type, size = [], [], [0], 0
    for kind in network.kinds:
        for agent, share in zip(kind.types, kind.shares, strict=True):
            low, high = agent.lower - agent.bias, agent.upper - agent.bias
            lattice = _lattice(agent, low, high, dt, fineness)
            if state < 0:
                lattice, low, high = lattice.mirror, -high, -low
            if lattice not in starts:
                starts[lattice], size = size, size + 4 * lattice.plus.size
                room.foresee(memory=16 * size)
            lattices.append(lattice)
            known = {"share": share, "bias": state * agent.bias, "chances": starts[lattice]}
            types.append(known | _delays(agent, dt) | _type(lattice, low, high, deadline))
        first_type.append(len(types))
    tables = ((p, [0], p[:-1].cumsum()) for x in starts for p in (x.plus, x.minus))
    chances = np.concatenate([numbers for table in tables for numbers in table])
    arrays = np.array([tuple(agent[name] for name in TYPE.names or ()) for agent in types], TYPE)
    check_dt(network, rule, arrays)
    rule = copy.copy(rule)  # a sample replays its trials, and the user may change the rule by then
    return Model(network, rule, state, deadline, dt, budget, lattices, arrays, first_type, chances)


def _lattice(agent: Agent, low: float, high: float, dt: float | None, fineness: int) -> Lattice:
    lattices = agent.observations.in_steps_of(dt).lattices(low, high)
    if not agent.observations.rounded:
        return lattices[0]
    if fineness >= len(lattices):
        raise NoFinerLattice(agent)
    return lattices[fineness]


def _delays(agent: Agent, dt: float | None) -> dict[str, float]:
    """In whole steps. However short, a delay takes a choice out of the step that caused it."""
    least, most = (x / (dt or 1) for x in agent.delays)
    soonest, latest = (max(round(x), x > 0) for x in (least, most))
    if dt and most - least > 2:  # steps that lie within the range, as the likelihood expects
        soonest, latest = math.floor(least + 1e-9) + 1, math.ceil(most - 1e-9) - 1
    if latest > MAX_DELAY:
        raise TooLargeError(
            f"nondecision={agent.nondecision!r} is {latest:,} steps of {dt:g}, and the limit is "
            f"{MAX_DELAY:,}. It is in the same unit of time as the drift."
        )
    return {"soonest": soonest, "latest": latest}


def _type(lattice: Lattice, low: float, high: float, deadline: int) -> dict[str, float]:
    farthest = touch = 0.0
    if math.isinf(high - low):
        if deadline == NO_DEADLINE:
            raise ValueError("an agent with an infinite threshold may never decide: pass deadline=")
        farthest = lattice.farthest(deadline)
    if lattice.continuous:
        moving = math.sqrt(lattice.plus[0] * lattice.plus[2])
        touch = moving / (lattice.plus[1] + 2 * moving)
    width = int((2 * farthest or high - low) / lattice.step) + 2
    return {
        "step": lattice.step,
        "shift": lattice.shift,
        "growth": math.exp(lattice.shift),
        "lower": low + lattice.slack,
        "upper": high - lattice.slack,
        "touch": touch,
        "farthest": farthest,
        "lowest": lattice.lowest,
        "moves": lattice.plus.size,
        "width": width,
        "grains": (grains := GRAINS if lattice.continuous else 1),
        "per_nat": grains / lattice.step,
    }


def check_range(model: Model) -> None:
    """Refuse a model whose probabilities under the two states cannot both be held in floats."""
    # The tilt spans twice this many nats, centred, and a float ends at e^709.
    if (farthest := model.types["farthest"].max()) > 500:
        raise TooLargeError(
            f"With one threshold, a private sum may drift {farthest:.0f} nats before this "
            "deadline, and the limit is 500. Use an earlier deadline, or a finite threshold."
        )
