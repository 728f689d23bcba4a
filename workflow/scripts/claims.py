from pathlib import Path
from typing import Any

from compendium.claims.table import check_claims
from compendium.files import logged, write_committed
from compendium.tables import read_table

snakemake: Any

with logged(snakemake.log[0]):
    tables = {Path(path).stem: read_table(path) for path in snakemake.input.tables}
    write_committed(
        snakemake.output[0], check_claims(tables).to_csv(index=False, lineterminator="\n")
    )
