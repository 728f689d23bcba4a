from importlib import import_module
from typing import Any

from compendium.files import logged, write, write_committed
from compendium.plots.style import render, use_style
from compendium.tables import read_table

snakemake: Any

with logged(snakemake.log[0]):
    use_style()
    draw = import_module(f"compendium.plots.{snakemake.params.module}").draw
    figure = draw(read_table(snakemake.input.table), snakemake.params.settings)
    write_committed(snakemake.output.svg, render(figure, "svg"))
    for kind in ("pdf", "png"):
        write(snakemake.output[kind], render(figure, kind))
