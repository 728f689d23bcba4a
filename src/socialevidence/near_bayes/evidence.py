"""What each agent has seen of its neighbours in a trial, and the evidence that it finds there."""

import math
from typing import NamedTuple

import numpy as np

from ..engine.agentwise.news import Mail, new_mail
from ..engine.kernels.jit import Array, hot, record
from . import terms as t
from .layout import Layout
from .rows import Rows, add_terms, new_rows

# What a watcher has seen of one neighbour in this trial.
SEEN = record(
    told=float,  # the lone worths of the decisions that both have seen
    time=int,  # and the step and round of the last of those; 0 if there was none
    round=np.int32,
    choice=np.int32,
    fresh=bool,  # it has decided since the last look
    # Fixed when it decides:
    exact=bool,
    phase=np.int32,
    push=np.int32,
    together=np.int32,  # how many neighbours decided in that round
    lone_worth=float,
    clock=float,
    held=float,
    worth=float,
)
VIEW = record(
    told=float,  # the lone worths of all the decisions seen
    held=float,  # its social evidence, and the most that it has held each way
    highest=float,
    lowest=float,
    first_time=int,  # of any news; 0 if there was none
    time=int,  # of the latest news
    first_round=np.int32,
    round=np.int32,
    opening=np.int32,  # the round of the first news in that step
    fresh=np.int32,
    silent=np.int32,  # neighbours
)
ROUNDS = record(time=int, count=int)  # a component's own, which tell nothing of those upstream
NOW = record(clock=float, tick=int, round=np.int32)


class Tables(NamedTuple):
    """A fit, as kernels see it. Agents are symmetric, so it serves H+ and H- alike."""

    layout: Layout
    weights: Array  # [row, column]
    knots: Array  # in the logarithm of time
    usual_time: float


class Looking(NamedTuple):
    tables: Tables
    mail: Mail
    seen: Array  # by edge
    views: Array  # by agent
    rounds: Array  # by component
    now: Array
    terms: t.Terms
    rows: Rows


def new_looking(tables: Tables, rows: Rows | None = None) -> Looking:
    mail = new_mail(tables.layout.graph)
    return Looking(
        tables=tables,
        mail=mail,
        seen=np.zeros(len(tables.layout.edges), SEEN),
        views=np.zeros(len(mail.listed), VIEW),
        rounds=np.zeros(len(mail.components), ROUNDS),
        now=np.zeros(1, NOW),
        terms=t.Terms(np.zeros(t.MOST_TERMS, int), np.zeros(t.MOST_TERMS)),
        rows=rows or new_rows(),
    )


@hot
def note_news(s: Looking, i: int, time: int) -> None:
    """Fix the circumstances of each fresh decision."""
    layout, now, view = s.tables.layout, s.now[0], s.views[i]
    if view.time < time:
        view.opening = now.round
    if view.time == 0:
        view.first_time, view.first_round = time, now.round
    view.time, view.round = time, now.round
    earlier = now.round - view.opening  # rounds since this step's first news
    if now.round == 1:
        phase = t.PRIVATE
    elif now.round == 2:
        phase = t.FOLLOWS if earlier else t.NEXT
    else:
        phase = t.TRAILS if earlier > 1 else t.FOLLOWS_LATE if earlier else t.LATE
    if now.round == 1 and s.rounds.size > 1:
        pass_on(s, i, time, True)
    for e in range(layout.first_edge[i], layout.first_edge[i + 1]):
        seen, edge = s.seen[e], layout.edges[e]
        if seen.fresh:
            scale = seen.choice / edge.threshold
            unprompted = edge.open and seen.time == 0
            seen.exact = edge.lone or unprompted
            seen.phase = t.UNSEEN if edge.upstream else t.PRIVATE if unprompted else phase
            seen.push = t.push_of(seen.told * scale)
            seen.together, seen.clock, seen.worth = view.fresh, now.clock, math.nan
            seen.held = view.held * scale if view.first_time < time or earlier else 0.0
            seen.fresh = view.silent > 0  # until it is passed on


@hot
def pass_on(s: Looking, i: int, time: int, upstream: bool) -> None:
    """Note which neighbours have seen the fresh decisions too. Those `upstream` saw them before
    the watcher did, and the others see them only now.
    """
    layout = s.tables.layout
    for e in range(layout.first_edge[i], layout.first_edge[i + 1]):
        seen = s.seen[e]
        if seen.fresh:
            for link in range(layout.first_shared[e], layout.first_shared[e + 1]):
                if layout.edges[layout.shared[link]].upstream == upstream:
                    other = s.seen[layout.shared[link]]
                    other.told += seen.lone_worth
                    other.time, other.round = time, s.now[0].round - upstream
            seen.fresh = upstream


@hot
def add_up(s: Looking, i: int, time: int, writing: bool) -> tuple[float, float]:
    """The parts of an agent's social evidence that are known exactly, and that are fitted."""
    layout, now, view = s.tables.layout, s.now[0], s.views[i]
    exact, fitted = 0.0, 0.0
    for e in range(layout.first_edge[i], layout.first_edge[i + 1]):
        seen, edge = s.seen[e], layout.edges[e]
        if seen.choice != 0:
            if seen.exact:
                exact += seen.lone_worth
                continue
            if writing or math.isnan(seen.worth):
                seen.worth = _weigh(s, edge.row, t.decision_terms(s.terms, seen), writing)
            fitted += seen.worth
            continue
        # A symmetric agent's silence is worth nothing unless it may have withstood news.
        if edge.lone or view.time == 0 or (edge.open and seen.time == 0):
            continue
        told = seen.told if abs(seen.told) > t.SLIGHT * edge.threshold else view.told
        if abs(told) > t.SLIGHT * edge.threshold:
            since, round = (
                (seen.time, seen.round) if seen.time else (view.first_time, view.first_round)
            )
            age = float(min(now.round - round, 2))
            if since < time:  # from knot 2 toward knot 4, and halfway after half a usual time
                age = 4 - 2 / (1 + 2 * (time - since) / s.tables.usual_time)
            peak = view.highest if told > 0 else -view.lowest
            size, scale = edge.threshold, math.copysign(edge.threshold, told)
            count = t.silence_terms(
                s.terms, abs(seen.told) / size, age, now.clock, peak / size, scale
            )
            fitted += _weigh(s, edge.row, count, writing)
    return exact, fitted


@hot
def _weigh(s: Looking, row: int, count: int, writing: bool) -> float:
    total = 0.0
    for k in range(count):
        total += s.tables.weights[row, s.terms.columns[k]] * s.terms.values[k]
    if writing:
        add_terms(s.rows, row, s.terms, count)
    return total
