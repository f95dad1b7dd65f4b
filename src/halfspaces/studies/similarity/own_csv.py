"""A user's file in the comparison of similarities, as the same two-class task that the learners get."""

import json
from pathlib import Path

import numpy as np

from halfspaces.data.rows import dense_rows
from halfspaces.stats.seeds import generator
from halfspaces.studies.real_data.settings import UserCsv
from halfspaces.studies.real_data.tasks import FEWEST_ROWS, own_task
from halfspaces.studies.similarity.comparison import Comparison, subsample
from halfspaces.studies.similarity.settings import ComparisonSettings


def run(seed: int, settings: ComparisonSettings, file: UserCsv, data: Path) -> None:
    features, y = own_task(file)
    rows = np.sort(subsample(np.arange(len(y)), y, settings.points, FEWEST_ROWS, generator(seed, "own rows")))
    results = Comparison(dense_rows(features, rows), y[rows], file.name, settings, seed).results()
    data.write_text(json.dumps(results), encoding="utf-8")
