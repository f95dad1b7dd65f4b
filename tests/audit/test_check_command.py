import json
import math
from pathlib import Path

import pytest

from halfspaces.cli import check, main
from halfspaces.runtime.fingerprint import fingerprint
from halfspaces.studies.claims.run import check_claim


def at(capsys, claim, **point):
    status = main(["check", claim, *(f"--at={name}={value}" for name, value in point.items())])
    return json.loads(capsys.readouterr().out) | {"status": status}


@pytest.mark.parametrize(
    ("d", "theta", "values"),  # from separate small programs
    [
        (2, "pi/2", [0.9936, 0.9977, 0.50000, 0.11313, 0.9899]),
        (3, 0.1, [0.9853, 0.9942, 0.45395, 0.21598, 0.9802]),
        (10, "pi/4", [0.9721, 0.9885, 0.43949, 0.24354, 0.9628]),
        (100, 0.1, [0.9685, 0.9869, 0.40392, 0.28016, 0.9625]),
        (100, "pi/2", [0.9641, 0.9849, 0.50000, 0.19599, 0.9397]),
    ],
)
def test_reference_values(capsys, d, theta, values):
    results = [at(capsys, f"lemma-{n}", d=d, theta=theta) for n in ("6a", "6b", 9, 10, 11)]
    assert [result["value"] for result in results] == pytest.approx(values, abs=6e-5)
    assert all(result["holds"] and result["in_hypothesis"] for result in results)


def test_the_far_corner_meets_the_gaussian_limit(capsys):
    # As θ → 0 and d → ∞, Lemma 9's chance is the mean of Φ(−z) over z in (0, 1/2).
    limit = math.erfc(0.5 / 2**0.5) / 2 + 2 * (1 - math.exp(-1 / 8)) / math.sqrt(2 * math.pi)
    assert at(capsys, "lemma-9", d="1e6", theta=1e-12)["value"] == pytest.approx(limit, abs=1e-6)


def test_a_point_outside_the_hypothesis_is_named(capsys, caplog):
    result = at(capsys, "lemma-10", d=10, theta=3.1)
    assert (result["holds"], result["outside"], result["status"]) == (False, ["0 < theta <= pi/2"], 0)
    assert result["value"] == pytest.approx(0.0042, abs=5e-5)
    assert "outside the hypothesis" in caplog.text


@pytest.mark.parametrize("name", ["L", "N", "mistakes", "samples_needed", "c"])
def test_theorem_3_vouches_for_no_count_below_its_own(capsys, name):
    assert at(capsys, "theorem-3", d=10)["in_hypothesis"]
    result = at(capsys, "theorem-3", **{name: 1})
    assert not result["in_hypothesis"]
    assert "ways to fail" in result["quantity"]


def test_the_printed_m_gives_the_root_of_epsilon_in_any_dimension(capsys):
    assert at(capsys, "theorem-7-as-printed", d=1e15)["value"] == pytest.approx(0.005, rel=1e-9)


def test_a_constant_that_fails_inside_the_hypothesis_exits_with_1(capsys):
    result = at(capsys, "Lemma_6b", d=100, c=0.02)
    assert (result["holds"], result["in_hypothesis"], result["status"]) == (False, True, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lemma-99", "did you mean 'lemma-9'"),
        ("missing.py", "does not exist"),
        ("--at d=3", "exactly one claim"),
        ("lemma-9 --at d=1", "d >= 2"),
        ("lemma-9 --at d=2.5", "floor(d)"),
        ("lemma-9 --at theta=0", "0 < theta"),
        ("lemma-9 --at theta=1e999", "finite number"),
        ("lemma-9 --at theta=nan", "finite number"),
        ("lemma-9 --at theta", "NAME=VALUE"),
        ("lemma-9 --at theta=0,3", "NAME=VALUE"),
        ("lemma-9 --at thta=1", "did you mean 'theta'"),
        ("theorem-3 --at R=-1", ">= 1"),
        ("lemma-4-as-printed --at d=1e16", "d <= 10**6"),
        ("eq-3 --at d=3", "no quantity"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["check", *arguments.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_new_file_is_listed_and_a_saved_record_serves_only_until_it_is_edited(write_claim, capsys):
    write_claim("new_claim")
    check.SAVED.mkdir(parents=True)
    check_claim("new-claim", 0, check.QUICK, saved := check.SAVED / "new-claim.json")
    saved.write_text(json.dumps(json.loads(saved.read_bytes()) | {"title": "Saved"}))
    assert main(["check"]) == 0
    assert capsys.readouterr().out.split()[:2] == ["new-claim", "holds"]
    assert main(["check", "new-claim"]) == 0
    assert "Saved" in capsys.readouterr().out

    before = fingerprint(Path("new_claim.py"))
    write_claim("new_claim", "claim.conclusion('Wrong.', inequality('x >= 0'))")
    assert fingerprint(Path("new_claim.py")) != before
    assert main(["check", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)[0]["verdict"] == "refuted"


def test_a_truncated_record_is_made_again(write_claim, capsys, caplog):
    write_claim("a")
    check.SAVED.mkdir(parents=True)
    (check.SAVED / "a.json").write_text('{"id": "a", "tit')
    assert main(["check", "a"]) == 0
    assert "a: holds" in capsys.readouterr().out and "a.json is damaged" in caplog.text


def test_a_draft_is_checked_by_its_path_and_its_errors_name_it(write_claim, capsys):
    write_claim("_Draft", "claim.conclusion('Square.', true)")
    assert main(["check", "_Draft.py"]) == 0
    assert "2. [holds, z3] Square." in capsys.readouterr().out
    write_claim("_Draft", "claim.conclusion('Typo.', computed('y < 1'))")
    assert main(["check", "_Draft.py"]) == 2
    assert "_Draft.py: the name 'y' is not defined" in capsys.readouterr().err
