"""How claims are found and linked, and when the build fails."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from halfspaces.audit import claim_files
from halfspaces.audit.examine import audit
from halfspaces.audit.record import as_json, read_records
from halfspaces.cli.check import QUICK
from halfspaces.errors import InputError
from halfspaces.report.layout import arrange
from halfspaces.studies.claims import run

CLAIMS, ERRATA, PASSED = Path("claims.json"), Path("errata.md"), Path("passed.txt")


def build():
    """The workflow's jobs up to the last one."""
    names = claim_files.files()
    for name in names:
        run.check_claim(name, 0, QUICK, Path(f"{name}.json"))
    run.gather([Path(f"{name}.json") for name in names], CLAIMS, ERRATA)
    return {record.id: record for record in read_records(CLAIMS)}


def test_the_build_passes_if_every_verdict_is_as_expected(write_claim):
    write_claim("a")
    write_claim("b")
    build()
    run.pass_or_fail(CLAIMS, [], PASSED)
    assert "all 2 false variants" in PASSED.read_text()


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("claim.conclusion('Wrong.', inequality('x*x >= x'))", "refuted, but expected: holds"),
        ("claim.conclusion('Part.', computed('2 < 1'), partial=True)", "refuted, but expected: holds"),
        ("claim.false_variant('True.', k='1')", "false variant 2: holds"),
        ("claim.sharp('k', 'Not sharp.', best='1.5')", "false variant 2: holds"),
        ("claim.variants.clear()", "no false variant"),
        (
            "claim.erratum('F0', printed='', fails='', repair='', repaired='b', effect='')",
            "expected: refuted",
        ),
    ],
)
def test_the_build_fails_after_the_evidence_is_written(write_claim, body, problem):
    write_claim("a", body)
    assert build()["a"].problems
    with pytest.raises(InputError, match=problem):
        run.pass_or_fail(CLAIMS, [], PASSED)
    assert not PASSED.exists()


def test_a_sharp_constant_is_bracketed_from_both_sides(write_claim):
    write_claim("a", "claim.sharp('k', 'Right.', best='2'); claim.sharp('k', 'Too bold.', best='2.5')")
    record = audit("a", 0, QUICK.model_copy(update={"certify_sharpness": True}))
    assert [sharp.confirmed_at.verdict for sharp in record.sharp_constants] == ["holds", "refuted"]


@pytest.mark.parametrize(
    ("checks", "grade", "partial"),
    [
        (
            "claim.conclusion('Grid.', near); claim.conclusion('Aside.', true, partial=True)",
            "computed",
            False,
        ),
        ("claim.conclusion('Grid.', near, partial=True); claim.conclusion('All.', true)", "proved", False),
        ("claim.conclusion('Aside.', true, partial=True)", "proved", True),
    ],
)
def test_a_sharp_constant_borrows_no_grade_from_a_part_of_the_claim(write_claim, checks, grade, partial):
    start = "claim.conclusions.clear(); near = computed('k <= 2'); claim.sharp('k', 'Right.', best='2')"
    write_claim("a", f"{start}; {checks}")
    [sharp] = audit("a", 0, QUICK.model_copy(update={"certify_sharpness": True})).sharp_constants
    assert (sharp.confirmed_at.grade, sharp.confirmed_at.partial) == (grade, partial)


def test_two_errata_may_not_share_a_label(write_claim):
    write_claim("a")
    for name in "bc":
        write_claim(name, "claim.erratum('F1', printed='', fails='', repair='', repaired='a', effect='')")
    assert "another erratum is labelled F1 too" in build()["c"].problems


def test_a_truncated_record_is_named(write_claim):
    write_claim("a")
    build()
    Path("a.json").write_bytes(Path("a.json").read_bytes()[:200])
    with pytest.raises(InputError, match=r"a\.json is damaged"):
        run.gather([Path("a.json")], CLAIMS, ERRATA)


def contains(new, old):
    if isinstance(old, dict):
        return all(contains(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return all(contains(*pair) for pair in zip(new, old, strict=True))
    return new == old


@pytest.mark.parametrize(
    "folder", ["results", "tests/released/fixtures/9459174", "tests/released/fixtures/75bd53a"]
)
def test_the_published_records_open_whole(folder):
    published = Path(__file__).parents[2] / folder / "published/audit/claims.json"
    assert contains(json.loads(as_json(read_records(published))), json.loads(published.read_bytes()))


def test_the_layout_has_no_overlap_and_every_arrow_points_right():
    uses = {"a": [], "b": ["a"], "c": ["a", "b"], "d": ["a", "c"], "e": [], "f": ["b", "e"], "g": []}
    places, routes = arrange(uses)
    assert all(a[0] != b[0] or abs(a[1] - b[1]) > 0.99 for a, b in combinations(places.values(), 2))
    assert set(routes) == {(used, user) for user in uses for used in uses[user]}
    for (used, user), route in routes.items():
        assert len(route) > 1
        assert [column for column, _ in route] == list(range(places[used][0], places[user][0] + 1))
