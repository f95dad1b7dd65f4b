"""Refuses a statement that a reader would take for another one. The rules are sound without this."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

from halfspaces.errors import InputError
from halfspaces.proof import syntax, terms
from halfspaces.proof.plain import short
from halfspaces.proof.reader import CONSTANTS, FUNCTIONS, Reader, loops_of
from halfspaces.proof.sorts import PROCESS, REAL
from halfspaces.proof.statements import Statement
from halfspaces.proof.symbols import symbol
from halfspaces.proof.terms import Term, core, free, is_move, subterms
from halfspaces.proof.tex import AS_APPLIED, OPERATORS, Printer


def refuse_slips(statement: Statement, read: Reader, is_claim: bool) -> None:
    """A helper may say that the mean of a constant is that constant. A claim that does has a misspelling."""
    on_the_card = _on_the_card(statement, read)
    slips = [*_names_alike(on_the_card), *_fixed_and_bound(statement, read, on_the_card)]
    if statement.has_process:
        slips += _shared_draws(statement, read)
    if is_claim:
        slips += _ignored_variables(statement, read)
    if slips:
        raise InputError(slips[0])


def _names(*parts: Term) -> set[str]:
    return {each.label for part in parts for each in free(core(part))}


def _shown(statement: Statement) -> list[Term]:
    """The parts of a statement, without those that only its process or a move of it brings in."""

    def inside(term: Term) -> Sequence[Term]:
        return () if term.sort == PROCESS else term.args[1:] if is_move(term) else term.args

    return subterms(*statement.parts, inside=inside)


def _on_the_card(statement: Statement, read: Reader) -> list[Term]:
    """The statement's parts, its process, and the definitions of the abbreviations that those use."""
    tex, found = Printer(read), list(statement.parts)
    if AS_APPLIED in tex.listed(found):
        raise InputError("it runs its process at other parameters than those that its card would show")
    if statement.has_process:
        moves = terms.moves_of(read.process)
        tex.under(*terms.drawn_by(read.process)).listed(terms.first_and_next(moves))
        found.append(read.process)
    while pending := [(printer, term) for printer, term in tex.used.values() if term not in found]:
        for printer, definition in pending:
            printer(definition)  # which notes the abbreviations in it
            found.append(definition)
    return found


def _is_over_states(term: Term) -> bool:
    return term.op in ("all", "ever") and term.args[0].sort == PROCESS


def _names_alike(on_the_card: list[Term]) -> Iterator[str]:
    parts = subterms(*on_the_card)
    own = [part for part in parts if part.op in ("variable", "notation")]
    seen = {symbol(name): f"the built-in {name}" for name in CONSTANTS}
    used = [part.op for part in parts if part.op in FUNCTIONS]
    spellings = {name: op for op in used for name in (op, OPERATORS.get(op, op).lstrip("\\"))}
    functions = {symbol(name): f"the built-in {op}" for name, op in spellings.items()}
    for named in [*own, *(name for part in parts for name in part.binds)]:
        is_function = named.sort.name == "function" or len(named.args) > 1
        built_in = functions.get(symbol(named.label)) if is_function else None
        if (other := built_in or seen.setdefault(symbol(named.label), named.label)) != named.label:
            yield f"{named.label} and {other} would be printed alike"


def _fixed_and_bound(statement: Statement, read: Reader, on_the_card: list[Term]) -> Iterator[str]:
    """Under a binder for c, an abbreviation that mentions c might mean the statement's own c."""
    process = read.setting.process
    usual = {*(process.state if process else ()), *dict(syntax.draws(read.setting.draw))}
    for binder in [*_shown(statement), *(term for term in on_the_card if term.op == "lambda")]:
        for name in {each.label for each in binder.binds} & _names(*statement.parts) - usual:
            for part in subterms(binder.args[-1]):
                hidden = part.op == "notation" and name in _names(part.args[0]) - _names(*part.args[1:])
                if hidden or (part.op == "draw" and name in _names(part)):
                    where = part.label if hidden else "the process"
                    yield f"{name} is a variable of the statement, and is also bound in {where}; rename one"


def _shared_draws(statement: Statement, read: Reader) -> Iterator[str]:
    """Each step of a run has a draw of its own, but a formula has a name for only one."""
    drawn = {each.label for each in terms.drawn_by(read.process)}

    @cache
    def moves(term: Term) -> frozenset[str]:
        """The moves that the draw decides, as it stands outside the term."""
        if not _names(term) & drawn or term.sort == PROCESS:
            return frozenset()
        return frozenset([term.label] if is_move(term) else []).union(*map(moves, term.args))

    # At the head of the conclusion, "for every draw" may as well stand inside `always`.
    hypotheses = statement.hypotheses.values()
    leading = terms.conjuncts(statement.conclusion) if not _names(*hypotheses) & drawn else []
    for part in _separable(statement.conclusion):
        if len(moves(part).union(*map(moves, hypotheses))) > 1:
            yield f"{short(part)} makes two steps with one draw"
    for part in _shown(statement):
        bodies = _separable(part) if part.op == "all" else part.args[-1:] if part.binds else []
        if any(len(moves(body)) > 1 for body in bodies) or (is_move(part) and moves(part.args[1])):
            yield f"{short(part)} makes two steps with one draw"
        loose = _names(part.args[1]) & drawn if _is_over_states(part) else set()
        if loose and (part not in leading or "first" in moves(part.args[1])):
            yield f"{short(part)} is about states, but it mentions the draw {min(loose)}"


def _separable(term: Term) -> Sequence[Term]:
    """The parts that might as well be stated one by one."""
    parts = term.args if term.op == "and" else term.args[1:] if term.op == "all" else ()
    return [each for part in parts for each in _separable(part)] or [term]


def _ignored_variables(statement: Statement, read: Reader) -> Iterator[str]:
    """A mean that does not mention its draw, or a move that mentions no state."""
    shown = _shown(statement)
    plain = [each for each in statement.hypotheses.values() if not any(part.binds for part in subterms(each))]
    nested = {part.args[-1] for part in shown if part.binds and part.args[-1].op == part.op}
    for part in shown:
        if is_move(part) or _is_over_states(part):
            own, bodies = list(terms.moves_of(read.process).binds), [part.args[1]]
        elif part.op in ("mean", "sum", "all", "given") and part not in nested:
            loops, body = loops_of(part.args[0] if part.op == "given" else part)
            event = body.args[0] if body.op == "indicator" else body
            own, bodies = list(dict(loops)), list(event.args) if part.op == "given" else [body]
        else:
            continue
        for body in bodies:
            unused = [each.label for each in own if each.label not in _names(body)]
            for name in terms.in_order(free(core(body)) - set(own)):
                is_stray = name.sort == REAL and name.label not in _names(*plain)
                alike = [each for each in unused if is_stray and _is_like(name.label, each)]
                if meant := unused if len(unused) == len(own) else alike:
                    yield f"{short(part)} mentions {name.label} but not {' or '.join(meant)}"


def _is_like(name: str, other: str) -> bool:
    return SequenceMatcher(None, name.lower(), other.lower()).ratio() >= 0.8
