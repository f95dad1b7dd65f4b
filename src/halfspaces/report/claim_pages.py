"""What the templates need in order to show claims, and the one-page report of `halfspaces check`."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import Record, as_json, assignments
from halfspaces.audit.summary import METHODS, counted
from halfspaces.coq.project import LIBRARY
from halfspaces.proof import axioms, built_in
from halfspaces.proof import typeset as formulas
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.report import claim_graph, typeset
from halfspaces.report.finding import MEANINGS
from halfspaces.report.formats import Prose, Rows, number
from halfspaces.report.templating import TEMPLATES

STANDINGS = {
    "proved": "A machine has checked every step of the proof.",
    "conditional": "The steps are checked, but they start from an assumption that nothing establishes.",
    "tested": "There is no proof. The direct checks of the statement pass.",
    "not shown": "A step of the proof fails, or the checks do not settle the statement.",
    "refuted": "A direct check has found a counterexample, as it must for an erratum.",
}
#: The words that a table shows as badges.
VERDICTS = {*MEANINGS, *STANDINGS, "agrees", "exceeds"}


def table_of_formulas(cases: list[dict[str, str]]) -> Rows:
    rows = [list(cases[0]), *(list(case.values()) for case in cases)]
    return [[[Prose(f"${tex}$")] for tex in row] for row in rows]


def with_links(html: Markup, claims: dict[str, Record]) -> Markup:
    """Code that is a claim's id becomes its title, linked to its card."""

    def linked(code: re.Match[str]) -> str:
        if not (claim := claims.get(code[1])):
            return code[0]
        return f'“<a href="#claim-{quote(claim.id)}">{typeset.prose(claim.title)}</a>”'

    return Markup(re.sub(r"<code>([\w-]+)</code>", linked, html))


TEMPLATES.tests |= {"verdict": VERDICTS.__contains__, "contains": lambda whole, part: part in whole}
TEMPLATES.filters |= {
    "anchor": lambda title: "-".join("".join(filter(str.isalnum, word)) for word in title.lower().split()),
    "assignments": assignments,
    "cell_line": typeset.cell_line,
    "counted": counted,
    "formula": typeset.formula,
    "line": typeset.line,
    "number": number,
    "prose": typeset.prose,
    "table_of_formulas": table_of_formulas,
    "with_links": with_links,
}


def context_of(records: list[Record]) -> dict[str, Any]:
    return {
        "by_id": {record.id: record for record in records},
        "faults": with_errata(records),
        "drawing": Markup(claim_graph.svg(records)),
        "methods": METHODS,
        "standings": STANDINGS,
        "axioms": [(axiom, formulas.statement(axiom)) for axiom in axioms.ALL],
        "functions": FUNCTIONS,
        "built_in": built_in.FACTS,
        "premises_in_coq": (LIBRARY / "Premises.v").read_text("utf-8"),
    }


def write(records: list[Record], unchecked: list[str], folder: Path) -> Path:
    """A report on these claims alone, which also says why any others are `unchecked`. Returns its page."""
    (folder / "claims.json").write_text(as_json(records), "utf-8")
    claim_graph.draw(records, [folder / f"claim_graph.{suffix}" for suffix in ("png", "pdf", "csv")])
    template = TEMPLATES.get_template("claim_report.html")
    alone = {"answers": [], "exhibits": [], "links_to_code": False}
    html = template.render(context_of(records) | alone, unchecked=unchecked)
    page = folder / "index.html"
    page.write_text(html, "utf-8")
    return page
