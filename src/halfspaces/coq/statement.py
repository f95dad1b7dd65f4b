"""Prints a statement for a reader: the formulas as they were written, with abbreviations as definitions."""

from collections.abc import Sequence

from halfspaces.coq.names import Names, mentions_points
from halfspaces.coq.printing import Printer, Text, applied, unabbreviated, variables_in
from halfspaces.coq.scope import Guard, Result
from halfspaces.errors import InputError
from halfspaces.proof import terms
from halfspaces.proof.defined import defined
from halfspaces.proof.reader import Reader, reader
from halfspaces.proof.sorts import INTEGER, PROCESS
from halfspaces.proof.statements import Computation, Statement, statement_of
from halfspaces.proof.terms import Term, conjunction, conjuncts, core

HEADER = "From Halfspaces Require Import Language."
WIDTH = 100
BREAKS = [(":=",), ("=>",), (",",), ("->",), ("\\/", "/\\"), ("<", ">", "="), ("+", "-"), ("*", "/")]
#: Points are of any type that has a member, and says which of its sets are bounded and which measurable.
POINTS = "(Point : Type) (some_point : Inhabited Point) (bounds : Sized Point) (events : Sigma Point)"


def needs_of(formula: Term) -> list[Term]:
    """What it takes for a true formula to be defined."""
    return conjuncts(conjunction(map(defined, conjuncts(formula))))


def definedness(statement: Statement) -> Term:
    return conjunction(needs_of(conjunction(map(core, statement.parts))))


def is_implicit(guard: Guard) -> bool:
    """Whether a statement's declarations can stand for it. No other guard may be added to a statement."""
    return guard.variable.sort == INTEGER if guard.kind == "whole" else guard.variable.sort.of is not None


class Readable(Printer):
    def __init__(self, statement: Statement, read: Reader) -> None:
        super().__init__(Names(statement.parts))
        self.read, self.hypotheses = read, statement.hypotheses.values()
        self.definitions: dict[Term, str] = {}
        for name in variables_in(*statement.parts):
            self.names(name)

    def __call__(self, term: Term) -> Text:
        if term.op == "notation" and term.label in self.read.setting.let:
            meaning, *operands = term.args
            try:
                body = self.read.definition(term.label, [each.sort for each in operands] or None)
            except InputError:  # it has a meaning only under the binder that it stands in
                return self(meaning)
            if (terms.call(body, *operands) if operands else body) is meaning and meaning.args:
                return applied(self.defined(term.label, body), *map(self, operands))
        if term.sort == PROCESS:
            return self.defined(terms.moves_of(term).label, term)
        if term.op == "mean":
            law, body = term.args
            kind, body = ("P", body.args[0]) if body.op == "indicator" else ("E", body)
            return applied(kind, self(law), f"(fun {self(*term.binds)} => {self(body).text})")
        return super().__call__(term)

    def defined(self, label: str, body: Term) -> Text:
        name, parameters = self.names.fresh(("definition", body), label), variables_in(body)
        if body not in self.definitions:
            text = super().__call__(body) if body.sort == PROCESS else self(body)
            points = " {Point : Type}" if mentions_points(f"{self.names.declared(parameters)} {text}") else ""
            head = f"Definition {name}{points} {self.names.declared(parameters)}".rstrip()
            self.definitions[body] = _wrapped(f"{head} := {text.text}.")
        return applied(name, *map(self.names, parameters))

    def quantified(
        self, variables: Sequence[Term], guards: Sequence[Guard], conclusion: Term, has_points: bool = False
    ) -> str:
        """That the conclusion follows from the statement's hypotheses."""
        assert all(map(is_implicit, guards))
        binders = f"{POINTS if has_points else ''} {self.names.declared(variables)}".strip()
        lines = [f"forall {binders},"] if binders else []
        lines += [" ".join(f"{kind} {self(name)} ->" for kind, name in guards)] if guards else []
        lines += [f"{self(hypothesis).at(98)} ->" for hypothesis in self.hypotheses]
        return "\n".join(_wrapped(line, "  ") for line in [*lines, f"{self(conclusion).text}."])

    def taken(self) -> list[str]:
        """The definitions that have been made since it was last asked."""
        new = [text for text in self.definitions.values() if text]
        self.definitions = dict.fromkeys(self.definitions, "")
        return new


def premise_of(source: Computation) -> tuple[str, Result, Sequence[str]]:
    """A file with a computation's statement as an axiom, what that gives, and the names that it declares."""
    statement = statement_of(source, reader(source.setting))
    text, everything = Readable(statement, reader(source.setting)), variables_in(*statement.parts)
    witnesses = [name for name in everything if name.label in source.witnesses.split()]
    variables = [name for name in everything if name not in witnesses]
    guards = [Guard("whole", name) for name in variables if name.sort == INTEGER]
    hypotheses = [*map(unabbreviated, statement.hypotheses.values())]
    result = Result("premise", variables, guards, hypotheses, unabbreviated(statement.conclusion))
    stated = text.quantified(variables, guards, statement.conclusion)
    declared = {text.names(name): text.names.type(name) for name in witnesses}
    declared |= {f"tame{text.names(name)}": f"tame {text(name)}" for name in witnesses}
    lines = [*text.taken(), *(f"Axiom {name} : {kind}." for name, kind in declared.items())]
    file = "\n".join([HEADER, "", *lines, f"Axiom premise :\n{stated}", ""])
    return file, result, [*declared, "premise"]


def _wrapped(text: str, indent: str = "") -> str:
    """Breaks a long line at its loosest operation, and goes inside brackets only where it must."""
    if len(indent + text) <= WIDTH or " " not in text:
        return indent + text
    if len(words := _words(text)) == 1:
        before, _, inside = text.partition("(")
        return f"{indent}{before}({_wrapped(inside, f'{indent} ').lstrip()}"
    loosest = next((ends for ends in BREAKS if any(word.endswith(ends) for word in words[:-1])), ("",))
    pieces = "".join(word + ("\n" if word.endswith(loosest) else " ") for word in words).strip().splitlines()
    lines = pieces[:1]
    for piece in pieces[1:]:
        if len(f"{indent}  {lines[-1]} {piece}") <= WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return "\n".join([_wrapped(lines[0], indent), *(_wrapped(line, f"{indent}  ") for line in lines[1:])])


def _words(text: str) -> list[str]:
    """What is in brackets counts as one word."""
    words: list[str] = []
    for piece in text.split():
        if words and words[-1].count("(") > words[-1].count(")"):
            words[-1] += f" {piece}"
        else:
            words.append(piece)
    return words
