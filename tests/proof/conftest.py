"""Evaluates the kernel's terms in floating point, with Monte-Carlo for means, and without the solver."""

import operator
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy import special

from halfspaces.proof.reader import Reader
from halfspaces.proof.setting import Setting
from halfspaces.proof.sorts import VECTOR
from halfspaces.proof.terms import core

WIDTH = 12  # every vector is padded to this many coordinates, on the last axis
OUTER, INNER, STEPS = 100_000, 4, 60
OPERATIONS = {
    **{"+": operator.add, "*": operator.mul, "and": np.logical_and, "or": np.logical_or},
    **{"not": np.logical_not, "if": np.where, "min": np.minimum, "max": np.maximum, "abs": np.abs},
    **{name: getattr(np, name) for name in ("sqrt", "exp", "log", "sin", "cos", "ceil", "power")},
    **{"asin": np.arcsin, "acos": np.arccos, "Gamma": special.gamma, "inverse": lambda a: np.divide(1, a)},
    **{
        "atan": np.arctan,
        "erf": special.erf,
        "lgamma": special.gammaln,
        "sinc": lambda a: np.sinc(a / np.pi),
    },
    "@": lambda a, b: np.sum(a * b, axis=-1, keepdims=True),
    "dimension": lambda w: np.max((w != 0) * np.arange(1, WIDTH + 1), axis=-1, keepdims=True),
    **{"True": lambda: True, "False": lambda: False, "pi": lambda: np.pi, "e_1": lambda: np.eye(WIDTH)[0]},
}


@dataclass
class Sample:
    members: np.ndarray
    axis: int


@dataclass
class Evaluation:
    """Each draw has its own axis, counted from the right."""

    rng: np.random.Generator
    values: dict
    tolerance: float = 0.0  # for comparisons outside every mean
    depth: int = 0

    def __call__(self, term):
        if term.op == "variable":
            return self.values[term.label]
        if term.op == "number":
            return float(term.label)
        if term.op == "mean":
            return self.mean(term)
        if term.op == "ever":
            return self.ever(term)
        if term.op in ("sum", "all"):  # over a range
            span = range(*(int(self(end)) for end in term.args[0].args))
            parts = [self.within(self.depth, **{term.binds[0].label: k})(term.args[1]) for k in span]
            return sum(parts) if term.op == "sum" else np.all(parts, axis=0)
        if term.op == "call":
            return self(term.args[0])(*map(self, term.args[1:]))
        args = [*map(self, term.args)]
        if term.op == "<":
            return args[0] < args[1]
        if term.op == "<=":
            return args[0] <= args[1] + self.tolerance
        if term.op == "==":
            return np.abs(1.0 * args[0] - args[1]) <= self.tolerance * np.maximum(1, np.abs(args[1]))
        return OPERATIONS[term.op](*args)

    def within(self, depth, **values):
        return Evaluation(self.rng, {**self.values, **values}, 0.0, depth)

    def draw(self, law, shape):
        if law.op == "uniform":
            return self.rng.uniform(*map(self, law.args), size=shape)
        d = int(self(law.args[0]))
        x = self.rng.standard_normal((*shape[:-1], WIDTH)) * (np.arange(WIDTH) < d)
        if law.op == "sphere":
            return x / np.linalg.norm(x, axis=-1, keepdims=True)
        return np.sqrt(1 - self.rng.random(shape) ** (2 / (d - 2))) if d > 2 else np.ones(shape)

    def mean(self, term):
        (law, body), name = term.args, term.binds[0].label
        axis, depth = -self.depth - 2, self.depth + 1
        self.rng = np.random.default_rng(depth)  # the same draws for every mean, so that their errors cancel
        shape = (INNER, *[1] * (self.depth - 1), OUTER, 1) if self.depth else (OUTER, 1)
        if law.op == "variable":
            point, axis = self(law).members, self(law).axis
        elif law.op == "sample":
            point, depth = (
                Sample(self.draw(law.args[0], (int(self(law.args[1])), *shape)), axis - 1),
                depth + 1,
            )
        else:
            point = self.draw(law, shape)
        value = self.within(depth, **{name: point})(body)
        return np.mean(value, axis=axis, keepdims=True) if np.ndim(value) >= -axis else value

    def ever(self, term):
        process, event = term.args
        (law, moves), values, happened = process.args, {}, False
        for formulas in [moves.args[:-1], *[moves.args[-1].args] * STEPS]:
            here = self.within(1, **values, **{process.binds[0].label: self.draw(law, (OUTER // 8, 1))})
            values = {name.label: here(formula) for name, formula in zip(moves.binds, formulas, strict=True)}
            happened |= self.within(1, **values)(event)
        return np.mean(happened)


def padded(value):
    return np.pad(np.asarray(value, dtype=float), (0, WIDTH - len(value)))


def term_of(formula, setting, process, texts):
    kinds = ("integers", "laws", "functions", "predicates")
    kept = {kind: " ".join(n for n in getattr(setting, kind).split() if n not in texts) for kind in kinds}
    setting = replace(setting, **kept, let={**setting.let, **texts})
    return core(Reader(setting + process.setting if process else setting)(formula))


@pytest.fixture
def evaluate():
    """evaluate(formula, setting, name=value, ...). Text stands for a function, a law or a formula."""

    read = {}

    def run(formula, setting=Setting(), /, tolerance=1e-9, process=None, **values):  # noqa: B008
        texts = {name: value for name, value in values.items() if isinstance(value, str)}
        key = (formula, repr(setting), process, *texts.items())
        if key not in read:
            read[key] = term_of(formula, setting, process, texts)
        numbers = {
            k: padded(v) if setting.sorts.get(k) == VECTOR else v for k, v in values.items() if k not in texts
        }
        with np.errstate(all="ignore"):
            return np.squeeze(Evaluation(np.random.default_rng(0), numbers, tolerance)(read[key]))

    return run
