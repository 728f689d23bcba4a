rule diff:
    """Compare the rebuilt figures and tables with a git revision."""
    localrule: True
    input:
        built(SWEEPS),
        code("diff/*"),
        COMPENDIUM / "diff/page.html.jinja",
        with_copies(["data/claims.csv"]),
    output:
        page="figures/diff/index.html",
        summary="figures/diff/summary.md",
        classes="figures/diff/classes.json",
    log:
        "logs/diff.log",
    params:
        commit=base_commit,
        names=list(SWEEPS),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    conda:
        "../../environment.yml"
    script:
        "../scripts/diff.py"


rule check:
    """Fail unless the revision holds just what the workflow builds."""
    localrule: True
    input:
        classes="figures/diff/classes.json",
    log:
        "logs/check.log",
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    conda:
        "../../environment.yml"
    script:
        "../scripts/check.py"
