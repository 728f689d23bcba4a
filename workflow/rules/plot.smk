rule plot:
    """Draw a figure from its table."""
    input:
        plot_code,
        table="data/{sweep}.csv",
    output:
        svg="figures/{sweep}.svg",
        svg_copy=COPIES / "figures/{sweep}.svg",
        pdf="figures/{sweep}.pdf",
        png=report(
            "figures/{sweep}.png",
            caption="../report/figure.rst",
            category="Figures",
            labels={"figure": "{sweep}"},
        ),
    log:
        "logs/plot/{sweep}.log",
    params:
        module=plot_module,
        settings=plot_settings,
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    conda:
        "../../environment.yml"
    script:
        "../scripts/plot.py"
