from typing import Any

from compendium.files import logged, write
from compendium.measure import measure
from compendium.tables import to_csv

snakemake: Any

with logged(snakemake.log[0]):
    rows = (row for point in snakemake.params.points for row in measure(point))
    write(snakemake.output[0], to_csv(rows, rounded=False))
