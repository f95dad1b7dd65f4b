"""Statements and steps as sentences with $TeX$, printed from the terms that the kernel checks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from halfspaces.errors import InputError
from halfspaces.proof import terms
from halfspaces.proof.defined import defined, taken_as_bounded
from halfspaces.proof.kernel import verify
from halfspaces.proof.reader import Reader, reader
from halfspaces.proof.rules import Line, Proof
from halfspaces.proof.setting import SORTS, Process, Setting
from halfspaces.proof.smt import put_to_z3
from halfspaces.proof.solver import BRIEF
from halfspaces.proof.sorts import LAW, POINT, REAL
from halfspaces.proof.statements import Argument, Axiom, Source, Statement, Step, hypotheses_of, statement_of
from halfspaces.proof.symbols import symbol
from halfspaces.proof.terms import Term, core, free, subterms
from halfspaces.proof.tex import BOTH, Printer

#: What one variable of each sort is called, and what several are.
NOUNS = {
    REAL: ("a real number", "real numbers"),
    SORTS["integers"]: ("an integer", "integers"),
    SORTS["vectors"]: ("a vector", "vectors"),
    SORTS["points"]: ("a point", "points"),
    SORTS["laws"]: ("a probability law", "probability laws"),
    SORTS["real_laws"]: ("a law of real numbers", "laws of real numbers"),
    SORTS["vector_laws"]: ("a law of vectors", "laws of vectors"),
    SORTS["functions"]: ("a function", "functions"),
    SORTS["vector_functions"]: ("a function to vectors", "functions to vectors"),
    SORTS["predicates"]: ("a property", "properties"),
}
#: An axiom about any process is read for this one, with an unknown function of the state for each template.
ANY_PROCESS = Process("any process", Setting(draw="x in uniform(0, 1)"), "", {"s": ("x", "s + x")})


def listed(parts: Sequence[str]) -> str:
    return ", ".join(parts[:-1]) + " and " + parts[-1] if len(parts) > 1 else "".join(parts)


def statement(source: Source, note: str = "") -> str:
    """The claim and the note come first. The notation and the process follow, each as a paragraph."""
    try:
        return "\n\n".join(filter(None, map(str.strip, _paragraphs(source, note, Printer(_reader(source))))))
    except (InputError, RecursionError):  # the kernel refuses it, and says why
        return " ⟹ ".join([*hypotheses_of(source), source.shows])


def _reader(source: Source) -> Reader:
    if not (isinstance(source, Axiom) and source.templates):
        return reader(source.setting)
    templates = {name: "f(s)" if name == "Phi" else "A(s)" for name in source.templates.split()}
    return reader(
        ANY_PROCESS.setting + source.setting + Setting(functions="f", predicates="A", let=templates)
    )


def _paragraphs(source: Source, note: str, tex: Printer) -> list[str]:
    stated = statement_of(source, tex.read)
    claimed = f"${tex(stated.conclusion)}$."
    if hypotheses := [f"${tex(hypothesis, BOTH)}$" for hypothesis in stated.hypotheses.values()]:
        claimed = f"Suppose {listed(hypotheses)}. Then {claimed}"
    if isinstance(source, Axiom) and source.templates:
        names = source.templates.split()
        symbols = listed([f"${symbol(name)}$" for name in names])
        here = f"This holds for every process, with any formula in its state for {symbols}."
        return [claimed, f"{here} {_definitions(tex, names)}"]
    parts, has_process = subterms(*stated.parts), stated.has_process
    run = _run(tex, stated) if has_process else ""
    notation = list(_variables(source, stated, tex.read.process if has_process else terms.TRUE))
    if source.setting.draw and (has_process or any(part.binds for part in parts)):
        drawn = tex.loops(tex.read.draws, r"\sim")
        notation.append(
            f"chance comes from ${drawn}$" + (", drawn afresh at each step" if has_process else "")
        )
    here = f"Here {'; '.join(notation)}." if notation else ""
    return [f"{claimed} {note}", f"{here} {_definitions(tex, [])}", run]


def _variables(source: Source, stated: Statement, process: Term) -> Iterator[str]:
    """Every free variable, so that a misspelt name stands out, and what is assumed of it without saying."""
    whole = terms.conjunction(map(core, stated.parts))
    names = terms.in_order(free(whole) | free(core(process)) | _only_written(stated, process))
    for sort, nouns in NOUNS.items():
        if symbols := [f"${symbol(each.label)}$" for each in names if each.sort == sort]:
            yield f"{listed(symbols)} {f'are {nouns[1]}' if len(symbols) > 1 else f'is {nouns[0]}'}"
    bounded = verify(source).bounded if isinstance(source, Argument) else taken_as_bounded(whole)
    calls = [part.args for part in subterms(whole) if part.op == "call"]
    of_numbers = {function for function, *args in calls if any(arg.sort != POINT for arg in args)}
    laws = [law for law in names if law.sort.name == "law" and (law.sort != LAW or of_numbers & bounded)]
    kinds = {
        "bounded": [f for f in names if f.sort.name == "function" and f not in of_numbers],
        "bounded on bounded sets": [f for f in names if f in of_numbers],
        "of bounded support": laws,
    }
    for words, chosen in kinds.items():
        if symbols := [f"${symbol(each.label)}$" for each in chosen if each in bounded]:
            yield f"{listed(symbols)} {'are' if len(symbols) > 1 else 'is'} {words}"


def _only_written(stated: Statement, process: Term) -> set[Term]:
    """A variable can drop out of the core, as n does from `n in integers`. The state in `first` is none."""
    return terms.free_in(stated.parts) - set(terms.moves_of(process).binds)


def _run(tex: Printer, stated: Statement) -> str:
    moves = terms.moves_of(tex.read.process)
    inner = tex.under(*terms.drawn_by(tex.read.process))
    sentences = [
        f"${inner(name)}$ starts at ${inner(start)}$ and steps to ${inner(after)}$"
        for name, start, after in zip(moves.binds, moves.args, moves.args[-1].args, strict=False)
    ]
    run = f"In a run of {moves.label}, {'; '.join(sentences)}."
    values = [core(value) for value in terms.first_and_next(moves)]
    bodies = [part.args[0] for part in subterms(*values) if part.op == "lambda"]
    needed = terms.conjunction(map(defined, [*values, *bodies]))
    bound = {name for part in subterms(tex.read.process) for name in part.binds}
    facts = [fact for fact in map(core, stated.hypotheses.values()) if free(fact).isdisjoint(bound)]
    if put_to_z3(facts, needed, BRIEF).status != "unsat":
        return f"{run} An operation that is undefined there, such as $1/0$, counts as $0$."
    return run


def definitions(tex: Printer, known: Iterable[str] = ()) -> dict[str, str]:
    """Of the abbreviations that have been printed, and of those that their definitions use."""
    parts = dict.fromkeys(known, "")
    while name := next((name for name in tex.used if name not in parts), None):
        printer, definition = tex.used[name]
        parts[name] = printer(definition)
    return {name: parts[name] for name in tex.read.setting.let if parts.get(name)}


def _definitions(tex: Printer, known: Iterable[str]) -> str:
    sentences = [f"${symbol(name)}$ for ${text}$" for name, text in definitions(tex, known).items()]
    return f"Write {listed(sentences)}." if sentences else ""


def steps(argument: Argument) -> list[str]:
    """One that cannot be read is shown as it was typed, and so are those after it."""
    tex, printed = Printer(reader(argument.setting)), []
    numbers = {step: number for number, step in enumerate(argument.proof, start=1)}
    with suppress(InputError, RecursionError):
        proof = Proof(argument)
        _paragraphs(argument, "", tex)
        for step in argument.proof:
            known = list(tex.used)
            sentence = _sentence(step, proof.add(step), numbers, tex)
            printed.append(" ".join(filter(None, [step.why, _definitions(tex, known), sentence])))
    return [*printed, *(step.formula or _reason(step, numbers) for step in argument.proof[len(printed) :])]


def _sentence(step: Step, line: Line, numbers: Mapping[Step, int], tex: Printer) -> str:
    claimed = f"${tex(line.formula)}$"
    if line.supposed:
        claimed = f"if {listed([f'${tex(each, BOTH)}$' for each in line.supposed])}, then {claimed}"
    at = [f"${tex(value)}$ for ${symbol(name)}$" for name, value in line.shown_values.items()]
    return f"{_reason(step, numbers, f' with {listed(at)}' if at else '')}: {claimed}."


def _reason(step: Step, numbers: Mapping[Step, int], at: str = "") -> str:
    facts = [str(number) for number in sorted(numbers.get(fact, 0) for fact in step.by)]
    cited = f"{'steps' if len(facts) > 1 else 'step'} {listed(facts)}" if facts else ""
    if step.rule == "assume":
        return "Assumed without proof"
    if step.rule != "apply":
        rule = "By arithmetic" if step.rule == "have" else "By averaging"
        return f"{rule} from {cited}" if cited else rule
    if isinstance(step.source, Step):
        source = f"step {numbers.get(step.source, 0)}"
    else:
        title = getattr(step.source, "title", "something that is no lemma")
        source = f"the axiom “{title}”" if isinstance(step.source, Axiom) else title
    return f"By {source}{at}" + (f", using {cited}" if cited else "")
