from snakemake.utils import min_version

min_version("9.27")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/plot.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/review.smk"


rule all:
    """Every figure, the claims and the report."""
    default_target: True
    input:
        built(SWEEPS),
        "paper/replication.pdf",


rule figures:
    """The paper's figures."""
    input:
        built(PAPER_FIGURES),


rule claims:
    input:
        built(JUDGED_FIGURES),
        with_copies(["data/claims.csv"]),


rule notebooks:
    input:
        expand("paper/notebooks/{notebook}.html", notebook=NOTEBOOKS),


for sweep_name in SWEEPS:

    rule:
        name:
            sweep_name
        input:
            built([sweep_name]),
