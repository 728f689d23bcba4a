"""Trees: pass each agent's law of (time, choice) to those who watch it.

An agent with one neighbour is either still hearing silence, which is one vector for all
realisations, or has seen the decision and walks alone in a pool. Its law under both states
gives the worth of its own silence and decisions, with every hidden agent marginalised (6.1).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..agents import Agent
from ..budget import SLICE, Budget
from ..jit import Array, kernel
from ..lattice import (
    DOWN,
    UP,
    VECTOR,
    advance,
    cut,
    deciding_points,
    kind_table,
    row_length,
    step_cost,
)
from ..networks import Network
from ..pool import empty_pool, join, mass_left, step_pool
from ..rules import Bayes, Rule, kicks

NOBODY, SEVERAL = -1, -2  # an agent's neighbour, when it has none or more than one
_BYTES_PER_STEP = 100
CALL_COST = 5e4


@dataclass(frozen=True)
class Law:
    """`decided[t, choice]`, and the mass `beyond` the horizon."""

    decided: Array
    beyond: float

    @cached_property
    def undecided(self) -> Array:
        """The mass left after each step, summed from the tail so that small values are exact."""
        later = np.append(self.decided[1:, DOWN] + self.decided[1:, UP], self.beyond)
        return np.cumsum(later[::-1])[::-1].copy()

    def log_undecided(self) -> Array:
        gone = np.cumsum(self.decided[:, DOWN] + self.decided[:, UP])
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(gone < 0.5, np.log1p(-gone), np.log(self.undecided))


@dataclass(frozen=True)
class Evidence:
    """The worth of an agent's `silence[t]`, and of its decision `jump[t, choice]`."""

    silence: Array
    jump: Array


@dataclass(frozen=True)
class Node:
    """Agents of one kind below the same chain of kinds, who therefore share a law."""

    agent: Agent
    parent: "Node | None"
    symmetric: bool
    law: Law
    law_in_silence: Law  # if its neighbour never decided
    law_minus: Law | None  # under H-; like `evidence`, only there if someone watches
    evidence: Evidence | None


@dataclass(frozen=True)
class Shape:
    """Agents whose laws can be passed down, upstream first, and each one's only neighbour."""

    order: list[int]
    neighbour: Array
    watched: Array


def tree_shape(network: Network) -> Shape | None:
    """The shape, if only unwatched agents have several neighbours, all from separate trees."""
    source, target = network.edges.T
    neighbour = np.full(network.size, NOBODY)
    neighbour[target] = source
    neighbour[np.bincount(target, minlength=network.size) > 1] = SEVERAL
    watched = np.bincount(source, minlength=network.size) > 0
    hubs = neighbour == SEVERAL
    if (hubs & watched).any():
        return None
    below: dict[int, list[int]] = {}
    for agent, above in enumerate(neighbour.tolist()):
        below.setdefault(above, []).append(agent)
    order, root = below.get(NOBODY, []), np.arange(network.size)
    for agent in order:  # grows as it goes
        for child in below.get(agent, []):
            order.append(child)
            root[child] = root[agent]
    sources = [(root[a], b) for a, b in network.edges[hubs[target]]]
    if len(order) + hubs.sum() < network.size or len(set(sources)) < len(sources):
        return None  # a cycle, or a hub whose neighbours share an ancestor
    return Shape(order, neighbour, watched)


def pass_laws(
    network: Network, shape: Shape, rule: Rule, budget: Budget, unresolved: float
) -> tuple[list[Node], Array, float]:
    """The distinct nodes, each agent's node (or SEVERAL), and a bound on what is unresolved."""
    groups: dict[tuple[int, int], int] = {}
    group_of, kind_of = np.full(network.size, SEVERAL), network.kind_of().tolist()
    for agent in shape.order:
        above = shape.neighbour[agent]
        key = (kind_of[agent], NOBODY if above == NOBODY else int(group_of[above]))
        group_of[agent] = groups.setdefault(key, len(groups))
    members = group_of[shape.order]
    watched = np.bincount(members, shape.watched[shape.order]) > 0
    chain = [(network.kinds[k], above, watched[g]) for (k, above), g in groups.items()]
    nodes, left = resolve(chain, np.bincount(members), rule, budget, unresolved)
    return nodes, group_of, left


def resolve(
    chain: list[tuple[Agent, int, bool]],
    counts: Array,
    rule: Rule,
    budget: Budget,
    unresolved: float,
) -> tuple[list[Node], float]:
    """Solve (agent, parent's index, watched) nodes, lengthening the horizon until it is enough."""
    agents = {agent for agent, _, _ in chain}
    steps = 1.05 * max(agent.horizon(unresolved / counts.sum()) for agent in agents)
    cost = sum(follow_cost(agent, above != NOBODY) for agent, above, _ in chain)
    while True:
        budget.foresee(steps * cost, steps * _BYTES_PER_STEP * (len(chain) + 1))
        nodes: list[Node] = []
        for agent, above, watched in chain:
            parent = None if above == NOBODY else nodes[above]
            nodes.append(_node(agent, parent, watched, rule, int(steps), budget))
        left = float(counts @ [node.law.beyond for node in nodes])
        if left < unresolved:
            return nodes, left
        steps = 1.5 * steps + 1


def _node(
    agent: Agent, parent: Node | None, watched: bool, rule: Rule, steps: int, budget: Budget
) -> Node:
    symmetric = agent.symmetric and (parent is None or parent.symmetric)
    if parent is None:
        nothing = Law(np.zeros((steps + 1, 2)), 1.0)
        heard, above, above_minus = Evidence(np.zeros(steps + 1), nothing.decided), nothing, nothing
    else:
        assert parent.evidence and parent.law_minus
        heard, above, above_minus = parent.evidence, parent.law, parent.law_minus
    law, in_silence = follow(agent, agent.observations.plus, heard, above, budget)
    if not watched:
        return Node(agent, parent, symmetric, law, in_silence, None, None)
    if symmetric:
        minus = Law(law.decided[:, ::-1].copy(), law.beyond)
    else:
        minus, _ = follow(agent, agent.observations.minus, heard, above_minus, budget)
    if isinstance(rule, Bayes):
        with np.errstate(divide="ignore", invalid="ignore"):  # what cannot happen is never read
            silence = law.log_undecided() - minus.log_undecided()
            evidence = Evidence(silence, np.log(law.decided) - np.log(minus.decided))
    else:
        evidence = Evidence(np.zeros(steps + 1), np.tile(kicks(rule, agent), (steps + 1, 1)))
    return Node(agent, parent, symmetric, law, in_silence, minus, evidence)


def follow_cost(agent: Agent, has_neighbour: bool) -> float:
    return step_cost(agent) * (4 if has_neighbour else 1)


def follow(
    agent: Agent, moves: Array, heard: Evidence, above: Law, budget: Budget
) -> tuple[Law, Law]:
    """An agent's law when its neighbour has the law `above`, and when that one stays silent.

    The first is linear in `above`, which may be any part of the neighbour's law.
    """
    kinds, _ = kind_table([agent], Bayes())
    silent, row = np.zeros(1, VECTOR), np.zeros(row_length(agent))
    silent["size"] = row[0] = 1
    pool = empty_pool(agent)
    law, in_silence = np.zeros((2, *above.decided.shape))
    given = (heard.silence, heard.jump, above.decided, above.undecided)
    cost = follow_cost(agent, bool(above.decided.any()))
    for start, stop in _slices(len(law), cost):
        budget.spend(CALL_COST + (stop - start) * cost)
        _follow(kinds, moves, silent, row, *pool, *given, law, in_silence, start, stop)
    unheard = mass_left(silent, row)
    return Law(law, mass_left(*pool) + unheard * above.beyond), Law(in_silence, unheard)


def _slices(end: int, cost: float) -> Iterator[tuple[int, int]]:
    length = int(SLICE / cost) + 1
    return ((start, min(start + length, end)) for start in range(1, end, length))


@kernel
def _follow(
    kinds: Array,
    moves: Array,
    silent_vector: Array,
    row: Array,
    pool: Array,
    pool_rows: Array,
    silence: Array,
    jump: Array,
    above: Array,
    above_undecided: Array,
    law: Array,
    in_silence: Array,
    start: int,
    stop: int,
) -> None:
    kind, silent = kinds[0], silent_vector[0]
    low, high = deciding_points(kind, silence[start - 1])
    for t in range(start, stop):
        down, up = step_pool(pool, pool_rows, kind, moves)
        if silent.size > 0:
            advance(silent, row, kind, moves)
            own_down, own_up = cut(silent, row, low, high)
            for choice in range(2):
                if above[t, choice] > 0:
                    new_low, new_high = deciding_points(kind, jump[t, choice])
                    swayed = join(pool, pool_rows, silent, row, new_low, new_high, above[t, choice])
                    down += swayed[DOWN]
                    up += swayed[UP]
            quiet_down = quiet_up = 0.0
            if silence[t] != silence[t - 1]:
                low, high = deciding_points(kind, silence[t])
                quiet_down, quiet_up = cut(silent, row, low, high)
            in_silence[t, DOWN], in_silence[t, UP] = own_down + quiet_down, own_up + quiet_up
            down += own_down * above_undecided[t - 1] + quiet_down * above_undecided[t]
            up += own_up * above_undecided[t - 1] + quiet_up * above_undecided[t]
        law[t, DOWN], law[t, UP] = down, up
