"""Proofs that a value is whole, tame or measurable. Tactics do the work; this says what they may use."""

from collections.abc import Iterable, Sequence

from halfspaces.coq.printing import applied, unabbreviated, variables_in
from halfspaces.coq.scope import Guard, Scope
from halfspaces.proof import defined, terms
from halfspaces.proof.reader import Loop
from halfspaces.proof.sorts import TRUTH
from halfspaces.proof.terms import TRUE, Term, conjuncts, core, free, make, written

#: Tame even if every set of points counts as bounded. Coq takes that from the lemma that is applied.
OUTRIGHT = "outright"


def show(scope: Scope, kind: str, value: Term) -> str:
    plain = core(value)
    if kind == OUTRIGHT:
        equation = scope.equation(unabbreviated(value))
        same = scope.granted(equation) if equation else "eq_refl"
        return f"ltac:(refine (@tame_if_same _ _ _ _ {same} _); show_bounded)"
    if plain.op == "variable":
        proof = scope.name_of(Guard(kind, plain))
    elif kind == "whole":
        proof = scope.whole(plain)
    elif kind == "measurable":
        unknowns = [scope.name_of(Guard(kind, name)) for name in variables_in(plain) if name.sort.of]
        proof = scope.by_tactic("show_measurable", f"measurable {scope.text(plain)}", unknowns)
    elif plain.sort.name == "law":
        proof = _bounded(scope, f"tame {scope.text(plain)}", defined.reached_in_law(plain), TRUE)
    else:
        needs = defined.reached_in_function(plain) & free(plain)
        proof = _bounded(scope, f"tame {scope.text(plain)}", needs, defined.fit_for_unknown(plain))
    return _as_written(scope, value, f"{kind} hole", proof)


def has_mean(scope: Scope, loops: Sequence[Loop], body: Term) -> str:
    """That the body is bounded where these laws draw."""
    text, drawn, mean = scope.text, tuple(name for name, _ in loops), core(body)
    for name, law in reversed(loops):
        mean = make("mean", core(law), mean, binds=(name,))
    if len(loops) == 1 and mean.args[0].op == "range":
        return str(applied("bounded_range", *map(text, loops[0][1].args), text.function(drawn, text(body))))
    is_bounded = f"Laws.bounded {text.joint(drawn, [text(law) for _, law in loops])}"
    needs = defined.reached_under(mean, frozenset()) & free(mean)
    statement = f"{is_bounded} {text.of_draw(drawn, text(core(body)))}"
    proof = _bounded(scope, statement, needs, defined.bounded(core(body), frozenset(drawn)))
    around = f"{is_bounded} {text.of_draw(drawn, applied('hole', *map(text, drawn)))}"
    return _as_written(scope, written("lambda", body, binds=drawn), around, proof)


def _bounded(scope: Scope, statement: str, unknowns: Iterable[Term], condition: Term) -> str:
    guards = [Guard("tame", name) for name in terms.in_order(unknowns) if name.sort.of not in (None, TRUTH)]
    conditions = [f"({scope.prove(each)} : {scope.text(each).text})" for each in conjuncts(condition)]
    return scope.by_tactic("show_bounded", statement, [*map(scope.name_of, guards), *conditions])


def _as_written(scope: Scope, value: Term, around: str, proof: str) -> str:
    if equation := scope.equation(unabbreviated(value)):
        return f"(back (under {scope.granted(equation)} (fun hole => {around})) {proof})"
    return proof
