"""The gate on handwritten files over a tiny library: what it accepts, each way to fail, and its cache."""

import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from halfspaces.coq import build, gate, project
from halfspaces.coq.build import Rejected, Unavailable
from halfspaces.coq.gate import judge
from halfspaces.coq.translation import Translation
from halfspaces.errors import InputError

STATEMENT = "Definition statement : Prop := 1 = 2.\nDefinition all_defined : Prop := True.\n"
ADMITTED = "Lemma {} : 1 = 2. Admitted."


@pytest.fixture(autouse=True)
def library(coq, tmp_path, monkeypatch):
    (folder := tmp_path / "library").mkdir()
    (folder / "Premises.v").write_text(f"Axiom given : 1 = 2.\nAxiom idle : True.\n{ADMITTED.format('stub')}")
    (folder / "Model.v").write_text("No proof loads this.")
    monkeypatch.setattr(project, "LIBRARY", folder)
    monkeypatch.setenv("HALFSPACES_COQ_BUILDS", str(tmp_path / "builds"))
    return folder


@pytest.fixture
def compiled(monkeypatch):
    """The names of the files that Coq is started on."""
    names, start = [], subprocess.Popen
    build.installed()
    monkeypatch.setattr(
        subprocess, "Popen", lambda args, **more: names.append(args[-1]) or start(args, **more)
    )
    return names


def claim(proof="given", under="", theorem=None, name="a"):
    theorem = theorem or f"Theorem claim : statement /\\ all_defined. Proof. exact (conj {proof} I). Qed."
    files = {
        "Proofs/Under.v": f"From Halfspaces Require Export Premises.\n{under}\n",
        f"Claims/{name}.v": f"From Proofs Require Import Under.\n{STATEMENT}{theorem}\n",
    }
    computations = {"Proofs.Under.integral": "An integral", "Proofs.Under.idle": "Not used"}
    return Translation(f"Claims/{name}.v", STATEMENT, files, computations)


def test_the_grounds_are_just_what_the_theorem_rests_on():
    assert judge(claim()) == (["given"], [], [])
    under = """Require Import Classical.
Axiom integral : forall n, match n with 0 => 1 = 2 | _ => True end.
Definition both := let _ := classic in integral 0."""
    assert judge(claim("both", under)) == ([], ["An integral"], ["Coq.Logic.Classical_Prop.classic"])


def test_a_theorem_may_rest_on_nothing():
    text = STATEMENT.replace("2", "1") + "Theorem claim : statement /\\ all_defined. now split. Qed."
    assert judge(Translation("Claims/a.v", "", {"Claims/a.v": text}, {})) == ([], [], [])


def look_alike(module, name):
    return claim(f"{module}.{name}", f"Module {module}.\nAxiom {name} : 1 = 2.\nEnd {module}.")


FAILURES = {
    "a false step": (claim("eq_refl"), "Claims/a.v, line 4: "),
    "a false lemma": (claim(under="Lemma no : 1 = 2. reflexivity. Qed."), "Proofs/Under.v, line 2: Unable"),
    "an admitted lemma": (claim("gap", ADMITTED.format("gap")), "listed: Proofs.Under.gap"),
    "an admitted premise": (claim("stub"), "listed: Halfspaces.Premises.stub"),
    "an admitted computation": (claim("integral", ADMITTED.format("integral")), "Proofs.Under.integral"),
    "a new axiom": (claim("mine", "Axiom mine : 1 = 2."), "listed: Proofs.Under.mine"),
    "a premise's name": (look_alike("Premises", "given"), "Proofs.Under.Premises.given"),
    "a logical axiom's name": (look_alike("Classical_Prop", "classic"), "Under.Classical_Prop.classic"),
    "a primitive": (claim("(let _ := PrimInt63.add in given)", "Require PrimInt63."), "listed: .*PrimInt63"),
    "another statement": (claim(theorem="Theorem claim : True. exact I. Qed."), "Gate/Question.v"),
    "a section's hypothesis": (
        claim(theorem="Section S. Hypothesis h : statement. Definition claim := conj h I. End S."),
        "Gate/Question.v",
    ),
    "a forged answer": (
        claim(theorem='Lemma claim : statement /\\ True. idtac "Closed under the global context". Admitted.'),
        "listed: Claims.a.claim",
    ),
    "no guard check": (
        claim("(loop 0)", "Unset Guard Checking. Fixpoint loop (n : nat) : 1 = 2 := loop n."),
        "assumed to be guarded",
    ),
    "no positivity check": (
        claim("(let _ := C in given)", "Unset Positivity Checking. Inductive T := C : (T -> T) -> T."),
        "assumed to be positive",
    ),
    "no universe check": (
        claim("unsafe", "Unset Universe Checking. Definition unsafe := given."),
        "unsafe hierarchy",
    ),
}


@pytest.mark.parametrize(("translation", "reason"), FAILURES.values(), ids=FAILURES)
def test_it_rejects(translation, reason):
    with pytest.raises(Rejected, match=reason):
        judge(translation)


@pytest.mark.parametrize(
    "printed",
    ["", "Axioms:", "a : T", "Closed under the global context\na : T", "Axioms:\na : T\nTheory:\nSet is bad"],
)
def test_an_answer_that_cannot_be_read_is_no_acceptance(printed):
    with pytest.raises(Rejected):
        gate.names_in(printed)


def test_a_name_that_is_no_constant_is_no_acceptance(monkeypatch):
    monkeypatch.setattr(gate, "names_in", lambda _: ["Premises.given", "unknown"])
    with pytest.raises(Rejected, match="cannot be read"):
        judge(claim())


def test_each_file_is_compiled_once_by_concurrent_builds_and_again_after_an_edit(compiled, library):
    with ThreadPoolExecutor(3) as pool:
        assert len(list(pool.map(judge, [claim(name=name) for name in "abb"]))) == 3
    assert sorted(compiled) == ["Premises.v", *["Question.v"] * 4, "Under.v", "a.v", "b.v"]
    judge(claim())
    assert len(compiled) == 8
    (library / "Premises.v").write_text(ADMITTED.format("given"))
    with pytest.raises(Rejected, match="given"):
        judge(claim())


def test_ctrl_c_stops_coq_and_leaves_the_cache_usable(monkeypatch):
    processes, start = [], subprocess.Popen
    build.installed()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(subprocess, "Popen", lambda *a, **k: processes.append(start(*a, **k)) or processes[-1])
        patch.setattr(time, "sleep", lambda _: signal.raise_signal(signal.SIGINT))
        judge(claim())
    assert [process.returncode for process in processes] == [-signal.SIGKILL]
    assert judge(claim()).premises == ["given"]


def test_a_damaged_cache_is_not_the_claim_s_fault(tmp_path):
    judge(claim())
    next(tmp_path.glob("builds/*/Premises.vo")).unlink()
    judge(claim())
    for damage in (b"", b"garbage" * 100):
        next(tmp_path.glob("builds/*/Under.vo")).write_bytes(damage)
        with pytest.raises(InputError, match="delete that folder"):
            judge(claim(name="b"))
    shutil.rmtree(tmp_path / "builds")
    (tmp_path / "builds").touch()
    with pytest.raises(Unavailable, match="cannot build in"):
        judge(claim())


def test_a_library_that_does_not_build_is_not_the_claim_s_fault(library):
    (library / "Premises.v").write_text("Check renamed_since.")
    with pytest.raises(Unavailable, match=r"cannot build our library \(Library/Premises.v, line 1"):
        judge(claim())


@pytest.mark.parametrize(
    ("script", "error", "reason"),
    [
        ("exit 1", Unavailable, "does not run"),
        ('{coqc} "$@" | grep -v ^Coquelicot', Unavailable, "without its library Coquelicot"),
        ('[ $# -gt 1 ] && kill -9 $$; {coqc} "$@"', InputError, "Coq was stopped"),
    ],
)
def test_a_broken_coq_is_not_the_claim_s_fault(tmp_path, monkeypatch, script, error, reason):
    (tmp_path / "coqc").write_text(f"#!/bin/sh\n{script.format(coqc=shutil.which('coqc'))}\n")
    (tmp_path / "coqc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(error, match=reason):
        judge(claim())


def test_the_digest_covers_just_the_files_that_are_loaded(library):
    before = project.digest_of(claim().files)
    (library / "Model.v").write_text("")
    assert before == project.digest_of(claim().files) != project.digest_of(claim(under="(* *)").files)
    (library / "Premises.v").write_text("")
    assert before != project.digest_of(claim().files)
