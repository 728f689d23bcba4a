"""Run the walkers with a source of social evidence, for a sample or for a trace."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..budget import UNRESOLVED, TooLargeError
from ..kernels.jit import Array
from ..lowering import NO_DEADLINE, Model
from ..records import Block
from .walkers import FARTHEST_POINT, Walkers, new_walkers

MAX_TRACE_ROWS = 2**24  # 800 MB
_OBSERVATION_COST = 2  # in the budget's operations


def check_trial(model: Model) -> float:
    """Refuse a network in which one trial would be too much. Return a usual trial's work."""
    steps = float(model.network.counts @ model.mean_steps)
    trial = model.budget.of(
        "One trial of this network", f"Use fewer agents, or {model.fewer_steps}"
    )
    trial.foresee(max(steps, 5 * model.horizons(0.5).max()) * _OBSERVATION_COST)
    reach = np.minimum(model.types["width"], 1.0 * model.deadline * model.types["moves"])
    if reach.max() > FARTHEST_POINT / 2:
        raise TooLargeError(f"A private sum may move 2³⁰ lattice steps. Use {model.fewer_steps}.")
    return steps / 2 + 50 * model.network.size


def check_trace(rows: float) -> None:
    if rows > MAX_TRACE_ROWS:
        raise TooLargeError(
            f"A trace may have {MAX_TRACE_ROWS:,} rows, one for each agent, step and round, and "
            "this one needs more. Use simulate, or fewer agents or steps to a threshold."
        )


@dataclass
class Stepper:
    """Draws each agent's decision, or a trace. A result keeps it, so it must pickle."""

    model: Model
    kernel: Callable[[Walkers, Any], None]  # calls `next_step` until that returns False
    new_source: Callable[[], Any]  # one thread's tables for the kernel, and its memory of a trial
    last_step: int = NO_DEADLINE  # that those tables cover
    by_kind = False

    def __post_init__(self) -> None:
        self.work = check_trial(self.model)
        self._tracing: tuple[Walkers, Any] | None = None

    def plan(self, blocks: Iterator[Block], trials: int) -> Iterator[Block]:
        return blocks

    def drawer(self, stop: Array) -> Callable[[Block], Iterator[Array]]:
        return partial(self._draw, new_walkers(self.model, stop), self.new_source())

    def realisation(self, counter: np.uint64) -> tuple[Array, Array]:
        """One trial's `DECISION` and `UPDATE` records."""
        rows = 4096
        while True:
            w, source = self._tracing = self._tracing or (
                new_walkers(self.model, np.zeros(1, bool), rows),
                self.new_source(),
            )
            for decisions in self._draw(w, source, Block(1, counter)):
                return decisions.copy(), w.log[: w.runs["logged"][0]].copy()
            check_trace(w.runs["logged"][0])
            self._tracing, rows = None, 4 * len(w.log)  # the log was too short, so run it again

    def _draw(self, w: Walkers, source: Any, block: Block) -> Iterator[Array]:
        model, run = self.model, w.runs[0]
        run["counter"], run["trials"] = block.counter, block.trials
        run["last_step"] = self.last_step
        run["trial"] = run["decisions"] = run["logged"] = 0
        while run["trial"] < block.trials and not w.stop[0]:
            if model.rule.timed and not model.rule.infers:  # its tables grow with the trials
                source = source._replace(rule=model.effects(max(2 * int(run["time"]), 64)))
                run["last_step"] = model.last_step(source.rule)
            self.kernel(w, source)
            model.check_rule()
            if run["logged"] > len(w.log):
                return
            if run["lost"] or run["time"] >= self.last_step:
                raise RuntimeError(
                    "A trial outlasted the exact tables of social evidence, which has a "
                    f"probability under {UNRESOLVED:g}. Use another seed."
                )
            if run["time"] == 0:
                yield w.decisions[: run["decisions"]]
                run["decisions"] = 0
