import random
from typing import ClassVar

import numpy as np
import pytest

from halfspaces.cli import main
from halfspaces.cli.contract import USUAL_DIMS
from halfspaces.conformance import CHECKS, check_learner
from halfspaces.learner import Learner
from halfspaces.runtime import catalog


@pytest.mark.parametrize("name", catalog.shipped())
def test_every_shipped_learner_keeps_the_contract(name):
    """In this process, where what Numba compiles for one learner serves the next."""
    cls = catalog.learner_class(name)
    for dim in {min(dim, cls.max_dim or dim) for dim in USUAL_DIMS}:
        findings = list(check_learner(cls, dim))
        assert [finding.check for finding in findings if finding.passed] == list(CHECKS), findings[-1]


@pytest.mark.parametrize("name", [n for n in catalog.shipped() if catalog.learner_class(n).noisy_tuning])
def test_so_do_their_settings_for_noise(name):
    cls = catalog.learner_class(name)
    assert all(finding.passed for finding in check_learner(cls, 3, catalog.candidates(cls, noisy=True)[-1]))


class Sound(Learner):
    def __init__(self, dim, rng):
        super().__init__(dim, rng)
        self.band, self.seen = 0.3, 0

    def asks(self, x):
        return abs(self.v @ x) <= self.band

    def learn(self, x, y):
        if y * (self.v @ x) < 0:
            self.v = self.v - 2 * (self.v @ x) * x


class Harmless(Sound):
    """It counts, and spends random numbers on, points outside its band, to no effect."""

    def asks(self, x):
        self.seen += 1
        return self.rng.random() < 0.5 and super().asks(x)


class Overflows(Learner):
    def learn(self, x, y):
        self.v = self.v * 1e30


class HidesNaN(Sound):
    def learn(self, x, y):
        self.weights = np.array([1.0, np.nan])


class FailsOnlyUnderNoise(Sound):
    def learn(self, x, y):
        self.seen += y * (self.v @ x) < 0
        super().learn(x, y)
        self.band = 0.3 if self.seen < 30 else -1.0


class ListHypothesis(Sound):
    def learn(self, x, y):
        self.v = list(self.v)


class ForgetsSuper(Sound):
    def __init__(self, dim, rng):
        self.v = np.zeros(dim)


class NarrowsWhileAsking(Sound):
    def asks(self, x):
        self.band *= 0.99
        return super().asks(x)


class InventsPoints(Sound):
    def choose(self, x):
        return -x


class AsksWithoutReturn(Sound):
    def asks(self, x):
        super().asks(x)


class ChoosesWithoutReturn(Sound):
    def choose(self, x):
        pass


class NeverAsks(Sound):
    def asks(self, x):
        return False


class HoldsAGenerator(Sound):
    def learn(self, x, y):
        self.parts = (part for part in x)


class MisspellsItsGrid(Sound):
    noisy_tuning: ClassVar = {"rate": [0.1]}


class GridOfOneNumber(Sound):
    tuning: ClassVar = {"rate": 0.1}


class Unseeded(Sound):
    def asks(self, x):
        return super().asks(x) and random.random() < 0.5


class SharesState(Sound):
    shared: ClassVar = []

    def learn(self, x, y):
        self.shared.append(x)
        self.band = 0.3 + 1 / (len(self.shared) + 2)


class AsksJustOutside(Sound):
    def asks(self, x):
        return abs(self.v @ x) <= 1.001 * self.band


class SometimesAsksAnywhere(Sound):
    def asks(self, x):
        return super().asks(x) or self.rng.random() < 0.02


class IgnoresItsLength(Sound):
    def learn(self, x, y):
        self.v = 0.99 * self.v


class UsesSkippedPoints(Harmless):
    def learn(self, x, y):
        self.band = 0.3 + 1 / (self.seen + 2)


class LearnsWhenRight(Learner):
    mistake_driven = True

    def learn(self, x, y):
        self.v = self.v + y * x


class CountsWhenRight(Learner):
    mistake_driven, seen = True, 0

    def learn(self, x, y):
        self.seen += 1
        if y * (self.v @ x) < 0:
            self.v = self.v + y * x / self.seen


class Declines(Sound):
    mistake_driven = True


class CountsThroughItsGenerator(Sound):
    """The exact checks rewind the generator, so only the comparison of streams can see this."""

    def asks(self, x):
        self.rng.random()
        return super().asks(x) and self.rng.bit_generator.state["state"]["state"][3] < 40  # SFC64's counter


@pytest.mark.parametrize("cls", [Sound, Harmless])
def test_sound_learners_pass(cls):
    assert [finding.passed for finding in check_learner(cls, 3)] == [True] * len(CHECKS)


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("cls", "check", "words"),
    [
        (MisspellsItsGrid, "valid tuning", "in noisy_tuning, unknown"),
        (GridOfOneNumber, "valid tuning", "a list of one or more values"),
        (AsksWithoutReturn, "sound state", "asks returned None"),
        (ChoosesWithoutReturn, "sound state", "choose returned None"),
        (NeverAsks, "sound state", "nothing can be checked"),
        (HoldsAGenerator, "sound state", "does not pickle"),
        (Overflows, "sound state", "not finite"),
        (HidesNaN, "sound state", "self.weights holds NaN"),
        (FailsOnlyUnderNoise, "sound state", "20% flipped, the band is -1"),
        (ListHypothesis, "sound state", "not a NumPy array"),
        (ForgetsSuper, "sound state", "super().__init__"),
        (NarrowsWhileAsking, "sound state", "changed in asks"),
        (InventsPoints, "sound state", "never offered"),
        (Unseeded, "repeatable", "self.rng"),
        (SharesState, "repeatable", "parted at label 2"),
        (AsksJustOutside, "honest band", "outside its band of 0.3"),
        (SometimesAsksAnywhere, "honest band", "outside its band"),
        (IgnoresItsLength, "honest band", "outside its band"),
        (UsesSkippedPoints, "honest band", "changed what it did later"),
        (LearnsWhenRight, "mistake-driven", "correctly classified points changed v"),
        (CountsWhenRight, "mistake-driven", "changed what it did later"),
        (Declines, "mistake-driven", "must ask for every label"),
        (CountsThroughItsGenerator, "skipping agrees", "mean labels"),
    ],
)
def test_each_breach_is_caught_and_explained(cls, check, words):
    *earlier, last = check_learner(cls, 3)
    assert all(finding.passed for finding in earlier)
    assert (last.check, last.passed) == (check, False)
    assert words in last.explanation


FILE = """from halfspaces import Learner

class Mine(Learner):
    def __init__(self, dim, rng, band=1.0, divisor=1):
        super().__init__(dim, rng)
        self.band, self.divisor = band, divisor

    def learn(self, x, y):
        self.v += 1 / self.divisor * y * x
"""


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ([], 0, "my-learner passed every check"),
        (["--dim", "4", "--set", "band=0.5"], 1, "BREACH d=4   honest band: it asked about"),
        (["--set", "divisor=0"], 1, "my_learner.py, line 9) raised ZeroDivisionError"),
        (["--set", "bnad=1"], 2, "did you mean 'band'"),
        (["--dim", "1"], 2, "dim"),
    ],
)
def test_the_command_on_a_file(options, status, words, tmp_path, capsys, caplog):
    (file := tmp_path / "my_learner.py").write_text(FILE)
    assert main(["check-learner", str(file), *options]) == status
    assert words in "".join(capsys.readouterr()) + caplog.text


def test_the_command_reports_every_check_in_the_dimensions_that_a_learner_allows(tmp_path, capsys):
    (file := tmp_path / "my_learner.py").write_text(f"{FILE}\n    max_dim = 4\n")
    assert main(["check-learner", str(file)]) == 0
    report = capsys.readouterr().out
    assert all(f"d={dim}   {check}" in report for dim in (3, 4) for check in CHECKS)
