"""One pass of a fit: run trials, judge the agents on them, and keep rows for the regression."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..engine.agentwise.stepper import Stepper
from ..engine.agentwise.walkers import Walkers
from ..engine.kernels.jit import Array
from ..engine.lowering import Model
from ..engine.records import Block
from ..engine.trials import Trials
from ..results.estimate import Ratios, estimates
from ..results.tally import claimed_accuracy
from .calibration import Pass
from .evidence import Looking, Tables, new_looking
from .regression import Design
from .rows import new_rows, take_rows
from .running import run_looks
from .terms import MOST_TERMS

Taken = tuple[Array, Array, Array]  # as from `take_rows`
_TIMES_KEPT = 500  # of a batch's decisions; they only place a few knots


class Findings(NamedTuple):
    judged: Pass
    design: Design
    times: Array  # of some of the decisions, in steps


class _Batch(NamedTuple):
    totals: Array  # [trial]: its decisions, their claims, the right ones, and their steps
    times: Array
    rows: list[Taken]


@dataclass
class Keeper:
    """A `Sampler` whose agents keep rows, and whose batches are `_Batch`."""

    model: Model
    tables: Tables
    rate: float  # scales the chance that a look is kept
    thinning: float  # see `rows`
    work: float  # of one trial
    by_kind: bool = False

    def run_pass(self, trials: int, seed: int, threads: int | None) -> Findings:
        blocks = Trials(self, trials, seed, 1, threads, False).map(list)
        totals, times, rows = zip(*(batch for block in blocks for batch in block), strict=True)
        judged = _judge(trials, np.vstack(totals), self.model.dt or 1)
        design = _design(sum(rows, []), self.tables.weights.size)
        return Findings(judged, design, np.concatenate(times))

    def plan(self, blocks: Iterator[Block], trials: int) -> Iterator[Block]:
        return blocks

    def drawer(self, stop: Array) -> Callable[[Block], Iterator[Any]]:
        longest = MOST_TERMS * int(self.tables.layout.graph.neighbours.max())
        looking, kept = new_looking(self.tables, new_rows(self.rate, longest, self.thinning)), []

        def run(w: Walkers, s: Looking) -> None:
            run_looks(w, s)
            kept.append(take_rows(s.rows))

        draw = Stepper(self.model, run, lambda: looking).drawer(stop)

        def batches(block: Block) -> Iterator[_Batch]:
            for decisions in draw(block):
                times = decisions["time"][:: 1 + len(decisions) // _TIMES_KEPT].copy()
                yield _Batch(self._totals(decisions), times, kept.copy())
                kept.clear()

        return batches

    def _totals(self, decisions: Array) -> Array:
        decisions = decisions.reshape(-1, self.model.network.size)  # a record for each agent
        choice, made = decisions["choice"], decisions["choice"] != 0
        claimed = claimed_accuracy(
            decisions["belief"] - self.model.types["bias"][decisions["type"]]
        )
        columns = made, made * claimed, choice > 0, made * decisions["time"]
        stands_for = np.where(choice[:, :1] > 0, self.thinning, 1)  # by the first decision
        return stands_for * np.column_stack([x.sum(axis=1) for x in columns])


def _judge(trials: int, totals: Array, dt: float) -> Pass:
    made, claimed, right, steps = totals.T
    sums, ratios = np.column_stack([claimed, right, claimed - right, steps * dt]), Ratios(4)
    ratios.add(sums, np.broadcast_to(made[:, None], sums.shape))
    unbounded = np.repeat([[-math.inf], [math.inf], [0], [1]], 4, axis=1)
    claim, true, gap, time = estimates([ratios], *unbounded)
    return Pass(trials, claim.value, true.value, gap.stderr, time.value, time.stderr)


def _design(parts: list[Taken], width: int) -> Design:
    from scipy.sparse import csr_array

    rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
    starts = np.append(0, rows["size"].cumsum()).astype(np.int32)
    terms = csr_array((values, columns, starts), (len(rows), width))
    return Design(terms, *(rows[name].copy() for name in ("offset", "label", "weight")))
