"""The claims' parts of a report: their graph, a card for each, the errata and the axioms."""

import re
from pathlib import Path
from typing import Any

from markupsafe import Markup

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import Record, as_json, assignments
from halfspaces.audit.summary import METHODS, counted
from halfspaces.coq.project import LIBRARY
from halfspaces.proof import axioms, built_in
from halfspaces.proof import typeset as formulas
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.report import claim_graph, typeset
from halfspaces.report.formats import number
from halfspaces.report.templating import TEMPLATES

STANDINGS = {
    "proved": "A machine has checked every step of the proof, from the listed axioms.",
    "conditional": "The steps are checked, but they start from an assumption that nothing establishes.",
    "tested": "There is no proof. The direct checks of the statement pass.",
    "not shown": "A step of the proof fails, or the checks do not settle the statement.",
    "refuted": "A direct check has found a counterexample.",
}


def breakable(text: str) -> str:
    """A browser cannot wrap a formula, so a conjunction becomes several."""

    def outside_braces(found: re.Match[str]) -> str:
        before = text[: found.start()]
        return f"$ {found[1]} $" if before.count("{") == before.count("}") else found[0]

    return re.sub(r" \\text\{ (and|or) \} ", outside_braces, text)


TEMPLATES.filters |= {
    "breakable": breakable,
    "anchor": lambda title: "-".join("".join(filter(str.isalnum, word)) for word in title.lower().split()),
    "assignments": assignments,
    "counted": counted,
    "number": number,
    "prose": typeset.prose,
}


def _macros(records: list[Record], code_links: bool = True) -> Any:
    known = {"by_id": {record.id: record for record in records}, "faults": with_errata(records)}
    words = {"methods": METHODS, "standings": STANDINGS}
    return TEMPLATES.get_template("claims.html").make_module(known | words | {"code": code_links})


def claims_section(records: list[Record], code_links: bool = True) -> Markup:
    return _macros(records, code_links).claims(Markup(claim_graph.svg(records)))


def errata_section(records: list[Record]) -> Markup:
    return _macros(records).errata()


def axioms_section(records: list[Record], only_used: bool = False) -> Markup:
    used = {name for record in records for name in record.proof.axioms}
    stated = [(a, formulas.statement(a)) for a in axioms.ALL if a.title in used or not only_used]
    premises = (LIBRARY / "Premises.v").read_text("utf-8")
    return _macros(records).axioms(stated, FUNCTIONS, built_in.FACTS, premises)


def write(records: list[Record], unchecked: list[str], folder: Path) -> Path:
    """A report on these claims alone, which also says why any others are `unchecked`. Returns its page."""
    (folder / "claims.json").write_text(as_json(records), "utf-8")
    claim_graph.draw(records, [folder / f"claim_graph.{suffix}" for suffix in ("png", "pdf", "csv")])
    html = TEMPLATES.get_template("claim_report.html").render(
        records=records,
        unchecked=unchecked,
        claims=claims_section(records, code_links=False),
        errata=errata_section(records).strip(),
        axioms=axioms_section(records, only_used=True) if any(r.proof.chained for r in records) else "",
    )
    page = folder / "index.html"
    page.write_text(html, "utf-8")
    return page
