"""`halfspaces goodness`: the frontier of a similarity on a user's data, and what it means."""

import argparse
import sys
import textwrap
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from tabulate import tabulate

from halfspaces.data import copies
from halfspaces.data.cells import MARKS
from halfspaces.data.classes import check_sides, positive_classes
from halfspaces.data.inputs import ROUNDING
from halfspaces.data.rows import dense_rows
from halfspaces.data.user_csv import Options, read_labelled, read_labelled_matrix
from halfspaces.errors import InputError
from halfspaces.report.formats import number
from halfspaces.runtime.outputs import require_writable, writing
from halfspaces.similarity import named
from halfspaces.similarity.frontier import DELTA, GAMMAS, Cell, frontier
from halfspaces.similarity.goodness import LARGEST_GAP, MAX_POINTS
from halfspaces.stats.seeds import generator

MAX_CLASSES = 10
FEWEST_REASONABLE = 5  # fewer rows in R say little about its mass
IF_NOT_COPIES = "If such rows are separate observations, add --independent"
DEPENDS_ON_COPIES = (
    "This verdict depends on the copies, which the file cannot tell from a replicated experiment or from "
    "tight clusters. If new points will repeat these rows too, add --independent: it is then good."
)
PLOT_FORMATS = (".png", ".pdf", ".svg")
KEY = f"""\
ε         the least hinge loss at gap γ with a reasonable set of mass τ. The set was chosen on these
          rows, so this flatters the similarity.
held out  the same loss, with the set chosen on half of the rows and judged on the rest. Trust this one.
error     how often that set's score has the wrong sign on those other rows.
good      whether the whole interval lies below the error of always guessing the larger class.
With that many unlabelled landmarks and labels, Winnow errs at most ε + {DELTA} with probability
{1 - DELTA:g}, taking ε from the top of the held-out interval. This is proved for plan(...).winnow, with its
weights averaged, and not for LandmarkClassifier(learner="winnow").
Both counts are for the worst case. Far fewer usually do.
They are ∞ where the promised error would be 1 or more."""


class Sample(NamedTuple):
    K: np.ndarray  # in [−1, 1]
    labels: np.ndarray
    groups: np.ndarray  # a number for each row, which its copies share
    description: str  # of what was done to get K


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, metavar="DATA.csv", help="a header, then a row for each point")
    add("--label", required=True, metavar="COLUMN", help="the column of classes; the others are features")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--similarity", metavar="NAME", help=f"{', '.join(named.NAMED)} (default: gaussian)")
    source.add_argument("--matrix", type=Path, metavar="K.csv", help="similarities between DATA's rows")
    add("--width", type=float, default=1.0, help="multiplies a named similarity's scale (default: 1)")
    add("--ignore", nargs="+", default=[], metavar="COLUMN", help="columns that are not features")
    add("--keep", nargs="+", default=[], metavar="COLUMN", help="features that would be taken for ids")
    add("--independent", action="store_true", help="every row is an observation of its own, not a copy")
    add("--no-header", action="store_true", help="the first row is data; columns are named 1, 2, …")
    add("--drop-missing", action="store_true", help="leave out the rows that lack a number or a label")
    add("--decimal", choices=MARKS, help="the decimal mark, if the numbers have thousands separators")
    add("--raw", action="store_true", help="do not standardise the features")
    add("--positive", metavar="CLASS", help="this class against the rest (default: each in turn)")
    add("--gamma", type=float, nargs="+", default=GAMMAS, help="the gaps (default: 0.01 to 1)")
    add("--tau", type=float, nargs="+", help="masses of the reasonable set (default: 0.01, 0.1, the largest)")
    add("--form", choices=LARGEST_GAP, default="slides", help="the form of the score (default: slides)")
    add("--subsample", type=int, metavar="N", help=f"use N random rows; needed past {MAX_POINTS:,}")
    add("--seed", type=int, default=0, help="for the subsample and the held-out half (default: 0)")
    add("--plot", type=Path, metavar="FILE", help=f"save the frontier as {', '.join(PLOT_FORMATS)}")


def run(args: argparse.Namespace) -> int:
    _check(args)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as notes:
        K, labels, groups, description = _own_matrix(args) if args.matrix else _named_similarity(args)
    sides = _sides(labels, groups, args)
    observations = len(set(groups))
    for note in notes:
        print(f"halfspaces: note: {note.message}", file=sys.stderr)
    options = {"gammas": sorted(set(args.gamma)), "taus": args.tau, "form": args.form, "seed": args.seed}
    frontiers = {name: frontier(K, inside, groups=groups, **options) for name, inside in sides.items()}
    print(f"{len(labels):,} rows; {description}; {args.form} form.")
    if observations < len(labels):
        print(f"They count as {observations:,} observations, since some are copies or share an id.")
        print(f"{IF_NOT_COPIES}.")
    guessing = {name: min(np.mean(inside), np.mean(~inside)) for name, inside in sides.items()}
    for name, cells in frontiers.items():
        print(f"\nClass {name!r} ({sides[name].sum():,} rows) against the rest\n")
        verdict = _verdict(cells, guessing[name], observations // 2)
        if observations < len(labels) and not any(cell.good for cell in cells):
            apart = frontier(K, sides[name], groups=range(len(labels)), **options)
            verdict += f" {DEPENDS_ON_COPIES}" if any(cell.good for cell in apart) else ""
        print(_table(cells), textwrap.fill(verdict, 100), sep="\n\n")
    print(f"\n{KEY}")
    if args.plot:
        _plot(frontiers, guessing, args.plot)
    return 0


def _check(args: argparse.Namespace) -> None:
    if args.similarity is not None:
        named.check_name(args.similarity)
    if not 1e-6 <= args.width <= 1e6:
        raise InputError(f"--width is {args.width}, but must be from 1e-6 to 1e6")
    if args.matrix and (args.raw or args.width != 1):
        raise InputError("--width and --raw apply to a named similarity, not to --matrix")
    if args.subsample is not None and not 4 <= args.subsample <= MAX_POINTS:
        raise InputError(f"--subsample is {args.subsample}, but must be from 4 to {MAX_POINTS:,}")
    if args.plot and args.plot.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"--plot {args.plot}: the name must end in one of {', '.join(PLOT_FORMATS)}")
    if args.plot and not args.plot.parent.is_dir():
        raise InputError(f"--plot {args.plot}: there is no folder {args.plot.parent}")
    if args.plot:
        require_writable(args.plot.parent, [args.plot.name])


def _options(args: argparse.Namespace) -> Options:
    return Options(not args.no_header, args.drop_missing, args.decimal, args.ignore, args.keep)


def _own_matrix(args: argparse.Namespace) -> Sample:
    K, labels = read_labelled_matrix(args.data, args.label, args.matrix, _options(args))
    rows = _rows(len(labels), args)
    K = K[np.ix_(rows, rows)]
    if K.any() and (np.diag(K) <= K.min(axis=1)).all():
        remark = "each row is least on the diagonal. If these are distances, negate them"
        warnings.warn(f"{args.matrix}: {remark}", stacklevel=1)
    largest = np.abs(K).max()
    scaling = f", divided by {largest:.7g} to fit [−1, 1]" if largest > 1 + ROUNDING else ""
    K = named.rescaled(K)
    groups = rows if args.independent else copies.in_matrix(K)
    return Sample(K, labels[rows], groups, f"your matrix{scaling}")


def _named_similarity(args: argparse.Namespace) -> Sample:
    features, labels, observations = read_labelled(args.data, args.label, _options(args), by_id=True)
    rows, name = _rows(len(labels), args), args.similarity or "gaussian"
    X, raw = dense_rows(features, rows), args.raw or name in named.FOR_IMAGES
    K = named.similarity_matrix(name, X if raw else named.standardised(X), args.width)
    groups = rows if args.independent else _copies(X, K, observations[rows])
    scaling = "raw" if raw else "standardised"
    return Sample(K, labels[rows], groups, f"the {name} similarity on {X.shape[1]} {scaling} features")


def _copies(X: np.ndarray, K: np.ndarray, observations: np.ndarray) -> np.ndarray:
    """The table tells best whether equal rows are copies. K also finds those that are all but equal."""
    if len(np.unique(X, axis=0)) < len(set(observations)):
        return observations
    return min(observations, copies.in_matrix(K), key=lambda groups: len(set(groups)))


def _rows(n: int, args: argparse.Namespace) -> np.ndarray:
    if args.subsample is None and n > MAX_POINTS:
        raise InputError(
            f"{args.data} has {n:,} rows, over the limit of {MAX_POINTS:,}: add --subsample 1000"
        )
    return np.sort(generator(args.seed, "subsample").permutation(n)[: args.subsample])


def _sides(labels: np.ndarray, groups: np.ndarray, args: argparse.Namespace) -> dict[str, np.ndarray]:
    """For each class to set against the rest, which rows are in it."""
    where = f"{args.data}: column {args.label!r}"
    sides = {str(one): labels == one for one in positive_classes(labels, args.positive, where, MAX_CLASSES)}
    for name, inside in sides.items():
        check_sides(inside, f"{where}: class {name!r}", fewest=2)
        if min(len(set(groups[inside])), len(set(groups[~inside]))) < 2:
            raise InputError(f"{where}: class {name!r}, or the rest, is copies of one row. {IF_NOT_COPIES}")
    return sides


def _table(cells: list[Cell]) -> str:
    rows = [
        {
            "τ": number(cell.tau),
            "γ": number(cell.gamma),
            "ε": f"{cell.epsilon:.3f}",
            "held out [95%]": f"{cell.held_out:.3f} [{cell.low:.3f}, {cell.high:.3f}]",
            "error": f"{cell.error:.3f}",
            "good": "yes" if cell.good else "no",
            "landmarks": number(cell.landmarks),
            "labels": number(cell.labels),
        }
        for cell in cells
    ]
    return tabulate(rows, "keys", disable_numparse=True, stralign="right")


def _verdict(cells: list[Cell], guessing: float, fitted: int) -> str:
    """R was chosen among `fitted` observations."""
    good = [cell for cell in cells if cell.good]
    if not good:
        return (
            f"Not shown to be good: no held-out interval lies below {guessing:.3f}, the error of guessing. "
            "Try another similarity, a smaller --gamma, or more rows."
        )
    best = min(good, key=lambda cell: (-min(cell.tau * fitted, FEWEST_REASONABLE), cell.high))
    cheapest = min(good, key=lambda cell: cell.landmarks)
    return (
        f"Good: the similarity is ({best.high:.3f}, {number(best.gamma)}, {number(best.tau)})-good on these "
        f"rows, taking ε from the top of its interval; guessing errs {guessing:.3f}. The good row that asks "
        f"for the fewest landmarks has γ = {number(cheapest.gamma)} and τ = {number(cheapest.tau)}."
    )


def _plot(frontiers: dict[str, list[Cell]], guessing: dict[str, float], path: Path) -> None:
    from halfspaces.report.goodness_figure import draw_frontier, finish_frontier
    from halfspaces.report.style import panels, plain

    columns = min(len(frontiers), 3)
    figure, axes = panels(-(-len(frontiers) // columns), columns)
    for ax, (name, cells) in zip(axes, frontiers.items(), strict=False):
        for index, (tau, row) in enumerate(pd.DataFrame(cells).groupby("tau")):
            draw_frontier(ax, row, f"τ = {number(tau)}", index)
        finish_frontier(ax, guessing[name])
        ax.set_title(plain(f"Class {name[:24]} against the rest"))
        ax.legend()
    for ax in axes[len(frontiers) :]:
        ax.remove()
    with writing(path.parent) as draft:
        figure.savefig(draft / path.name, dpi=130)
