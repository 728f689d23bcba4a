"""Realisations of a clique: step every agent, and follow the one history that they make (8.1)."""

from functools import partial

import numpy as np

from ..agentwise.stepper import Stepper
from ..agentwise.walkers import Walkers, next_step, settle
from ..kernels.jit import Array, kernel
from ..lowering import Model
from ..records import UPDATE
from .public import Clique, bank, check_trial, copy_history, exchange, new_clique, next_cut

START, TRIAL = 0, 1  # two histories: the one that each trial starts from, and its own


def clique_tracer(model: Model) -> Stepper:
    check_trial(model, 2)
    return Stepper(model, _run, partial(new_clique, model, 2))


@kernel
def _run(w: Walkers, c: Clique) -> None:
    run, history = w.runs[0], c.histories[TRIAL]
    while next_step(w):
        if run.time == 1:
            copy_history(c, START, TRIAL)
        while history.time <= run.time and history.undecided > 0:
            started = history.time > 0  # the history begins a step behind the agents
            for d in range(run.announced, run.decisions if started else 0):
                decision = w.decisions[d]
                bank(c, TRIAL, w.kind_of[decision.group], int(decision.choice > 0), 1)
                run.announced += 1
            same_step = exchange(c, TRIAL)
            for i in range(w.agents.size if started else 0):
                agent = w.agents[i]
                if agent.choice == 0:
                    agent.social = c.crowds.filters[TRIAL, w.kind_of[i]].social
                    agent.drift = history.drift
                    settle(w, i, history.round)
            next_cut(c, TRIAL, same_step)


def silent_history(model: Model) -> Array:
    """`UPDATE` records of each kind's social evidence, for as long as nobody need decide."""
    clique = new_clique(model, room=1)
    history, crowds = clique.histories[0], clique.crowds.filters[0]
    rows = []
    while history["time"] <= model.deadline and crowds["kept"].all():
        time, exchanges = int(history["time"]), int(history["round"]) + 1
        _pass_in_silence(clique)
        if time:
            rows += [(time, exchanges, k, 0, x, 0) for k, x in enumerate(crowds["social"])]
    return np.array(rows, UPDATE)


@kernel
def _pass_in_silence(c: Clique) -> None:
    next_cut(c, START, exchange(c, START))
