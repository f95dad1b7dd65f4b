"""The whole configuration, checked before any work starts."""

from typing import Any

from pydantic import NonNegativeInt

from halfspaces.runtime.settings import Settings
from halfspaces.studies.plans import NoiseSettings, PhaseSettings, ProblemsSettings, Table1Settings
from halfspaces.studies.real_data.settings import RealDataSettings
from halfspaces.studies.settings import (
    AuditSettings,
    GuaranteeSettings,
    LiteratureSettings,
    LowerBoundSettings,
)
from halfspaces.studies.similarity.settings import SimilaritySettings


class Config(Settings):
    seed: NonNegativeInt
    compile: bool
    extra_learners: list[str]
    extra_problems: list[str]
    table1: Table1Settings
    literature: LiteratureSettings
    noise: NoiseSettings
    dkm_phases: PhaseSettings
    problems: ProblemsSettings
    lower_bound: LowerBoundSettings
    guarantee: GuaranteeSettings
    audit: AuditSettings
    similarity: SimilaritySettings
    real_data: RealDataSettings


def load_config(values: dict[str, Any]) -> Config:
    return Config.checked("config key", values)
