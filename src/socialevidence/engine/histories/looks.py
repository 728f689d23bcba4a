"""Step agents that find the result of paper.py's `look` in the enumeration's tables."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..agentwise.stepper import Stepper, check_trial
from ..agentwise.walkers import Walkers, next_step, settle
from ..budget import RULES_THAT_SCALE
from ..kernels.draws import last_at_most
from ..kernels.jit import Array, Record, inner, kernel, record
from ..lowering import Model
from .keys import pack, unpack
from .metering import TASK, Metered

# Sets of agents have a bit for each.
VIEWER = record(node=int, unseen=int, neighbours=int, component=int)


class Looks(NamedTuple):
    """Every look that any agent can take. It leads from one *node*, a view, to the next."""

    keys: Array  # sorted
    first_key: Array  # by node
    nodes: Array  # by key: the node that it leads to
    social: Array  # and the evidence held there
    rounds: Array  # [time, component]
    viewers: Array  # by agent


def histories_stepper(model: Model) -> Stepper:
    check_trial(model)
    with model.budget.of(TASK, RULES_THAT_SCALE) as work:
        run = Metered(model, work, keep_looks=True)
        run.resolve_histories()
    keys = np.concatenate([np.zeros(0, int), *(keys for keys, _ in run.looks)])
    social = np.concatenate([np.zeros(0), *(social for _, social in run.looks)])
    order, viewers = np.argsort(keys), np.zeros(run.size, VIEWER)
    first_key = np.searchsorted(unpack(keys[order])[0], np.arange(run.nodes + 1))
    viewers["neighbours"] = run.neighbours
    for c, members in enumerate(run.components):
        viewers["component"][members] = c
    found = keys[order], first_key, run.size + order, social[order], np.array(run.rounds)
    return Stepper(model, _run, partial(_new_looks, found, viewers))


def _new_looks(found: tuple[Array, Array, Array, Array, Array], viewers: Array) -> Looks:
    return Looks(*found, viewers.copy())


@kernel
def _run(w: Walkers, looks: Looks) -> None:
    run = w.runs[0]
    while next_step(w):
        if run.time == 1:
            for i in range(w.agents.size):
                looks.viewers[i].node, looks.viewers[i].unseen = i, looks.viewers[i].neighbours
        for c in range(looks.rounds.shape[1]):
            _exchange(w, looks, run, c)


@inner
def _exchange(w: Walkers, looks: Looks, run: Record, c: int) -> None:
    """All in a component who can still see something look in each of its rounds."""
    rounds = latest = 0
    while True:
        decided = up = lookers = watched = 0
        for i in range(w.agents.size):
            agent, viewer = w.agents[i], looks.viewers[i]
            decided |= int(agent.choice != 0) << i
            up |= int(agent.choice > 0) << i
            if agent.choice == 0 and viewer.component == c and viewer.unseen:
                lookers, watched = lookers | 1 << i, watched | viewer.unseen
        run.lost |= lookers > 0 and run.time >= len(looks.rounds)
        if lookers == 0 or run.lost or rounds == looks.rounds[run.time, c]:
            return
        rounds += 1
        for i in range(w.agents.size if rounds == 1 else 0):  # numbered on from upstream news
            if (watched & decided) >> i & 1:
                latest = max(latest, w.agents[i].round)
        for i in range(w.agents.size):
            if lookers >> i & 1:
                viewer = looks.viewers[i]
                key = pack(viewer.node, decided & viewer.unseen, up)
                at, stop = looks.first_key[viewer.node], looks.first_key[viewer.node + 1]
                at += last_at_most(looks.keys[at:stop], key)
                if at == stop or looks.keys[at] != key:
                    run.lost = True
                    return
                viewer.node, viewer.unseen = looks.nodes[at], viewer.unseen & ~decided
                w.agents[i].social = looks.social[at]
                settle(w, i, latest + rounds)
