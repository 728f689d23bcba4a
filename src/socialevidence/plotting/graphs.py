"""Pictures of a network, with a value for each agent."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.networks import Network
from .axes import COLOURS, NEITHER, add_legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_AGENTS, MAX_EDGES = 2000, 50_000
_NAMED = 60  # agents, up to which their labels are written
_ARROWS = 300  # one-way edges, up to which they get heads
_CHOICES = {1: ("Chose H⁺", "o"), -1: ("Chose H⁻", "s")}


def check_drawable(network: Network) -> None:
    if network.size > MAX_AGENTS or len(network.edges) > MAX_EDGES:
        raise ValueError(
            f"a drawing may have {MAX_AGENTS:,} agents and {MAX_EDGES:,} edges, not {network!r}"
        )


def places(network: Network, positions: Any = None) -> Any:
    """`[agent, 2]`: the `positions` given by label, or else a layout that is the same each time."""
    if positions is not None:
        try:
            found = np.array([positions[label] for label in network.labels], float)
        except (KeyError, IndexError, TypeError, ValueError):
            found = np.zeros(0)
        if found.shape != (network.size, 2) or not np.isfinite(found).all():
            raise ValueError("positions must map each agent's label to its (x, y)")
        return found
    import networkx as nx

    graph = nx.empty_graph(network.size)
    graph.add_edges_from(network.edges.tolist())
    if network.size <= 200 and nx.is_connected(graph):
        return np.array(list(nx.kamada_kawai_layout(graph).values()))
    return np.array(list(nx.spring_layout(graph, seed=1).values()))


def plot_graph(
    network: Network, values: Any, label: str, positions: Any, ax: "Axes | None"
) -> "Axes":
    """An arrow points to the watcher, and a plain line runs both ways."""
    at, ax = places(network, positions), _bare_axes(ax)
    _links(ax, network, at)
    colours = _colour_bar(ax, np.asarray(values, float), label, "viridis")
    _agents(ax, network, at, colours, np.ones(network.size, bool), "o")
    return ax


def plot_cascade(
    network: Network,
    choice: Any,
    time: Any,
    round: Any,
    unit: str,
    positions: Any,
    ax: "Axes | None",
) -> "Axes":
    """Colour is the order of decisions. Arrows lead from a decision to those that it set off."""
    at, ax = places(network, positions), _bare_axes(ax)
    _links(ax, network, at, heads=False)
    made = choice != 0
    moments, order = np.unique(np.c_[time, round][made], axis=0, return_inverse=True)
    rank = np.full(network.size, np.nan)
    rank[made] = order.ravel()  # numpy 2.0.0 gives a column
    ticks = np.unique(np.linspace(0, len(moments) - 1, 8).round().astype(int))[: len(moments)]
    names = {k: f"{moments[k, 0]:g}, {moments[k, 1]:g}" for k in ticks if k >= 0}
    label = "Decided at: " + ("step" if unit == "steps" else "time") + ", round"
    colours = _colour_bar(ax, rank, label, "plasma", names)
    a, b = network.edges.T
    led = made[a] & (time[a] == time[b]) & (round[b] == round[a] + 1) & (choice[a] == choice[b])
    _arrows(ax, at[a[led]], at[b[led]], COLOURS[0], _radius(network))
    for value, (name, marker) in (_CHOICES | {0: ("Undecided", "X")}).items():
        if (choice == value).any():
            _agents(ax, network, at, colours, choice == value, marker)
            ax.plot([], [], marker, color=NEITHER, label=name)
    add_legend(ax, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3)
    return ax


def _bare_axes(ax: "Axes | None") -> "Axes":
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(6.4, 4.8), layout="constrained")
    ax.set_axis_off()
    ax.margins(0.07)
    return ax


def _radius(network: Network) -> float:
    """Of an agent's mark, in points."""
    return float(np.clip(55 / network.size**0.5, 1.5, 8.5))


def _links(ax: "Axes", network: Network, at: Any, heads: bool = True) -> None:
    from matplotlib.collections import LineCollection

    a, b = network.edges.T
    one_way = ~np.isin(b * network.size + a, a * network.size + b)
    pointed = one_way & heads & (one_way.sum() <= _ARROWS)
    plain = ~pointed & (one_way | (a < b))
    lines = list(np.stack([at[a[plain]], at[b[plain]]], axis=1))
    ax.add_collection(LineCollection(lines, colors="#cccccc", linewidths=0.6, zorder=0))
    _arrows(ax, at[a[pointed]], at[b[pointed]], NEITHER, _radius(network))


def _arrows(ax: "Axes", starts: Any, ends: Any, colour: str, gap: float) -> None:
    from matplotlib.patches import FancyArrowPatch

    look: dict[str, Any] = {"color": colour, "lw": 0.7, "shrinkA": gap, "shrinkB": gap}
    for start, end in zip(starts, ends, strict=True):
        ax.add_artist(FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=7, **look))


def _colour_bar(
    ax: "Axes", values: Any, label: str, palette: str, ticks: dict[int, str] | None = None
) -> Any:
    """Return each value's colour. One that is missing is grey."""
    import matplotlib as mpl
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import Normalize

    known = values[np.isfinite(values)]
    limits = Normalize(known.min(), known.max()) if known.size else Normalize(0, 1)
    scale = ScalarMappable(limits, mpl.colormaps[palette].with_extremes(bad=NEITHER))
    bar = ax.figure.colorbar(scale, ax=ax, label=label, shrink=0.8)
    if ticks is not None:
        bar.set_ticks(list(ticks), labels=list(ticks.values()))
    return scale.to_rgba(values)


def _agents(ax: "Axes", network: Network, at: Any, colours: Any, shown: Any, marker: str) -> None:
    area = (2 * _radius(network)) ** 2
    ax.scatter(at[shown, 0], at[shown, 1], s=area, c=colours[shown], marker=marker, lw=0, zorder=2)
    for i in np.flatnonzero(shown).tolist() if network.size <= _NAMED else ():
        name, dark = str(network.labels[i]), colours[i, :3] @ [0.3, 0.6, 0.1] < 0.5
        inside = len(name) <= 2
        ax.annotate(
            name,
            at[i],
            (0, 0 if inside else _radius(network) + 5),
            textcoords="offset points",
            ha="center",
            va="center_baseline",
            size=7,
            color="white" if dark and inside else "black",
            parse_math=False,  # labels are the user's own text
        )
