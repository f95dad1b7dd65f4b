"""A term as a formula again, for messages."""

import textwrap

from halfspaces.proof.terms import Term, number

# How tightly each form binds.
CHOICE, EITHER, BOTH, NOT, RELATION, SUM, PRODUCT, SIGN, POWER, ATOM = range(10)
INFIX = {
    **{"or": EITHER, "and": BOTH, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "@": PRODUCT, "**": POWER},
    **dict.fromkeys(("<", "<=", "==", "!=", ">=", ">", "in"), RELATION),
}
SPELT = {"mean": "E", "span": "range", "drawn": "in", "given": "/", "power": "**", "chain": "and"}
MINUS_ONE, LONGEST = number(-1), 100


def short(formula: Term | str) -> str:
    text = formula if isinstance(formula, str) else plain(formula)
    return f"`{textwrap.shorten(text, LONGEST, placeholder=' …')}`"


def plain(term: Term, at_least: int = CHOICE) -> str:
    text, binding = _plain(SPELT.get(term.op, term.op), term.args, term)
    return text if binding >= at_least else f"({text})"


def _plain(op: str, args: tuple[Term, ...], term: Term) -> tuple[str, int]:
    match op, args:
        case "number", _:
            return str(term.label), ATOM if term.label.denominator == 1 and term.label >= 0 else PRODUCT
        case ("variable", _) | ("notation", (_,)):
            return term.label, ATOM
        case ("notation", (_, *operands)) | ("call", (Term(), *operands)):
            return f"{term.label or plain(args[0], ATOM)}({', '.join(map(plain, operands))})", ATOM
        case "+", (a, Term("*", args=(sign, b))) if sign is MINUS_ONE:
            return _plain("-", (a, b), term)
        case "+", (a, Term("number", label=value)) if value < 0:
            return _plain("-", (a, number(-value)), term)
        case "*", (a, Term("inverse", args=(b,))):
            return _plain("/", (a, b), term)
        case "not", (Term("==", args=sides),):
            return _plain("!=", sides, term)
        case "not" | "negative", (a,):
            return (f"not {plain(a, NOT)}", NOT) if op == "not" else (f"-{plain(a, SIGN)}", SIGN)
        case "if", (condition, a, b):
            return f"{plain(a, EITHER)} if {plain(condition, EITHER)} else {plain(b)}", CHOICE
        case "indicator", (event,):
            return f"[{plain(event)}]", ATOM
        case "lambda", (body,):
            return f"lambda {', '.join(map(plain, term.binds))}: {plain(body)}", CHOICE
        case "reachable" | "draw", _:
            return op, ATOM
        case "all" | "ever", (Term("draw"), body):
            return f"always({plain(body)})" if op == "all" else f"P[ever({plain(body)})]", ATOM
        case "E" | "all" | "sum", (domain, body):
            return f"{op}({plain(body)} for {plain(term.binds[0])} in {plain(domain)})", ATOM
        case _, (first, *others) if op in INFIX:
            glue, binding = op if INFIX[op] >= PRODUCT else f" {op} ", INFIX[op]
            left = plain(first, binding + (binding in (RELATION, POWER)))
            return glue.join([left, *(plain(other, binding + 1) for other in others)]), binding
    return f"{op}({', '.join(map(plain, args))})" if args else op, ATOM
