"""Step every agent through its observations, on any graph.

Social evidence is read from tables. On a tree, and under `Kick`, it is a sum over neighbours,
which each one pushes to its watchers. On other graphs `Bayes` follows the enumeration's looks.
Agents are numbered by component, upstream first, and only those with news are visited.
"""

from typing import NamedTuple

from numpy.random import Generator

from ..jit import Array, Record, inner, kernel, record
from ..lattice import deciding_points, draw_move
from .records import write

NONE = -1
WALKER = record(
    point=int,  # the private sum, on the lattice
    low=int,
    high=int,
    kind=int,
    state=int,
    component=int,
    next=int,  # in its component's list of agents with news
    listed=bool,
    agent=int,  # its position in the network
    table=int,  # its row of `silence` and `jump`
    social=float,
    banked=float,  # from neighbours' decisions
    heard=float,  # from neighbours' silence, in this step
    node=int,  # where it is in the enumeration's looks
    unseen=int,  # a bit for each neighbour not yet seen to decide
    neighbours=int,
)
COMPONENT = record(
    start=int,
    stop=int,
    listed=int,  # the first agent with news
    delay=int,  # the latest round of an upstream decision that it saw in this step
)
RUN = record(
    trial=int,
    time=int,
    decisions=int,
    announced=int,
    logged=int,
    work=int,
    decided=int,  # bits, for the enumeration's looks
    up=int,
    lost=bool,  # the trial went past the tables
)


class Graph(NamedTuple):
    """The model, its tables, and the state of one trial."""

    kinds: Array
    moves: Array
    walkers: Array
    components: Array
    active: Array
    watchers_start: Array
    watchers: Array
    silence: Array  # [table, time]; with no times if silence is worth nothing
    jump: Array  # [table, time, choice]; with one time if that does not matter
    keys: Array  # the rest are the enumeration's looks, or empty
    nodes: Array
    social: Array
    rounds: Array


@kernel
def run_trials(
    g: Graph,
    rng: Generator,
    state: Array,
    decisions: Array,
    log: Array,
    trials: int,
    most_work: int,
) -> None:
    """Run whole trials until `trials` are done, `decisions` is full or the work is spent."""
    run = state[0]
    run.decisions = run.announced = run.logged = run.work = 0
    while (
        run.trial < trials
        and run.decisions + g.walkers.size <= decisions.size
        and run.work < most_work
    ):
        first = run.decisions
        active = _start(g, run)
        while active > 0:
            run.time += 1
            run.work += active
            _observe(g, rng, run, active, decisions, log)
            if run.announced < run.decisions or g.silence.shape[1] or g.keys.size:
                active = _exchange(g, run, active, decisions, log)
            if run.lost or run.logged > log.size:
                return
        for d in range(first, run.decisions):
            decisions[d].group = g.walkers[decisions[d].group].agent
        run.trial += 1


@inner
def _start(g: Graph, run: Record) -> int:
    run.time = run.decided = run.up = 0
    for i in range(g.walkers.size):
        walker = g.walkers[i]
        walker.point = walker.state = 0
        walker.listed, g.components[walker.component].listed = False, NONE
        g.components[walker.component].delay = 0
        walker.social = walker.banked = walker.heard = 0.0
        walker.low, walker.high = deciding_points(g.kinds[walker.kind], 0.0)
        walker.node, walker.unseen = walker.agent, walker.neighbours
        g.active[i] = i
    return int(g.walkers.size)


@inner
def _observe(
    g: Graph, rng: Generator, run: Record, active: int, decisions: Array, log: Array
) -> None:
    for slot in range(active):
        i = g.active[slot]
        walker = g.walkers[i]
        kind = g.kinds[walker.kind]
        walker.point += draw_move(kind, g.moves[kind.observations], rng.random())
        _settle(g, run, i, 0, decisions, log)


@inner
def _settle(g: Graph, run: Record, i: int, round: int, decisions: Array, log: Array) -> None:
    """Let an agent decide if its belief has reached a threshold."""
    walker = g.walkers[i]
    if walker.point <= walker.low or walker.point >= walker.high:
        decision = decisions[run.decisions]
        decision.trial, decision.group, decision.count = run.trial, i, 1
        decision.time, decision.round, decision.up = run.time, round, walker.point >= walker.high
        walker.state = 1 if decision.up else -1
        run.decisions += 1
    if log.size:
        if run.logged < log.size:
            private = walker.point * g.kinds[walker.kind].step
            entry = log[run.logged]
            write(entry, run.time, round, walker.agent, private, walker.social, walker.state)
        run.logged += 1


@inner
def _exchange(g: Graph, run: Record, active: int, decisions: Array, log: Array) -> int:
    """Take the components in order. Return how many agents are still undecided."""
    _announce(g, run, decisions)
    left, done = 0, NONE
    for slot in range(active):
        i = g.active[slot]
        c = g.walkers[i].component
        if c != done and (g.components[c].listed != NONE or g.keys.size):
            _rounds(g, run, c, decisions, log)
        done = c
        if g.walkers[i].state == 0:
            g.active[left] = i
            left += 1
            if g.silence.shape[1]:
                _keep_silent(g, run, i)
    return left


@inner
def _rounds(g: Graph, run: Record, c: int, decisions: Array, log: Array) -> None:
    component, rounds = g.components[c], 0
    while True:
        if g.keys.size:
            _list_lookers(g, run, c, rounds)
        i, component.listed = component.listed, NONE
        if i == NONE:
            break
        rounds += 1
        while i != NONE:
            walker = g.walkers[i]
            walker.listed = False
            _look(g, run, walker)
            _settle(g, run, i, component.delay + rounds, decisions, log)
            i = walker.next
        _announce(g, run, decisions)  # only now, so that the round is synchronous
    component.delay = 0


@inner
def _list(g: Graph, i: int) -> None:
    walker = g.walkers[i]
    if not walker.listed:
        component = g.components[walker.component]
        walker.listed, walker.next, component.listed = True, component.listed, i


@inner
def _list_lookers(g: Graph, run: Record, c: int, rounds: int) -> None:
    """Under the enumeration, all who can still see something look in each of its rounds."""
    for i in range(g.components[c].start, g.components[c].stop):
        if g.walkers[i].state == 0 and g.walkers[i].unseen:
            if run.time >= g.rounds.shape[0]:
                run.lost = True
            elif rounds < g.rounds[run.time, c]:
                _list(g, i)


@inner
def _look(g: Graph, run: Record, walker: Record) -> None:
    if g.keys.size:
        fresh = run.decided & walker.unseen
        walker.unseen ^= fresh
        key = walker.node << 32 | (run.up & fresh) << 16 | fresh
        at, span = 0, g.keys.size
        while span > 1:  # binary search
            half = span // 2
            at, span = at + half * (g.keys[at + half] <= key), span - half
        run.lost |= g.keys[at] != key
        walker.node, walker.social = g.nodes[at], g.social[at]
    else:
        walker.social, walker.heard = walker.banked + walker.heard, 0.0
    walker.low, walker.high = deciding_points(g.kinds[walker.kind], walker.social)


@inner
def _announce(g: Graph, run: Record, decisions: Array) -> None:
    """Show the new decisions to those who watch the deciders."""
    for d in range(run.announced, run.decisions):
        decision = decisions[d]
        decider = g.walkers[decision.group]
        if g.keys.size:
            run.decided |= 1 << decider.agent
            run.up |= int(decision.up) << decider.agent
        for edge in range(g.watchers_start[decision.group], g.watchers_start[decision.group + 1]):
            watcher = g.walkers[g.watchers[edge]]
            if watcher.state == 0:
                if watcher.component != decider.component:
                    component = g.components[watcher.component]
                    component.delay = max(component.delay, decision.round)
                if not g.keys.size:
                    time = _table_time(run, g.jump.shape[1])
                    watcher.banked += g.jump[decider.table, time, int(decision.up)]
                    _list(g, g.watchers[edge])
    run.announced = run.decisions


@inner
def _keep_silent(g: Graph, run: Record, i: int) -> None:
    for edge in range(g.watchers_start[i], g.watchers_start[i + 1]):
        watcher = g.walkers[g.watchers[edge]]
        if watcher.state == 0:
            watcher.heard += g.silence[g.walkers[i].table, _table_time(run, g.silence.shape[1])]
            _list(g, g.watchers[edge])


@inner
def _table_time(run: Record, times: int) -> int:
    run.lost |= 1 < times <= run.time
    return int(min(run.time, times - 1))
