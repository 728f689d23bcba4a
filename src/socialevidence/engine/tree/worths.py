"""Step the agents of a tree. paper.py's `look` becomes a sum of tabulated worths (3.3)."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..agentwise.stepper import Stepper, check_trial
from ..agentwise.walkers import Walkers, next_step, settle
from ..budget import UNRESOLVED
from ..kernels.jit import Array, hot, kernel
from ..lowering import NO_DEADLINE, Model
from .laws import pass_laws
from .shape import as_tree


class Worths(NamedTuple):
    order: Array  # the agents who watch anyone, upstream first
    first_edge: Array  # by agent, and then the number of edges
    neighbours: Array  # by edge
    group_of: Array
    silence: Array  # [group, time]; with no times if silence is worth nothing
    jump: Array  # [group, time, choice]


def tree_stepper(model: Model) -> Stepper:
    check_trial(model)
    tree, (watched, watcher) = as_tree(model), model.network.edges.T
    assert tree
    informs = not all(model.symmetric[group.kind] for group in tree.groups if group.watched)
    instead = f"Use NearBayes or Kick, fewer agents, or {model.fewer_steps}"
    with model.budget.of("This tree's social evidence", instead) as work:
        size = 16 + 8 * informs
        kept, _ = pass_laws(model, tree.groups, work, UNRESOLVED, lambda x: x.worth, size)
    times = max((len(worth.jump) for worth in kept if worth), default=1)
    silence, jump = np.zeros((len(kept), times * informs)), np.zeros((len(kept), times, 2))
    while kept:  # one at a time, so that the tables are never held twice
        if worth := kept.pop():
            silence[len(kept)], jump[len(kept)] = worth.silence[: times * informs], worth.jump
    counts = np.bincount(watcher, minlength=model.network.size)
    edges = np.append(0, counts.cumsum()), watched[np.argsort(watcher, kind="stable")]
    watchers = tree.order[counts[tree.order] > 0]
    worths = partial(Worths, watchers, *edges, tree.group_of, silence, jump)
    covered = times - 1 if 0 < times - 1 < model.deadline else NO_DEADLINE
    return Stepper(model, _run, worths, covered)


@kernel
def _run(w: Walkers, worths: Worths) -> None:
    run = w.runs[0]
    while next_step(w):
        if run.announced < run.decisions or worths.silence.size:
            for i in worths.order:
                if w.agents[i].choice == 0:
                    _look(w, worths, i, run.time)
            run.announced = run.decisions


@hot
def _look(w: Walkers, worths: Worths, i: int, time: int) -> None:
    social, round = 0.0, 0  # stays 0 if there is no news
    for edge in range(worths.first_edge[i], worths.first_edge[i + 1]):
        other, group = w.agents[worths.neighbours[edge]], worths.group_of[worths.neighbours[edge]]
        if other.choice != 0:
            social += worths.jump[group, other.time, int(other.choice > 0)]
            round = max(round, other.round + 1) if other.time == time else round
        elif worths.silence.size:
            social += worths.silence[group, time]
            round = max(round, 1)
    if round > 0:
        w.agents[i].social = social
        settle(w, i, round)
