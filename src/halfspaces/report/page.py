"""Writes the report: results/index.html, and the pages beside it."""

import re
from pathlib import Path

import yaml

from halfspaces.audit.record import read_records
from halfspaces.pipeline.agreement import RULE
from halfspaces.pipeline.provenance import Provenance
from halfspaces.pipeline.verification import Verification
from halfspaces.report import claim_pages, typeset
from halfspaces.report.exhibit import Exhibit
from halfspaces.report.finding import MEANINGS, Results
from halfspaces.report.introduction import Introduction
from halfspaces.report.templating import TEMPLATES
from halfspaces.studies.opening import opening
from halfspaces.studies.questions import all_answers

FIRST_PAGES = {"index.html": "Summary", "findings.html": "Findings"}
LAST_PAGES = {
    "axioms.html": "Axioms",
    "errata.html": "Errata",
    "glossary.html": "Glossary",
    "run.html": "This run",
}
#: The words that a table shows as badges.
VERDICTS = {*MEANINGS, *claim_pages.STANDINGS, "agrees", "exceeds"}

TEMPLATES.tests["verdict"] = VERDICTS.__contains__
TEMPLATES.filters |= {
    "prose": typeset.prose,
    "line": typeset.line,
    "cell_line": typeset.cell_line,
    "yaml": lambda values: yaml.safe_dump(
        values, sort_keys=False, default_flow_style=None, allow_unicode=True
    ),
}


def homes_of_ids(pages: dict[str, str]) -> dict[str, str]:
    """The first page on which each id stands."""
    return {name: file for file in reversed(pages) for name in re.findall(r' id="([^"]+)"', pages[file])}


def with_links_resolved(file: str, html: str, homes: dict[str, str]) -> str:
    """A template links to `#id` wherever that stands, and this adds the page."""

    def resolved(link: re.Match[str]) -> str:
        home = homes.get(link[1], file)
        return link[0] if home == file else f' href="{home}#{link[1]}"'

    return re.sub(r' href="#([^"]+)"', resolved, html)


def write(
    exhibits: list[Exhibit],
    headlines: list[str],
    learners: list[Introduction],
    claims: Path,
    provenance: Path,
    comparison: Path,
    page: Path,
    further: list[Path],
) -> None:
    """The front `page` shows the figures named in `headlines`, each with its first finding."""
    records = read_records(claims)
    tables = {each.name: each.file for each in exhibits if each.kind == "tables"}
    tables |= {each.anchor: each.file.with_suffix(".csv") for each in exhibits if each.kind == "figures"}
    results = Results(tables, records)
    answers = all_answers(results)
    by_anchor = {exhibit.anchor: exhibit for exhibit in exhibits}
    first_answers = {answer.question.evidence: answer for answer in reversed(answers)}
    leading = [anchor for name in headlines if (anchor := f"figures-{name}") in first_answers]
    topics = {exhibit.page: exhibit.topic for exhibit in exhibits}
    context = {
        "titles": FIRST_PAGES | topics | LAST_PAGES,
        "opening": opening(results, answers),
        "headlines": [(first_answers[anchor], by_anchor[anchor]) for anchor in leading],
        "answers": answers,
        "exhibits": exhibits,
        "learners": learners,
        "meanings": MEANINGS,
        "claims": {record.id: record for record in records},
        "claims_section": claim_pages.claims_section(records),
        "axioms_section": claim_pages.axioms_section(records),
        "errata_section": claim_pages.errata_section(records),
        "run": Provenance.model_validate_json(provenance.read_bytes()),
        "comparison": Verification.model_validate_json(comparison.read_bytes()),
        "rule": RULE,
    }

    paths, pages = [page, *further], {}
    for path in paths:
        template = TEMPLATES.get_template("topic.html" if path.name in topics else path.name)
        pages[path.name] = template.render(context, here=path.name)
    homes = homes_of_ids(pages)
    for path in paths:
        path.write_text(with_links_resolved(path.name, pages[path.name], homes), "utf-8")
