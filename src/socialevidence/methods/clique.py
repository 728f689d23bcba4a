"""A clique's public history.

Everyone sees every decision, so all undecided agents of one kind share one filter. An agent's
social evidence is what the decided agents were worth, plus the worth of each other undecided
agent's filter. A history always stands at a measured cut: the next chance to decide.
"""

from typing import NamedTuple

import numpy as np

from ..filter import (
    FILTER_FIELDS,
    decision_worth,
    measure,
    observe,
    start_filters,
    stay_silent,
    tilt_table,
)
from ..jit import Array, Record, inner, record
from ..lattice import kind_table, row_length, window
from ..networks import Network
from ..rules import Bayes, Rule

HISTORY = record(
    time=int,
    round=int,
    undecided=int,
    banked=float,  # the worth of the decisions so far
    hazard=float,  # when sampling: the hazard passed since the last decision
    probability=float,  # when enumerating
    choices=int,  # when enumerating: a bit for each choice that someone has made
)
CROWD = record(**FILTER_FIELDS, undecided=int, social=float)  # the undecided of one kind


class Clique(NamedTuple):
    """The model, and room for some histories."""

    kinds: Array
    moves: Array
    tilts: Array
    bayes: bool
    histories: Array
    crowds: Array  # [history, kind]
    rows: Array  # [history, kind, lattice]


def history_bytes(network: Network) -> int:
    length = max(map(row_length, network.kinds))
    return HISTORY.itemsize + len(network.kinds) * (CROWD.itemsize + 8 * length)


def new_clique(network: Network, rule: Rule, room: int) -> Clique:
    """History 0 stands at time 0, at a cut that takes nothing."""
    kinds, moves = kind_table(network.kinds, rule)
    histories, crowds = np.zeros(room, HISTORY), np.zeros((room, len(kinds)), CROWD)
    rows = np.zeros((room, len(kinds), max(map(row_length, network.kinds))))
    start_filters(crowds[0], rows[0], kinds)
    crowds["end"][0] = crowds["kept"][0] = crowds["kept_minus"][0] = 1
    crowds["undecided"][0], histories["undecided"][0] = network.counts, network.size
    histories["probability"][0] = 1
    bayes = isinstance(rule, Bayes)
    return Clique(kinds, moves, tilt_table(kinds), bayes, histories, crowds, rows)


@inner
def copy_history(c: Clique, source: int, target: int) -> None:
    c.histories[target] = c.histories[source]
    for k in range(c.kinds.size):
        c.crowds[target, k] = c.crowds[source, k]
        old = window(c.crowds[source, k], c.rows[source, k])
        new = window(c.crowds[target, k], c.rows[target, k])
        for i in range(old.size):
            new[i] = old[i]


@inner
def bank(history: Record, crowd: Record, kind: Record, bayes: bool, down: int, up: int) -> None:
    """Let `down` and `up` agents of a crowd decide in the measured cut."""
    gain = 0.0
    if down > 0:
        gain += down * (decision_worth(crowd, kind, False) if bayes else kind.kick_down)
    if up > 0:
        gain += up * (decision_worth(crowd, kind, True) if bayes else kind.kick_up)
    history.banked += gain
    history.undecided -= down + up
    crowd.undecided -= down + up


@inner
def exchange(c: Clique, h: int) -> None:
    """Apply the measured cut to those still undecided, and let them see each other."""
    history, crowds = c.histories[h], c.crowds[h]
    silence = 0.0
    for k in range(crowds.size):
        if crowds[k].undecided > 0:
            stay_silent(crowds[k], c.kinds[k])
            silence += crowds[k].undecided * crowds[k].worth
    for k in range(crowds.size):
        crowds[k].social = history.banked + (silence - crowds[k].worth if c.bayes else 0.0)
    history.round += 1


@inner
def next_cut(c: Clique, h: int) -> None:
    """Measure this round's cut or, if nobody could decide in it, the next observation's."""
    history, crowds = c.histories[h], c.crowds[h]
    for observing in range(2):
        could_decide = False
        for k in range(crowds.size):
            crowd, kind, row, tilt = crowds[k], c.kinds[k], c.rows[h, k], c.tilts[k]
            if crowd.undecided > 0:
                if observing:
                    observe(crowd, row, kind, c.moves[kind.observations], tilt)
                could_decide |= measure(crowd, row, kind, tilt, crowd.social)
        if could_decide or observing:
            return
        history.time += 1
        history.round = 0
