"""Where Coq's library has each of the kernel's axioms."""

from collections.abc import Mapping
from functools import partial

from halfspaces.coq.binders import for_every, for_every_draw
from halfspaces.coq.guards import has_mean
from halfspaces.coq.printing import Text, applied, parts_of, together, unabbreviated, variables_in
from halfspaces.coq.scope import Guard, Result, Scope
from halfspaces.proof import axioms, syntax, terms
from halfspaces.proof.reader import Reader, loops_of, reader
from halfspaces.proof.rules import OfProcess
from halfspaces.proof.statements import Axiom, Computation, statement_of
from halfspaces.proof.terms import Term, substitute, written

OF_A_FUNCTION = "whole d, tame f, measurable f"
#: The theorem or premise, its variables, and its guards.
LIBRARY = {
    axioms.exponential: ("exponential", "a b", ""),
    axioms.concave_sine: ("concave_sine", "a b", ""),
    axioms.angle_sum: ("angle_sum", "a b", ""),
    axioms.gamma_function: ("gamma_function", "a", ""),
    axioms.induction: ("induction", "A m n", "whole m, whole n"),
    axioms.symmetry: ("symmetry", "a d f", OF_A_FUNCTION),
    axioms.coordinate: ("coordinate", "a d r", "whole d"),
    axioms.thin_slices: ("thin_slices", "a d r", "whole d"),
    axioms.slices: ("slices", "a b d f", OF_A_FUNCTION),
    axioms.random_hyperplane: ("random_hyperplane", "a b d theta", "whole d"),
    axioms.projection: ("projection", "a b d f theta", OF_A_FUNCTION),
    axioms.shadow: ("shadow", "d t", "whole d"),
    axioms.uniform_interval: ("uniform_interval", "a", ""),
    axioms.fubini: ("fubini", "A B f", "tame A, measurable A, tame B, measurable B, tame f, measurable f"),
    axioms.independence: ("independence", "D f m", "tame D, tame f, whole m"),
    axioms.hoeffding: ("hoeffding", "D R f mu t", ""),
}
#: The computations that Coq has proved for itself.
PROVED = {"GoodUpdates(c='1/140', p='63/64')": ("GoodUpdates.good_updates", "d theta", "whole d")}


def from_library(source: Axiom | Computation) -> Result:
    name, variables, guards = LIBRARY[source] if isinstance(source, Axiom) else PROVED[repr(source)]
    statement = statement_of(source, reader(source.setting))
    named = {each.label: each for each in variables_in(*statement.parts)}
    needed = [Guard(kind, named[label]) for kind, label in map(str.split, filter(None, guards.split(",")))]
    hypotheses = [each for each in statement.hypotheses.values() if variables_in(each)]
    in_order = [named[label] for label in variables.split()]
    return Result(name, in_order, needed, hypotheses, statement.conclusion)


def about_process(scope: Scope, axiom: Axiom, read: Reader, texts: Mapping[str, str]) -> Result:
    """Invariance or Ville's inequality, for the reader's process and these formulas in its state."""
    text, process = scope.text, unabbreviated(read.process)
    texts = {syntax.name_of(name): formula for name, formula in texts.items()}
    templates = {name: read(texts.get(name, name)) for name in axiom.templates.split()}
    at_process = OfProcess(axiom, read, templates)
    statement = statement_of(axiom, at_process)

    arguments: list[object] = [text(process), *_spelled_out(scope, process)]
    for template in map(unabbreviated, templates.values()):
        arguments.append(text.of_state(terms.moves_of(process).binds, text(template)))
    if axiom is axioms.ville:
        theorem = applied("ville", *arguments, *_potential_has_means(scope, process, at_process))
    else:
        theorem = applied("invariance", *arguments)
    return Result(theorem.text, [], [], [*statement.hypotheses.values()], statement.conclusion)


def _spelled_out(scope: Scope, process: Term) -> list[str]:
    """`surely` and `always` as the statement spells them, with proofs that they mean what they should."""
    text, (loops, moves) = scope.text, loops_of(process)
    surely = applied("holds", _nested([text(name) for name, _ in loops]))
    for name, law in reversed(loops):
        quantifier = written("all", law, terms.TRUE, binds=(name,))
        surely = text.node(quantifier, [*(text(part.term) for part in parts_of(quantifier)[:-1]), surely])
    quantifier = written("all", process, terms.TRUE, binds=moves.binds)
    always = text.node(quantifier, [text(process), applied("holds", together([*map(text, moves.binds)]))])

    def at_draw(inner: Scope, points: list[Term]) -> str:
        here, arguments = dict(zip(terms.drawn_by(process), points, strict=True)), []
        for point, (_, law) in zip(points, loops, strict=True):
            arguments += [text(point), inner.prove_written(written("in", point, substitute(law, here)))]
        return str(applied("surely", *arguments))

    meanings = f"(fun holds surely => {for_every_draw(scope, process, at_draw)})", "ltac:(spell_always)"
    return [f"(fun holds => {surely.text})", f"(fun holds => {always.text})", *meanings]


def _potential_has_means(scope: Scope, process: Term, read: Reader) -> list[str]:
    """That it is bounded after the first draw, and after any step of a run that is going on."""
    loops, moves = loops_of(process)
    inside, state = read.under(*moves.binds, *terms.drawn_by(process)), scope.new_points(moves.binds, process)
    here = dict(zip(moves.binds, state, strict=True))
    running, Phi = (substitute(unabbreviated(inside(text)), here) for text in ("running", "next(Phi)"))
    after = partial(has_mean, loops=loops, body=Phi)
    each_state = for_every(scope, state, process, lambda inner, _: inner.supposing(running, after))
    return [has_mean(scope, loops, unabbreviated(inside("first(Phi)"))), each_state]


def _nested(parts: list[Text]) -> str:
    return str(parts[0]) if len(parts) == 1 else f"({parts[0]}, {_nested(parts[1:])})"
