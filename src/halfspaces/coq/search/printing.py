"""Prints a certificate and its facts as a Coq term."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from halfspaces.coq.search.formulas import Formula, numbering

CONSTRUCTORS = {
    **{"+": "Add", "*": "Mul", "true": "Top", "false": "Bottom", "<": "Lt", "<=": "Le", "=": "Eq"},
    **{"not": "Not", "and": "And", "or": "Or", "implies": "Implies", "iff": "Iff"},
}
#: For each word of a certificate, its constructor and the kinds of its arguments: a certificate, a reason, an
#: expression or an index. An expression may also be a number or a variable, as in `* -3/2 x1`. A reason may
#: also be a known fact, as in `h0`, or a plain expression.
WORDS = {
    "c": {
        "!": ("Absurd", "r"),
        "clash": ("Clash", "ii"),
        "let": ("Derive", "rc"),
        "or": ("Split", "icc"),
        "if": ("Cases", "ecc"),
    },
    "r": {
        "S": ("Sum", "rr"),
        "P": ("Product", "rr"),
        "sq": ("Square", "e"),
        "div": ("Quotient", "err"),
        "eq": ("Squeeze", "rr"),
    },
    "e": {"+": ("Add", "ee"), "*": ("Mul", "ee")},
}


def proof(facts: Sequence[Formula], certificate: str, unknown: Callable[[int], str]) -> str:
    """A term of type `F1 -> ... -> Fn -> False`, given the Coq text of each variable and each atom."""
    variables, atoms = numbering(facts, "var"), numbering(facts, "atom")

    def reified(part: Formula) -> str:
        match part:
            case "var", i:
                return _apply("Var", variables[i])
            case "atom", i:
                return _apply("Atom", atoms[i])
            case "num", value:
                return _constant(value)
        return _apply(CONSTRUCTORS[part[0]], *map(reified, part[1:]))

    given = _apply("Done")
    for fact in reversed(facts):
        given = _apply("Given", reified(fact), given)
    tables = _table("Number", [*map(unknown, variables)]), _table("Truth", [*map(unknown, atoms)])
    checked = (
        f"(let facts := {given} in let steps := {_steps(certificate)} in fun xs ts => "
        "Arithmetic.sound xs ts facts steps (@eq_refl bool true <: Arithmetic.check facts steps = true))"
    )
    return f"({checked} {' '.join(tables)})"  # the tables stand outside, so that no name in them is captured


def _apply(constructor: str, *arguments: object) -> str:
    return f"(Arithmetic.{' '.join([constructor, *map(str, arguments)])})"


def _constant(value: Fraction) -> str:
    top = f"({value.numerator})"
    return _apply("Int", top) if value.denominator == 1 else _apply("Ratio", top, value.denominator)


def _table(node: str, entries: Sequence[str]) -> str:
    if not entries:
        return _apply(f"No{node}")
    return _apply(node, entries[0], _table(node, entries[1::2]), _table(node, entries[2::2]))


def _steps(certificate: str) -> str:
    """A loop, since a long certificate is nested too deeply for Python's recursion."""
    words, wanted, text = certificate.split()[::-1], ["c"], []
    while wanted:
        if (kind := wanted.pop()) == ")":
            text.append(")")
            continue
        if not words:
            raise ValueError("the certificate ends too soon")
        word = words.pop()
        if kind == "i":
            text.append(f" {int(word)}")
        elif word in WORDS[kind]:
            constructor, kinds = WORDS[kind][word]
            text.append(f" (Arithmetic.{constructor}")
            wanted += [")", *reversed(kinds)]
        elif kind == "e":
            text.append(" " + (_apply("Var", int(word[1:])) if word[0] == "x" else _constant(Fraction(word))))
        elif kind == "c":
            raise ValueError(f"{word!r} is no step of a certificate")
        elif word[0] == "h":
            text.append(" " + _apply("Known", int(word[1:])))
        else:
            text.append(" (Arithmetic.Plain")
            wanted += [")", "e"]
            words.append(word)
    if words:
        raise ValueError("the certificate goes on after its end")
    return "".join(text).lstrip()
