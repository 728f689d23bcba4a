"""Turn sampled decisions into one row of numbers a trial."""

from typing import Any, NamedTuple

import numpy as np

from ..engine.kernels.jit import Array, Record, inner, kernel, record
from .quantities import QUANTITIES

TALLIED = [quantity for quantity in QUANTITIES.values() if quantity.column]
ROW = record(**{quantity.column: float for quantity in TALLIED})
# What is tallied for each group. The last two differ from the first only under a deadline.
RIGHT, TIME, WRONG, UNDECIDED = range(4)


class Tally(NamedTuple):
    """A trial's value of a quantity is its sum over its number of cases. Times are in steps."""

    sums: Array  # [trial] of `ROW`
    cases: Array
    group_sums: Array  # [trial, what, group]
    group_cases: Array


def tally(decisions: Array, sizes: Array, per_group: int, stepped: bool = False) -> Tally:
    """Of whole trials of `DECISION` records, from groups of these sizes."""
    trials = decisions["trial"][-1] - decisions["trial"][0] + 1
    by_group = np.zeros((2, trials, per_group, len(sizes)))
    by_group[1] = sizes
    found = Tally(*np.zeros((2, trials), ROW), *by_group)
    _tally(decisions, int(sizes.sum()), stepped, found)
    return found


def columns(rows: Array) -> Array:
    """`[trial, column]`, from either kind of array in a `Tally`."""
    return rows.view(float).reshape(len(rows), -1)


@inner
def claimed_accuracy(belief: Any) -> Any:
    """The chance of being right that a belief implies, from its being the log-odds (2.1)."""
    return 1 / (1 + np.exp(-np.abs(belief)))


@kernel
def _tally(decisions: Array, agents: int, stepped: bool, found: Tally) -> None:
    start = 0
    for trial in range(found.sums.size):
        sums, cases, stop = found.sums[trial], found.cases[trial], start
        while stop < decisions.size and decisions[stop].trial == decisions[start].trial:
            _add_decision(decisions[stop], stepped, found, trial)
            stop += 1
        decided = agents - sums.undecided
        cases.fraction_correct = cases.wrong = cases.undecided = agents
        cases.agent_time = cases.claim = cases.accuracy = decided
        sums.accuracy, sums.wrong = sums.fraction_correct, decided - sums.fraction_correct
        cases.all_correct = cases.agree = cases.majority = 1
        lead = sums.fraction_correct - sums.wrong
        sums.majority = (1 + np.sign(lead)) / 2  # a tie is a coin toss
        sums.all_correct = sums.fraction_correct == agents
        sums.agree = decided == agents and sums.fraction_correct * sums.wrong == 0
        cases.last_time = decided == agents
        sums.last_time *= cases.last_time
        if decided > 0:
            _add_first_step(decisions, start, stop, agents, sums, cases)
        start = stop


@inner
def _add_decision(d: Record, stepped: bool, found: Tally, trial: int) -> None:
    sums, by_group = found.sums[trial], found.group_sums
    right, waited = d.count * (d.choice > 0), d.count * float(d.time)
    if d.choice == 0:
        sums.undecided += d.count
    else:
        sums.fraction_correct += right
        sums.agent_time += waited
        sums.last_time = max(sums.last_time, d.time)
        if stepped:
            sums.claim += claimed_accuracy(np.float64(d.belief))
    if by_group.shape[1] > 0:
        by_group[trial, RIGHT, d.group] += right
        by_group[trial, TIME, d.group] += waited * (d.choice != 0)
        found.group_cases[trial, TIME, d.group] -= d.count * (d.choice == 0)
    if by_group.shape[1] > WRONG and d.choice <= 0:
        by_group[trial, WRONG if d.choice else UNDECIDED, d.group] += d.count


@inner
def _add_first_step(
    decisions: Array, start: int, stop: int, agents: int, sums: Record, cases: Record
) -> None:
    """Times never fall within a trial, but rounds may."""
    time, first, end = decisions[start].time, 2**31, start
    while end < stop and decisions[end].time == time:
        if decisions[end].choice != 0:
            first = min(first, decisions[end].round)
        end += 1
    for i in range(start, end):
        d = decisions[i]
        count, right, wave = d.count * (d.choice != 0), d.count * (d.choice > 0), d.round - first
        sums.first_deciders += count * (wave == 0)
        sums.first_wave += count * (wave == 1)
        sums.second_wave += count * (wave == 2)
        sums.later_waves += count * (wave > 2)
        sums.first_decider_accuracy += right * (wave == 0)
        sums.correct_after_first_wave += right * (wave <= 1)
        sums.correct_after_equilibration += right
    sums.first_time = time
    sums.first_decider_accuracy /= sums.first_deciders
    cases.first_time = cases.first_decider_accuracy = cases.first_deciders = 1
    cases.first_wave = cases.second_wave = cases.later_waves = 1
    cases.correct_after_first_wave = cases.correct_after_equilibration = agents
