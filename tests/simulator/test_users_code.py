"""A user's learner that is edited, fails, hangs or meets a bad cache: never stale, and always named."""

import logging
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from importlib.metadata import requires

import pytest
from numba.core.compiler_lock import global_compiler_lock
from packaging.requirements import Requirement

from halfspaces import compare
from halfspaces.cli import main
from halfspaces.errors import InputError
from halfspaces.runtime import catalog, progress, user_files, worker
from halfspaces.simulator.setup import Setup
from halfspaces.studies.failures import read_rows, require_none, save_rows

USUAL = ["--dim", "3", "--epsilon", "1e-2", "--trials", "2"]
LEARNER = """import os, sys
from halfspaces import Learner
class Mine(Learner):
    compiled = {compiled}
    def learn(self, x, y):
        {body}
"""


def learner_file(folder, body, compiled=False, name="mine.py", header=""):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(header + LEARNER.format(body=body, compiled=compiled))
    return str(folder / name)


def python(code, folder, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True).strip()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sys.exit(0)", "called sys.exit(0)"),
        ("os._exit(0)", "ended its process (exit status 0)"),
        ("while True: pass", "did not return within the time limit of 0.1 seconds"),
        ("sum(range(10**15))", "did not return"),  # like machine code, this never yields to Python
    ],
)
@pytest.mark.parametrize("command", [["simulate", *USUAL], ["check-learner"]])
def test_a_learner_that_exits_or_hangs_is_named(command, body, words, tmp_path, capsys, caplog):
    limit = "0.1" if "did not return" in words else "60"
    assert main([*command, learner_file(tmp_path, body), "--time-limit", limit]) == 1
    said = capsys.readouterr().out + caplog.text
    assert words in said and "mine" in said


def test_a_job_saves_a_hang_as_a_failure_and_keeps_the_other_results(tmp_path, monkeypatch):
    monkeypatch.setenv("HALFSPACES_JOB_MINUTES", "0.002")
    hangs, paths = learner_file(tmp_path, "while True: pass"), [tmp_path / "a.json", tmp_path / "b.json"]
    save_rows(lambda: Setup(catalog.learner_class(hangs), {}, 3, 0, 9, 9).run(0, [1e-9]), hangs, paths[0])
    monkeypatch.delenv("HALFSPACES_JOB_MINUTES")
    save_rows(lambda: [{"labels": 7}], "dkm", paths[1])
    rows, failures = read_rows(paths)
    assert rows["labels"].tolist() == [7] and list(failures) == ["mine"]
    with pytest.raises(InputError, match=r"'mine' .* did not return .* delete .*a\.json"):
        require_none(paths, [], tmp_path / "passed")


@pytest.mark.parametrize("fork", {worker.FORK, False})
def test_slow_work_that_lives_outlasts_the_limit_and_shows_progress(fork, monkeypatch, caplog):
    def work():
        from halfspaces.runtime.progress import beat

        for _ in range(16):
            time.sleep(0.05)
            beat()
        yield "done"

    monkeypatch.setattr(worker, "FORK", fork)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0.2)
    caplog.set_level(logging.INFO, "halfspaces")
    assert list(worker.watched(work, "slow", limit=0.5)) == ["done"]
    assert "slow: working" in caplog.text


def test_a_slow_start_is_no_hang(tmp_path, monkeypatch):
    """A worker that is spawned loads the users' files again."""
    header = "import multiprocessing, time\ntime.sleep(1 if multiprocessing.parent_process() else 0)\n"
    monkeypatch.setattr(user_files, "_LOADED", {})
    monkeypatch.setattr(worker, "FORK", False)
    cls = catalog.learner_class(learner_file(tmp_path, "pass", header=header))
    assert list(worker.watched(lambda: [cls.__name__], "slow", limit=0.5)) == ["Mine"]


def test_a_slow_compilation_is_no_hang_but_an_endless_one_is(monkeypatch):
    def compiling(seconds):
        with global_compiler_lock:
            time.sleep(seconds)
        yield "done"

    assert list(worker.watched(lambda: compiling(0.6), "slow", limit=0.3)) == ["done"]
    monkeypatch.setattr(worker, "PREPARING_SECONDS", 0.1)
    with pytest.raises(worker.Failure, match="did not return"):
        list(worker.watched(lambda: compiling(99), "endless", limit=0.1))


def test_a_worker_of_a_pool_can_compare():
    options = {"trials": 2, "cores": 1, "compile": False, "progress": False}
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply(compare, (["perceptron"], [3], [0.1]), options)
    assert result.summary["reached"].tolist() == [1]


def test_threadpoolctl_is_new_enough_to_see_the_blas_of_numpy_2():
    [needed] = [one for one in map(Requirement, requires("halfspaces")) if one.name == "threadpoolctl"]
    assert "3.4" not in needed.specifier


def test_ctrl_c_stops_a_compiled_trial():
    endless = Setup(catalog.learner_class("dkm"), {}, 10, 0, 1e15, 1e15, literal=True)
    endless.run(0, [0.4])
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        endless.run(0, [1e-12])
    signal.signal(signal.SIGVTALRM, usual)


@pytest.mark.parametrize("damaged", ["", '{"rows": [', "[]"])
def test_a_damaged_trial_file_is_named(damaged, tmp_path):
    (path := tmp_path / "dkm.json").write_text(damaged)
    with pytest.raises(InputError, match=r"dkm\.json is damaged"):
        read_rows([path])


def test_an_edit_to_a_compiled_learner_or_its_neighbour_is_seen(tmp_path):
    file = learner_file(tmp_path, "self.band = widths.BAND", compiled=True, header="import widths\n")
    for band in (0.5, 0.7):
        (tmp_path / "widths.py").write_text(f"BAND = {band}")
        trace = Setup(catalog.learner_class(file), {}, 3, 0, 5, 50).run(0, [1e-9], trace=9).trace
        assert trace["band"][-1] == band


@pytest.mark.parametrize("header", ["import shared\n", "from . import shared\n"])
def test_each_learner_gets_the_module_beside_its_own_file(header, tmp_path):
    classes = []
    for band in (1, 2):
        file = learner_file(tmp_path / str(band), "return shared.BAND", header=header)
        (tmp_path / str(band) / "shared.py").write_text(f"BAND = {band}")
        classes.append(catalog.learner_class(file))
    assert [cls(3, None).learn(None, 1) for cls in classes] == [1, 2]


def test_a_file_that_exits_as_it_loads_is_named(tmp_path):
    with pytest.raises(InputError, match=r"'mine' .*mine.py, line 1\) does not load: SystemExit"):
        catalog.learner_class(learner_file(tmp_path, "pass", header="raise SystemExit(0)\n"))


def test_a_class_pickles_after_a_namesake_from_another_folder_was_loaded(tmp_path):
    first, second = (learner_file(tmp_path / folder, "pass") for folder in "ab")
    cls, other, again = map(catalog.learner_class, (first, second, first))
    assert pickle.loads(pickle.dumps(cls)) is cls is again is not other


def test_a_file_that_compares_itself_is_told_what_to_do(tmp_path):
    header = "from halfspaces import compare\ncompare([__file__], [3], [0.1])\n"
    with pytest.raises(InputError, match="__main__"):
        catalog.learner_class(learner_file(tmp_path, "pass", header=header))


@pytest.mark.parametrize("name", ["a\\b.py", "a{b}.py", "a<b>.py"])
def test_an_odd_file_name_is_simulated_but_refused_by_the_workflow(name, tmp_path):
    file = learner_file(tmp_path, "self.v += y * x", name=name)
    assert main(["simulate", file, *USUAL, "--max-labels", "5"]) == 0
    with pytest.raises(InputError, match="rename the file"):
        catalog.available([file])


def test_every_learner_runs_with_numba_switched_off(tmp_path):
    code = """
from halfspaces.runtime.catalog import learner_class, shipped
from halfspaces.simulator.setup import Setup
setups = [Setup(learner_class(name), {}, 3, 0, 8, 500) for name in shipped()]
print(min(setup.run(0, [1e-9]).outcomes[0].labels for setup in setups))
"""
    assert int(python(code, tmp_path, NUMBA_DISABLE_JIT="1")) > 1
