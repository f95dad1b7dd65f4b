"""Copies of the project, in which the tests run the quick configuration."""

import multiprocessing
import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PARTS = ["Snakefile", "environment.yml", "config", "profiles", "workflow", "src", "paper_checks"]
FORKED_SNAKEMAKE = Path(__file__).with_name("forked_snakemake.py")
# Loading these takes half of a dry run.
FORKS = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
FORKS.set_forkserver_preload(["snakemake.cli", "numba.extending", "pandas", "scipy.stats", "pydantic.main"])


class Clone:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        self.environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder / "src"), str(folder)])}

    def configured(self, arguments, overlay):
        (self.folder / "overlay.yaml").write_text(overlay, encoding="utf-8")
        return [*arguments, "--configfile", "config/quick.yaml", "overlay.yaml"]

    def start(self, *arguments, overlay="{}", python=sys.executable):
        """Snakemake in a new interpreter, and in a process group of its own."""
        return subprocess.Popen(
            [python, "-m", "snakemake", *self.configured(arguments, overlay)],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def snakemake(self, *arguments, overlay="{}", status=0):
        request = {"REQUEST": (self.folder, self.environment, self.configured(arguments, overlay))}
        process = FORKS.Process(target=runpy.run_path, args=(str(FORKED_SNAKEMAKE), request))
        process.start()
        process.join()
        output = (self.folder / "printed.txt").read_text("utf-8")
        assert process.exitcode == status, output[-5000:]
        return output

    def refusal(self, *arguments, **options):
        """The one line with which a run stops before any work."""
        before = self.files()
        output = self.snakemake(*arguments, status=1, **options)
        assert "Traceback" not in output and self.files() == before
        return output.splitlines()[-1]

    def pending(self, **options):
        """The jobs that a run would do, by the names of their logs."""
        return set(re.findall(r"log: results/logs/(\S+)\.log", self.snakemake("--dry-run", **options)))

    def write(self, *names, text="mine"):
        for name in names:
            (self.results / name).parent.mkdir(parents=True, exist_ok=True)
            (self.results / name).write_text(text)

    def files(self):
        return {file: file.stat().st_mtime_ns for file in self.results.rglob("*") if file.is_file()}

    def outputs(self):
        """Every table, figure's numbers and verdict."""
        patterns = ("tables/*", "figures/*.csv", "audit/claims.json", "audit/errata.md")
        files = [file for pattern in patterns for file in self.results.glob(pattern)]
        return {str(file.relative_to(self.results)): file.read_bytes() for file in files}

    @contextmanager
    def edited(self, name):
        file = self.folder / name
        before, times = file.read_bytes(), file.stat()
        file.write_bytes(before + b"\nEDITED = True\n")
        yield
        file.write_bytes(before)
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


def cloned(folder):
    for part in (*PARTS, "results/published"):
        copy = shutil.copytree if (ROOT / part).is_dir() else shutil.copy
        copy(ROOT / part, folder / part)
    return Clone(folder)


@pytest.fixture
def fresh(tmp_path):
    return cloned(tmp_path)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A clone after one quick run on all cores. Tests leave it as it is."""
    folder = tmp_path_factory.mktemp("built") / "l'été dernier"
    folder.mkdir()
    clone = cloned(folder)
    clone.snakemake("--cores", "all")
    return clone


@pytest.fixture
def moved(built, tmp_path):
    """A copy of `built` in another place, for a test to change."""
    return Clone(shutil.copytree(built.folder, tmp_path / "moved"))
