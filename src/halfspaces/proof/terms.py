"""Terms: the sorted trees that every formula is read as. Equal terms are the same object.

A term is first *written* as its author typed it, with abbreviations and operations such as `-` and `>=`.
Cards print that. Its *core* has only the operations that the others are defined by, and is what is checked.

A process is a term too. It has one `draw` binder for each random variable, and inside those its `moves`: the
first state, and under a binder for the present state, the next one.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from halfspaces.errors import InputError
from halfspaces.proof import sorts
from halfspaces.proof.sorts import INTEGER, LAW, POINT, PROCESS, REAL, SIGNATURES, TRUTH, VECTOR, Sort

MAX_EXPONENT = 64  # a whole exponent up to this is written out as a product
MAX_DIGITS = 4000
MAX_SIZE = 10**6  # of a term that is written out in full


@dataclass(frozen=True, eq=False)
class Term:
    op: str
    sort: Sort
    args: tuple["Term", ...]
    label: Any  # a number's value, or the name of a variable, an abbreviation or a process
    binds: tuple["Term", ...]  # variables that are bound within the last argument
    size: int


@cache
def _node(op: str, sort: Sort, args: tuple[Term, ...], label: Any, binds: tuple[Term, ...]) -> Term:
    if (size := 1 + sum(arg.size for arg in args)) > MAX_SIZE:
        raise InputError(f"written out, it has more than {MAX_SIZE:,} symbols")
    return Term(op, sort, args, label, binds, size)


def _constant(name: str, sort: Sort) -> Term:
    return _node(name, sort, (), None, ())


def variable(name: str, sort: Sort) -> Term:
    return _node("variable", sort, (), name, ())


@cache
def number(value: int | Fraction) -> Term:
    if max(abs(value.numerator), value.denominator) > 10**MAX_DIGITS:
        raise InputError(f"a number has more than {MAX_DIGITS:,} digits")
    return _node("number", INTEGER if value.denominator == 1 else REAL, (), Fraction(value), ())


TRUE, FALSE = _constant("True", TRUTH), _constant("False", TRUTH)
ZERO, ONE, PI, E_1 = number(0), number(1), _constant("pi", REAL), _constant("e_1", VECTOR)
SETS = {
    name: _constant(name, sorts.set_of(sort))
    for name, sort in [("integers", INTEGER), ("reals", REAL), ("vectors", VECTOR)]
}


def written(op: str, *args: Term, label: Any = None, binds: tuple[Term, ...] = ()) -> Term:
    """The term op(args), just as it stands."""
    return _node(op, make(op, *map(core, args), label=label, binds=binds).sort, args, label, binds)


@cache
def core(term: Term) -> Term:
    return make(term.op, *map(core, term.args), label=term.label, binds=term.binds) if term.args else term


@cache
def make(op: str, *args: Term, label: Any = None, binds: tuple[Term, ...] = ()) -> Term:
    """The core of op(args), for arguments that are cores. Arithmetic on plain numbers is carried out."""
    match op, args:
        case _ if op in DEFINITIONS:
            try:
                return DEFINITIONS[op](*args)
            except TypeError:
                raise _misfit(op, args) from None
        case "or" | "min" | "max", (_, _, _, *_):
            return reduce(lambda a, b: make(op, a, b), args)
        case "*", (Term(sort=Sort("vector")) as w, factor) if factor.sort != VECTOR:
            return make("*", factor, w)
        case "+", (Term("number", label=a), Term("number", label=b)):
            return number(a + b)
        case "*", (Term("number", label=a), Term("number", label=b)):
            return number(a * b)
        case "inverse", (Term("number", label=a),) if a != 0:
            return number(1 / a)
        case "==", (a, b) if a.sort == b.sort == VECTOR:
            w = unused(variable("w", VECTOR), free(a) | free(b))
            return make("all", SETS["vectors"], make("==", make("@", w, a), make("@", w, b)), binds=(w,))
        case "log", (a, base):
            return make("/", make("log", a), make("log", base))
        case "call", (Term("if", args=(condition, f, g)), *values):
            return make("if", condition, make("call", f, *values), make("call", g, *values))
        case "call", (Term("lambda") as function, *values):
            return core(call(function, *values))
    return _node(op, _sort_of(op, args, binds), args, label, binds)


def _sort_of(op: str, args: tuple[Term, ...], binds: tuple[Term, ...]) -> Sort:
    given = [arg.sort for arg in args]
    match op, given:
        case "call", [Sort("function", Sort() as value), *others] if all(map(POINT.admits, others)):
            return value
        case "lambda", [value] if POINT.admits(value):
            return sorts.function_to(value)
        case "sample", [law, size] if LAW.admits(law) and size == INTEGER:
            return sorts.law_of(law)  # a sample is itself a law: the uniform one on its members
        case "if", [Sort("statement"), Sort("point"), Sort("point")]:
            return POINT
        case "sum", _ if args[0].op != "span":
            raise InputError("a sum must be over a range, such as range(n)")
        case "sum" | "mean", [_, Sort("vector")]:
            raise InputError("a sum or a mean must be of numbers; take a dot product inside it")
        case "state", _:
            return PROCESS
        case "moves", _:
            for values in (args[:-1], args[-1].args):
                _fit(binds, values)
            return PROCESS
        case "reachable", _:
            _fit(moves_of(args[0]).binds, args[1:])
            return TRUTH
    for *needed, result in SIGNATURES.get(op, []):
        if len(needed) == len(given) and all(map(Sort.admits, needed, given)):
            return result
    raise _misfit(op, args)


def _misfit(op: str, args: Iterable[Term]) -> InputError:
    return InputError(f"{op!r} cannot take {' and '.join(str(arg.sort) for arg in args) or 'nothing'}")


def _fit(variables: tuple[Term, ...], values: tuple[Term, ...]) -> dict[Term, Term]:
    if len(variables) != len(values):
        raise InputError(f"a function of {len(variables)} arguments is given {len(values)}")
    return {name: fitted(name.label, value, name.sort) for name, value in zip(variables, values, strict=True)}


def fitted(name: str, value: Term, sort: Sort) -> Term:
    if not sort.admits(value.sort):
        wanted, given = (f"{s} with {s.of} for each value" if s.of else s for s in (sort, value.sort))
        raise InputError(f"{name} must be {wanted}, but is {given}")
    return value


def unfolded(term: Term) -> Term:
    """What an abbreviation stands for."""
    return unfolded(term.args[0]) if term.op == "notation" else term


def call(function: Term, *args: Term) -> Term:
    function = unfolded(function)
    if function.op == "lambda":
        return substitute(function.args[0], _fit(function.binds, args))
    return written("call", function, *args)


def moves_of(process: Term) -> Term:
    return moves_of(process.args[1]) if process.op == "draw" else process


def first_and_next(moves: Term) -> list[Term]:
    """The values of the first state, and then those of the next."""
    return [*moves.args[:-1], *moves.args[-1].args]


def is_move(term: Term) -> bool:
    return term.op == "notation" and term.label in ("first", "next")


def drawn_by(process: Term) -> list[Term]:
    return [*process.binds, *drawn_by(process.args[1])] if process.op == "draw" else []


def conjunction(parts: Iterable[Term]) -> Term:
    """Flat, and without repeats, so that the same event is the same term however it was bracketed."""
    whole = TRUE
    for piece in dict.fromkeys(each for part in parts for each in conjuncts(part)):
        whole = piece if whole is TRUE else _node("and", TRUTH, (whole, piece), None, ())
    return whole


def conjuncts(term: Term) -> list[Term]:
    if term.sort != TRUTH:
        raise InputError(f"a statement is needed, such as a comparison, and not {term.sort}")
    if term.op == "and":
        return [each for part in term.args for each in conjuncts(part)]
    return [] if term is TRUE else [term]


def implies(condition: Term, consequence: Term) -> Term:
    if condition is TRUE or consequence is TRUE:
        return consequence
    return make("implies", condition, consequence)


def for_all(variables: tuple[Term, ...], domain: Term, body: Term) -> Term:
    return TRUE if body is TRUE else make("all", domain, body, binds=variables)


def member(point: Term, domain: Term) -> Term:
    """That the point is in the set, or among the values that the law draws."""
    match domain.op, domain.args:
        case "sphere", (d,):
            unit = make("==", make("@", point, point), ONE)
            return conjunction([unit, make("<=", make("dimension", point), d)])
        case "uniform", (low, high):
            is_proper = low.op == high.op == "number" and low.label < high.label
            exists = TRUE if is_proper else make("<", low, high)
            return conjunction([make("<=", low, point), make("<=", point, high), exists])
        case "radius", (d,):
            least = make("if", make("==", d, number(2)), ONE, ZERO)  # in a plane it is always 1
            return conjunction([make(">=", d, number(2)), make("<=", least, point), make("<=", point, ONE)])
        case "range" | "span", (low, high):
            whole = member(point, SETS["integers"])
            return conjunction([whole, make("<=", low, point), make("<", point, high)])
        case "integers", _ if point.sort == REAL:
            return make("==", point, make("ceil", point))
        case "sample", (parent, _) if LAW.admits(point.sort):
            z = unused(element("z", point), free(point) | free(domain))
            return conjunction([make("drawn", point, domain), for_all((z,), point, member(z, parent))])
        case name, _ if name in SETS and element("", domain).sort.admits(point.sort):
            return make("==", point, point) if point.args else TRUE  # it must still be defined
    return make("drawn", point, domain)


def within(values: Iterable[Term], domain: Term) -> Term:
    """What a binder over the domain says of its variables. Over a process, they are a reachable state."""
    return make("reachable" if domain.sort == PROCESS else "within", domain, *values)


def element(name: str, domain: Term) -> Term:
    """A variable to range over a law or a set."""
    if domain.sort.name not in ("law", "set") or not domain.sort.of:
        raise InputError(f"{name} must range over a law or a set, and not over {domain.sort}")
    return variable(name, domain.sort.of)


def _power(base: Term, exponent: Term) -> Term:
    if exponent.op != "number" or exponent.sort != INTEGER or not 0 < abs(exponent.label) <= MAX_EXPONENT:
        return make("power", base, exponent)
    if abs(exponent.label) > 2 and base.size * abs(exponent.label) > MAX_SIZE // 100:
        raise InputError(f"written out, a power has more than {MAX_SIZE // 100:,} symbols")
    product = reduce(lambda a, b: make("*", a, b), [base] * abs(int(exponent.label)))
    return product if exponent.label > 0 else make("inverse", product)


def _binomial(n: Term, k: Term) -> Term:
    orders = make("*", make("factorial", k), make("factorial", make("-", n, k)))
    return make("/", make("factorial", n), orders)


#: The operations that are not in the core.
DEFINITIONS: dict[str, Callable[..., Term]] = {
    "notation": lambda meaning, *operands: meaning,  # an abbreviation, `first` or `next`
    "negative": lambda a: make("*", number(-1), a),
    "-": lambda a, b: make("+", a, make("negative", b)),
    "/": lambda a, b: make("*", a, make("inverse", b)),
    "given": lambda joint, chance: make("/", joint, chance),
    "**": _power,
    ">": lambda a, b: make("<", b, a),
    ">=": lambda a, b: make("<=", b, a),
    "!=": lambda a, b: make("not", make("==", a, b)),
    "in": member,
    "within": lambda domain, point: member(point, domain),
    "and": lambda *parts: conjunction(parts),
    "chain": lambda *links: conjunction(links),
    "implies": lambda a, b: make("or", make("not", a), b),
    "iff": lambda a, b: make("==", conjunction([a]), b),
    "indicator": lambda event: make("if", event, ONE, ZERO),
    "floor": lambda a: make("negative", make("ceil", make("negative", a))),
    "log2": lambda a: make("log", a, number(2)),
    "log1p": lambda a: make("log", make("+", ONE, a)),
    "tan": lambda a: make("/", make("sin", a), make("cos", a)),
    "norm": lambda w: make("sqrt", make("@", w, w)),
    "factorial": lambda n: make("Gamma", make("+", n, ONE)),
    "binomial": _binomial,
}


@cache
def free(term: Term) -> frozenset[Term]:
    if not term.args:
        return frozenset([term] if term.op == "variable" else [])
    *outside, body = term.args
    return (free(body) - set(term.binds)).union(*map(free, outside))


def free_in(parts: Iterable[Term]) -> set[Term]:
    return set().union(*map(free, parts))


def in_order(variables: Iterable[Term]) -> list[Term]:
    """By name, so that nothing depends on where Python keeps a term."""
    return sorted(variables, key=lambda each: (each.label, repr(each.sort)))


def subterms(*terms: Term, inside: Callable[[Term], Iterable[Term]] = lambda t: t.args) -> list[Term]:
    """Each one once, outermost first. Those under binders are included, unless `inside` leaves them out."""
    found, seen = list(dict.fromkeys(terms)), set(terms)
    for term in found:
        found += [arg for arg in dict.fromkeys(inside(term)) if arg not in seen]
        seen.update(inside(term))
    return found


def unused(wanted: Term, taken: Iterable[Term]) -> Term:
    """The variable, with primes added to its name until it is none of those `taken`."""
    names = {other.label for other in taken}
    while wanted.label in names:
        wanted = variable(f"{wanted.label}′", wanted.sort)
    return wanted


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables all at once. A bound variable is renamed where it would capture one."""
    changes = tuple((old, new) for old, new in values.items() if old is not new and old in free(term))
    return _substituted(term, changes) if changes else term


@cache
def _substituted(term: Term, changes: tuple[tuple[Term, Term], ...]) -> Term:
    values = dict(changes)
    if term.op == "variable":
        return fitted(term.label, values[term], term.sort)
    outside, body, binds = [substitute(arg, values) for arg in term.args[:-1]], term.args[-1], term.binds
    if term.op in ("mean", "all", "draw") and outside[0].sort != PROCESS:
        binds = (element(binds[0].label, outside[0]),)  # the new law may draw numbers in place of points
    taken = [each for name in free(body) - set(term.binds) for each in free(values.get(name, name))]
    renamed: dict[Term, Term] = {}
    for old, new in zip(term.binds, binds, strict=True):
        renamed[old] = unused(new, [*taken, *renamed.values()])
    args = (*outside, substitute(body, values | renamed))
    if term.op == "call":
        return call(*args)
    return written(term.op, *args, label=term.label, binds=tuple(renamed.values()))


def body_at(binder: Term, *values: Term) -> Term:
    """The core of a binder's body, with these values for its variables."""
    return core(substitute(binder.args[-1], _fit(binder.binds, values)))


@cache
def canonical(term: Term) -> Term:
    """One and the same core for all terms that differ only in the names of their bound variables."""
    term = core(term)
    if not term.args:
        return term
    *outside, body = map(canonical, term.args)
    inner = sum(len(part.binds) for part in subterms(body)) if term.binds else 0
    binds = tuple(variable(f"#{inner + k}", old.sort) for k, old in enumerate(term.binds))
    body = substitute(body, dict(zip(term.binds, binds, strict=True)))
    return make(term.op, *outside, body, label=term.label, binds=binds)
