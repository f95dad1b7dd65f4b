"""A comparison as LaTeX tables that fit a page, with a column for each learner."""

import math
import re
import textwrap
from string import Template
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.report.formats import tex
from halfspaces.stats.intervals import LEAST_TRIALS, Estimate

# What a page of LaTeX's article class holds: characters across beside ε, and lines under the caption.
WIDTH, HEIGHT = 84, 42
NARROWEST = 19  # characters in a column, with the space beside it
TABLE = Template(r"""\begin{table}[tbp]
  \centering\footnotesize
  $caption\smallskip
  \begin{tabular}{@{}l*{$learners}{r}@{}}
    \toprule
    $header \\
    $rows
    \bottomrule
  \end{tabular}
\end{table}
""")
Block = list[list[str]]  # the lines for one dimension and swept value; a line has ε, then the learners


def _math(value: float) -> str:
    """A number for math mode: 1{,}234, 0.03 or 10^{-4}."""
    if 1e-3 < value < 1e6:
        return f"{value:,g}".replace(",", "{,}")
    factor, _, power = np.format_float_scientific(value, precision=3, trim="-").partition("e")
    return f"10^{{{int(power)}}}" if factor == "1" else rf"{factor}{{\times}}10^{{{int(power)}}}"


def _estimate(estimate: Estimate, is_count: bool) -> str:
    """Very large and very small numbers share one power of ten with their interval."""
    power = 0 if 0.01 <= estimate.value < 1e4 else math.floor(math.log10(estimate.value))
    scaled = estimate.value / 10**power
    decimals = 0 if scaled >= 100 or (is_count and not power) else 1 if scaled >= 10 else 2
    value, low, high = (f"{x / 10**power:.{decimals}f}".replace("inf", r"\infty") for x in estimate)
    scale = rf"${{\cdot}}10^{{{power}}}$" if power else ""
    return rf"${value}$ {{\scriptsize$[{low}, {high}]$}}{scale}"


def _cell(row: Any, is_first: bool) -> tuple[str, str]:
    """The labels needed, and under them the ratio to the first learner's."""
    if row is None:
        return "not run", ""
    labels, ratio = Estimate.of(row, "labels_needed"), Estimate.of(row, "labels_ratio")
    count = _estimate(labels, is_count=True) if math.isfinite(labels.value) else "censored"
    if missed := round((1 - row["reached"]) * row["trials"]):
        count += rf"\,$^{{\dagger{missed}}}$"
    has_ratio = not is_first and 0 < ratio.value < math.inf
    return count, r"$\times$" + _estimate(ratio, is_count=False) if has_ratio else ""


def _blocks(summary: pd.DataFrame, swept: list[str], names: list[str]) -> dict[str, Block]:
    blocks: dict[str, Block] = {}
    for (*values, dim), own in summary.groupby([*swept, "dim"], sort=False):
        settings = [tex(f"{name} = {value}") for name, value in zip(swept, values, strict=True)]
        lines = blocks[", ".join([*settings, f"$d={dim}$"])] = []
        for epsilon, cells in own.groupby("epsilon", sort=False):
            rows = cells.set_index("learner").to_dict("index")
            counts, ratios = zip(*(_cell(rows.get(name), name == names[0]) for name in names), strict=True)
            lines += [[f"${_math(epsilon)}$", *counts], ["", *ratios]]
    return blocks


def _characters(cell: str) -> int:
    return len(re.sub(r"\\scriptsize|[${}^]", "", re.sub(r"\\(times|cdot|infty|dagger|,)", "x", cell)))


def _pages(blocks: dict[str, Block], columns: list[int]) -> list[list[str]]:
    """The rows of these learners' columns, cut between one ε and the next where a page is full."""
    pages: list[list[str]] = [[]]
    for heading, lines in blocks.items():
        rule = rf"\midrule \multicolumn{{{len(columns) + 1}}}{{@{{}}l}}{{{heading}}} \\"
        if len(pages[-1]) + len(lines) >= HEIGHT and pages[-1]:
            pages.append([])
        pages[-1].append(rule)
        for line in lines:
            if line[0] and len(pages[-1]) >= HEIGHT:
                pages.append([rule])
            if any(cells := [line[0], *(line[column] for column in columns)]):
                pages[-1].append(" & ".join(cells) + r" \\")
    return pages


def _heading(title: str, width: int) -> str:
    lines = [tex(line) for line in textwrap.wrap(title, width)]
    return (
        r"\begin{tabular}[b]{@{}r@{}}" + r" \\ ".join(lines) + r"\end{tabular}" if lines[1:] else tex(title)
    )


def _caption(summary: pd.DataFrame, titles: dict[str, str], problem: str, error: str) -> str:
    first, budgets = summary.iloc[0], summary["max_steps"]
    spread = r"95\% confidence intervals"
    if first["trials"] < LEAST_TRIALS:
        spread = r"intervals from too few trials for 95\% confidence"
    sentences = [
        rf"Labels until the median {error} of {first['trials']} trials is at most $\varepsilon$, "
        f"with {spread}.",
        f"Problem: {tex(problem)}.",
    ]
    if len(titles) > 1:
        sentences.append(
            rf"After $\times$ is the ratio to {tex(titles[first['learner']])}, by the bootstrap."
        )
    if (summary["reached"] < 1).any() or np.isinf(summary["labels_needed"]).any():
        budget = " to ".join(f"${_math(end)}$" for end in dict.fromkeys([budgets.min(), budgets.max()]))
        sentences.append(
            rf"$\dagger n$: $n$ trials used up their budget ({budget} labels, or a limit on points) "
            r"before they reached $\varepsilon$. A count is censored if the median ended above $\varepsilon$."
        )
    if (summary["labels_needed"].replace(math.inf, 0) > budgets).any():
        sentences.append("A learner that pays for every label is charged to the budget only for its updates.")
    if first["error_from"] != "formula":
        sentences.append(f"The error is estimated on {first['error_from']}.")
    return "\n    ".join(sentences)


def latex_tables(
    summary: pd.DataFrame, swept: list[str], titles: dict[str, str], problem: str, error: str
) -> str:
    blocks = _blocks(summary, swept, [*titles])
    caption = rf"\caption{{{_caption(summary, titles, problem, error)}}}\label{{tab:comparison}}"
    widest = max(_characters(cell) for lines in blocks.values() for line in lines for cell in line[1:])
    across = max(WIDTH // max(widest + 3, NARROWEST), 1)
    tables: list[str] = []
    for share in np.array_split(np.arange(len(titles)), math.ceil(len(titles) / across)):
        # Letters are wider than digits.
        headings = [_heading([*titles.values()][k], 3 * WIDTH // 4 // len(share)) for k in share]
        for page in _pages(blocks, [k + 1 for k in share]):
            header = " & ".join([r"$\varepsilon$", *headings])
            rows = "\n    ".join(page)
            tables.append(TABLE.substitute(caption=caption, learners=len(share), header=header, rows=rows))
            caption = r"\caption{Table~\ref{tab:comparison}, continued.}"
    return "".join(["% Needs \\usepackage{booktabs,amssymb}.\n", *tables])
