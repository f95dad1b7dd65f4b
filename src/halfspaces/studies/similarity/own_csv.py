"""A user's file in the comparison of similarities, as the same two-class task that the learners get."""

import json
from pathlib import Path

from halfspaces.studies.real_data.settings import UserCsv
from halfspaces.studies.real_data.tasks import own_task
from halfspaces.studies.similarity.comparison import Comparison
from halfspaces.studies.similarity.settings import ComparisonSettings


def run(seed: int, settings: ComparisonSettings, file: UserCsv, data: Path) -> None:
    data.write_text(
        json.dumps(Comparison(*own_task(file), file.name, settings, seed).results()), encoding="utf-8"
    )
