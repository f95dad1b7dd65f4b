"""A command replaces or deletes only files that it wrote, and all of them or none."""

import errno
from pathlib import Path

import numpy as np
import pytest

from halfspaces.cli import main
from halfspaces.errors import InputError
from halfspaces.runtime.outputs import RECORD, require_writable, writing


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(outdated=(), **files):
    with writing(Path(), outdated) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def contents():
    """A scratch folder that was left behind fails here."""
    return {file.name: file.read_text("latin-1") for file in Path().iterdir() if file.name != RECORD}


def test_commands_share_a_folder_with_each_other_and_with_the_user():
    Path("notes").write_text("mine")
    save(a="1", b="1")
    save(c="2")
    save(a="3", b="3")
    assert contents() == {"notes": "mine", "a": "3", "b": "3", "c": "2"}


def link(path, target):
    path.rename("elsewhere")
    path.symlink_to(target)


@pytest.mark.parametrize(
    "take",
    [
        lambda path: path.write_text("edited"),
        lambda path: Path("a").replace(path),  # ours, but under a name that the user chose
        lambda path: link(path, "elsewhere"),
        lambda path: link(path, "nowhere"),
        lambda path: path.unlink() or path.mkdir(),
        lambda path: Path(RECORD).unlink(),  # as in a folder that release 0.1 wrote
        lambda path: Path(RECORD).write_bytes(b"\xff\x00{"),
    ],
)
def test_a_name_that_is_not_known_to_be_ours_is_refused_before_and_after_the_work(take):
    save(a="1", b="2")
    take(Path("b"))
    before = {file: file.lstat().st_ino for file in Path().iterdir()}
    with pytest.raises(InputError, match="will not replace 'b'"):
        require_writable(Path(), ["b", "c"])
    with pytest.raises(InputError, match="will not replace 'b'"):
        save(b="3", c="3")
    assert {file: file.lstat().st_ino for file in Path().iterdir()} == before


def test_a_record_that_was_cut_short_loses_only_what_was_cut():
    save(a="1", b="1")
    Path(RECORD).write_bytes(Path(RECORD).read_bytes()[:-9])
    Path("b").unlink()
    for text in "23":
        save(a=text, b=text)
    assert contents() == {"a": "3", "b": "3"}


def test_the_record_is_not_written_through_a_link():
    Path("notes").write_text("mine")
    Path(RECORD).symlink_to("notes")
    with pytest.raises(InputError, match="plain file"):
        save(a="1")
    assert contents() == {"notes": "mine"}


def test_only_our_own_outdated_files_are_deleted():
    save(goal1="1", goal2="1", goal3="1", other="1")
    Path("goal3").write_text("edited")
    Path("goal4").write_text("mine")
    save(outdated=["goal*"], goal1="2")
    assert contents() == {"goal1": "2", "goal3": "edited", "goal4": "mine", "other": "1"}


@pytest.mark.parametrize("step", range(6))
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_at_any_step_leaves_the_old_files_whole(step, fault, raised, monkeypatch):
    save(a="1", b="1")
    steps, rename = iter(range(99)), Path.rename

    def may_fail():
        if next(steps) == step:
            raise fault

    monkeypatch.setattr(Path, "rename", lambda source, target: (rename(source, target), may_fail()))
    with pytest.raises(raised), writing(Path()) as draft:
        for name in "abc":
            (draft / name).write_text("2")
        may_fail()
    assert contents() == {"a": "1", "b": "1"}
    monkeypatch.setattr(Path, "rename", rename)
    save(a="3", b="3")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("check eq-2 --report out", "claim_graph.csv"),
        ("check eq-2 --export out", "eq-2.step1.1.smt2"),
        ("goodness data.csv --label y --gamma 0.1 --tau 0.2 --plot out/f.svg", "f.svg"),
    ],
)
def test_a_command_replaces_its_own_file_but_not_the_users(command, name, capsys):
    np.savetxt(
        "data.csv", [[x / 7, x > 5] for x in range(0, 24, 2)], delimiter=",", header="x,y", comments=""
    )
    Path("out").mkdir()
    (by_hand := Path("out/eq-2.by-hand.smt2")).write_text("mine")
    assert [main(command.split()), main(command.split())] == [0, 0]
    assert Path("out", name).stat().st_size > 0
    Path("out", name).write_text("mine")
    capsys.readouterr()
    assert main(command.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert name in line and Path("out", name).read_text() == by_hand.read_text() == "mine"
