"""Which agents are fitted, and what becomes of the others.

Agents can be as often right as they claim and still far from Bayesian, so a fit cannot vouch for
itself. The limits below are where tests/benchmarks/near_bayes.py finds fits to stop matching Bayes.
They depend on the agents alone, and never on the seed.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..engine import choose
from ..engine.agentwise.stepper import Stepper
from ..engine.budget import TooLargeError
from ..engine.lowering import Model
from ..engine.method import Method
from ..model.agents import Agent
from ..model.networks import Network
from ..model.observations import Observations
from ..model.rules import Bayes
from .calibration import FitError

LEAST_NATS, MOST_NATS = 1.5, 8.0  # from an agent's start to a threshold
LEAST_SMOOTH_NATS = 2.0  # for normal samples and diffusions
LEAST_MOVES = 6  # the same distance, in usual observations' worths
LEAST_DEADLINE = 2  # times a lone agent's mean time, by when about nine in ten have decided
_SLACK = 1e-6  # so that a threshold that is meant to be on a limit is within it
_INSTEAD = (
    "Bayes is exact on one clique, on trees and on a few agents. On any graph, simulate with "
    "Kick() or Drift()"
)


def why_not_fitted(model: Model) -> str:
    """Who cannot be fitted and why, or "" if all can."""
    for kind in model.network.kinds:
        if any(any(agent.delays) for agent in kind.types):
            return "a nondecision time: its terms take a decision to show at once"
        if not kind.symmetric:
            return (
                "agents who lean to one side, by unequal thresholds, a bias or lopsided "
                "observations: it misjudges what their silence is worth"
            )
        for agent in kind.types:
            for nats in (agent.upper - agent.bias, agent.bias - agent.lower):
                if reason := _out_of_range(agent, nats):
                    return reason
    if model.deadline < LEAST_DEADLINE * model.mean_steps.max():
        return (
            f"a deadline under {LEAST_DEADLINE} times a lone agent's mean time: it misjudges how "
            "many decide by then"
        )
    return ""


def fitted_thresholds(network: Network) -> tuple[float, float]:
    """The range of one threshold for all agents, on both sides."""
    agents = [agent for kind in network.kinds for agent in kind.types]
    biased = any(isinstance(kind, Agent) and kind.bias for kind in network.kinds)
    if biased or any(math.isinf(x.upper - x.lower) or not x.observations.symmetric for x in agents):
        return 0, math.inf  # they lean at any threshold, so Bayes stands in at all of them
    least = max(_least_threshold(x.observations) + abs(x.bias) for x in agents)
    return least, MOST_NATS - max(abs(x.bias) for x in agents)


def _least_threshold(observations: Observations) -> float:
    """On a coarse lattice Bayesian agents often land exactly on a threshold. A fit that falls just
    short of such a tie costs them a whole move, which is much of their time.
    """
    if observations.smooth:
        return LEAST_SMOOTH_NATS
    plus, minus = np.array([observations.f_plus, observations.f_minus])
    moves = plus != minus
    usual = np.average(np.log(plus[moves] / minus[moves]) ** 2, weights=plus[moves]) ** 0.5
    return max(LEAST_NATS, LEAST_MOVES * float(usual))


def _out_of_range(agent: Agent, nats: float) -> str:
    if nats > MOST_NATS + _SLACK:
        return f"a threshold of {nats:.3g} nats: past {MOST_NATS:g}, it sees too few errors"
    if nats < (least := _least_threshold(agent.observations)) - _SLACK:
        why = f"under {LEAST_MOVES} observations' worth it breaks the ties that set off decisions"
        if least in (LEAST_NATS, LEAST_SMOOTH_NATS):
            why = "where errors are this common, it misjudges the accuracy"
        return f"a threshold of {nats:.3g} nats, where it needs {least:.3g}: {why}"
    return ""


@dataclass(frozen=True)
class BayesInstead(Bayes):
    """Exact, with every agent stepped, so that a result has all that it has under a fit."""

    method: str
    reason: str  # why there is no fit

    def own_method(self) -> Method:
        return Method(self.method, lambda *_: "", simulate=self._stepper, trace=self._stepper)

    def _stepper(self, model: Model) -> Stepper:
        exact = replace(model, rule=Bayes())
        tracer = choose(exact, "trace", self.method).trace
        assert tracer
        try:
            return tracer(exact)
        except TooLargeError as error:
            raise FitError(
                f"NearBayes cannot be trusted with {self.reason}. Nor can exact Bayes stand in, as "
                f"this network is too large for it. {_INSTEAD}."
            ) from error
