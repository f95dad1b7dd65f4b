"""Runs the docs' examples, a page at a time in an empty folder, and follows their links."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from halfspaces.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
FILE_NAME = re.compile(r"# (\S+\.(?:py|yaml))\n")


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if p.name != "compare.md" and {"python", "console"} & dict(blocks(p)).keys()],
    ids=lambda p: p.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    """In this process, which spares the imports. The tutorial's test starts the commands as a shell does."""
    monkeypatch.chdir(tmp_path)
    script, commands = "", []
    for language, text in blocks(page):
        if named := FILE_NAME.match(text):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            script += text
        elif language == "console":
            commands += re.findall(r"^\$ (?:uv run )?halfspaces (.*)", text, re.M)
    Path("examples.py").write_text(script, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    runpy.run_path("examples.py", run_name="__main__")
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command


def test_links_lead_to_files():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", BLOCK.sub("", page.read_text("utf-8")))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
