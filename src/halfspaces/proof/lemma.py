"""How a proof is written down. Nothing is checked until `verify` hands it to the kernel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from halfspaces.errors import InputError, unknown
from halfspaces.proof import kernel, syntax
from halfspaces.proof.kernel import Checked
from halfspaces.proof.reader import NO_DECLARATIONS
from halfspaces.proof.setting import Setting
from halfspaces.proof.statements import Step, hypotheses_of
from halfspaces.proof.syntax import parse


class Lemma:
    """A statement and its proof. Each method that adds a step returns it, for later steps to cite.

    >>> lemma = Lemma("Squares", hypotheses=["a >= 1"], shows="a**2 >= a")
    >>> step = lemma.have("a*(a - 1) >= 0")
    >>> lemma.qed(by=[step])
    >>> lemma.verify().chained
    True
    """

    is_claim = False

    def __init__(
        self, title: str, setting: Setting = NO_DECLARATIONS, *, hypotheses: Sequence[str] = (), shows: str
    ) -> None:
        if not isinstance(setting, Setting) or isinstance(hypotheses, str):
            raise InputError("a lemma takes a Setting(...), and a list of formulas as its hypotheses")
        self.title, self.setting, self.shows = title, setting + Setting(given=hypotheses), shows
        self.proof: list[Step] = []
        self._supposing: list[str] = []
        self._kept: list[Step] = []
        for text in (*hypotheses_of(self), shows, *setting.let.values()):
            parse(text)

    def let(self, **abbreviations: str) -> None:
        """Names for the steps that follow. They cannot change what has been said already."""
        said = [*hypotheses_of(self), self.shows, *self.setting.let.values()]
        said += [syntax.shown(law) for _, law in syntax.draws(self.setting.draw)]
        said += self.setting.process.parameters.split() if self.setting.process else []
        said += [text for step in self.proof for text in _formulas(step)]
        in_use = {name for text in said for name in syntax.names_in(text)}
        for name, text in abbreviations.items():
            if syntax.name_of(name) in in_use:
                raise InputError(f"the name {name!r} is in use already")
            parse(str(text))
        self.setting += Setting(let=abbreviations)

    def have(self, formula: str, *, by: Sequence[Step] = (), why: str = "") -> Step:
        """It follows by arithmetic. Each part of a chain or an `and` may use the parts before it."""
        return self._add("have", by, why, formula=formula)

    def average(self, formula: str, *, by: Sequence[Step] = (), why: str = "") -> Step:
        """It compares sums of probabilities and means, and what is under them compares so at every point."""
        return self._add("average", by, why, formula=formula)

    def apply(self, source: Any, /, *, by: Sequence[Step] = (), why: str = "", **values: object) -> Step:
        """A lemma, a claim's module, an axiom or an earlier step. Its hypotheses must follow from `by`."""
        source = getattr(source, "claim", None) if isinstance(source, ModuleType) else source
        texts: Mapping[str, str] = {name: str(value) for name, value in values.items()}
        if isinstance(source, Recipe):
            for name in texts.keys() - source.defaults.keys():
                raise unknown(f"variable of {source.title}", name, source.defaults)
            source, texts = source.write(self.setting, {**source.defaults, **texts})
        return self._add("apply", by, why, source=source, values=texts)

    def assume(self, formula: str, *, by: Sequence[Step] = (), why: str = "") -> Step:
        """It is taken without proof, and every verdict that rests on it says so."""
        return self._add("assume", by, why, formula=formula)

    def qed(self, *, by: Sequence[Step] = (), why: str = "") -> None:
        self.have(self.shows, by=by, why=why)

    def keep(self, *steps: Step) -> None:
        """Cite these in every later step of the present `suppose` block, or of the proof."""
        self._kept += steps

    @contextmanager
    def suppose(self, *formulas: str) -> Iterator[None]:
        """Steps in this block are claimed only where the formulas are true."""
        outer = self._supposing, list(self._kept)
        self._supposing = [*self._supposing, *formulas]
        yield
        self._supposing, self._kept = outer

    def verify(self) -> Checked:
        return kernel.verify(self)

    def _add(self, rule: Any, by: Sequence[Step], why: str, **content: Any) -> Step:
        if not isinstance(by, list | tuple) or not all(isinstance(fact, Step) for fact in by):
            raise InputError("`by` must be a list of earlier steps; to use a lemma, `apply` it first")
        cited = tuple(dict.fromkeys([*by, *self._kept]))
        step = Step(rule, by=cited, supposing=tuple(self._supposing), why=why, **content)
        for text in _formulas(step):
            parse(text)
        self.proof.append(step)
        return step


class Recipe(NamedTuple):
    """Writes a lemma for the setting of the proof that applies it. The kernel checks that like any other."""

    title: str
    #: Its variables, each with the value that it has unless it is given one.
    defaults: Mapping[str, str]
    #: From the setting and those values, it gives the lemma and the values at which to apply it.
    write: Callable[[Setting, Mapping[str, str]], tuple[Lemma, Mapping[str, str]]]


def _formulas(step: Step) -> list[str]:
    return [*filter(None, [step.formula]), *step.supposing, *step.values.values()]
