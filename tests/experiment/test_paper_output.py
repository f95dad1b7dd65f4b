"""The table and the figures of `compare`, as they go into a paper."""

import re
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest
from matplotlib.colors import to_hex

from halfspaces import compare

pytestmark = pytest.mark.filterwarnings("ignore::halfspaces.comparison.result.ComparisonWarning")
PAPER = r"\documentclass{article}\usepackage{booktabs,amssymb}\begin{document}\input{table}\end{document}"


@pytest.fixture(scope="module")
def grid():
    learners = ["dkm", "modified-perceptron", "perceptron"]
    return compare(learners, [3, 5, 10, 20], [0.03, 1e-2, 1e-4, 1e-6], trials=6, tuning_trials=1, cores=1)


def with_copies(result, column, values):
    """The same numbers again under each of these values."""

    def copied(frame):
        own = [frame.assign(**{column: value}) for value in values]
        if column == "learner":
            own = [copy.assign(learner=frame["learner"] + copy["learner"]) for copy in own]
        return pd.concat(own, ignore_index=True)

    swept = [] if column == "learner" else [column]
    return replace(result, summary=copied(result.summary), traces=copied(result.traces), swept=swept)


def pages(result, folder):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    (folder / "table.tex").write_text(result.latex, encoding="utf-8")
    (folder / "paper.tex").write_text(PAPER)
    run = subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0 and not re.search("Overfull|too large", run.stdout), run.stdout
    return int(re.search(r"\((\d+) pages?,", run.stdout)[1])


def test_the_table_has_a_column_for_each_learner_and_fits_one_page(grid, tmp_path):
    assert re.search(r"\$ & DKM & .*odified.* & Perceptron \\\\", grid.latex)
    assert pages(grid, tmp_path) == 1


@pytest.mark.parametrize(
    ("column", "values"),
    [("rate_η", [0.1, 0.2]), ("learner", ["_η & 100%", " with Momentum, Restarts and a Much Longer Name"])],
)
def test_a_larger_table_is_continued_and_loses_no_cell(grid, tmp_path, column, values):
    larger = with_copies(grid, column, values)
    assert pages(larger, tmp_path) > 1
    assert larger.latex.count("& censored") == 2 * grid.latex.count("& censored") > 0


@pytest.mark.parametrize(
    ("column", "values", "panels"), [("rate", [0.1], 4), ("rate", [0, 0.1], 8), ("learner", "abc", 4)]
)
def test_the_figures_are_text_wide_with_full_panels_and_distinct_colours(grid, column, values, panels):
    result = with_copies(grid, column, values)
    assert len(result.figure.axes) == panels
    for figure in (result.figure, result.growth_figure):
        assert figure.get_figwidth() == 5.5 and all(ax.lines for ax in figure.axes)
        colours = {to_hex(line.get_color()) for line in figure.legends[0].get_lines()}
        assert len(colours) == result.summary["learner"].nunique()


def test_an_odd_number_of_panels_leaves_no_gap(grid):
    figure = with_copies(replace(grid, traces=grid.traces.query("dim == 3")), "rate", range(5)).figure
    assert [ax.get_subplotspec().is_last_col() for ax in figure.axes] == [False, False, True, False, True]
