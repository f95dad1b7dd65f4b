"""Runs the docs' examples, a page at a time in an empty folder, and follows their links."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from halfspaces.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
FILE_NAME = re.compile(r"# (\S+\.(?:py|yaml))\n")
NOT_TRIED = (
    *("pip install", "uv pip install", "apt install", "git add", "--group rivals"),  # they change the machine
    *("cd out", "coq_makefile", "make -j2"),  # tests/coq/test_replay.py runs these
    "pytest",
)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if p.name != "compare.md" and {"python", "console", "sh"} & dict(blocks(p)).keys()],
    ids=lambda p: p.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    """In this process, which spares the imports. The tutorial's test starts the commands as a shell does."""
    monkeypatch.chdir(tmp_path)
    Path("config").symlink_to(ROOT / "config")
    script, commands, lines = "", [], []
    for language, text in blocks(page):
        if named := FILE_NAME.match(text):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            script += text
        elif language == "console":
            commands += re.findall(r"^\$ (?:uv run )?halfspaces (.*)", text, re.M)
        elif language == "sh":
            lines += [part for line in text.splitlines() for part in line.split(" && ")]
    Path("examples.py").write_text(script, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    runpy.run_path("examples.py", run_name="__main__")
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command
    for line in lines:
        try_out(shlex.split(line.removeprefix("uv run "), comments=True))


def try_out(words):
    """A shell command that would take many minutes, taken as far as it goes in seconds."""
    match words:
        case ["snakemake", *arguments]:
            python("-m", "snakemake", "--dry-run", "--snakefile", ROOT / "Snakefile", *arguments)
        case ["python", "-m", "tests.random_proofs.holes" as module, *arguments]:
            # One case finds few of the holes, and that is a failure of the command.
            assert "missed" in python("-m", module, *arguments, "--cases", "1", cwd=ROOT, status=1)
        case ["python", "-m", module, *arguments]:
            python("-m", module, *arguments, "--cases", "1", cwd=ROOT)
        case ["python", script, *_]:
            python("-c", f"import {Path(script).stem}", cwd=(ROOT / script).parent)
        case _:
            assert " ".join(words).startswith(NOT_TRIED), words


def python(*arguments, cwd=None, status=0):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == status and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in prose(PAGES[0])] == []
