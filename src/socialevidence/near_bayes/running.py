"""Step agents whose social evidence is a weighted sum of terms, one set for each neighbour.

An agent *looks*, and works that sum out anew, in a round with news, in the two rounds after it,
when it learns who held out, and at *ticks*, as silence goes on. While a fit is being made, some
looks are kept as rows of the regression.
"""

import math
from functools import partial

from ..engine.agentwise.news import next_round, post
from ..engine.agentwise.stepper import Stepper
from ..engine.agentwise.walkers import Walkers, next_step, private_sum, settle
from ..engine.kernels.jit import Array, Record, hot, kernel
from ..engine.lowering import Model
from . import terms as t
from .evidence import Looking, Tables, add_up, new_looking, note_news, pass_on
from .rows import close_row, has_room, is_dropped, open_row, start_trial

# Silence changes its worth slowly, so it is weighed only so often in a usual decision's time, or
# in the time so far if that is longer.
_TICKS = 12
_QUIET_WEIGHT = 0.15  # a look without news much resembles the last, so its row counts for less


def looking_stepper(model: Model, tables: Tables) -> Stepper:
    return Stepper(model, run_looks, partial(new_looking, tables))


@kernel
def run_looks(w: Walkers, s: Looking) -> None:
    run, now = w.runs[0], s.now[0]
    while next_step(w):
        if run.time == 1:
            _forget(s)
        if run.time < now.tick and run.announced == run.decisions:
            continue
        now.clock = _clock(s.tables.knots, run.time)
        if run.time >= now.tick:
            _tick(w, s, run.time)
        dropped = False  # the mail is still emptied then, for the next trial
        while run.announced < run.decisions or s.mail.counts[0].due > 0:
            dropped = dropped or is_dropped(w, s.rows)
            _announce(w, s, run)  # only between rounds, so that they are synchronous
            start, stop, round = next_round(s.mail)
            if start < stop:
                own = s.rounds[s.mail.component_of[s.mail.queue[start]]]
                own.count, own.time = own.count * (own.time == run.time) + 1, run.time
                now.round = own.count
            for i in s.mail.queue[start:stop]:
                if w.agents[i].choice == 0 and not dropped:
                    _look(w, s, int(i), round)
        if not has_room(s.rows):
            return


@hot
def _forget(s: Looking) -> None:
    for seen in s.seen:
        seen.told, seen.time, seen.choice, seen.fresh = 0.0, 0, 0, False
    for i in range(s.views.size):
        view = s.views[i]
        view.told = view.held = view.highest = view.lowest = 0.0
        view.first_time = view.time = view.fresh = 0
        view.silent = s.tables.layout.graph.neighbours[i]
    for own in s.rounds:
        own.time = 0
    s.now[0].tick = 1
    start_trial(s.rows)


@hot
def _clock(knots: Array, time: int) -> float:
    """The time, as a position between the knots."""
    position, at = 0.0, math.log(time)
    for k in range(t.TIMES - 1):
        position += t.between((at - knots[k]) / (knots[k + 1] - knots[k]), 2)
    return position


@hot
def _tick(w: Walkers, s: Looking, time: int) -> None:
    s.now[0].tick = time + 1 + int(max(s.tables.usual_time, time) / _TICKS)
    for i in range(s.views.size):
        view = s.views[i]
        if view.silent > 0 and view.time > 0 and w.agents[i].choice == 0:
            post(s.mail, i, 0)


@hot
def _announce(w: Walkers, s: Looking, run: Record) -> None:
    layout = s.tables.layout
    graph, time = layout.graph, min(run.time, layout.jump.shape[1] - 1)
    for d in range(run.announced, run.decisions):
        decision = w.decisions[d]
        j, choice = decision.group, decision.choice
        s.rows.pens[0].banked += decision.belief - w.types[decision.type].bias - w.agents[j].social
        worth = layout.jump[graph.kind_of[j], time, int(choice > 0)]
        for edge in range(graph.first_edge[j], graph.first_edge[j + 1]):
            i = graph.watchers[edge]
            if w.agents[i].choice == 0:
                seen, view = s.seen[layout.place[edge]], s.views[i]
                seen.choice, seen.fresh, seen.lone_worth = choice, True, worth
                view.fresh += 1
                view.silent -= 1
                view.told += worth
                post(s.mail, i, decision.round)
    run.announced = run.decisions


@hot
def _look(w: Walkers, s: Looking, i: int, round: int) -> None:
    time, now, view, agent = w.runs[0].time, s.now[0], s.views[i], w.agents[i]
    if view.fresh:
        note_news(s, i, time)
    exact = fitted = 0.0
    for writing in range(2):
        exact, fitted = add_up(s, i, time, writing > 0)
        if writing or fitted == 0 or s.rows.pens[0].rate == 0:
            break
        weight = 1.0 if view.time == time else _QUIET_WEIGHT
        if not open_row(w, s.rows, private_sum(w, agent) + exact, fitted, weight):
            break
    close_row(s.rows)
    view.held = exact + fitted
    if fitted != 0:
        step = w.types[agent.type].step
        nearest = math.floor(view.held / step + 0.5) * step
        if abs(view.held - nearest) < s.tables.layout.near_tie[agent.type]:
            view.held = nearest
    view.highest, view.lowest = max(view.highest, view.held), min(view.lowest, view.held)
    agent.social = view.held
    settle(w, i, round)
    if agent.choice == 0 and view.silent > 0:
        if view.fresh:
            pass_on(s, i, time, False)
        if view.time == time and now.round < view.round + 2:
            post(s.mail, i, round)
    view.fresh = 0
