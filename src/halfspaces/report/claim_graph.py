"""Which claim uses which, and how far each has been shown."""

import io
import re
import textwrap
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any
from urllib.parse import quote

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, Rectangle
from matplotlib.path import Path as Curve

from halfspaces.audit.record import Record
from halfspaces.report.layout import Place, arrange
from halfspaces.report.style import plain, save_figure

ELSEWHERE = "not in this report"
#: A box's colour for each standing, as in style.css.
FILLS = {
    "proved": "#8ed4c0",
    "conditional": "#a9d8f4",
    "tested": "#f5d999",
    "not shown": "#ebc9dc",
    "refuted": "#f9d3bd",
    ELSEWHERE: "white",
}
WIDTH, HEIGHT = 0.78, 0.8  # of a box, in columns and rows


def _arrow(route: list[Place], style: str) -> FancyArrowPatch:
    """Level within each column that it passes, and curved between columns."""
    (x, y), *rest = route
    points, codes = [(x + WIDTH / 2, y)], [Curve.MOVETO]
    for next_x, next_y in rest:
        points += [(next_x - 0.48, y), (next_x - 0.56, next_y), (next_x - WIDTH / 2, next_y)]
        points += [(next_x + WIDTH / 2, next_y)]
        codes += [Curve.CURVE4] * 3 + [Curve.LINETO]
        y = next_y
    curve = Curve(points[:-1], codes[:-1])
    return FancyArrowPatch(
        path=curve, arrowstyle="-|>", mutation_scale=6, color="0.4", linestyle=style, lw=0.7
    )


def draw(records: list[Record], paths: list[Path]) -> None:
    save_figure(*_figure(records), paths)


def svg(records: list[Record]) -> str:
    """The same drawing for a page, where each box links to its claim's card."""
    text = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "claims"}):  # real text, and stable ids
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        _figure(records)[0].savefig(text, format="svg", metadata=no_metadata)
    drawing = "<svg" + text.getvalue().partition("<svg")[2]
    drawing = re.sub(r"<style.*?</style>", "", drawing, flags=re.DOTALL)  # it would apply to the whole page
    return drawing.replace(' target="_blank"', "").replace("xlink:href", "href")


def _standing(record: Record | None) -> tuple[str, str]:
    """A key of FILLS, and the box's second line."""
    if record is None:
        return ELSEWHERE, ""
    return (
        record.standing,
        f"{record.erratum.label}: {record.standing}" if record.erratum else record.standing,
    )


def _essential(uses: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without the arrows that a longer path implies."""
    below: dict[str, set[str]] = {}
    for name in TopologicalSorter(uses).static_order():
        below[name] = set(uses[name]).union(*(below[used] for used in uses[name]))
    return {name: [a for a in used if not any(a in below[b] for b in used)] for name, used in uses.items()}


def _figure(records: list[Record]) -> tuple[Figure, pd.DataFrame]:
    by_id = {record.id: record for record in records}
    uses = _essential({used: [] for r in records for used in r.uses} | {r.id: r.uses for r in records})
    repairs = {r.id: r.erratum.repaired for r in records if r.erratum and r.erratum.repaired in by_id}
    repairs = {
        name: repair
        for name, repair in repairs.items()
        if repair != name and not _rests_on(repair, name, uses)
    }
    for name, repair in repairs.items():
        uses[name] = list(dict.fromkeys([*uses[name], repair]))
    places, routes = arrange(uses)
    columns, rows = (max(axis) + 1 for axis in zip(*places.values(), strict=True))
    margin = max(3 - columns, 0) / 2  # room for the legend
    figure = Figure(figsize=(1.5 * (columns + 2 * margin), 0.48 * rows + 0.7), layout="constrained")
    axes = figure.add_subplot(xlim=(-0.45 - margin, columns - 0.55 + margin), ylim=(rows - 0.5, -0.5))
    axes.set_axis_off()
    for (used, user), route in routes.items():
        axes.add_patch(_arrow(route, ":" if repairs.get(user) == used else "-"))
    standings = {name: _standing(by_id.get(name)) for name in places}
    for name, place in places.items():
        _box(axes, name, place, *standings[name], linked=name in by_id)

    shown = {standing for standing, _ in standings.values()}
    handles: list[Any] = [Patch(fc=fill, ec="0.3", label=k) for k, fill in FILLS.items() if k in shown]
    if len(routes) > len(repairs):
        handles.append(Line2D([], [], color="0.4", label="is used by"))
    if repairs:
        handles.append(Line2D([], [], color="0.4", linestyle=":", label="repairs"))
    figure.legend(handles=handles, loc="outside lower center", ncols=max(columns, 3))
    numbers = [
        record.model_dump(include={"id", "verdict", "standing", "evidence"})
        | {"proof": record.proof.strength, "uses": " ".join(record.uses)}
        | dict(zip(("column", "row"), places[record.id], strict=True))
        for record in records
    ]
    return figure, pd.DataFrame(numbers)


def _rests_on(name: str, other: str, uses: dict[str, list[str]]) -> bool:
    return any(used == other or _rests_on(used, other, uses) for used in uses[name])


def _box(axes: Axes, name: str, place: Place, standing: str, note: str, *, linked: bool) -> None:
    x, y = place
    box = Rectangle((x - WIDTH / 2, y - HEIGHT / 2), WIDTH, HEIGHT, lw=0.8, fc=FILLS[standing], ec="0.3")
    if linked:
        box.set_url(f"#claim-{quote(name)}")
    axes.add_patch(box)
    lines = textwrap.wrap(name, 22)
    size = min(8, 130 / max(map(len, lines))) if len(lines) == 1 else 12.5 / len(lines)
    look: dict[str, Any] = {"ha": "center", "va": "center", "linespacing": 0.95}
    axes.text(x, y - 0.13 if note else y, plain("\n".join(lines)), size=size, **look)
    axes.text(x, y + 0.24, plain(note), size=6.5, style="italic", **look)
