"""The likelihood of recorded trials.

Given the state and what each has seen, agents are independent. So a trial's likelihood is a product
over agents: work out an agent's social evidence from the recorded choices, run its filter along
that, and read off what shows its own choice at its own time.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.budget import TooLargeError
from ..engine.kernels.jit import Array
from ..engine.trials import available_threads
from ..model.agents import Agent, Kind
from ..model.checks import finite
from ..model.networks import Network
from ..model.rules import Bayes, Rule
from ..problem import check_rule, checked_network, steps_by
from . import bayesian_diffusions, diffusions, social, trees, walks
from .data import Responses, Table

if TYPE_CHECKING:
    import pandas as pd

MAX_AGENTS = 1000
_ROWS_PER_THREAD = 400  # fewer are done before a thread has started
_BAYES_COST = 8  # a Bayesian diffusion's row takes about as long as this many others
_BAYES = Bayes()


def log_likelihood(
    network: Network | Kind,
    data: "pd.DataFrame",
    rule: Rule = _BAYES,
    deadline: float | None = None,
    lapse: float = 0,
    *,
    columns: Mapping[str, Any] | None = None,
    choices: Mapping[Any, int] | None = None,
) -> "pd.Series[float]":
    """The log-likelihood of each trial. For a diffusion it is a density in the response times.

    Parameters
    ----------
    network : Network, or a lone Agent or Mixture
    data : DataFrame
        A row for each agent in each trial, with the columns trial, agent, state (+1 or -1), choice
        (+1, -1, or 0 for none by the deadline) and time. A lone agent needs no trial or agent.
    rule : Rule
    deadline : float, optional
    lapse : float
        The chance that an agent shows a random choice, at a uniform time up to the deadline.
    columns : dict, optional
        The table's own names, such as ``{"time": "rt"}``.
    choices : dict, optional
        Its own codes for choices and states, such as ``{"right": 1, "left": -1}``.

    Returns
    -------
    Series, by trial. It is -inf for a trial that the model cannot give.
    """
    import pandas as pd

    network, table = as_network(network), Table(data, deadline, columns, choices)
    shown, _ = table.arrange(network, np.arange(len(table.trials)))
    table.check_unit([network])
    with np.errstate(divide="ignore"):
        logs = np.log(chances(network, rule, shown, table.deadline, lapse))
    return pd.Series(logs.sum(axis=1), table.trials, name="log_likelihood")


def as_network(network: object) -> Network:
    network = checked_network(network)
    if network.size > MAX_AGENTS:
        raise TooLargeError(f"A likelihood takes {MAX_AGENTS:,} agents, not {network.size:,}.")
    return network


def chances(network: Network, rule: Rule, shown: Responses, deadline: float, lapse: float) -> Array:
    """[trial, agent]: each response's factor. A silence is one that lasts until its own time."""
    if not 0 <= finite("lapse", lapse) < 1:
        raise ValueError(f"lapse must be at least 0 and under 1, not {lapse!r}")
    if lapse and math.isinf(deadline):
        raise ValueError("a lapse comes at a uniform time up to the deadline, so pass deadline=")
    _check(network, rule)
    deadline = deadline if network.continuous else float(steps_by(deadline))
    attentive = _without_lapses(network, rule, shown, deadline, float(lapse))
    guessed = np.where(shown.choices, 0.5 / deadline, 1 - shown.times / deadline)
    return (1 - lapse) * attentive + lapse * guessed


def _without_lapses(
    network: Network, rule: Rule, shown: Responses, deadline: float, lapse: float
) -> Array:
    if not rule.infers or network.size == 1:
        return _along(network, shown, social.under_rule_of_thumb(network, rule, shown))
    if network.is_clique:
        kinds, audience = network.kinds, network.kind_of()
        watches = np.ones((len(kinds), len(kinds)), bool)
    else:
        kinds, audience = (
            tuple(network.kinds[k] for k in network.kind_of()),
            np.arange(network.size),
        )
        watches = np.zeros((network.size, network.size), bool)
        watches[network.edges[:, 1], network.edges[:, 0]] = True
        watched = [np.flatnonzero(row).tolist() for row in watches]
        if any({*watched[x]} - {i, *theirs} for i, theirs in enumerate(watched) for x in theirs):
            heard = trees.under_bayes(network, watched, shown, lapse, deadline)
            return _along(network, shown, heard)
    infer = bayesian_diffusions.infer if network.continuous else walks.infer

    def some(trials: Array) -> Array:
        public = social.Public(audience, watches, lapse, deadline, *np.zeros((3, len(kinds))))
        return infer(kinds, shown.at(trials), public)

    return _in_threads(some, shown, _BAYES_COST if network.continuous else 1)


def _along(
    network: Network, shown: Responses, audiences: Iterable[tuple[Array, social.Heard]]
) -> Array:
    """Run each audience's filter along the social evidence that it hears."""
    found = np.zeros(shown.times.shape)
    follow = diffusions.follow if network.continuous else walks.follow
    for agents, heard in audiences:
        kind, theirs = network.kinds[network.kind_of(agents[0])], shown.of(agents)
        if heard.times.shape[1]:

            def some(trials: Array, k: Kind = kind, x: Responses = theirs, h: Any = heard) -> Array:
                return follow(k, x.at(trials), social.Heard(*(part[trials] for part in h)))

            found[:, agents] = _in_threads(some, theirs)
            continue
        for state in np.unique(shown.states):  # with nothing to hear, trials share one run
            trials = np.flatnonzero(shown.states == state)
            times, choices = (x[trials].reshape(1, -1) for x in theirs[:2])
            together = follow(
                kind, Responses(times, choices, np.array([state])), social.nothing_heard(1)
            )
            found[trials[:, None], agents] = together.reshape(len(trials), -1)
    return found


def _in_threads(function: Callable[[Array], Array], shown: Responses, cost: int = 1) -> Array:
    trials = np.arange(len(shown.states))
    threads = min(available_threads(), cost * shown.times.size // _ROWS_PER_THREAD, len(trials))
    if threads < 2:
        return function(trials)
    with ThreadPoolExecutor(threads) as pool:
        return np.vstack(list(pool.map(function, np.array_split(trials, threads))))


def pushes(network: Network, rule: Rule) -> bool:
    """Whether one agent's choice can take another over its threshold at once."""
    jumps = rule.infers or rule.overrides("jump") or rule.overrides("combine")
    return jumps and rule.listens and network.size > 1


def _check(network: Network, rule: Rule) -> None:
    """Refuse what has no likelihood, or none that is computed here."""
    check_rule(rule, network)
    if not rule.solvable:
        raise ValueError(
            f"{type(rule).__name__} has no likelihood. Use Bayes() or a rule of thumb."
        )
    if network.dt:
        raise ValueError(f"a diffusion's likelihood is in continuous time, so drop dt={network.dt}")
    watching = rule.listens and network.size > 1
    for kind in network.kinds:
        for agent in kind.types:
            if network.continuous:
                _check_diffusion(agent, pushes(network, rule), type(rule).__name__)
            elif agent.observations.smooth or agent.observations.rounded:
                raise ValueError(
                    f"{agent.observations!r} lie on no exact lattice, so their likelihood would "
                    "not be exact. Use a diffusion, or observations with evenly spaced worths."
                )
            elif watching and agent.delays[0] < 1:
                raise ValueError(
                    "an agent in a group needs a nondecision time of at least 1 step, since "
                    f"data do not record the rounds within a step, but it is {agent.nondecision!r}"
                )


def _check_diffusion(agent: Agent, needs_spread: bool, rule: str) -> None:
    if math.isinf(agent.upper - agent.lower):
        raise ValueError("a diffusion's likelihood needs two finite thresholds; use a distant one")
    if needs_spread and agent.delays[0] == agent.delays[1]:
        raise ValueError(
            f"under {rule} a choice can push a diffusion over its threshold at once, and after a "
            f"fixed delay that has no density. Give nondecision=(least, most), "
            f"not {agent.nondecision!r}."
        )
