"""Who has news, and in which order they take it in: the loops over components in paper.py.

Strongly connected components are taken upstream first, each in rounds until it has no more news.
A component's rounds are numbered on from the latest decision that it has seen in this step.
"""

from typing import NamedTuple

import numpy as np

from ..components import component_of
from ..kernels.jit import Array, hot, record
from ..lowering import Model

_BLOCK = 32  # components that share a count, so that a search for news need not visit each
_LONG = 1000  # a queue of fewer agents has all their records in the processor's cache
# A component has two stretches of the queue: one fills while the other is read.
COMPONENT = record(filling=np.int32, spare=np.int32, count=np.int32, latest=np.int32)
# How many components have news, and a bound on the first of them.
COUNTS = record(due=int, earliest=int)


class Graph(NamedTuple):
    """The edges, sorted by who is watched."""

    first_edge: Array  # by agent, and then the number of edges
    watchers: Array
    weights: Array  # empty if all are 1
    neighbours: Array  # by agent: how many it watches
    kind_of: Array
    component_of: Array


class Mail(NamedTuple):
    """For each component, a queue of its agents with news."""

    component_of: Array
    listed: Array  # by agent
    queue: Array
    components: Array
    due_in_block: Array
    counts: Array


def lay_out(model: Model) -> Graph:
    network = model.network
    watched, watcher = (network.edges if model.rule.listens else np.zeros((0, 2), int)).T
    return Graph(
        first_edge=np.append(0, np.bincount(watched, minlength=network.size).cumsum()),
        watchers=watcher.astype(np.uint32),
        weights=np.zeros(0) if model.weights is None else model.weights,
        neighbours=np.bincount(watcher, minlength=network.size).astype(np.int32),
        kind_of=network.kind_of().astype(np.int32),
        component_of=component_of(network) if len(watched) else np.zeros(network.size, np.int32),
    )


def new_mail(graph: Graph) -> Mail:
    size, members = len(graph.kind_of), np.bincount(graph.component_of)
    components, listed = np.zeros(len(members), COMPONENT), np.zeros(size, bool)
    components["filling"] = members.cumsum() - members
    components["spare"] = components["filling"] + size
    blocks = np.zeros(len(members) // _BLOCK + 1, np.int8)
    queue, counts = np.zeros(2 * size, np.int32), np.zeros(1, COUNTS)
    return Mail(graph.component_of, listed, queue, components, blocks, counts)


@hot
def post(mail: Mail, i: int, round: int) -> None:
    """Note that agent `i` has news of that round."""
    c, counts = mail.component_of[i], mail.counts[0]
    component = mail.components[c]
    if component.count == 0:
        if counts.due == 0 or c < counts.earliest:
            counts.earliest = c
        mail.due_in_block[c // _BLOCK] += 1
        component.latest, counts.due = round, counts.due + 1
    component.latest = max(component.latest, round)
    if not mail.listed[i]:
        mail.listed[i], mail.queue[component.filling + component.count] = True, i
        component.count += 1


@hot
def next_round(mail: Mail) -> tuple[int, int, int]:
    """Take the component furthest upstream. Return its stretch of the queue, and the round."""
    counts = mail.counts[0]
    if counts.due == 0:
        return 0, 0, 0
    c = counts.earliest
    while mail.components[c].count == 0:
        c += 1 if mail.due_in_block[c // _BLOCK] else _BLOCK - c % _BLOCK
    component = mail.components[c]
    start = stop = component.filling
    if component.count > max(_LONG, mail.listed.size // 64):  # memory is far faster read in order
        for i in range(mail.listed.size):
            if mail.listed[i] and mail.component_of[i] == c:
                mail.queue[stop] = i
                stop += 1
    stop = start + component.count
    for i in mail.queue[start:stop]:
        mail.listed[i] = False
    component.filling, component.spare, component.count = component.spare, start, 0
    mail.due_in_block[c // _BLOCK] -= 1
    counts.due, counts.earliest = counts.due - 1, c
    return start, stop, component.latest + 1
