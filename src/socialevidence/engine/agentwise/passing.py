"""paper.py's rounds under a rule of thumb: pass each decision along its edges.

Only agents with news are visited.
"""

from functools import partial
from typing import NamedTuple

from ..kernels.hearing import HEARD_FIELDS, Effects, hear, social_evidence
from ..kernels.jit import Record, hot, kernel
from ..lowering import Model
from .news import Graph, Mail, lay_out, new_mail, next_listener, next_round, post
from .stepper import Stepper
from .walkers import Walkers, next_step, settle


class Passing(NamedTuple):
    graph: Graph
    mail: Mail
    rule: Effects


def passing_stepper(model: Model) -> Stepper:
    return Stepper(model, _run, partial(_new_passing, model, lay_out(model)))


def _new_passing(model: Model, graph: Graph) -> Passing:
    return Passing(graph, new_mail(graph, **HEARD_FIELDS, decided=bool), model.effects(1))


@kernel
def _run(w: Walkers, p: Passing) -> None:
    run = w.runs[0]
    while next_step(w):
        if run.time == 1:
            for heard in p.mail.listeners:
                heard.jumps = heard.drift = heard.head_start = 0.0
                heard.plus = heard.minus = heard.decided = 0
        while run.announced < run.decisions or p.mail.counts[0].due > 0:
            _announce(w, p, run)  # only between rounds, so that they are synchronous
            i, round = next_round(p.mail)
            while i >= 0:
                heard, agent = p.mail.listeners[i], w.agents[i]
                neighbours = p.graph.neighbours[i] if p.rule.combine else 0
                agent.social = social_evidence(heard, p.rule, neighbours, run.time)
                agent.drift = heard.drift
                settle(w, i, round)
                i = next_listener(p.mail, i)


@hot
def _announce(w: Walkers, p: Passing, run: Record) -> None:
    graph, listeners = p.graph, p.mail.listeners
    for d in range(run.announced, run.decisions):
        listeners[w.decisions[d].group].decided = True
    for d in range(run.announced, run.decisions):
        decision = w.decisions[d]
        decider, up = decision.group, int(decision.choice > 0)
        for edge in range(graph.first_edge[decider], graph.first_edge[decider + 1]):
            watcher = graph.watchers[edge]
            if not listeners[watcher].decided:
                weight = graph.weights[edge] if graph.weights.size else 1.0
                hear(listeners[watcher], p.rule, graph.kind_of[decider], run.time, up, 1, weight)
                post(p.mail, watcher, decision.round)
    run.announced = run.decisions
