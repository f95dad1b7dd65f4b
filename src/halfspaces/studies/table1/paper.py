"""What Table 1 of the paper (page 296) claims, with ℓ = log 1/ε."""

from typing import NamedTuple

from halfspaces.errors import InputError
from halfspaces.runtime import catalog


class PaperRow(NamedTuple):
    title: str
    bounds: dict[str, str]
    noise_tolerant: str


def _active(title: str, labels: str, noise_tolerant: str) -> PaperRow:
    bounds = {"samples": f"Õ({labels}/ε)", "mistakes": f"Õ({labels})", "labels": f"Õ({labels})"}
    return PaperRow(title, bounds, noise_tolerant)


PAPER_ROWS = {
    "passive": PaperRow("PAC bounds", {"samples": "Õ(d/ε), Ω(d/ε)"}, ""),
    "perceptron": PaperRow(
        "Perceptron",
        {"samples": "Õ(d/ε³), Ω(1/ε²)", "mistakes": "Õ(d/ε²), Ω(1/ε²)", "labels": "Ω(1/ε²)"},
        "unknown",
    ),
    "splitting": _active("D'05", "dℓ²", "no"),
    "a2": _active("A²", "d^1.5 ℓ", "yes"),
    "dhm": _active("DHM'07", "d^1.5 ℓ", "yes"),
    "qbc": _active("QBC", "dℓ", "no"),
    "bbz": _active("BBZ'07", "dℓ", "yes"),
    "dkm": _active("DKM", "dℓ", "unknown"),
}

# Bounds that carry over to learners outside the table.
RELATED = {
    "passive-mistakes": PAPER_ROWS["passive"].bounds,
    "perceptron-band": {"labels": PAPER_ROWS["perceptron"].bounds["labels"]},
    "cal": PAPER_ROWS["a2"].bounds,
}


def claimed_bounds(name: str, learner: str) -> dict[str, str]:
    """By count: what the paper claims for a row of this name, or else what its learner declares.

    A row under another name has other settings, which the declared bounds are not about.
    """
    if not learner.endswith(".py") and name in PAPER_ROWS | RELATED:
        return PAPER_ROWS[name].bounds if name in PAPER_ROWS else RELATED[name]
    bounds = catalog.learner_class(learner).bounds if name == catalog.name_of(learner) else {}
    if bounds and learner.endswith(".py"):
        from halfspaces.experiment.bounds import read_bounds  # slow to import, so only for a user's learner

        try:
            read_bounds(bounds)
        except InputError as error:
            raise InputError(f"{learner}: {error}") from None
    return bounds


def table_order(learner: str) -> tuple[int, str]:
    """The paper's rows as it lists them, then the others by name."""
    return ([*PAPER_ROWS].index(learner) if learner in PAPER_ROWS else len(PAPER_ROWS), learner)
