# Every table, figure and verdict: snakemake --cores all

from pathlib import Path

from snakemake.utils import min_version

min_version("9.11.4")


configfile: Path(workflow.basedir, "config", "config.yaml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/job.smk"
include: "workflow/rules/lower_bound.smk"
include: "workflow/rules/noise.smk"
include: "workflow/rules/table1.smk"
include: "workflow/rules/literature.smk"
include: "workflow/rules/real_data.smk"
include: "workflow/rules/problems.smk"
include: "workflow/rules/similarity.smk"
include: "workflow/rules/guarantee.smk"
include: "workflow/rules/audit.smk"


RESULTS = [
    *rules.table1.input,
    *rules.literature.input,
    *rules.lower_bound.input,
    *rules.robustness.input,
    *rules.real_data.input,
    *rules.problems.input,
    *rules.similarity.input,
    *rules.guarantee.input,
    *rules.audit.input,
    *rules.broken_proofs.output,
]


include: "workflow/rules/report.smk"
include: "workflow/rules/hooks.smk"


rule all:
    default_target: True
    input:
        RESULTS,
        "results/index.html",
        "results/code",
