"""Pictures of traces, time distributions, waves, calibration, filters and reward rates."""

import math
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.agents import Agent
from .axes import COLOURS, MINUS, NEITHER, PLUS, add_legend, labelled_axes, time_label

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_EVIDENCE = ("belief", "private_evidence", "social_evidence")
_CHOICES = {1: ("Chose H⁺", PLUS), -1: ("Chose H⁻", MINUS), 0: ("Undecided", NEITHER)}


def plot_trace(
    table: "pd.DataFrame",
    agents: Mapping[Hashable, Agent],
    evidence: str,
    unit: str,
    ax: "Axes | None",
) -> "Axes":
    """Rounds within a step are vertical jumps, and a dot marks each decision."""
    if evidence not in _EVIDENCE:
        raise ValueError(f"evidence must be one of {', '.join(_EVIDENCE)}, not {evidence!r}")
    ax = labelled_axes(ax, time_label(unit), f"{evidence.replace('_', ' ').capitalize()} (nats)")
    few, choices = len(agents) <= len(COLOURS), set()
    colours = dict(zip(agents, COLOURS, strict=False))
    for label, rows in table.groupby("agent", sort=False):
        choices.add(choice := rows["decision"].iloc[-1])
        x, y = [0, *rows["time"]], [agents[label].bias * (evidence == "belief"), *rows[evidence]]
        look: dict[str, Any] = {"color": _CHOICES[choice][1], "lw": 0.6}
        if few:
            look = {"color": colours[label], "lw": 1.3, "label": f"Agent {label}"}
        ax.plot(x, y, "o-" if choice else "-", markevery=[-1], **look)
    thresholds = {x for agent in agents.values() for x in (agent.lower, agent.upper)}
    for threshold in filter(math.isfinite, thresholds if evidence == "belief" else ()):
        ax.axhline(threshold, color="grey", lw=0.8, ls="--", zorder=0)
    for choice in () if few else sorted(choices, reverse=True):
        ax.plot([], [], label=_CHOICES[choice][0], color=_CHOICES[choice][1])
    add_legend(ax)
    return ax


def plot_waves(estimates: Mapping[str, Any], ax: "Axes | None") -> "Axes":
    ax = labelled_axes(ax, "Within the step of the first decision", "Agents who decide (mean)")
    errors = np.array([[x.value - x.low, x.high - x.value] for x in estimates.values()]).T
    heights, places = [x.value for x in estimates.values()], range(len(estimates))
    ax.bar_label(ax.bar(places, heights, yerr=errors, color=PLUS), fmt="%.3g")
    ax.set_xticks(places, [name.replace("_", " ").capitalize() for name in estimates])
    return ax


def plot_calibration(table: "pd.DataFrame", ax: "Axes | None") -> "Axes":
    """From a sample's `calibration_table`. A dot's area grows with its share of the decisions."""
    ax = labelled_axes(ax, "Size of the belief at a decision (nats)", "Accuracy")
    beliefs = table["belief"]
    sizes = np.linspace(0.95 * beliefs.min(), 1.05 * beliefs.max(), 200)
    ax.plot(sizes, 1 / (1 + np.exp(-sizes)), color=NEITHER, label="Claimed")
    ax.vlines(beliefs, table["low"], table["high"], color=COLOURS[0], lw=0.8)
    area = 8 + 150 * table["share"]
    ax.scatter(beliefs, table["true_accuracy"], area, color=COLOURS[0], zorder=3, label="True")
    add_legend(ax)
    return ax


def plot_filter(sums: Any, plus: Any, minus: Any, step: float, ax: "Axes | None") -> "Axes":
    ax = labelled_axes(ax, "Private sum (nats)", "Probability, if undecided")
    ax.bar(sums - 0.2 * step, plus, 0.4 * step, color=PLUS, label="Under H⁺")
    ax.bar(sums + 0.2 * step, minus, 0.4 * step, color=MINUS, label="Under H⁻")
    add_legend(ax)
    return ax


def plot_rates(curve: "pd.DataFrame", best: float, ax: "Axes | None") -> "Axes":
    ax = labelled_axes(ax, "Threshold (nats)", "Reward rate")
    ax.plot(curve["threshold"], curve["reward_rate"], "o-", color=COLOURS[0], lw=0.8, ms=3)
    ax.vlines(curve["threshold"], curve["low"], curve["high"], color=COLOURS[0], lw=0.8)
    ax.axvline(best, color=PLUS, ls="--", label=f"Best: {best:.3g} nats")
    add_legend(ax)
    return ax
