"""Follow every public history of a clique of like agents: paper.py's main loop.

A history splits only by how many agents choose each way. With one agent left it joins a pool of
lone walkers. Histories too unlikely to matter are dropped and counted as unresolved: everything is
public, so that changes no other history's social evidence.
"""

from typing import NamedTuple

from ..budget import SLICE
from ..kernels.cuts import DOWN, UP
from ..kernels.jit import Array, Record, hot, kernel, record
from ..kernels.lone_walkers import Pool, join, step_pool
from .public import Clique, bank, copy_history, exchange, next_cut

# Which choices have been made so far, a bit each.
NEITHER, ONLY_DOWN, ONLY_UP, BOTH = range(4)
# `fresh` marks a history whose deciders have been banked, but not yet seen by the others.
BRANCH = record(probability=float, choices=int, fresh=bool)
SEARCH = record(
    time=int,  # the last step that is finished
    live=int,  # histories with two or more undecided
    floor=float,  # less likely ones are dropped
    dropped=float,
    full=bool,  # it ran out of room for histories
    # For `work_done`:
    cost=float,  # of one step of one history
    types=int,
    most_work=float,
    **dict.fromkeys(["pool_steps", "cuts", "ways", "joins", "searched"], int),
)


class Steps(NamedTuple):
    """The probabilities of what happens in each of some steps."""

    first: Array  # the first decision
    early: Array  # [step, type, choice]: the mean number of agents who so decide, but for these:
    alone: Array  # [step, choices before, type, choice]: the last agent, from the pool
    together: Array  # [step, choices]: the last agents decide at once


@kernel
def follow_branches(
    c: Clique, branches: Array, pool: Pool, ways: Array, steps: Steps, searches: Array
) -> None:
    search, types = searches[0], c.crowds.types
    search.pool_steps = search.cuts = search.ways = search.joins = search.searched = 0
    for t in range(steps.first.size):
        time = search.time + 1
        step_pool(pool, types, c.crowds.chances, time, steps.alone[t])
        search.pool_steps += pool.use[0].walkers
        h = 0
        while h < search.live:  # new histories go to the end, and finish the step there
            history, branch = c.histories[h], branches[h]
            while history.time == time and branch.probability >= search.floor:
                if not branch.fresh:
                    _split(c, branches, h, ways, steps, t, search)
                if search.full or work_done(search) > search.most_work:
                    return
                branch.fresh, same_step = False, exchange(c, h)
                if history.undecided == 1:
                    _pool_last(c, h, branch, pool, steps.alone, t)
                    search.joins += 1
                    search.searched += pool.use[0].walkers
                elif branch.probability >= search.floor:
                    next_cut(c, h, same_step)
            if branch.probability < search.floor:
                search.dropped += branch.probability
                search.live -= 1
                copy_history(c, search.live, h)
                branches[h] = branches[search.live]
            else:
                h += 1
        search.time = time
        if work_done(search) > SLICE:
            return


@hot
def _split(
    c: Clique, branches: Array, h: int, ways: Array, steps: Steps, t: int, search: Record
) -> None:
    """Branch history `h` on who decides in its cut. It stays as the branch where nobody does."""
    branch, crowd, n = branches[h], c.crowds.filters[h, 0], c.histories[h].undecided
    for i in range(crowd.stop):
        part = c.crowds.parts[h, i]
        steps.early[t, i, DOWN] += branch.probability * n * part.down
        steps.early[t, i, UP] += branch.probability * n * part.up
    search.cuts += 1
    for down in range(n + 1 if crowd.down > 0 else 1):
        for up in range(0 if down else 1, n - down + 1 if crowd.up > 0 else 1):
            left = n - down - up
            chance = crowd.down**down * crowd.up**up * crowd.kept**left
            probability = branch.probability * ways[n, down] * ways[n - down, up] * chance
            choices = branch.choices | (down > 0) << DOWN | (up > 0) << UP
            search.ways += 1
            if n == c.size:
                steps.first[t] += probability
            if left == 0:
                steps.together[t, choices] += probability
            elif probability < search.floor:
                search.dropped += probability
            elif search.live == branches.size:
                search.full = True
                return
            else:
                new = branches[search.live]
                new.probability, new.choices, new.fresh = probability, choices, True
                copy_history(c, h, search.live)
                for choice in range(2):
                    bank(c, search.live, 0, choice, up if choice == UP else down)
                search.live += 1
    branch.probability *= crowd.kept**n


@hot
def _pool_last(c: Clique, h: int, branch: Record, pool: Pool, alone: Array, t: int) -> None:
    """Move a history that has one agent left into the pool."""
    crowds, history = c.crowds, c.histories[h]
    social, drift, time = crowds.filters[h, 0].social, history.drift, history.time
    for i in range(crowds.types.size):
        part = crowds.parts[h, i]
        if part.share > 0:
            row = crowds.rows[h, i]
            weight, label = branch.probability * part.share / part.plus, branch.choices
            down, up = join(pool, label, crowds.types, i, part, row, weight, social, drift, time)
            alone[t, label, i, DOWN] += down
            alone[t, label, i, UP] += up
    branch.probability = 0


@hot
def work_done(s: Record) -> float:
    """In the budget's operations, by weights that were timed."""
    vectors = s["pool_steps"] / s["types"] + 3 * s["cuts"] + s["joins"]
    return vectors * s["cost"] + 10 * s["ways"] + 3 * s["searched"]
