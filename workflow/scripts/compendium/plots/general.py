"""The figure of a user's sweep: one set of axes for each entry of its `plot`."""

import math
import textwrap
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ..quantities import LABELS
from ..tables import DIGITS, pick
from . import shared
from .style import MARKERS, RULES, WIDTH, shade

MAX_KEYS = 24  # curves that a legend still helps with
_X_LABELS = {"time": "Time (steps)", "agent": "Agent", "network": "Network", "rule": "Rule"}


def draw(table: pd.DataFrame, settings: dict[str, Any]) -> Figure:
    plots = settings["plots"]
    columns = min(len(plots), 2)
    rows = math.ceil(len(plots) / columns)
    # The layout adapts, since nothing is known of the labels' lengths.
    figure = Figure(
        figsize=(WIDTH * (0.65 if columns == 1 else 1), 3.5 * rows), layout="constrained"
    )
    for i, plot in enumerate(plots):
        _axes(figure.add_subplot(rows, columns, i + 1), table, plot)
    if settings["title"]:
        figure.suptitle(textwrap.fill(settings["title"], 50 * columns), parse_math=False)
    return figure


def _axes(ax: Axes, table: pd.DataFrame, plot: dict[str, Any]) -> None:
    x, only = plot["x"], {key: plot[key] for key in ("panel", "agent") if plot[key] is not None}
    rows = pick(table, quantity=plot["y"], **only).dropna(axis="columns", how="all")
    if rows.empty:
        agents = ", ".join(pick(table, quantity=plot["y"])["agent"].unique()[:20])
        raise ValueError(f"plot.agent = {plot['agent']}: the agents are {agents}")
    if x == "agent" and rows[x].str.fullmatch(r"\d+").all():
        rows = rows.astype({x: int})
        ax.locator_params("x", integer=True)
    numeric = pd.api.types.is_numeric_dtype(rows[x])
    if numeric:
        rows = rows.sort_values(x, kind="stable")
    else:
        names = list(rows[x].unique())
        ax.set_xticks(range(len(names)), names, rotation=30, ha="right", parse_math=False)
        rows = rows.assign(position=rows[x].map(names.index))

    labels = [c for c in rows if c not in {*DIGITS, x, "position", "round", "quantity", "rule"}]
    varied = [column for column in labels if rows[column].nunique(dropna=False) > 1]
    rows = rows.assign(level=[_level(row) for row in rows[varied].to_dict("records")] or "")
    levels, rules = list(rows["level"].unique()), list(rows["rule"].unique())
    for (rule, level), part in rows.groupby(["rule", "level"], sort=False):
        siblings = [other for other in rules if other.startswith(str(rule)[:4])]
        i, hue = levels.index(level), RULES[str(rule).partition("(")[0]]
        dashes = ["-", "--", ":", "-."][siblings.index(rule) % 4]
        shared.curve(
            ax,
            part,
            x if numeric else "position",
            color=shade(hue, i, len(levels))
            if len(rules) > 1 or len(levels) < 5
            else _ramp(i, levels),
            marker=MARKERS[(i + siblings.index(rule) * (not numeric)) % 10],
            markevery=1 + len(part) // 25,
            ls=dashes if numeric else "",
            label=", ".join(filter(None, [str(rule), str(level)])),
        )
    ax.set_xlabel(plot["x_label"] or _X_LABELS.get(x, x), parse_math=False)
    ax.set_ylabel(plot["y_label"] or LABELS[plot["y"]], parse_math=False)
    for axis, scale, log in (
        (ax.xaxis, "xscale", plot["log_x"] and numeric),
        (ax.yaxis, "yscale", plot["log_y"]),
    ):
        if log:
            ax.set(**{scale: "log"})
            axis.set_major_formatter(FuncFormatter(lambda number, _: f"{number:g}"))
    if x != "rule" and len(ax.lines) <= MAX_KEYS:
        legend = ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=1 + (len(ax.lines) > 1))
        for text in legend.get_texts():
            text.set_parse_math(False)


def _ramp(i: int, levels: list[str]) -> Any:
    """Many levels of one rule need more range than shades of one hue have."""
    return mpl.colormaps["viridis"](0.9 * i / (len(levels) - 1))


def _level(row: dict[Any, Any]) -> str:
    return ", ".join(
        f"{name} = {x:g}" if not isinstance(x, str) else x if name == "network" else f"{name} {x}"
        for name, x in row.items()
        if x == x and x != ""
    )
