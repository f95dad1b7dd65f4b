"""Reads a claimed bound, such as Õ(d/ε²) or O(d log(1/eps)/(1 - 2 eta)^2), as a product of powers."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from tokenize import TokenError
from typing import Any, NamedTuple

import sympy
from sympy.parsing.sympy_parser import auto_number, convert_xor, implicit_multiplication, parse_expr

from halfspaces.errors import InputError, unknown
from halfspaces.experiment.case import COUNTS

D, EPSILON, LOG = sympy.symbols("d eps ell", positive=True)  # the last is ℓ = log 1/ε
BOUND = re.compile(r"(O|Õ|O~|Ω|Omega|Θ|Theta) ?\(((?:[\w ^*/()+−·√-]|\.(?=\d))+)\)")
SPELLINGS = {
    r"\bepsilon\b|[εϵ𝜀]": " eps ",
    r"\bdim\b": "d",
    r"ℓ": " ell ",
    r"η": " eta ",
    r"\blambda\b": "λ",
    r"−": "-",
    r"·": "*",
    r"²": "^2",
    r"³": "^3",
    r"√": " sqrt ",
    r"\*\*": "^",
    r"\bd(?=log|ln)": "d ",
    r"\b(log|ln) *(log|ln) *(\([^()]*\)|1 */ *\w+|\w\b)": " 1 ",
    r"\b(log|ln|sqrt)(\^\d(?:\.\d+)?)? *(1 */ *\w+|(?<= )\w+|[a-z]\b)": r"\1\2(\3)",
    r"\b(log|ln)(\^[\d.]+) *(\([^()]*\))": r"\1\3\2",
    r"\b(\d+)(?=[^\W\d])": r"\1 ",
}
RESERVED = ["eps", "epsilon", "log", "sqrt"]


class Powers(NamedTuple):
    dim: float
    inverse_epsilon: float
    log: float
    #: The power of each other factor, such as s or 1 − 2·eta.
    others: dict[sympy.Expr, float]


class Bound(NamedTuple):
    text: str
    upper: Powers | None
    lower: Powers | None

    @property
    def powers(self) -> Powers:
        """Those of the upper bound, if there is one."""
        powers = self.upper or self.lower
        assert powers
        return powers


def read_bounds(bounds: Mapping[str, str]) -> dict[str, Bound]:
    """A learner's `bounds`, by count."""
    if not isinstance(bounds, Mapping):
        raise InputError('bounds must be a dict, such as {"labels": "O(d log(1/eps))"}')
    for count in bounds:
        if count not in COUNTS:
            raise unknown("count", str(count), COUNTS)
    return {count: read_bound(str(text)) for count, text in bounds.items()}


def read_bound(text: str) -> Bound:
    """An upper bound, a lower bound, or one of each with a comma between them.

    >>> read_bound("O(d log(1/eps) / (1 - 2 eta)^2), Omega(1/eps)").upper
    Powers(dim=1.0, inverse_epsilon=0.0, log=1.0, others={1 - 2*eta: -2.0})
    """
    upper = lower = None
    for part in text.split(","):
        found = BOUND.fullmatch(part.strip())
        powers = _powers(found[2]) if found else None
        if not found or not powers:
            raise InputError(
                f"cannot read the bound {text!r}; write a product of fixed powers inside O(), Omega() or "
                "Theta(), such as O(d^1.5 log(1/eps) / (1 - 2 eta)^2)"
            )
        if found[1] not in ("Ω", "Omega"):
            upper = powers
        if found[1] in ("Ω", "Omega", "Θ", "Theta"):
            lower = powers
    return Bound(text, upper, lower)


def _log(argument: sympy.Expr) -> sympy.Expr:
    """Any logarithm but that of 1/ε is a constant, since Õ would hide it."""
    return LOG if argument.has(EPSILON) else sympy.Integer(1)


def _expression(text: str) -> Any:
    """Every word but a known function becomes a symbol, so nothing in the text is ever called."""
    for spelling, replacement in SPELLINGS.items():
        text = re.sub(spelling, replacement, text)
    text = unicodedata.normalize("NFKC", text)  # as Python does to names
    names: dict[str, Any] = {"d": D, "eps": EPSILON, "ell": LOG, "log": _log, "ln": _log, "sqrt": sympy.sqrt}
    for word, bracket in re.findall(r"([^\W\d]\w*)(\(?)", text):
        if word in names:
            continue
        is_run_together = "d" in word and len(word) <= 3
        is_misspelt = get_close_matches(word.lower(), RESERVED, cutoff=0.65)
        if is_run_together or is_misspelt or (bracket and len(word) > 1):
            raise ValueError("such as kd, esp or exp(d)")
        names[word] = sympy.Symbol(word, positive=True)
    # The transformations read numbers, "a b" as a product, and "^" as a power.
    return parse_expr(text, names, transformations=(auto_number, implicit_multiplication, convert_xor))


def _powers(product: str) -> Powers | None:
    try:
        factors = {base: float(power) for base, power in _expression(product).as_powers_dict().items()}
    except (ValueError, TypeError, SyntaxError, TokenError, AttributeError, IndexError, NameError):
        return None
    dim, epsilon, log = (factors.pop(symbol, 0.0) for symbol in (D, EPSILON, LOG))
    if any(base.has(D, EPSILON, LOG) for base in factors):  # a sum
        return None
    others = {base: power for base, power in factors.items() if base.free_symbols}
    return Powers(dim, 0.0 - epsilon, log, others)
