"""The audit's tables of verdicts, sharp constants and false variants, and its two figures."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from halfspaces.audit.points import AtPoint
from halfspaces.audit.record import REFUTED, Record, SharpConstant, assignments, read_records
from halfspaces.audit.summary import METHODS, summary
from halfspaces.report import claim_graph
from halfspaces.report.formats import Prose, number, save_table
from halfspaces.report.style import BOUND, COLOURS, look, panels, save_figure

Row = dict[str, Any]
DIMS = (2, 3, 10, 100, 10**6)
#: For each claim: the variable along the axis, and what its value is.
PANELS = {
    "lemma-4": ("gamma", "P[|a·x| ≤ γ/√d]"),
    "lemma-6a": ("theta", "P[progress, given a mistake]"),
    "lemma-6b": ("theta", "P[good, given a mistake]"),
    "theorem-7": ("theta", "d × mean share removed"),
    "lemma-9": ("theta", "P[mistake, given the band]"),
    "lemma-10": ("theta", "P[asked, given a mistake]"),
    "lemma-11": ("theta", "P[good, given an update]"),
}
COLUMNS = ["id", "grade", "d", "theta", "gamma", "L", "R", "value", "low", "high", "bound"]


def tables(claims: Path, verdicts: list[Path], sharp: list[Path], score: list[Path]) -> None:
    records = read_records(claims)
    data = pd.DataFrame(map(_claim, records))
    shown = data[["id", "source", "standing"]].rename(columns={"id": "claim"})
    save_table(data, verdicts, shown.assign(why=[record.summary for record in records]))
    constants = [_sharp(record, constant) for record in records for constant in record.sharp_constants]
    save_table(pd.DataFrame(constants), sharp, pd.DataFrame(map(_sharp_shown, constants)))
    scores = [_score(record.id, [record]) for record in records if record.false_variants]
    data = pd.DataFrame([*scores, _score("all claims", records)])
    headings = {"id": "claim"} | {f"by {grade}": f"by {method}" for grade, method in METHODS.items()}
    save_table(data, score, data.rename(columns=headings))


def _claim(record: Record) -> Row:
    return {
        "id": record.id,
        "source": record.source + (f", p. {record.page}" if record.page else ""),
        "verdict": record.verdict,
        "standing": record.standing,
        "expected": record.expected,
        "evidence": record.evidence,
        "slack": float(record.slack.ratio if record.slack and record.slack.ratio else "nan"),
        "chained": record.proof.chained,
        "axioms": len(record.proof.axioms),
        "assumptions": len(record.proof.assumptions),
        "summary": summary(record),  # without the checkers, so that runs with and without Coq agree
    }


def _sharp(record: Record, sharp: SharpConstant) -> Row:
    near = sharp.confirmed_at
    extent = ", for a part of the claim" if near and near.partial else ""
    return {
        "id": record.id,
        **{key: getattr(sharp, key) for key in ("constant", "meaning", "origin", "stated_as")},
        **{key: float(getattr(sharp, key)) for key in ("stated", "best", "ratio")},
        "tightest_at": assignments(sharp.tightest_at),
        "confirmed": f"{near.verdict} at {near.value} ({METHODS[near.grade]}{extent})"
        if near
        else "not tried",
        "false_at": sharp.false_at,
    }


def _sharp_shown(row: Row) -> Row:
    whose = " (ours)" if row["origin"] == "derived" else ""
    return {
        "claim": row["id"],
        "inequality": Prose(row["meaning"]),
        "stated": f"{row['constant']} = {row['stated_as']}{whose}",
        "best": number(row["best"], 4),
        "room to sharpen": number(row["ratio"]),
        "tightest at": row["tightest_at"],
        "just short of it": row["confirmed"],
    }


def _score(name: str, records: list[Record]) -> Row:
    variants = [variant for record in records for variant in record.false_variants]
    return {
        "id": name,
        "variants": len(variants),
        "refuted": sum(variant.verdict == REFUTED for variant in variants),
        "near a sharp constant": sum(variant.near_sharp for variant in variants),
        **{f"by {grade}": sum(grade in v.refuted_by for v in variants) for grade in METHODS},
    }


def _points(record: Record, *names: str) -> pd.DataFrame:
    """The direct checks' points at which exactly these parameters were set."""
    rows = [
        {"id": record.id, "grade": check.grade, **point.model_dump(), **point.at}
        for check in record.conclusion.checks
        for point in check.points
        if point.at and set(point.at) == set(names)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _errors(rows: pd.DataFrame) -> list[pd.Series]:
    return [rows.value - rows.low, rows.high - rows.value]


def _lemma(axes: Axes, record: Record, variable: str, meaning: str) -> pd.DataFrame:
    points = _points(record, "d", variable).query("d in @DIMS")
    if variable == "theta":  # beyond acute angles, Lemma 6 has another constant
        points = points[points.theta <= np.pi / 2 + 1e-3]
    if record.id == "theorem-7":
        points = points.assign(
            **{name: points[name] * points.d for name in ("value", "low", "high", "bound")}
        )
        axes.set_yscale("log")
    for index, d in enumerate(DIMS):
        exact, sampled = (points[(points.d == d) & (points.grade == g)] for g in ("computed", "sampled"))
        axes.plot(exact[variable], exact.value, color=COLOURS[index], linewidth=1.1)
        beside = sampled[variable] + 0.018 * (index - 1.5)
        axes.errorbar(beside, sampled.value, _errors(sampled), linestyle="", linewidth=0.8, **look(index))
    if variable == "gamma":
        for constant in record.constants.values():
            axes.plot([0, 1], [0, AtPoint({}).value(constant.value)], **BOUND)
        axes.set_xlabel("γ")
    else:
        for bound in points.bound.round(9).unique():
            axes.axhline(bound, **BOUND)
        axes.set_xticks(np.pi * np.array([0, 0.25, 0.5]), ["0", "π/4", "π/2"])
        axes.set_xlabel("angle θ")
    axes.set(title=record.title, ylabel=meaning)
    return points


def _restart(axes: Axes, by_id: dict[str, Record]) -> pd.DataFrame:
    points = pd.concat([_points(by_id[name], "d", "L", "R") for name in ("lemma-8", "lemma-8-as-printed")])
    places = np.arange(len(points))
    axes.errorbar(places, points.value, _errors(points), linestyle="", color="0.2", marker="o", linewidth=0.8)
    axes.hlines(points.bound, places - 0.35, places + 0.35, **BOUND)
    labels = [
        f"{'restart' if row.id == 'lemma-8' else 'as printed'}\nd = {row.d}\nL = {row.L}\nR = {row.R}"
        for row in points.itertuples()
    ]
    axes.set_xticks(places, labels, size=7)
    axes.set(title="Lemma 8", ylabel="P[s falls too low]")
    return points


def figures(claims: Path, bounds: list[Path], graph: list[Path]) -> None:
    """Each lemma's true value, exact and sampled, against its claimed bound; and which claim uses which."""
    records = read_records(claims)
    claim_graph.draw(records, graph)
    by_id = {record.id: record for record in records}
    figure, axes = panels(2, 4, height=2.9)
    drawn = [_lemma(ax, by_id[name], *panel) for ax, (name, panel) in zip(axes, PANELS.items(), strict=False)]
    drawn.append(_restart(axes[-1], by_id))
    handles = [Line2D([], [], label=f"d = {d:,}", **look(index)) for index, d in enumerate(DIMS)]
    handles[-1].set_marker("")  # too large to sample
    handles.append(Line2D([], [], label="claimed bound", **BOUND))
    title = "Lines: exact integrals.   Points: Monte-Carlo, with exact intervals."
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), title=title)
    save_figure(figure, pd.DataFrame([row for rows in drawn for row in rows.to_dict("records")]), bounds)
