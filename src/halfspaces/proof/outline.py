"""A statement in the parts that a page sets apart: hypotheses, a table of cases, conclusion and names."""

import re
from typing import NamedTuple

from halfspaces.proof import terms
from halfspaces.proof.reader import reader
from halfspaces.proof.statements import Argument, Statement, statement_of
from halfspaces.proof.symbols import symbol
from halfspaces.proof.terms import Term, core, free
from halfspaces.proof.tex import BOTH, Printer
from halfspaces.proof.typeset import definitions


class Outline(NamedTuple):
    """All of it is TeX."""

    hypotheses: list[str]
    #: In each row, the value of the first variable implies the values of the others.
    cases: list[dict[str, str]]
    conclusion: str
    #: Every name that is not bound within a formula, with the definition of each abbreviation.
    names: dict[str, str | None]


def outline(source: Argument) -> Outline:
    tex = Printer(reader(source.setting))
    stated = statement_of(source, tex.read)
    cases = {each: case for each in stated.hypotheses.values() if (case := _case(each, tex))}
    if len(cases) < 2 or len({tuple(case) for case in cases.values()}) > 1:
        cases = {}
    hypotheses = [tex(each, BOTH) for each in stated.hypotheses.values() if each not in cases]
    conclusion = tex(stated.conclusion)
    defined = definitions(tex)
    names = dict.fromkeys(_variables(stated, tex, [*hypotheses, conclusion, *defined.values()]))
    return Outline(hypotheses, list(cases.values()), conclusion, names | defined)


def _case(hypothesis: Term, tex: Printer) -> dict[str, str]:
    """The values in a hypothesis such as n = 1 ⇒ d = 3 and R = 7. Any other has none."""
    if hypothesis.op != "implies" or hypothesis.args[1].op != "and":
        return {}
    equations = [hypothesis.args[0], *hypothesis.args[1].args]
    if any(each.op != "==" or each.args[0].op != "variable" for each in equations):
        return {}
    case = {tex(each.args[0]): tex(each.args[1]) for each in equations}
    return case if len(case) == len(equations) else {}


def _variables(stated: Statement, tex: Printer, printed: list[str]) -> list[str]:
    """The free ones, and those of the draw and of the state that a formula shows."""
    whole = terms.conjunction(map(core, stated.parts))
    names = [each.label for each in terms.in_order(free(whole) | terms.free_in(stated.parts))]
    setting = tex.read.setting
    moving = [each.label for each, _ in tex.read.draws] if setting.draw else []
    moving += [*setting.process.state] if setting.process else []
    text = " ".join(printed)
    return [*names, *(name for name in moving if _shows(text, symbol(name)))]


def _shows(text: str, tex: str) -> bool:
    return re.search(rf"(?<![\\a-zA-Z]){re.escape(tex)}(?![a-zA-Z])", text) is not None
