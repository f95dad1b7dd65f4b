"""Cuts a long formula into pieces that a browser can wrap, since none breaks MathML well."""

from collections.abc import Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element, fromstring, tostring

Nodes = Sequence[Element]
WIDEST = 22  # in characters, so that a piece fits a phone even in a nested list
SHORTEST = 3
#: Where a line may end, best first. The empty text is the space between two factors.
BREAKS = [
    ("∶", ":", "⇒", "⇔", "↦", ", else"),
    ("if", "or"),
    ("and",),
    (",", "∣"),
    ("=", "≠", "<", ">", "≤", "≥", "∈", "∼"),
    ("+", "−"),
    ("", "×", "⋅"),
]
RANKS = {text: rank for rank, texts in enumerate(BREAKS) for text in texts}
DEPTHS = dict.fromkeys("([{⌈⌊", 1) | dict.fromkeys(")]}⌉⌋", -1)
SCRIPTS = {"msup": "sup", "msub": "sub", "munder": "sub"}


def wrappable(mathml: str) -> str:
    """The pieces nest as the formula does, so a line ends at the outermost place that it can."""
    root = fromstring(mathml.replace("&ApplyFunction;", "\u2061").replace(" xmlns=", " data-xmlns="))
    for row in root.iter():
        _mark_signs(row)
    return _pieces(root[:])


def _mark_signs(row: Element) -> None:
    """A browser judges a sign by its place in the row, and takes the minus of `a < −b` for a subtraction."""
    for before, node in pairwise(row if row.tag in ("math", "mrow", "msqrt") else ()):
        if node.tag == "mo" and node.text in RANKS:
            follows_operator = _rank(before) is not None or DEPTHS.get(before.text or "") == 1
            node.set("form", "prefix" if follows_operator and node.text in ("+", "−") else "infix")


def _pieces(nodes: Nodes) -> str:
    if _length(nodes) <= WIDEST:
        return _whole(nodes)
    if len(nodes) == 1:
        return _opened(nodes[0])
    ends = [0, *_ends_of_pieces(nodes), len(nodes)]
    return _span("pieces", "<wbr>".join(_pieces(nodes[start:end]) for start, end in pairwise(ends)))


def _ends_of_pieces(nodes: Nodes) -> list[int]:
    """After the best operators among those in the fewest brackets, or else around the widest node."""
    depth, costs = 0, {}
    for end, node in enumerate(nodes[:-1], start=1):
        base = node[0] if node.tag in SCRIPTS else node
        depth += DEPTHS.get(base.text or "", 0) if base.tag == "mo" else 0
        if (rank := _rank(node)) is not None:
            strands_a_symbol = min(_length(nodes[:end]), _length(nodes[end:])) <= SHORTEST
            costs[end] = strands_a_symbol, depth, rank
    if costs:
        return [end for end, cost in costs.items() if cost == min(costs.values())]
    widest = nodes.index(max(nodes, key=_width))
    return [end for end in (widest, widest + 1) if 0 < end < len(nodes)]


def _rank(node: Element) -> int | None:
    is_operator = node.tag in ("mo", "mtext", "mspace") and node.get("form") != "prefix"
    return RANKS.get((node.text or "").strip()) if is_operator else None


def _opened(node: Element) -> str:
    """One that is too wide by itself is built in HTML, so that its parts can wrap."""
    if node.tag == "mrow":
        return _pieces(node[:])
    if node.tag == "mfrac":
        return _span("fraction", *(_span("part", _pieces([part])) for part in node))
    if node.tag == "msqrt":
        return _span("root", "√", _span("part", _pieces(node[:])))
    if tag := SCRIPTS.get(node.tag):
        return f"{_pieces(node[:1])}<{tag}>{_pieces(node[1:])}</{tag}>"
    return _whole([node])


def _length(nodes: Nodes) -> float:
    return sum(map(_width, nodes))


def _width(node: Element) -> float:
    parts = [_width(part) for part in node]
    if node.tag == "mfrac":
        return 0.8 * max(parts, default=0)
    if node.tag in SCRIPTS:
        return parts[0] + 0.7 * sum(parts[1:])
    return sum(parts) + len((node.text or "").strip()) + (_rank(node) is not None)


def _whole(nodes: Nodes) -> str:
    markup = "".join(tostring(node, "unicode", method="html") for node in nodes)
    # Firefox leaves no space around an operator that has nothing after it.
    operand = "<mi></mi>" if nodes and nodes[-1].get("form") == "infix" else ""
    return f"<math>{markup}{operand}</math>"


def _span(kind: str, *parts: str) -> str:
    return f'<span class="{kind}">{"".join(parts)}</span>'
