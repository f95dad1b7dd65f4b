"""DKM's threshold is unlikely ever to fall far below the error."""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    axioms,
    computed,
    facts,
    grid,
    paper,
    sampled,
)
from halfspaces.geometry import wedge
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.runs import Budget, after_answers, repeat
from paper_checks.shared.closed_band import closed_band
from paper_checks.shared.processes import PATIENT, dkm_invariant
from paper_checks.shared.symbols import DKM_RUN, HOW_DKM_RUNS

claim = Theorem(
    "Lemma 8",
    paper(292),
    PATIENT + Setting(integers="L", let={"least": "k*sin(theta)/sqrt(d)"}, given=["L >= 1"]),
    shows="P[ever(labels <= L and s < least)] <= L*q**R",
    note="The paper's Figure 4, which lists the algorithm, omits to start the count again after a halving "
    "(erratum F1).",
    constants={"q": "3/4", "k": "1/4"},
    parameters={"d": 2, "theta": "pi/2", "gamma": "2*k*sin(theta)/sqrt(d)"},
    domain=[*wedge.DOMAIN, "gamma > 0"],
    for_quantity=[wedge.ACUTE, "gamma <= 2*k*sin(theta)/sqrt(d)"],
)
claim.explain(
    HOW_DKM_RUNS + "\n\n"
    "The lemma says that the threshold is unlikely ever to be much too small for the present error. Except "
    r"with probability at most $L(3/4)^R$, $s$ is at least $\sin\theta/(4\sqrt d)$ at every moment at which "
    r"DKM has asked for at most $L$ labels, where $\theta$ is the angle between $v$ and $u$ at that moment. "
    r"A patience $R$ of order $\log L$ therefore makes a failure unlikely. Lemmas 10 and 11 need a band "
    "this wide.",
    idea=r"The angle $\theta$ starts acute and never grows, so the floor $\sin\theta/(4\sqrt d)$ never "
    "rises. Hence $s$ can fall below the floor only by being halved when it is less than twice the floor. "
    "In a band that narrow, Lemma 9 shows that each label is correct with chance at most $3/4$. A halving "
    "needs $R$ correct labels in a row, during which $v$ and $s$ do not change, so such a streak is "
    "completed with chance at most $(3/4)^R$. Each of the $L$ labels could begin one, which gives "
    "$L(3/4)^R$; this gives much away, since it counts every label as if the band were already that "
    "narrow."
    "\n\n"
    r"The paper adds up these chances directly. Our steps keep the same sum in a potential $\Phi$, which is "
    "$(3/4)^R$ for each label still to come plus a bound on the chance that the present streak takes $s$ "
    "below the floor. Its mean never rises, and it is at least 1 on failure, so by Ville's inequality the "
    "chance of failure is at most its starting mean.",
    symbols=DKM_RUN
    | {
        "L": "the number of labels that the guarantee covers",
        "labels": "the number of labels asked for so far, including the first point's",
        "least": "the floor that the threshold should stay above",
    },
)

# Each label still to come may start a fatal run of R correct ones, and the present run may be one.
claim.let(risk="1 if s < least else q**(R - streak) if s < 2*least else 0")
claim.let(Phi="(L - labels)*q**R + risk if labels <= L else 0")
invariant = claim.apply(dkm_invariant)
with claim.suppose("reachable", "s >= least", "labels < L"):
    state = claim.have("v in sphere(d) and u@v >= 0 and s > 0 and 0 <= streak < R", by=[invariant])
    claim.keep(state)
    with claim.suppose("x in sphere(d)"):
        falls = claim.have("next(least) <= least", by=[invariant])
    with claim.suppose("s >= 2*least"):
        wide = claim.average("E[next(Phi)] <= Phi", by=[falls])
    with claim.suppose("s < 2*least"):
        longer = claim.apply(facts.next_power, a="q", n="R - streak - 1")
        step = claim.average(
            "E[next(Phi)] <= Phi + q**(R - streak)*((P[asked] - P[asked and wrong])/q - P[asked])",
            by=[falls, longer],
            why="This is the case of the paper's equation (8).",
        )
        narrow = claim.have("E[next(Phi)] <= Phi", by=[step, claim.apply(closed_band)])
with claim.suppose("reachable", "labels >= L"):
    over = claim.average("E[next(Phi)] <= Phi", by=[invariant])
ville = claim.apply(
    axioms.ville,
    Phi="Phi",
    bad="labels <= L and s < least",
    safe=False,
    escape=False,
    I=True,
    by=[invariant, wide, narrow, over],
)
claim.qed(by=[ville, claim.average("E[first(Phi)] <= L*q**R")])


def right_in_band(d: int, theta: float, gamma: float) -> float:
    return 1 - wedge.wrong_in_band(d, theta, gamma)


def falls_too_low(
    rng: Generator, runs: int, d: int, L: int, R: int, k: float, restart: bool | None = None
) -> Iterator[np.bool]:
    settings = {} if restart is None else {"restart": restart}
    for _, trace in repeat(DKM, rng, runs, d, Budget(labels=L), patience=R, **settings):
        yield np.any(trace["band"] < k * np.sin(np.pi * trace["error"]) / np.sqrt(d))


def scripts_misread(rng: Generator, d: int, R: int) -> int:
    misread = 0
    for mistakes in product([False, True], repeat=7):
        halvings = sum(len(list(run)) // R for mistake, run in groupby(mistakes) if not mistake)
        misread += not np.isclose(after_answers(DKM(d, rng, R), mistakes).band, 2**-halvings / d**0.5)
    return misread


BOUND, LONG_RUN = "frequency <= L * q**R", grid(d=[10], L=[1000], R=[64])
claim.conclusion(
    "Whole runs of the shipped DKM.", sampled(BOUND, trial=falls_too_low, at=grid(d=[3], L=[200], R=[22]))
)
claim.conclusion(
    "The same where Figure 4 as printed fails. This bound is too small for sampling to confirm.",
    sampled(BOUND, trial=falls_too_low, at=LONG_RUN, within=0.25),
)
claim.conclusion(
    "On every script of seven answers, the shipped DKM halves $s$ once for each $R$ correct ones in a row.",
    computed("misread == 0", at=grid(d=[3], R=[2, 3]), misread=scripts_misread),
    partial=True,
)
claim.quantity(
    "Within the proof, the chance of one correct label when the band is too narrow to be halved.",
    "value <= q",
    at=wedge.GRID,
    partial=True,
    value=right_in_band,
)
claim.sharp(
    "q",
    "a label is correct with probability at most q",
    best=right_in_band,
    at=wedge.GRID,
    stronger="smaller",
)
claim.false_variant(
    "With $L(1/10)^R$ as the chance of failure.",
    sampled(BOUND, trial=falls_too_low, at=grid(d=[3], L=[50], R=[3])),
    q="1/10",
)
