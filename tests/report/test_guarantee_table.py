import pandas as pd
import pytest

from halfspaces.pipeline.agreement import DIFFERENT, WITHIN, agreement
from halfspaces.studies.similarity.planted_show import guarantee_table


def table(folder, shift):
    problem = {"gamma": 1, "tau": 0.1, "epsilon": 0.02, "delta": 0.05, "size": 64}
    rows = []
    for k in range(6):
        rows += [
            {"learner": "promised", "sweep": "landmarks", "error": 0},
            {"learner": "averaging", "sweep": "landmarks", "error": 0.3 + k / 100 + shift},
            {"learner": "winnow", "sweep": "landmarks", "error": 0.02},
            {"learner": "winnow", "sweep": "labels", "error": 0.02},
        ]
    paths = [folder / f"table.{kind}" for kind in ("csv", "md", "tex")]
    guarantee_table(pd.DataFrame(rows).assign(**problem), paths)
    return paths[0].read_text("utf-8")


@pytest.mark.parametrize(("shift", "status"), [(0.005, WITHIN), (0.3, DIFFERENT)])
def test_fresh_draws_are_judged_even_if_the_guarantee_never_fails(tmp_path, shift, status):
    assert agreement(table(tmp_path, 0), table(tmp_path, shift), same_draws=False)[0] == status
