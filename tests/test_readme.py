"""Each figure in the README is the one in the published tables."""

import json
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[1]
PUBLISHED = ROOT / "results" / "published"
README = " ".join((ROOT / "README.md").read_text("utf-8").split())
CLAIMS = json.loads((PUBLISHED / "audit" / "claims.json").read_bytes())


def table(name, query):
    return pd.read_csv(PUBLISHED / "tables" / f"{name}.csv").query(query)


def cell(name, query, column):
    return table(name, query)[column].item()


def test_the_proofs():
    paper = [c for c in CLAIMS if (c["source"], c["expected"]) == ("paper", "holds")]
    proofs = [claim["proof"] for claim in paper]
    assert all(proof["chained"] and not proof["assumptions"] for proof in proofs)
    assert f"All {len(proofs)} claims that we take from it" in README
    assert all("coq" in proof["checked_by"] and not proof["coq"]["computations"] for proof in proofs)
    premises = {name for proof in proofs for name in proof["coq"]["premises"]}
    existence = {"sphere", "sphere_exists", "unit_interval", "unit_interval_exists"}
    assert len(premises - existence) == 6 and "six textbook facts about the sphere" in README
    trusting = [c["id"] for c in CLAIMS if c["proof"].get("coq", {}).get("computations")]
    assert len(trusting) == 4 and "Four claims of our own also rest" in README
    assert {claim["standing"] for claim in CLAIMS if claim["expected"] == "holds"} == {"proved"}


def test_table_1():
    labels = [
        cell("table1", f"learner == 'dkm' and dim == 10 and epsilon == {e}", "labels")
        for e in (1e-2, 1e-4, 1e-12)
    ]
    assert (
        "{:,.0f} labels to reach ε = 1e-2, {:,.0f} for 1e-4 and {:,.0f} for 1e-12".format(*labels) in README
    )
    named = table("table1_verdicts", "learner in ['dkm', 'perceptron', 'passive', 'qbc', 'bbz']")
    assert (named.learner.nunique(), set(named.verdict)) == (5, {"agrees"})
    assert (
        cell("table1_verdicts", "learner == 'dhm' and count == 'labels' and variable == 'epsilon'", "verdict")
        == "exceeds"
    )


def test_the_guarantees():
    allowed = cell("theorem_3", "dim == 10 and epsilon == 1e-6 and patience > 100", "labels_allowed")
    assert f"allows {allowed / 1e6:.0f} million labels" in README
    proved, exact = (
        cell("guarantee", "claim == 'dkm-certified' and dim == 10", c) for c in ("proved", "exact")
    )
    assert f"allows {proved:,}, and {exact:,.0f} are needed" in README
    assert f"that {cell('guarantee', 'dim == 10 and noise == 0.1', 'proved'):,} labels suffice" in README


def test_where_dkm_is_beaten():
    best = table("table1", "learner in ['bayes-point', 'uncertainty'] and dim == 10 and epsilon == 1e-6")
    assert f"that is {best.labels_floor.iloc[0]:.0f}." in README
    assert list(best.labels <= 1.1 * best.labels_floor) == [True, True]
    real = table("real_data", "learner == 'dkm'")
    assert real.lost_against_random.sum() > real.won_against_random.sum()


def test_no_record_holds_a_memory_address():
    assert " at 0x" not in json.dumps(CLAIMS)
