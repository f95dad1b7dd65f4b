"""docs/compare.md, as its reader meets it: an empty folder and the package from a wheel."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd

from halfspaces.experiment.bounds import read_bound

ROOT = Path(__file__).parents[1]


def test_the_tutorial_ends_with_a_figure_and_a_table_in_which_sparsity_pays(tmp_path):
    site, folder = tmp_path / "site", tmp_path / "empty"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    folder.mkdir()

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        run = subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    assert str(site) in python("-c", "import halfspaces; print(halfspaces.__file__)")
    page = (ROOT / "docs" / "compare.md").read_text(encoding="utf-8")
    script = ""
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
        if named := re.match(r"# (\S+\.py)\n", text):
            (folder / named[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            script += text
        elif language == "console":
            for line in text.splitlines():
                python("-m", *shlex.split(line.removeprefix("$ ")))
    python("-c", script)

    summary = pd.read_csv(folder / "genes" / "summary.csv").query("epsilon == 0.01").set_index("learner")
    ours, rivals = summary.loc["thresholding"], summary.drop("thresholding")
    assert len(rivals) == 3 and ours["labels_needed"] < rivals["labels_needed_low"].min() / 2
    assert read_bound(ours["labels_bound"]).upper[:3] == (0, 0, 1)
    assert "thresholding" in (folder / "genes" / "table.tex").read_text(encoding="utf-8")
    assert (folder / "genes" / "figure.png").stat().st_size > 10_000
