"""Proofs about every member of a set, every draw of a law, or every reachable state of a process."""

from collections.abc import Callable, Sequence
from functools import partial

from halfspaces.coq.guards import show
from halfspaces.coq.names import type_of
from halfspaces.coq.printing import applied, as_unknown, together
from halfspaces.coq.scope import GUARDS, Guard, Scope, membership, with_names
from halfspaces.proof import terms
from halfspaces.proof.sorts import INTEGER, PROCESS
from halfspaces.proof.terms import Term, core, substitute


def for_every(outer: Scope, points: Sequence[Term], domain: Term, proof: Callable[[Scope, str], str]) -> str:
    """`proof` is given the scope with the points in it, and the name of the proof that they are members."""
    scope, member = outer.with_points(points), outer.fresh("member")
    if not (condition := membership(points, domain)):
        return str(scope.text.function(points, proof(scope, "")))
    body = proof(scope.knowing(scope.normal(condition, member)), member)
    for kind in reversed(GUARDS):
        needed = [guard for guard in scope.guards_in(body, points) if guard.kind == kind]
        body = with_names(
            {scope.name_of(g): _of_member(scope, g, points, domain, member) for g in needed}, body
        )
    return f"(fun {scope.declared(points, [])} ({member} : {scope.text(condition).text}) => {body})"


def for_every_draw(scope: Scope, process: Term, proof: Callable[[Scope, list[Term]], str]) -> str:
    """A proof of `forall draw, draws (law process) draw -> ...`, with a variable for each part of a draw."""
    if process.op != "draw":
        return proof(scope, [])
    [point] = scope.new_points(process.binds, process)
    rest = substitute(process.args[1], {process.binds[0]: point})

    def later(inner: Scope, _: str) -> str:
        return for_every_draw(inner, rest, lambda innermost, others: proof(innermost, [point, *others]))

    each = for_every(scope, [point], as_unknown(process.args[0]), later)
    return f"ltac:(refine (of_joint _ _ _ _); exact {each})" if rest.op == "draw" else each


def _of_member(scope: Scope, guard: Guard, points: Sequence[Term], domain: Term, member: str) -> str:
    law = core(domain)
    if law.sort == PROCESS:
        of_states = _of_states(scope, guard.kind, law, points.index(guard.variable))
        reached = scope.normal(terms.written("reachable", domain, *points), member).proof()
        return str(applied(of_states, *map(scope.text, points), reached))
    if guard.kind == "whole" and domain.op != "notation":
        return member if law.op == "integers" else f"(proj1 {member})"
    drawn = scope.normal(terms.written("drawn", *points, domain), member).proof()
    if guard.kind == "whole":
        return f"(proj1 (forth ({scope.granted(scope.equation.drawn_by(law))} _) {drawn}))"
    members = type_of(terms.element("", guard.variable).sort)
    return f"({guard.kind}_sample (T := {members}) {show(scope, guard.kind, law.args[0])} {drawn})"


def _of_states(outer: Scope, kind: str, process: Term, place: int) -> str:
    """By induction, every integer of a reachable state is whole, and so on for its functions."""
    text, moves = outer.text, terms.moves_of(process)
    state = outer.new_points(moves.binds, process)
    places = [
        k for k, name in enumerate(state) if (name.sort == INTEGER if kind == "whole" else name.sort.of)
    ]

    def kept(values: Sequence[Term], scope: Scope, points: list[Term]) -> str:
        here = dict(zip((*moves.binds, *terms.drawn_by(process)), (*state, *points), strict=True))
        proof = "I"
        for k in reversed(places):
            proof = f"(conj {show(scope, kind, substitute(values[k], here))} {proof})"
        return proof

    first = for_every_draw(outer.with_points(state), process, partial(kept, moves.args[:-1]))
    after = for_every_draw(outer.with_points(state), process, partial(kept, moves.args[-1].args))
    invariant = " /\\ ".join([*(f"{kind} {text(state[k])}" for k in places), "True"])
    so_far = {outer.name_of(Guard(kind, state[k])): _nth(n, "so_far") for n, k in enumerate(places)}
    step = text.function(state, f"fun (so_far : {invariant}) => {with_names(so_far, after)}")
    point = together([*map(text, state)])
    holds = applied("by_induction", text(process), text.of_state(state, applied(invariant)), first)
    proof = _nth(places.index(place), f"({holds.text} ltac:(unpair; exact {step}) {point} reached)")
    return str(text.function(state, f"fun (reached : reachable {text(process)} {point}) => {proof}"))


def _nth(place: int, conjunction: str) -> str:
    return f"(proj1 {'(proj2 ' * place}{conjunction}{')' * place})"
