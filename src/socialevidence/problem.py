"""A call's checked arguments, and the lattices that answer it to within the promised error."""

import math
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from .engine import choose
from .engine.budget import Budget, TooLargeError
from .engine.kernels.jit import Array
from .engine.lowering import NO_DEADLINE, Model, NoFinerLattice, lower
from .engine.time_step import choose_dt
from .model.agents import Kind
from .model.checks import positive
from .model.networks import Network, clique, line
from .model.rules import Bayes, Rule
from .results.result import State
from .results.solution import Solution

BAYES = Bayes()
_SETTLED = 0.0015  # the relative change from one lattice to the next that ends the refining
_MOST_ROUNDED = 200  # types of agent whose lattices are searched for


@dataclass(frozen=True)
class Problem:
    network: Network
    states: tuple[int, ...]
    rule: Rule
    deadline: int  # the last step
    dt: float | None  # how long a step takes, if time is not counted in steps
    budget: Budget

    @classmethod
    def of(
        cls,
        network: Network | Kind,
        state: State = 1,
        rule: Rule = BAYES,
        deadline: float | None = None,
        budget: float = 1,
        progress: bool = True,
    ) -> "Problem":
        network = checked_network(network)
        if isinstance(state, bool) or state not in (1, -1, "both"):
            raise ValueError(f'state must be +1, -1 or "both", not {state!r}')
        check_rule(rule, network)
        states = (1, -1) if state == "both" else (int(state),)
        no_deadline = deadline is None or (isinstance(deadline, float) and deadline == math.inf)
        deadline = None if no_deadline else positive("deadline", deadline)
        dt = choose_dt(network, rule, deadline) if network.continuous else network.dt
        return cls(
            network, states, rule, _last_step(deadline, dt or 1), dt, Budget(budget, progress)
        )

    def _lowered(self, fineness: int) -> list[Model]:
        given = (self.deadline, self.dt, self.budget, fineness)
        return [lower(self.network, self.rule, state, *given) for state in self.states]

    def _rounded_kinds(self) -> list[Kind]:
        kinds = [x for x in self.network.kinds if any(a.observations.rounded for a in x.types)]
        if sum(len(kind.types) for kind in kinds) > _MOST_ROUNDED:
            raise TooLargeError(
                f"At most {_MOST_ROUNDED} types of agent may have observations that share no "
                "lattice, since each needs its own to be found and checked."
            )
        return kinds

    def solve(self, method: str | None = None) -> Solution:
        if not self.rule.solvable:
            raise ValueError(
                f"solve is exact, and {type(self.rule).__name__} is fitted by simulation. "
                "Use simulate or trace with it, or solve with Bayes()."
            )
        return self._refine(method)[1] if self._rounded_kinds() else self._solve(0, method)

    def models(self) -> list[Model]:
        """One for each state, to sample from.

        Sampling is too noisy to show a lattice's error, so that is judged on exact one-way pairs.
        """
        pairs = [
            replace(self, network=line(2, kind), rule=self.rule.exact_stand_in())
            for kind in self._rounded_kinds()
        ]
        return self._lowered(max((pair._refine(None)[0] for pair in pairs), default=0))

    def _solve(self, fineness: int, name: str | None) -> Solution:
        models = self._lowered(fineness)
        method = choose(models[0], "solve", name)
        assert method.solve
        laws = [method.solve(models[0])]
        if len(models) > 1:
            laws.append(laws[0] if models[0].mirrors(models[1]) else method.solve(models[1]))
        for model in models:
            model.check_rule()
        return Solution(models, method.name, laws)

    def _refine(self, method: str | None) -> tuple[int, Solution]:
        """Solve on ever finer lattices, each with half the rounding error, until two agree."""
        before = None
        try:
            for fineness in count():
                found = _figures(solution := self._solve(fineness, method))
                if before is not None and np.allclose(found, before, _SETTLED, 1e-9, True):
                    return fineness, solution
                before = found
        except NoFinerLattice as error:
            (agent,) = error.args
        raise TooLargeError(
            f"{agent.observations!r} share no lattice, and none that can be used gives results "
            f"within 0.5% at thresholds of {agent.lower!r} and {agent.upper!r}. That happens when "
            "a likely sum of worths falls just short of a threshold. Put the threshold on that "
            "sum or further from it, or use evenly spaced worths."
        )


def checked_network(network: object) -> Network:
    """A lone agent stands for a network of one."""
    if isinstance(network, Kind):
        return clique(1, network)
    if not isinstance(network, Network):
        raise ValueError(f"network must be a Network or an Agent, not {network!r}")
    return network


def check_rule(rule: object, network: Network) -> None:
    if not isinstance(rule, Rule):
        raise ValueError(
            f"rule must be a Rule such as Bayes() or Kick(), brackets and all, not {rule!r}"
        )
    rule.check()
    if rule.weighted and not network.weights_given and network.size > 1:
        raise ValueError(f"{rule!r} asks for weights, but no edge of this network has one")


def steps_by(time: Any) -> Any:
    """The whole steps in a time that is counted in steps. One that rounding cut short counts."""
    return np.floor(time * (1 + 1e-12))


def _figures(solution: Solution) -> Array:
    return np.array([solution.p_correct.by_group, solution.mean_time.by_group])


def _last_step(deadline: float | None, dt: float) -> int:
    if deadline is None:
        return NO_DEADLINE
    steps = steps_by(deadline / dt)
    if not 1 <= steps <= 1e15:
        raise ValueError(f"deadline must be from 1 to 1e15 steps of {dt:g}, not {deadline!r}")
    return int(steps)
