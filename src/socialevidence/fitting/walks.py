"""The probability of a response, for agents that observe in steps.

This is the engine's vector, with its queue of what has been cut and has yet to show. In a step an
agent observes and is cut, then sees the choices that show and is cut again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.kernels.cuts import DOWN, UP
from ..engine.kernels.delays import put_off
from ..engine.kernels.jit import Array, hot, inner, kernel, record
from ..engine.kernels.vectors import VECTOR_FIELDS, advance, clear, cut_vector, row_length, total
from ..model.agents import Kind
from ..model.networks import clique
from ..problem import Problem
from .data import Responses
from .social import Heard, Public, note_choice, note_silence, social_evidence, start_trial

FILTER = record(audience=int, state=int, **VECTOR_FIELDS)  # the state is 0 for H+ and 1 for H-


class Filters(NamedTuple):
    """One filter for each type of each audience, under each state."""

    each: Array
    types: Array
    chances: Array
    rows: Array  # [filter, point]
    due: Array  # [filter, choice, step in which it shows]; it wraps around
    laws: Array  # [audience, step, choice + 1, state]: showing that then, or for 0 nothing so far


def _filters(kinds: Sequence[Kind], steps: int) -> Filters:
    network = clique(len(kinds), kinds)
    (model,) = Problem.of(network, deadline=steps).models()
    work = model.budget.of(f"Following these agents to step {steps:,}", "Use fewer steps")
    work.foresee(2 * steps * model.step_costs[network.kind_of()].sum(), 48 * steps * len(kinds))
    audience, own = np.array(
        [(i, t) for i, kind in enumerate(network.kind_of()) for t in model.types_of(kind)]
    ).T
    types = np.concatenate([model.types_under(state)[own] for state in (1, -1)])
    each = np.zeros(len(types), FILTER)
    each["audience"], each["state"] = np.tile(audience, 2), np.repeat([0, 1], len(own))
    rows = np.zeros((len(types), row_length(types)))
    due = np.zeros((len(types), 2, types["latest"].max() + 1))
    laws = np.zeros((len(kinds), steps + 1, 3, 2))
    return Filters(each, types, model.chances, rows, due, laws)


@inner
def _begin(fs: Filters, last: int) -> None:
    fs.laws[:, : last + 1] = 0.0
    for k, f in enumerate(fs.each):
        f.first, f.start, f.size, fs.rows[k, 0] = 0, 0, 1, fs.types[k].share
        clear(fs.due[k, DOWN])
        clear(fs.due[k, UP])


@hot
def _round(fs: Filters, k: int, time: int, social: float, observed: bool) -> None:
    """Queue the mass whose belief has reached a threshold. After observing, note what shows."""
    f, agent, row, due = fs.each[k], fs.types[k], fs.rows[k], fs.due[k]
    if f.size > 0:
        if observed:
            advance(f, row, agent, fs.chances, time)
        down, up = cut_vector(f, row, agent, social + time * agent.shift, observed)
        put_off(due[DOWN], agent, time, down)
        put_off(due[UP], agent, time, up)
    if observed:
        law, now = fs.laws[f.audience, time], time % due.shape[1]
        law[0, f.state] += due[DOWN, now]
        law[2, f.state] += due[UP, now]
        due[DOWN, now] = due[UP, now] = 0.0
        observing = total(row[f.start : f.start + f.size])
        law[1, f.state] += observing + total(due[DOWN]) + total(due[UP])


@kernel
def _follow(fs: Filters, shown: Responses, heard: Heard, last: Array, chances: Array) -> None:
    for trial in range(len(last)):
        times, levels, slopes = heard.times[trial], heard.levels[trial], heard.slopes[trial]
        seen, state = 0, int(shown.states[trial] < 0)
        _begin(fs, last[trial])
        for time in range(1, last[trial] + 1):
            for round in range(2):
                for k, f in enumerate(fs.each):
                    if f.state == state:
                        _round(fs, k, time, levels[seen] + slopes[seen] * time, round == 0)
                before = seen
                while seen < len(times) and times[seen] <= time:
                    seen += 1
                if seen == before:
                    break
        for i, choice in enumerate(shown.choices[trial]):
            chances[trial, i] = fs.laws[0, int(shown.times[trial, i]), choice + 1, state]


@kernel
def _infer(fs: Filters, shown: Responses, public: Public, last: Array, chances: Array) -> None:
    for trial in range(len(last)):
        times, choices = shown.times[trial], shown.choices[trial]
        _begin(fs, last[trial])
        start_trial(public)
        for time in range(1, last[trial] + 1):
            for round in range(2):
                for k, f in enumerate(fs.each):
                    _round(fs, k, time, social_evidence(public, f.audience), round == 0)
                if round == 0:
                    _look(public, fs.laws[:, time], time, times, choices)
        for i, audience in enumerate(public.audience):
            law = fs.laws[audience, int(times[i]), choices[i] + 1]
            chances[trial, i] = law[int(shown.states[trial] < 0)]


@inner
def _look(public: Public, laws: Array, time: int, times: Array, choices: Array) -> None:
    for audience in range(len(laws)):
        note_silence(public, audience, time, laws[audience, 1, 0], laws[audience, 1, 1])
    for i, choice in enumerate(choices):
        if choice and times[i] == time:
            law = laws[public.audience[i], choice + 1]
            note_choice(public, i, law[0], law[1])


def follow(kind: Kind, shown: Responses, heard: Heard) -> Array:
    """The probability of each response, for agents that hear this."""
    last, chances = shown.times.max(axis=1).astype(int), np.zeros(shown.times.shape)
    _follow(_filters([kind], int(last.max())), shown, heard, last, chances)
    return chances


def infer(kinds: Sequence[Kind], shown: Responses, public: Public) -> Array:
    """The probability of each response, among Bayesian agents. `kinds` is by audience."""
    last, chances = shown.times.max(axis=1).astype(int), np.zeros(shown.times.shape)
    _infer(_filters(kinds, int(last.max())), shown, public, last, chances)
    return chances
