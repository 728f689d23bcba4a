"""Exact solutions from passed-down laws, with whole-group figures for lone agents and lines."""

import numpy as np

from ..budget import UNRESOLVED, Budget
from ..jit import Array
from ..lattice import DOWN, UP
from ..networks import Network
from ..rules import Isolated, Rule
from .enumeration import solve_graph
from .records import Joint, Laws
from .tree import CALL_COST, NOBODY, Law, Node, Shape, follow, follow_cost, pass_laws, resolve

_SMALLER = "Use simulate, or fewer steps to a threshold"


def solve_alone(network: Network, budget: Budget) -> Laws:
    """Agents who hear nothing of each other, in any number."""
    counts, chain = network.counts, [(kind, NOBODY, False) for kind in network.kinds]
    with budget.of("Solving these lone agents", _SMALLER) as work:
        nodes, left = resolve(chain, counts, Isolated(), work, UNRESOLVED)
    laws = [node.law for node in nodes]

    def joint() -> Joint:
        nobody = sum(n * law.log_undecided() for n, law in zip(counts, laws, strict=True))
        with np.errstate(divide="ignore"):
            everyone = counts @ np.log1p(-np.minimum([law.undecided for law in laws], 1))
            chose = np.minimum([law.decided.sum(axis=0) for law in laws], 1)
            other = chose[:, ::-1]  # near 1, a probability is known best by its complement
            same = np.exp(counts @ np.where(other < 0.5, np.log1p(-other), np.log(chose)))
        return Joint(_falls(np.exp(nobody)), _falls(-np.expm1(everyone)), same[DOWN], same[UP])

    return Laws(np.stack([law.decided for law in laws]), None, left, joint)


def solve_tree(network: Network, shape: Shape, rule: Rule, budget: Budget) -> Laws:
    """Agents who each watch at most one other."""
    with budget.of("Solving this tree exactly", "Use fewer agents or steps to a threshold") as work:
        nodes, group_of, left = pass_laws(network, shape, rule, work, UNRESOLVED)
    is_line = len(np.unique(shape.neighbour)) == network.size

    def joint() -> Joint:
        if not is_line:
            return solve_graph(network, rule, budget).joint()
        with budget.of("This line's whole-group figures", "Use simulate for them") as work:
            return _line_joint(nodes, work)

    return Laws(np.stack([node.law.decided for node in nodes]), group_of, left, joint)


def _falls(survival: Array) -> Array:
    """The distribution of a time, from the probability that it exceeds each t."""
    return np.maximum(-np.diff(survival, prepend=survival[0]), 0)


def _line_joint(line: list[Node], budget: Budget) -> Joint:
    """Whole-group figures, by passing parts of the laws down the line."""
    steps = len(line[0].law.decided)
    costs = [CALL_COST + steps * follow_cost(node.agent, True) for node in line]
    budget.foresee(sum((i + 1) * cost for i, cost in enumerate(costs)))

    def pass_to(node: Node, above: Law) -> Law:
        assert node.parent and node.parent.evidence
        moves = node.agent.observations.plus
        return follow(node.agent, moves, node.parent.evidence, above, budget)[0]

    # If some of the agents j, j + 1, ... are undecided at t, the last of them is some k, whose
    # silence is all that those after k have heard. `waiting[j]` is that probability, given
    # that j itself has heard only silence.
    waiting: dict[int, Array] = {len(line): np.zeros(steps)}
    for j in reversed(range(len(line))):
        law, waiting[j] = line[j].law_in_silence, np.zeros(steps)
        for k in range(j, len(line)):
            if k > j:
                law = pass_to(line[k], law) if j else line[k].law
            waiting[j] += law.undecided * (1 - waiting[k + 1])

    def all_choose(choice: int) -> float:
        only = np.eye(2)[choice]
        agreeing = line[0].law.decided * only
        for node in line[1:]:
            agreeing = pass_to(node, Law(agreeing, 0.0)).decided * only
        return float(agreeing.sum())

    nobody = np.prod([node.law_in_silence.undecided for node in line], axis=0)
    return Joint(_falls(nobody), _falls(waiting[0]), all_choose(DOWN), all_choose(UP))
