import ast
from graphlib import TopologicalSorter

import pytest

from halfspaces.runtime.fingerprint import fingerprint, imports_of, source_of

PACKAGE = source_of("halfspaces").parent
FILES = sorted(PACKAGE.rglob("*.py"))
#: The diagram in docs/architecture.md, from the bottom. The longest matching name decides.
LAYERS = [
    ["errors.py", "learner.py", "problem.py", "runtime", "stats"],
    ["proof"],
    ["coq"],
    ["audit"],
    ["data", "geometry"],
    [
        "learners",
        "problems",
        "similarity",
        "simulator",
        "estimators",
        "migration",
        "problem_conformance.py",
    ],
    ["experiment", "conformance.py"],
    ["report"],
    ["comparison", "__init__.py"],
    ["studies", "guarantees"],
    ["pipeline"],
    ["report/page.py"],
    ["cli", "__main__.py"],
]


def layer(file):
    if not file.is_relative_to(PACKAGE):
        return LAYERS.index(["studies", "guarantees"])  # paper_checks
    within = file.relative_to(PACKAGE)
    homes = [
        (len(name), k) for k, names in enumerate(LAYERS) for name in names if within.is_relative_to(name)
    ]
    assert homes, f"{within} belongs to no layer"
    return max(homes)[1]


def libraries_of(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            found.add(node.module.partition(".")[0])
    return found


def test_imports_point_one_way():
    upward = [(file, used) for file in FILES for used in imports_of(file) if layer(used) > layer(file)]
    assert [f"{file.relative_to(PACKAGE)} → {used.parent.name}/{used.name}" for file, used in upward] == []


def test_imports_have_no_cycle():
    graph = {file: imports_of(file) - {file} for file in FILES}
    assert set(TopologicalSorter(graph).static_order()) >= set(FILES)


def test_the_checker_knows_no_learner():
    used = {used for file in (PACKAGE / "audit").rglob("*.py") for used in imports_of(file)}
    assert PACKAGE / "learner.py" not in used


@pytest.mark.parametrize(
    "source", ["import snakemake.io", "from snakemake.utils import x", "def f():\n from snakemake import io"]
)
def test_every_form_of_import_is_seen(source):
    assert libraries_of(source) == {"snakemake"}


def test_only_the_workflow_imports_snakemake():
    assert [file for file in FILES if "snakemake" in libraries_of(file.read_bytes())] == []


def test_a_fingerprint_follows_content_and_imports_but_not_location(tmp_path):
    files = [tmp_path / f"{name}.py" for name in "abc"]
    for file, text in zip(
        files, ["import halfspaces.stats.seeds"] * 2 + ["import halfspaces.runtime.jit"], strict=True
    ):
        file.write_text(text)
    assert fingerprint(files[0]) == fingerprint(files[1]) == fingerprint(files[0], PACKAGE / "stats/seeds.py")
    assert fingerprint(files[0]) != fingerprint(files[2])
