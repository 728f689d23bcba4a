"""paper.py's rounds under a rule of thumb: pass each decision along its edges.

Only agents with news are visited.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..kernels.hearing import HEARD_FIELDS, Effects, hear, social_evidence
from ..kernels.jit import Array, Record, hot, kernel, record
from ..lowering import Model
from .news import Graph, Mail, lay_out, new_mail, next_round, post
from .stepper import Stepper
from .walkers import Walkers, next_step, settle


class Passing(NamedTuple):
    graph: Graph
    mail: Mail
    rule: Effects
    heard: Array  # by agent
    decided: Array  # kept apart, so that on a large graph it stays in the processor's cache


def passing_stepper(model: Model) -> Stepper:
    return Stepper(model, _run, partial(_new_passing, model, lay_out(model)))


def _new_passing(model: Model, graph: Graph) -> Passing:
    heard, decided = (np.zeros(model.network.size, x) for x in (record(**HEARD_FIELDS), bool))
    return Passing(graph, new_mail(graph), model.effects(1), heard, decided)


@kernel
def _run(w: Walkers, p: Passing) -> None:
    run = w.runs[0]
    while next_step(w):
        if run.time == 1:
            for i, heard in enumerate(p.heard):
                heard.jumps = heard.drift = heard.head_start = 0.0
                heard.plus = heard.minus = p.decided[i] = 0
        while run.announced < run.decisions or p.mail.counts[0].due > 0:
            _announce(w, p, run)  # only between rounds, so that they are synchronous
            start, stop, round = next_round(p.mail)
            for i in p.mail.queue[start:stop]:  # a short loop, so that its cache misses overlap
                neighbours = p.graph.neighbours[i] if p.rule.combine else 0
                w.agents[i].social = social_evidence(p.heard[i], p.rule, neighbours, run.time)
                w.agents[i].drift = p.heard[i].drift
            for i in p.mail.queue[start:stop]:
                settle(w, np.int64(i), round)


@hot
def _announce(w: Walkers, p: Passing, run: Record) -> None:
    graph = p.graph
    for d in range(run.announced, run.decisions):
        p.decided[w.decisions[d].group] = True
    for d in range(run.announced, run.decisions):
        decision = w.decisions[d]
        decider, up = decision.group, int(decision.choice > 0)
        for edge in range(graph.first_edge[decider], graph.first_edge[decider + 1]):
            watcher = graph.watchers[edge]
            if not p.decided[watcher]:
                weight = graph.weights[edge] if graph.weights.size else 1.0
                hear(p.heard[watcher], p.rule, graph.kind_of[decider], run.time, up, 1, weight)
                post(p.mail, watcher, decision.round)
    run.announced = run.decisions
