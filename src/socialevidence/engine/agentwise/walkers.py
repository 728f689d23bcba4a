"""The agents of one trial: paper.py's `observe` and `decide`, drawn for each agent.

Most observations change nothing, so they are drawn in a vectorised loop over a few plain arrays.
Those hold the undecided agents in their first *slots*. Only an agent that leaves the stretch of
the lattice in which it is surely undecided is looked at, by `settle`.
"""

from typing import Any, NamedTuple

import numpy as np

from ..kernels.cuts import Cut, find_cut
from ..kernels.delays import WAIT, hold_back
from ..kernels.draws import draw_choice, draw_move, last_at_most
from ..kernels.jit import Array, Record, hot, record
from ..kernels.random import STRIDE, bits_at, uniform
from ..lowering import Model
from ..records import BATCH, DECISION, UPDATE

AGENT = record(
    social=float,  # its social evidence as of `time`
    drift=float,  # what that grows by in each step
    time=int,  # when it was last settled
    low=int,  # these two are kept by `find_cut`
    high=int,
    slot=np.int32,
    type=np.int32,
    round=np.int32,  # in which it decided
    choice=np.int8,
)
RUN = record(
    counter=np.uint64,
    trial=int,
    trials=int,
    time=int,  # 0 between trials
    deadline=int,
    last_step=int,  # that the source's tables cover
    undecided=int,
    decisions=int,
    announced=int,  # for the source: how many of the decisions it has passed on
    logged=int,
    lost=bool,  # the trial went past the source's tables for good
)
# The rows of `slots`: an agent's lattice point, the ends of its safe stretch, its odds, and who it
# is. Its move is -1 if 31 random bits are under FALL, and +1 if they reach RISE.
POINT, BOTTOM, TOP, FALL, RISE, WHO = range(6)
FARTHEST_POINT = 2**31 - 1  # slots hold 32 bits, since on a large graph memory sets the pace
_CHUNK = 64  # slots drawn at a time; few enough that most chunks have nobody to look at


class Walkers(NamedTuple):
    types: Array
    chances: Array
    kind_of: Array  # by agent
    first_type: Array  # by kind, and then the number of types
    shares_before: Array  # by type
    odds: Array  # [type, FALL or RISE]; empty unless all agents make the paper's three moves
    runs: Array
    agents: Array
    slots: Array  # [row, slot]
    waits: Array  # by agent; empty unless choices are delayed
    decisions: Array
    log: Array  # empty unless tracing
    stop: Array


def new_walkers(model: Model, stop: Array, log_rows: int = 0) -> Walkers:
    types, size, first_type = model.types, model.network.size, np.array(model.first_type)
    shares = np.append(0, types["share"].cumsum())
    odds = np.zeros((0, 2))
    if (types["moves"] == 3).all() and (types["lowest"] == -1).all():
        odds = model.chances[types["chances"][:, None] + [4, 5]]  # two running sums
    if odds.size and not 1e-4 < odds.min() <= odds.max() < 1 - 1e-4:  # too fine for 31 bits
        odds = odds[:0]
    runs = np.zeros(1, RUN)
    runs["deadline"] = model.deadline
    return Walkers(
        types=types,
        chances=model.chances,
        kind_of=model.network.kind_of().astype(np.int32),
        first_type=first_type,
        shares_before=shares[:-1] - np.repeat(shares[first_type[:-1]], np.diff(first_type)),
        odds=np.rint(odds * 2**31).astype(np.int32),
        runs=runs,
        agents=np.zeros(size, AGENT),
        slots=np.zeros((6, size), np.int32),
        waits=np.zeros(size * model.delays, WAIT),
        decisions=np.empty(size + (0 if log_rows else BATCH), DECISION),
        log=np.empty(log_rows, UPDATE),
        stop=stop,
    )


@hot
def next_step(w: Walkers) -> bool:
    """Give every undecided agent an observation, in this trial or the next.

    Return False instead if the trials are done, or if there is no room for more.
    """
    run = w.runs[0]
    if run.time > 0 and (run.undecided == 0 or run.time == run.deadline):
        _end_trial(w, run)
    if run.time >= run.last_step or run.logged > w.log.size or run.lost or w.stop[0]:
        return False
    if run.time == 0:
        if run.trial == run.trials or run.decisions + w.agents.size > w.decisions.size:
            return False
        _start_trial(w, run)
    run.time += 1
    _observe(w, run)
    return True


@hot
def _start_trial(w: Walkers, run: Record) -> None:
    run.undecided, run.announced = w.agents.size, run.decisions
    for wait in w.waits:
        wait.choice = 0
    for i in range(w.agents.size):
        agent, first, stop = w.agents[i], w.first_type[w.kind_of[i]], w.first_type[w.kind_of[i] + 1]
        agent.social = agent.drift = 0.0
        agent.time, agent.slot, agent.type, agent.choice = 0, i, first, 0
        if stop - first > 1:
            agent.type += last_at_most(w.shares_before[first:stop], uniform(run))
        w.slots[POINT, i], w.slots[WHO, i] = 0, i
        _mark_safe(w, agent, find_cut(w.types[agent.type], 0.0, True, agent), False)
        if w.odds.size:
            w.slots[FALL, i], w.slots[RISE, i] = w.odds[agent.type, 0], w.odds[agent.type, 1]


@hot
def _end_trial(w: Walkers, run: Record) -> None:
    for slot in range(run.undecided):  # at the deadline
        _note(w, run, w.slots[WHO, slot], 0, 0.0)
    run.trial, run.time = run.trial + 1, 0


@hot
def _observe(w: Walkers, run: Record) -> None:
    """From the last slot down, since a decider's slot is filled from the end."""
    stop, slots = run.undecided, w.slots
    while stop > 0:
        start = (stop - 1) // _CHUNK * _CHUNK
        if w.odds.size:
            any_out = _draw_walks(run, slots, start, stop)
        else:
            any_out = _draw_moves(w, run, start, stop)
        if any_out:
            for slot in range(stop - 1, start - 1, -1):
                if not slots[BOTTOM, slot] <= slots[POINT, slot] <= slots[TOP, slot]:
                    settle(w, np.int64(slots[WHO, slot]), 0)
        stop = start


@hot
def _draw_walks(stream: Record, slots: Array, start: int, stop: int) -> bool:
    """The paper's three moves (2.1). Return whether anyone left its safe stretch."""
    point, bottom, top = slots[POINT, start:stop], slots[BOTTOM, start:], slots[TOP, start:]
    fall, rise = slots[FALL, start:], slots[RISE, start:]
    counter, any_out = stream.counter, False
    for slot in range(point.size):
        counter += STRIDE
        bits = np.int32(bits_at(counter) >> 22)
        moved = np.int32(point[slot] + (bits >= rise[slot]) - (bits < fall[slot]))
        point[slot] = moved
        any_out |= (moved < bottom[slot]) | (moved > top[slot])
    stream.counter = counter
    return any_out


@hot
def _draw_moves(w: Walkers, stream: Record, start: int, stop: int) -> bool:
    for slot in range(start, stop):
        agent = w.types[w.agents[w.slots[WHO, slot]].type]
        w.slots[POINT, slot] += draw_move(stream, agent, w.chances)
    return True


@hot
def private_sum(w: Walkers, agent: Record) -> float:
    """Of an undecided agent, in nats."""
    kind = w.types[agent.type]
    return float(w.slots[POINT, agent.slot] * kind.step + w.runs[0].time * kind.shift)


@hot
def settle(w: Walkers, i: Any, round: int) -> None:
    """Let agent `i` decide if its belief has reached a threshold (3.1).

    Round 0 is its observation. For a later one, the source first sets its `social` and `drift`.
    """
    run, agent = w.runs[0], w.agents[i]
    kind = w.types[agent.type]
    if round == 0:
        agent.social += agent.drift * (run.time - agent.time)
    agent.time = run.time
    cut = find_cut(kind, agent.social + run.time * kind.shift, round == 0, agent)
    choice = draw_choice(run, w.slots[POINT, agent.slot], cut)
    private, social = private_sum(w, agent), agent.social
    look_again = round > 0 and kind.grains > 1  # a diffusion's next cut is of another sort
    if w.waits.size:
        wait = w.waits[i]
        choice, private, social = hold_back(wait, kind, run, run.time, choice, private, social)
        look_again |= wait.choice != 0
    if w.log.size:
        if run.logged < w.log.size:
            row = w.log[run.logged]
            row.time, row.round, row.agent, row.choice = run.time, round, i, choice
            row.private, row.social = private, social
        run.logged += 1
    if choice == 0:
        _mark_safe(w, agent, cut, look_again)
        return
    agent.choice, agent.round = choice, round
    _note(w, run, i, round, private + social)
    run.undecided -= 1
    for field in range(len(w.slots)):
        w.slots[field, agent.slot] = w.slots[field, run.undecided]
    w.agents[w.slots[WHO, agent.slot]].slot = agent.slot


@hot
def _mark_safe(w: Walkers, agent: Record, cut: Cut, look_anyway: bool) -> None:
    """Mark the stretch within which an agent need not be looked at in round 0."""
    look_anyway |= w.log.size > 0 or agent.drift != 0 or w.types[agent.type].shift != 0
    bottom = FARTHEST_POINT if look_anyway else max(cut.bottom + (cut.down > 0), -FARTHEST_POINT)
    w.slots[BOTTOM, agent.slot] = bottom
    w.slots[TOP, agent.slot] = min(cut.top - (cut.up > 0), FARTHEST_POINT)


@hot
def _note(w: Walkers, run: Record, i: int, round: int, evidence: float) -> None:
    agent, decision = w.agents[i], w.decisions[run.decisions]
    decision.trial, decision.group, decision.type, decision.count = run.trial, i, agent.type, 1
    decision.time, decision.round, decision.choice = run.time, round, agent.choice
    decision.belief = evidence + w.types[agent.type].bias
    run.decisions += 1
