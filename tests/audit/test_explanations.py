"""The words and the parts with which a card opens."""

import pytest

from halfspaces.audit import Source, Theorem, claim_files
from halfspaces.audit.explanation import explanation_of
from halfspaces.audit.terminal import without_tex
from halfspaces.errors import InputError
from halfspaces.report.typeset import prose


@pytest.mark.parametrize("name", claim_files.files())
def test_a_shipped_claim_explains_itself_and_every_symbol(name):
    with claim_files.opened(claim_files.files()[name]) as claim:
        words = explanation_of(claim)
    assert words.gist and words.says
    assert claim.fault or (words.idea and words.formula)
    assert [each.tex for each in words.symbols if not each.meaning] == []
    for text in [words.says, words.idea, *(each.meaning for each in words.symbols)]:
        assert "\\" not in prose(text) and "$" not in prose(text)
        assert "\\" not in without_tex(text)


def explained(*hypotheses):
    claim = Theorem("Sums", Source("notes"), hypotheses=hypotheses, shows="a + b > n")
    claim.explain("The sum is large.", symbols={"a": "the first term", "z": "not in the statement"})
    return explanation_of(claim)


def test_listed_cases_become_a_table():
    words = explained("n == 1 or n == 2", *(f"implies(n == {n}, a == {n + 1} and b == 0)" for n in (1, 2)))
    assert words.formula.cases == [{"n": "1", "a": "2", "b": "0"}, {"n": "2", "a": "3", "b": "0"}]
    assert len(words.formula.hypotheses) == 1
    assert {each.tex: each.meaning for each in words.symbols} == {"a": "the first term", "b": "", "n": ""}


@pytest.mark.parametrize("other", ["a == 3 and b > 0", "a == 3 and c == 0", "a == 3 and a == 4 and b == 0"])
def test_no_hypothesis_is_lost_to_a_table_that_it_does_not_fit(other):
    formula = explained("implies(n == 1, a == 2 and b == 0)", f"implies(n == 2, {other})").formula
    assert (len(formula.hypotheses), formula.cases) == (2, [])


def test_symbols_of_the_wrong_kind_are_named():
    with pytest.raises(InputError, match="`symbols` must be a dict from names to text"):
        Theorem("Sums", Source("notes"), shows="1 < 2").explain("True.", symbols=["a"])
