"""Shorthands for claim files: the only names in this package that belong to one paper."""

from halfspaces.audit.claim import Source

#: The range of d: each whole number from 2, without end.
EVERY_DIMENSION = (2, None)


def paper(page: int) -> Source:
    """Dasgupta, Kalai and Monteleoni, JMLR 10 (2009)."""
    return Source("paper", page)


def slides(page: int | None = None) -> Source:
    """Blum, Kernels and Similarity Functions, Machine Learning Summer School 2012."""
    return Source("slides", page)
