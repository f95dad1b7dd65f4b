import sys

import pytest

import paper_checks
from halfspaces.audit import claim_files
from halfspaces.audit.evidence import Context
from halfspaces.cli.check import QUICK


@pytest.fixture
def run():
    """Runs one check, at the quick effort unless told otherwise."""

    def outcome(check, seed=0, **effort):
        return check.run(Context("test", seed, QUICK.model_copy(update=effort)))

    return outcome


@pytest.fixture
def write_claim(tmp_path, monkeypatch):
    """Makes an empty folder stand in for paper_checks, and writes claims into it."""
    (tmp_path / "__init__.py").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(claim_files, "source_of", lambda _: tmp_path / "__init__.py")
    monkeypatch.setattr(paper_checks, "__path__", [str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    written = []

    def write(name, body=""):
        written.append(name)
        sys.modules.pop(f"paper_checks.{name}", None)
        (tmp_path / f"{name}.py").write_text(
            "from halfspaces.audit import *\n"
            "claim = Claim('T', paper(1), 'S', constants={'k': '2'})\n"
            "true = inequality('x*x + 1 >= k*x')\n"
            "claim.conclusion('Direct.', true)\n"
            "claim.false_variant('False.', k='2.06')\n" + body
        )

    yield write
    for name in written:
        sys.modules.pop(f"paper_checks.{name}", None)
