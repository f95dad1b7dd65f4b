"""Writes the report: results/index.html, and the pages beside it."""

import re
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml

from halfspaces.audit.record import read_records
from halfspaces.pipeline.agreement import RULE
from halfspaces.pipeline.provenance import Provenance
from halfspaces.pipeline.verification import Verification
from halfspaces.report import claim_pages
from halfspaces.report.exhibit import Exhibit
from halfspaces.report.finding import MEANINGS, Results
from halfspaces.report.introduction import Introduction
from halfspaces.report.templating import TEMPLATES
from halfspaces.studies.opening import opening
from halfspaces.studies.questions import all_answers

#: The pages that have a template of their own. Each topic has a page as well, and so does each claim.
TITLES = {
    "index.html": "Summary",
    "proofs.html": "Proofs",
    "errata.html": "Errata",
    "axioms.html": "What is trusted",
    "glossary.html": "Glossary",
    "run.html": "This run",
}
#: The other pages, those of users' topics among them, are linked from the foot of every page.
TABS = ["Summary", "Proofs", "Table 1", "Bounds", "Noise", "Similarity", "Other data", "Glossary"]
UNDER_PROOFS = ("errata.html", "axioms.html", "audit.html")

TEMPLATES.filters["yaml"] = partial(
    yaml.safe_dump, sort_keys=False, default_flow_style=None, allow_unicode=True
)


def homes_of_ids(pages: dict[str, str]) -> dict[str, str]:
    """The first page on which each id stands."""
    return {name: file for file in reversed(pages) for name in re.findall(r' id="([^"]+)"', pages[file])}


def with_links_resolved(html: str, homes: dict[str, str]) -> str:
    """A template links to `#id` wherever that stands. This adds the page, or unlinks what a run left out."""

    def resolved(link: re.Match[str]) -> str:
        return f' href="{quote(homes[link[1]])}#{link[1]}"' if link[1] in homes else ""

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
    cards: list[Path],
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
    titles = TITLES | {exhibit.page: exhibit.topic for exhibit in exhibits}
    context = claim_pages.context_of(records) | {
        "titles": titles,
        "tabs": [file for tab in TABS for file, title in titles.items() if title == tab],
        "opening": opening(results, answers),
        "headlines": [(first_answers[anchor], by_anchor[anchor]) for anchor in leading],
        "answers": answers,
        "exhibits": exhibits,
        "learners": learners,
        "meanings": MEANINGS,
        "links_to_code": True,
        "run": Provenance.model_validate_json(provenance.read_bytes()),
        "comparison": Verification.model_validate_json(comparison.read_bytes()),
        "rule": RULE,
    }

    paths = {path.name: path for path in [page, *further]} | {f"claims/{path.name}": path for path in cards}
    pages = {here: _rendered(here, context) for here in paths}
    homes = homes_of_ids(pages)
    for here, path in paths.items():
        path.write_text(with_links_resolved(pages[here], homes), "utf-8")


def _rendered(here: str, context: dict[str, Any]) -> str:
    if here.startswith("claims/"):
        claim = context["by_id"][Path(here).stem]
        return TEMPLATES.get_template("claim.html").render(context, here=here, tab="proofs.html", claim=claim)
    template = TEMPLATES.get_template(here if here in TITLES else "topic.html")
    return template.render(context, here=here, tab="proofs.html" if here in UNDER_PROOFS else here)
