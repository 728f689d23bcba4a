"""Fig. 7: a line of three."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from . import shared


def draw(table: pd.DataFrame, settings: dict[str, Any]) -> Figure:
    figure, cells = shared.grid(1, 2, 2.9, top=0.83)
    shared.three_agents(cells.subplots(), table, marker="o")
    shared.top_legend(figure, shared.rule_keys())
    return figure
