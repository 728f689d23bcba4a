from snakemake.utils import min_version

min_version("9.10")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/plot.smk"


rule all:
    """Every figure, the claims and the report."""
    default_target: True
    input:
        built(SWEEPS),


rule figures:
    """The paper's figures."""
    input:
        built(PAPER_FIGURES),


for sweep_name in SWEEPS:

    rule:
        name:
            sweep_name
        input:
            built([sweep_name]),
