"""Fitting: a monkey's choices, recovery for groups, and telling the rules apart."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...sweeps.plots.style import GUIDE, RULES
from ...sweeps.tables import pick
from . import panels

INK = "#222222"
SOURCES: dict[str, dict[str, Any]] = {
    "monkey": {"color": INK, "marker": "o", "ls": "", "label": "Monkey"},
    "model": {"color": GUIDE, "marker": "", "label": "Fitted model", "zorder": 1},
}
RECOVERED = {
    "kick": ("weight", "s", "Kick: size"),
    "drift": ("weight", "^", "Drift: strength"),
    "bayes": ("drift", "o", "Bayes: evidence's drift"),
}
MARKERS = {"kick": "s", "drift": "^"}


def draw(table: pd.DataFrame, settings: dict[str, Any]) -> Figure:
    figure, cells = panels.grid(2, 2, 5.2, top=0.94, hspace=0.42)
    (accuracy, times), (recovery, rivals) = cells.subplots()
    table = table.assign(rule=table["rule"].str.partition("(")[0])
    _monkey(accuracy, times, pick(table, panel="a"))
    _recovery(recovery, pick(table, quantity="recovered"))
    _rivals(rivals, pick(table, quantity="told_apart"))
    return panels.fitted(figure)


def _monkey(accuracy: Axes, times: Axes, rows: pd.DataFrame) -> None:
    rows = rows.assign(percent=100 * rows["coherence"])
    for source, look in SOURCES.items():
        panels.curve(accuracy, pick(rows, source=source, quantity="accuracy"), "percent", **look)
        for _, part in pick(rows, source=source, quantity="time_quantile").groupby("share"):
            panels.curve(times, part, "percent", **look)
    accuracy.set(xlabel="Coherence (%)", ylabel="Accuracy")
    times.set(xlabel="Coherence (%)", ylabel="Time when right (s)", ylim=(0, None))
    accuracy.legend(loc="lower right")
    panels.letter(accuracy, "a", "One monkey, alone", across=2)


def _recovery(ax: Axes, rows: pd.DataFrame) -> None:
    for rule, (parameter, marker, label) in RECOVERED.items():
        part = pick(rows, rule=rule, parameter=parameter)
        panels.curve(ax, part, "truth", color=RULES[rule], marker=marker, ls="", label=label)
    ax.axline((0, 0), slope=1, color=GUIDE, lw=0.7, ls="--", zorder=0)
    low, high = ax.get_ylim()
    ax.set(xlabel="True value", ylabel="Fitted value", ylim=(low, high + 0.35 * (high - low)))
    ax.legend(loc="upper left", handlelength=1, borderpad=0)
    panels.letter(ax, "b", "Recovery in groups")


def _rivals(ax: Axes, rows: pd.DataFrame) -> None:
    for (rule, rival), part in rows.groupby(["rule", "rival"], sort=False):
        marker = MARKERS[str(rival if rule == "bayes" else rule)]
        look = {"color": RULES[str(rule)], "marker": marker, "ls": "-" if rule == "bayes" else ":"}
        panels.curve(
            ax,
            part,
            "study_size",
            label=f"{rule}, not {rival}".title().replace("Not", "not"),
            **look,
        )
    ax.set(xscale="log", xlabel="Trials", ylabel="P(the true rule is likelier)")
    ax.set_ylim(bottom=min(0.48, ax.get_ylim()[0]))  # down to chance, which leaves the legend room
    panels.plain_log(ax.xaxis)
    ax.legend(loc="lower right", handlelength=1.6, borderpad=0)
    panels.letter(ax, "c", "Telling rules apart")
