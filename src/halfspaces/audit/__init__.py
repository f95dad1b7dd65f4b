"""The machinery that checks claims. A claim's file needs only the names below."""

from halfspaces.audit.certificate import certify
from halfspaces.audit.claim import Claim, Source
from halfspaces.audit.evidence import all_of
from halfspaces.audit.numeric import computed, grid, sampled
from halfspaces.audit.real_checks import identity, inequality
from halfspaces.audit.shorthands import EVERY_DIMENSION, paper, slides
from halfspaces.audit.theorem import Theorem
from halfspaces.proof import axioms, facts
from halfspaces.proof.lemma import Lemma
from halfspaces.proof.setting import Process, Setting

__all__ = [
    "EVERY_DIMENSION",
    "Claim",
    "Lemma",
    "Process",
    "Setting",
    "Source",
    "Theorem",
    "all_of",
    "axioms",
    "certify",
    "computed",
    "facts",
    "grid",
    "identity",
    "inequality",
    "paper",
    "sampled",
    "slides",
]
