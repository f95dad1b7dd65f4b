"""The rules of proof. Each takes a step, and gives what it states and the goals that it owes.

A step's formula is true for all values of the variables that meet the hypotheses and its suppositions.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from halfspaces.errors import InputError, unknown
from halfspaces.proof import syntax, terms
from halfspaces.proof.defined import defined, fit_for_unknown
from halfspaces.proof.plain import short
from halfspaces.proof.reader import Loop, Reader, reader
from halfspaces.proof.sorts import FUNCTION, PROCESS
from halfspaces.proof.statements import Argument, Axiom, Computation, Statement, Step, statement_of
from halfspaces.proof.terms import ZERO, Term, canonical, conjunction, conjuncts, core, free, make, substitute


class Goal(NamedTuple):
    words: str
    #: Any one of these will do.
    forms: Sequence[Term]
    #: What it may use besides the step's facts, since that has been shown by then.
    using: Sequence[Term] = ()


@dataclass
class Line:
    """A step, once it has been read."""

    formula: Term
    words: str
    goals: list[Goal]
    #: What the variables of an applied statement stand for, and those of them that the step names.
    values: Mapping[Term, Term] = field(default_factory=dict)
    shown_values: Mapping[str, Term] = field(default_factory=dict)
    supposed: Sequence[Term] = ()
    #: The values that it gives to the leading quantifiers of an earlier line.
    cases: Sequence[Term] = ()

    @property
    def condition(self) -> Term:
        return conjunction(map(core, self.supposed))


class Proof:
    """The statement, and the lines so far."""

    def __init__(self, argument: Argument) -> None:
        self.read = reader(argument.setting)
        self.statement = statement_of(argument, self.read)
        self.hypotheses = conjunction(map(core, self.statement.hypotheses.values()))
        self.lines: dict[Step, Line] = {}
        #: The functions that a computation has shown to exist.
        self.witnesses: dict[Term, Computation] = {}

    @property
    def fixed(self) -> frozenset[Term]:
        """The variables of which something is known. A line is true for every value of any other."""
        return free(self.hypotheses) | set(self.witnesses)

    def add(self, step: Step) -> Line:
        line = RULES[step.rule](self, step)
        line.supposed = [*map(self.read.statement, step.supposing)]
        self.lines[step] = line
        return line

    def earlier(self, step: Step) -> Line:
        if step not in self.lines:
            raise InputError("what it cites is not an earlier step of this proof")
        return self.lines[step]


def assume(proof: Proof, step: Step) -> Line:
    formula, words = proof.read.statement(step.formula), short(step.formula)
    return Line(formula, words, [is_defined(formula, words)])


def have(proof: Proof, step: Step) -> Line:
    line = assume(proof, step)
    line.goals.append(Goal(line.words, [line.formula]))
    return line


def average(proof: Proof, step: Step) -> Line:
    """A mean is linear and monotone, so it is enough to compare what is under the means. So is a sum."""
    line = assume(proof, step)
    if not (forms := list(_pointwise(core(line.formula)))):
        raise InputError(f"{line.words} must compare sums of means, by <, <=, ==, >= or >")
    line.goals.append(Goal(f"{line.words}, at every point,", forms))
    return line


def apply(proof: Proof, step: Step) -> Line:
    """What is true for all values of some variables is true for these."""
    texts = {syntax.name_of(name): text for name, text in step.values.items()}
    if isinstance(step.source, Step):
        line = _apply_line(proof, proof.earlier(step.source), texts)
    elif isinstance(step.source, Axiom) and step.source.templates:
        line = _apply_to_process(proof, step.source, texts)
    elif isinstance(step.source, Argument | Axiom | Computation):
        line = _apply_statement(proof, step.source, texts)
    else:
        raise InputError("what it applies is not a proved lemma, an axiom or an earlier step")
    by_name = {name.label: value for name, value in line.values.items()}
    line.shown_values = {name: by_name.get(name) or proof.read(text) for name, text in texts.items()}
    fit = conjunction(fit_for_unknown(core(value)) for value in line.values.values())
    line.goals.insert(0, Goal(f"that {line.words} gets bounded functions, and laws that have values,", [fit]))
    line.goals.append(is_defined(line.formula, line.words, core(line.formula)))
    return line


RULES = {"have": have, "average": average, "apply": apply, "assume": assume}


def is_defined(formula: Term, words: str, *using: Term) -> Goal:
    return Goal(f"that {words} is defined", [defined(core(formula))], using)


def _apply_line(proof: Proof, earlier: Line, texts: Mapping[str, str]) -> Line:
    parts = [earlier.formula, *earlier.supposed]
    general = terms.free_in(parts) - proof.fixed
    names = {each.label for each in general}
    chosen = {v: texts[v.label] for v in terms.in_order(general) if v.label in texts}
    values = proof.read.values(chosen, parts)
    formula, needed = substitute(earlier.formula, values), [substitute(earlier.condition, values)]
    cases = []
    while texts.keys() - names:  # the others are those of its leading quantifiers
        quantifier = terms.unfolded(formula)
        if quantifier.op != "all" or quantifier.args[0].sort == PROCESS:
            raise unknown("variable that is free to change", min(texts.keys() - names), names)
        [name], (domain, body) = quantifier.binds, quantifier.args
        [value] = proof.read.values({name: texts.get(name.label, name.label)}, []).values()
        names.add(name.label)
        cases.append(value)
        needed.append(terms.within([core(value)], core(domain)))
        formula = substitute(body, {name: value})
    goal = Goal(f"what {earlier.words} supposes", [conjunction(map(core, needed))])
    return Line(formula, earlier.words + _at(texts), [goal], values, cases=cases)


def _apply_statement(proof: Proof, source: Argument | Axiom | Computation, texts: Mapping[str, str]) -> Line:
    theirs = statement_of(source, reader(source.setting))
    witnesses = _claim_witnesses(proof, source) if isinstance(source, Computation) else set()
    needed = terms.free_in(map(core, theirs.parts)) - witnesses
    given = {v for v in terms.free_in(theirs.parts) - witnesses if v.label in texts}
    for name in texts.keys() - {each.label for each in given}:
        raise unknown(f"variable of {source.title}", name, [each.label for each in needed])
    chosen = {v: texts.get(v.label, v.label) for v in terms.in_order(needed | given)}
    values = proof.read.values(chosen, theirs.parts)
    ours = {text: substitute(hypothesis, values) for text, hypothesis in theirs.hypotheses.items()}
    return _applied(Statement(ours, substitute(theirs.conclusion, values)), source.title + _at(texts), values)


def _apply_to_process(proof: Proof, axiom: Axiom, texts: Mapping[str, str]) -> Line:
    """A template is a formula in the state. The axiom's binders must not catch a draw in it."""
    for name in texts.keys() - set(axiom.templates.split()):
        raise unknown(f"variable of {axiom.title}", name, axiom.templates.split())
    templates = {name: proof.read(texts.get(name, name)) for name in axiom.templates.split()}
    drawn = {each.label for each in terms.drawn_by(proof.read.process)}
    for name, template in templates.items():
        if caught := drawn & {each.label for each in free(core(template))}:
            raise InputError(f"{name} must be a formula in the state, but it mentions the draw {min(caught)}")
    statement = statement_of(axiom, OfProcess(axiom, proof.read, templates))
    return _applied(statement, axiom.title + _at(texts), {})


class OfProcess(Reader):
    """Reads an axiom about any process. Its names are its own, and the process is that of another reader."""

    def __init__(self, axiom: Axiom, other: Reader, templates: Mapping[str, Term]) -> None:
        super().__init__(axiom.setting)
        self.other, self.templates = other, templates

    def name(self, name: str) -> Term:
        return self.templates.get(name) or self.term(syntax.parse(self.setting.let[name]))

    def is_own(self, name: str) -> bool:
        return False

    @property
    def process(self) -> Term:
        return self.other.process

    @property
    def draws(self) -> list[Loop]:
        return self.other.draws


def _applied(statement: Statement, title: str, values: Mapping[Term, Term]) -> Line:
    goals, shown = [], list[Term]()
    for text, hypothesis in sorted(statement.hypotheses.items(), key=lambda item: needs_others(item[1])):
        goal = conjunction([defined(core(hypothesis)), core(hypothesis)])
        goals.append(Goal(f"{short(text)}, a hypothesis of {title},", [goal], [*shown]))
        shown.append(core(hypothesis))
    return Line(statement.conclusion, title, goals, values)


def needs_others(hypothesis: Term) -> bool:
    """Those that are defined in any case come first, since the others may need them."""
    return defined(core(hypothesis)) is not terms.TRUE


def _claim_witnesses(proof: Proof, source: Computation) -> set[Term]:
    """A function that is known to exist may take a name of which nothing else has been said."""
    witnesses = {terms.variable(name, FUNCTION) for name in source.witnesses.split()}
    for witness in terms.in_order(witnesses):
        is_new = proof.witnesses.setdefault(witness, source) is source
        is_stated = witness in terms.free_in(proof.statement.parts)
        if not is_new or is_stated or proof.read(witness.label) is not witness:
            raise InputError(
                f"{witness.label} must be declared as a function, and left to {source.title} alone"
            )
    return witnesses


def _at(texts: Mapping[str, str]) -> str:
    return f" at {short(', '.join(f'{name} = {text}' for name, text in texts.items()))}" if texts else ""


def _pointwise(formula: Term) -> Iterator[Term]:
    """That the comparisons hold under the outermost means. Then, that they hold under the next ones too."""
    comparisons = conjuncts(formula)
    means = [mean for c in comparisons for side in c.args for mean in linear_in(side)]
    if not means or any(c.op not in ("<", "<=", "==") for c in comparisons):
        return
    domain, point = means[0].args[0], terms.unused(means[0].binds[0], free(formula))

    def compared(at: Term | None) -> Term:
        return conjunction(make(c.op, *(_at_point(side, domain, at) for side in c.args)) for c in comparisons)

    under = compared(point)
    exists = defined(domain)
    if domain.op == "span":  # a sum may have no terms
        exists = make("or", make("<", *domain.args), compared(None))
    for form in (under, *_pointwise(under)):
        yield conjunction([exists, terms.for_all((point,), domain, form)])


def linear_in(term: Term) -> list[Term]:
    """The means and sums that a term adds up. Of two in a product, the first counts as a coefficient."""
    if term.op == "+":
        return [*linear_in(term.args[0]), *linear_in(term.args[1])]
    if term.op == "*":
        return linear_in(term.args[1]) or linear_in(term.args[0])
    return [term] if term.op in ("mean", "sum") else []


def _at_point(term: Term, domain: Term, point: Term | None) -> Term:
    """The term with its means over the domain replaced by what they average. A sum is n times a mean."""
    match term.op, term.args:
        case "+", (a, b):
            return make("+", _at_point(a, domain, point), _at_point(b, domain, point))
        case "*", (a, b) if linear_in(b):
            return make("*", a, _at_point(b, domain, point))
        case "*", (a, b):
            return make("*", _at_point(a, domain, point), b)
        case "mean" | "sum", (over, _) if canonical(over) is canonical(domain):
            if point is None:
                return ZERO
            value = terms.body_at(term, point)
            return make("*", make("-", *reversed(over.args)), value) if term.op == "sum" else value
    return term
