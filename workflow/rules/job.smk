rule job:
    """The template that every other rule inherits: one Python function, one thread."""
    log:
        "results/logs/job.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    shell:
        "{params.python:q} -m halfspaces.pipeline.launch {params.order:q} {log:q} {resources.runtime}"
