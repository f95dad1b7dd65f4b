# The report, and the comparison with the published results. Include this after every other rule.

import re

from halfspaces.coq.project import LIBRARY
from halfspaces.report.code import modules
from halfspaces.report.introduction import introduce
from halfspaces.studies import findings_files

README_FIGURES = ["table1", "perceptron_lower_bound", "similarity_guarantee"]
HEADLINES = [f"results/figures/{name}.png" for name in README_FIGURES]
DOCS_FIGURES = ["guarantee", "noise_bounds"]
TEMPLATES = source_of("halfspaces.report").with_name("templates")


# Whatever a rule declares with figure() or table().
EXHIBITS = [
    {
        "kind": Path(file).parent.name,
        "file": str(file),
        "topic": file.flags["report"].category,
        "page": re.sub(r"\W+", "-", file.flags["report"].category.lower()) + ".html",
        "caption": str(file.flags["report"].caption),
        "modules": modules_behind(job_rule),
    }
    for job_rule in workflow.rules
    for file in job_rule.output
    if "report" in file.flags
]
EXHIBITS.sort(key=lambda exhibit: exhibit["file"] not in HEADLINES)
PAGES = {"proofs.html", "axioms.html", "errata.html", "glossary.html", "run.html"}
PAGES |= {exhibit["page"] for exhibit in EXHIBITS}
TABLES = [exhibit["file"] for exhibit in EXHIBITS if exhibit["kind"] == "tables"]
FIGURES = [exhibit["file"] for exhibit in EXHIBITS if exhibit["kind"] == "figures"]
TABLE_FILES = [str(Path(file).with_suffix(suffix)) for file in TABLES for suffix in (".csv", ".md", ".tex")]


use rule job as provenance with:
    input:
        results=[*TABLES, *FIGURES, rules.gather_claims.output.claims],
    output:
        provenance="results/provenance.json",
    log:
        "results/logs/provenance.log",
    params:
        **call("pipeline.provenance:record", config=CONFIG, source=str(workflow.basedir)),


use rule job as compare with:
    input:
        provenance=rules.provenance.output.provenance,
        tables=TABLES,
        claims=rules.gather_claims.output.claims,
    output:
        data="results/comparison.json",
        text="results/comparison.txt",
    log:
        "results/logs/compare.log",
    params:
        **call("pipeline.verification:write", folder=REFERENCE, reads=[REFERENCE]),


use rule job as report_code with:
    output:
        folder=directory("results/code"),
    log:
        "results/logs/report_code.log",
    params:
        **call("report.code:write", uses=list(modules()), reads=[TEMPLATES]),


use rule job as report_page with:
    input:
        claims=rules.gather_claims.output.claims,
        provenance=rules.provenance.output.provenance,
        comparison=rules.compare.output.data,
        graph=rules.audit_figures.output.graph,
        shown=[*TABLES, *FIGURES, *(str(Path(file).with_suffix(".json")) for file in TABLES)],
    output:
        page="results/index.html",
        further=expand("results/{page}", page=sorted(PAGES)),
        cards=expand("results/claims/{claim}.html", claim=CLAIMS),
    log:
        "results/logs/report_page.log",
    params:
        **call(
            "report.page:write",
            uses=findings_files(),
            exhibits=EXHIBITS,
            headlines=README_FIGURES,
            learners=[introduce(*entry) for entry in LEARNERS.items()],
            reads=[TEMPLATES, CAPTIONS, LIBRARY / "Premises.v"],
        ),


# It declares no output. So no other target can need it, and Snakemake never deletes the published files.
use rule job as publish with:
    input:
        files=[
            *TABLE_FILES,
            *rules.gather_claims.output,
            *expand("results/figures/{name}.png", name=[*README_FIGURES, *DOCS_FIGURES]),
            *rules.provenance.output,
        ],
        checks=RESULTS,
    log:
        "results/logs/publish.log",
    params:
        **call("pipeline.publish:publish", folder=PUBLISHED),
