"""A job that the warm process forks behaves as one that has a process of its own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from halfspaces.pipeline.launch import ADDRESS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the warm process")

STEPS = """
import os, signal, time
from pathlib import Path

def parent(out: Path): out.write_text(str(os.getppid()))
def fail(out: Path): 1 / 0
def crash(out: Path): os.kill(os.getpid(), signal.SIGKILL)
def hang(out: Path): print("started", flush=True), time.sleep(600)
"""
# Stands in for Snakemake. Its warm process loads and watches only steps.py.
OWNER = """
import os, subprocess, sys
from halfspaces.pipeline import warm

serve = '''
import pathlib, socket, sys
from halfspaces.pipeline import warm
warm._load, warm.modules = lambda _: None, lambda: [pathlib.Path("steps.py")]
warm.serve(socket.socket(fileno=int(sys.argv[1])), None)
'''
popen = subprocess.Popen
subprocess.Popen = lambda command, **options: popen([sys.executable, "-c", serve, command[-1]], **options)
warm.start()
print(os.environ[warm.ADDRESS], flush=True)
sys.stdin.read()
"""


class Workflow:
    def __init__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.owner = subprocess.Popen([sys.executable, "-c", OWNER], **pipes, text=True, process_group=0)
        self.address = self.owner.stdout.readline().strip()

    def launch(self, step):
        order = {
            "function": f"steps:{step}",
            "arguments": {},
            "inputs": {},
            "outputs": {"out": "results/out"},
        }
        Path("order.json").write_text(json.dumps(order))
        return subprocess.Popen(
            [sys.executable, "-m", "halfspaces.pipeline.launch", "order.json", "step.log", "1"],
            env=os.environ | {ADDRESS: self.address},
            stderr=subprocess.PIPE,
            text=True,
        )

    def forks(self):
        """Whether a job runs in the warm process's child, and not in its launcher."""
        assert self.launch("parent").wait() == 0
        return int(Path("results/out").read_text()) != os.getpid()

    def wait_for_the_end(self):
        """The pipe closes only when the warm process and all its jobs are gone."""
        self.owner.communicate(timeout=120)


@pytest.fixture
def workflow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("steps.py").write_text(STEPS)
    workflow = Workflow()
    yield workflow
    if not workflow.owner.stdout.closed:
        workflow.wait_for_the_end()


def test_a_job_that_fails_or_crashes_says_so_and_the_next_one_runs(workflow):
    assert workflow.launch("fail").wait() == 1
    assert "ZeroDivisionError" in Path("step.log").read_text()
    crashing = workflow.launch("crash")
    assert "step.log crashed or was killed" in crashing.communicate()[1] and crashing.returncode == 1
    assert workflow.forks()


def test_code_that_was_edited_during_a_run_is_loaded_afresh(workflow):
    assert workflow.forks()
    Path("steps.py").write_text(STEPS + "EDITED = True")
    assert not workflow.forks()


def test_nothing_outlives_a_killed_workflow_and_jobs_run_without_the_warm_process(workflow):
    launcher = workflow.launch("hang")
    assert workflow.owner.stdout.readline() == "started\n"
    launcher.kill()
    workflow.owner.kill()
    workflow.wait_for_the_end()
    assert not workflow.forks()


def test_ctrl_c_ends_a_job_and_leaves_no_draft(workflow):
    launcher = workflow.launch("hang")
    assert workflow.owner.stdout.readline() == "started\n"
    os.killpg(workflow.owner.pid, signal.SIGINT)
    workflow.wait_for_the_end()
    assert launcher.wait() != 0 and list(Path("results").rglob("*")) == [Path("results/.partial")]
