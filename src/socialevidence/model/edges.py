"""Read edges as people hold them, and refuse what could mean another graph."""

from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

_FORMS = "edges must be pairs of labels or a networkx graph"
_MATRIX = "For an adjacency matrix, pass networkx.DiGraph(matrix)"


class Edges(NamedTuple):
    nodes: list[Any] | None  # if the edges came with a graph
    pairs: list[tuple[Any, Any]]
    weights: list[Any]  # as given, or None: they are checked only if a rule asks for them


def read_edges(edges: Any, agents: int | None) -> Edges:
    """`agents` is how many were given, unless one stands for all."""
    nodes, both_ways = None, False
    if hasattr(edges, "is_directed"):  # a networkx graph
        nodes, both_ways, edges = list(edges.nodes), not edges.is_directed(), edges.edges.data()
    elif type(edges).__module__.startswith("networkx"):  # a view of a graph's edges
        from networkx.classes import reportviews as x

        undirected = x.EdgeView, x.EdgeDataView, x.MultiEdgeView, x.MultiEdgeDataView
        both_ways = isinstance(edges, undirected)
        edges = edges.data() if hasattr(edges, "data") else edges
    triples = [_edge(row) for row in _rows(edges, agents)]
    if both_ways:
        triples += [(b, a, weight) for a, b, weight in triples]
    return Edges(nodes, [edge[:2] for edge in triples], [edge[2] for edge in triples])


def _rows(edges: Any, agents: int | None) -> list[Any]:
    if isinstance(edges, Mapping):
        raise ValueError(
            f"{_FORMS}, not a dict such as {_short(edges)}. If each key is watched by those that "
            "it lists, pass networkx.DiGraph(that dict)."
        )
    if hasattr(edges, "columns") or hasattr(edges, "toarray"):
        raise ValueError(f"{_FORMS}, not a {type(edges).__name__}. {_MATRIX}.")
    if isinstance(edges, str | bytes) or not isinstance(edges, Iterable):
        raise ValueError(f"{_FORMS}, not {edges!r}")
    rows = edges.tolist() if isinstance(edges, np.ndarray) else list(edges)
    if agents in (None, len(rows)) and _could_be_matrix(rows) and rows != [[0, 1], [1, 0]]:
        raise ValueError(
            f"{_short(rows)} could be edges or an adjacency matrix. Write edges as tuples. "
            f"{_MATRIX}."
        )
    return rows


def _could_be_matrix(rows: list[Any]) -> bool:
    return len(rows) > 1 and all(
        isinstance(row, list | np.ndarray)
        and len(row) == len(rows)
        and all(isinstance(x, Real | np.bool_) for x in row)
        and row[i] == 0
        for i, row in enumerate(rows)
    )


def _edge(edge: Any) -> tuple[Hashable, Hashable, Any]:
    try:
        if type(edge) not in (tuple, list) and isinstance(edge, str | bytes | Set | Mapping):
            raise TypeError  # these unpack, but not into two ends in order
        watched, watcher, *rest = edge
        hash((watched, watcher))
        (weight,) = rest or (None,)
        if rest and isinstance(weight, Mapping):
            weight = weight.get("weight")
        elif rest and not isinstance(weight, Real):
            raise TypeError
    except (TypeError, ValueError):
        problem = "each edge must be a pair of labels, with a weight if you like"
        raise ValueError(f"{problem}, not {_short(edge)}") from None
    if watched == watcher:
        raise ValueError(f"an agent cannot watch itself, but there is an edge {_short(edge)}")
    return watched, watcher, weight


def _short(value: Any) -> str:
    return text if len(text := repr(value)) < 100 else f"{text[:100]}..."
