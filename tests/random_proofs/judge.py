"""Reads the statements of a claim file without the package, and looks for values that make one false."""

from collections import defaultdict
from contextlib import nullcontext
from fractions import Fraction
from typing import NamedTuple

from .interpreter import Scope, parse, spelt
from .values import Finite, Meaningless, Undecided, Undefined, Vector, compare

VALUATIONS = 16
TRIES = 30  # to meet one hypothesis
INTEGERS = [-2, -1, 0, 0, 0, 1, 1, 2, 2, 3, 4]
REALS = [*INTEGERS, Fraction(1, 2), Fraction(-1, 2), Fraction(3, 2), Fraction(1, 3)]
CUTS = [0, Fraction(1, 2), 1, 2, 3]  # an unknown function of a number is constant between these


class Setting:
    def __init__(self, let=(), given=(), draw="", **declared):
        self.let = {spelt(name): str(text) for name, text in dict(let).items()}
        self.given, self.draw, self.process = list(given), draw, None
        self.kinds = {spelt(name): kind for kind, names in declared.items() for name in names.split()}

    def __add__(self, other):
        both = Setting(self.let | other.let, self.given + other.given, self.draw or other.draw)
        both.kinds, both.process = self.kinds | other.kinds, self.process or other.process
        return both


class Process:
    def __init__(self, title, notation, parameters, state):
        self.parameters = [spelt(name) for name in parameters.split()]
        self.state = {spelt(name): moves for name, moves in state.items()}
        self.setting, self.notation = notation + Setting(), notation + Setting()
        self.setting.process = self
        for name in self.parameters:
            self.notation.let.pop(name, None)
        self.chains = {}


class Lemma:
    """Only a statement: no step of a proof, not even a `let`, can change what it says."""

    def __init__(self, title, setting=None, *, hypotheses=(), shows, constants=(), derived=()):
        more = Setting(let=dict(constants) | dict(derived), given=hypotheses)
        self.setting, self.shows = (setting or Setting()) + more, shows

    def __getattr__(self, rule):
        return lambda *_, **__: nullcontext()


class Axioms:
    def __getattr__(self, name):
        return name


def statements(text):
    """The lemmas and theorems of a claim file, by the names of their variables."""
    names = {"Setting": Setting, "Process": Process, "Lemma": Lemma, "axioms": Axioms(), "Source": str}
    names["Theorem"] = lambda title, source, *setting, **rest: Lemma(title, *setting, **rest)
    exec(text, names)
    return {name: value for name, value in names.items() if isinstance(value, Lemma)}


class Table:
    """An unknown function. It takes few values, so that hypotheses on all of them are often met."""

    def __init__(self, random, draw):
        few = [draw() for _ in range(random.choice([1, 2, 3, 5]))]
        self.entries = defaultdict(lambda: random.choice(few))

    def __call__(self, *args):
        return self.entries[tuple(map(self.place, args))]

    @staticmethod
    def place(arg):
        return arg if isinstance(arg, Vector | Finite) else sum(compare(arg, cut) >= 0 for cut in CUTS)

    def __repr__(self):
        return f"a step function with the values {', '.join(map(str, dict.fromkeys(self.entries.values())))}"


class Valuation(dict):
    """Gives each free variable a random value when it is first looked at."""

    def __init__(self, kinds, random):
        self.kinds, self.random = kinds, random

    def __missing__(self, name):
        self[name] = self.draw(self.kinds.get(name, "reals"))
        return self[name]

    def draw(self, kind):
        random = self.random
        match kind:
            case "reals":
                return random.choice(REALS)
            case "integers" | "points":
                return random.choice(INTEGERS)
            case "truths":
                return random.random() < 0.6
            case "vectors":
                return Vector(tuple(self.draw("reals") for _ in range(random.randint(1, 2))))
            case "laws" | "real_laws" | "vector_laws":
                drawn = {"laws": "points", "real_laws": "reals", "vector_laws": "vectors"}[kind]
                return Finite(tuple(self.draw(drawn) for _ in range(random.randint(1, 3))))
        result = {"functions": "reals", "predicates": "truths", "vector_functions": "vectors"}[kind]
        return Table(random, lambda: self.draw(result))


def meet(scope, values, hypothesis):
    """Draw the variables that are new in the hypothesis again, until it is true."""
    known = len(values)
    for _ in range(TRIES):
        if scope.truth(parse(hypothesis)):
            return True
        if len(values) == known:
            break
        while len(values) > known:
            values.popitem()
    return False


class Judgement(NamedTuple):
    confirmed: int  # valuations at which the hypotheses and the statement were all surely true
    fault: str = ""


def judge(statement, random):
    confirmed = 0
    for _ in range(VALUATIONS):
        values = Valuation(statement.setting.kinds, random)
        scope, fault = Scope(statement.setting, values.__getitem__), ""
        try:
            if not all(meet(scope, values, hypothesis) for hypothesis in statement.setting.given):
                continue
            if scope.truth(parse(statement.shows)):
                confirmed += 1
            else:
                fault = "false"
        except Undecided:
            pass
        except Undefined as reason:
            fault = f"undefined ({reason})"
        except (
            Meaningless,
            TypeError,
            AttributeError,
            RecursionError,
        ) as error:  # also mixed sorts
            fault = f"meaningless ({error})"
        if fault:
            at = "; ".join(f"{name} = {value}" for name, value in values.items())
            return Judgement(confirmed, f"{fault} at {at}" if at else fault)
        if not values:
            break
    return Judgement(confirmed)
