"""The library and every shipped proof in Coq, and what `check` says with Coq and without it."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

from halfspaces.audit import Theorem, claim_files, replay
from halfspaces.audit.record import read_records
from halfspaces.cli import check, main
from halfspaces.coq import build, hints, project
from halfspaces.coq.gate import judge
from halfspaces.coq.translation import Untranslatable, translate
from halfspaces.pipeline.verification import same_verdicts
from halfspaces.studies.claims import show
from halfspaces.studies.claims.replay import replay_claim
from halfspaces.studies.claims.run import check_claim

CLAIM = """from halfspaces.audit import *
claim = Theorem("T", Source("S"), hypotheses=["a >= {}"], shows="a**2 >= a")
claim.qed()
"""


def test_the_library_its_model_and_the_examples_compile_with_nothing_admitted(coq):
    examples = {
        f"Examples/{file.name}": file.read_text("utf-8") for file in Path(__file__).parent.glob("*.v")
    }
    files = project.library() | examples
    build.build(files, cores=2)
    taken = re.compile(r"\b(Admitted|Axioms?|Parameters?|Conjecture)\b")
    code = {path: re.sub(r"\(\*.*?\*\)", "", text, flags=re.DOTALL) for path, text in files.items()}
    found = {path: {*taken.findall(text)} for path, text in code.items() if taken.search(text)}
    assert found == {"Library/Premises.v": {"Axiom"}}


def test_coq_accepts_every_shipped_proof_from_the_stored_hints(coq, monkeypatch, tmp_path):
    monkeypatch.setattr(hints, "_own_file", lambda: tmp_path / "none")
    monkeypatch.setattr(hints, "store", cache(hints.store.__wrapped__))  # without what others have found
    monkeypatch.setattr("halfspaces.coq.replay.FILES", {})
    claims = {name: claim_files.load(name) for name in claim_files.files()}
    digests, judgements = {}, []
    with ThreadPoolExecutor(2) as pool:
        for name in (name for name, claim in claims.items() if isinstance(claim, Theorem)):
            translation = translate(claims[name], name, search=False)
            digests[name] = project.digest_of(translation.files)
            judgements.append(pool.submit(judge, translation))
    assert [error for each in judgements if (error := each.exception())] == []
    # Otherwise a run without Coq could not say that Coq accepted these proofs in the published run.
    published = read_records(Path(__file__).parents[2] / check.PUBLISHED)
    assert digests == {record.id: record.proof.coq.digest for record in published if record.proof.coq}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """`check` on a user's claim, as a user has it: Coq is used if it is there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HALFSPACES_NO_COQ")
    Path("mine.py").write_text(CLAIM.format(1))

    def printed(*options, status=0):
        assert main(["check", *options]) == status
        text = capsys.readouterr().out
        return json.loads(text)[0] if "--json" in options else text

    return printed


def test_coq_accepts_a_user_s_claim(coq, run):
    assert "z3 and Coq checked the proof." in (text := run("mine.py"))
    assert re.search("In Coq it rests on: .*sig_forall_dec", text)
    assert run("mine.py", "--json")["proof"]["checked_by"] == ["z3", "coq"]
    assert run("mine.py", "--json", "--no-coq")["proof"]["checked_by"] == ["z3"]


def test_the_card_shows_the_statement_and_its_grounds(coq, run, tab, faults_of):
    found = run("mine.py", "--json", "--report", "out")["proof"]["coq"]
    assert not faults_of(Path("out/index.html").absolute())
    card = tab.text_content(".coq")
    assert all(text in card for text in [found["statement"], found["digest"], *found["axioms"]])


def test_a_proof_that_coq_rejects_fails_the_check(coq, run, monkeypatch):
    def admitted(*arguments, **options):
        made = translate(*arguments, **options)
        return made._replace(
            files=made.files | {made.file: made.files[made.file].replace("Qed.", "Admitted.")}
        )

    monkeypatch.setattr(replay, "translate", admitted)
    record = run("mine.py", "--json", status=1)
    assert (record["standing"], record["proof"]["checked_by"]) == ("not shown", ["z3"])
    assert "Coq rejects" in record["summary"] and "admitted" in record["problems"][0]


def test_a_proof_that_cannot_be_translated_says_so_and_passes(coq, run, monkeypatch, caplog):
    def refuse(*_, **__):
        raise Untranslatable("it is odd")

    monkeypatch.setattr(replay, "translate", refuse)
    assert "Coq has not checked it, since it is odd." in run("mine.py", "--export", "out")
    assert "leaves out mine.py" in caplog.text and not Path("out/_CoqProject").exists()
    Path("mine.py").write_text(CLAIM.format(0))  # a proof that fails does not go to Coq
    assert "coq" not in run("mine.py", "--json", status=1)["proof"]


def test_without_coq_the_published_run_vouches_only_for_the_same_files(coq, run, monkeypatch, tmp_path):
    check.PUBLISHED.parent.mkdir(parents=True)
    check.PUBLISHED.write_text(json.dumps([run("mine.py", "--json")]))
    monkeypatch.setenv("PATH", str(tmp_path))
    same = run("mine.py", "--json")
    assert "here, and Coq accepted it in the published run" in same["summary"]
    assert (same["proof"]["checked_by"], same["proof"]["coq"]["run"]) == (["z3", "coq"], "published")

    Path("mine.py").write_text(CLAIM.format(2))
    other = run("mine.py", "--json")
    assert other["proof"]["checked_by"] == ["z3"] and "Coq is not installed" in other["summary"]
    Path("other.json").write_text(json.dumps([other]))
    assert same_verdicts(check.PUBLISHED.read_text(), json.dumps([other]))[0] == "identical"
    for claims in (check.PUBLISHED, Path("other.json")):
        show.tables(claims, [Path(f"{claims.stem}.csv")], [], [])
    assert Path("claims.csv").read_bytes() == Path("other.csv").read_bytes()


def test_a_saved_replay_serves_until_coq_is_installed(coq, run, monkeypatch, tmp_path):
    checked, replayed = check.SAVED / "eq-3.json", check.REPLAYED / "eq-3.json"
    for file in (checked, replayed, check.PUBLISHED):
        file.parent.mkdir(parents=True)
    check.PUBLISHED.write_text("[]")
    check_claim("eq-3", 0, check.QUICK, checked)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        replay_claim(checked, check.PUBLISHED, replayed)
        replayed.write_text(replayed.read_text("utf-8").replace("not installed", "saved"), "utf-8")
        assert "since Coq is saved" in run("eq-3")
    assert "z3 and Coq checked" in run("eq-3")


def test_an_export_needs_no_coq_builds_without_python_and_spares_a_user_s_files(coq, run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(Path.cwd()))
        run("eq-3", "--export", "out")
        Path("out/Claims/by_hand.v").write_text("mine")
        run("mine.py", "--export", "out")
    [ours] = {*Path("out/Claims").glob("*.v")} - {Path("out/Claims/by_hand.v")}
    assert Path("out/Claims/by_hand.v").exists() and not Path("out/Library/Model.v").exists()
    make = "coq_makefile -f _CoqProject -o Makefile && make -j2"
    assert b"Axioms:" in subprocess.run(make, shell=True, cwd="out", check=True, capture_output=True).stdout

    ours.write_text("edited")
    before = {file: file.read_bytes() for file in Path("out").rglob("*") if file.is_file()}
    run("mine.py", "eq-3", "--export", "out", status=2)
    assert before == {file: file.read_bytes() for file in Path("out").rglob("*") if file.is_file()}
