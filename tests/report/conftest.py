from functools import partial

import pandas as pd
import pytest

from halfspaces.audit.examine import audit
from halfspaces.audit.record import as_json
from halfspaces.audit.settings import Effort
from halfspaces.pipeline import provenance, verification
from halfspaces.report import page
from halfspaces.report.formats import save_table
from halfspaces.report.style import panels, save_figure


@pytest.fixture(scope="session")
def user_text():
    return r"<script>alert(1)</script> & $x$ | a_b \input{c} `d` *é* 猫 100% {{ 7*7 }}"


@pytest.fixture(scope="session")
def records():
    """Two claims that hold, the first with helper lemmas, and an erratum. Copy one before changing it."""
    effort = Effort(
        error_rate=0.01, samples=20_000, runs=5, solver_steps=10**7, boxes=10, certify_sharpness=False
    )
    return {name: audit(name, 1, effort) for name in ("eq-1", "eq-3", "lemma-9-as-printed")}


def small_report(tmp_path_factory, records, user_text):
    """The folder of a small report, with a topic that no template knows."""
    folder = tmp_path_factory.mktemp("results")
    caption, claims, made, compared = (folder / name for name in "abcd")
    caption.write_text(r"**Errors fall.** By `a claim <#claim-eq-3>`__, the error is :math:`\theta/\pi`.")
    table = [folder / "tables" / f"added_later.{suffix}" for suffix in ("csv", "json")]
    figure = folder / "figures" / "perceptron_lower_bound.png"
    for file in (table[0], figure):
        file.parent.mkdir()
    wide = {f"column {k}": "1,234 [1,200, 1,300]" for k in range(7)}
    rows = [{"learner": name, "claim": "eq-3"} | wide for name in (user_text, "lemma-9-as-printed")]
    save_table(pd.DataFrame(rows), table)
    save_figure(panels(1, 3)[0], pd.DataFrame(), [figure])
    common = {"topic": "New topic", "page": "new-topic.html", "caption": caption, "modules": ["errors"]}
    exhibits = [page.Exhibit(kind=file.parent.name, file=file, **common) for file in (table[0], figure)]
    learner = page.Introduction(name=user_text, title=user_text, source=user_text, rule="Asks.", module=None)
    failing = records["eq-3"].model_copy(update={"title": user_text, "problems": ["step 1: inconclusive"]})
    claims.write_text(as_json([records["eq-1"], failing, records["lemma-9-as-printed"]]), "utf-8")
    provenance.record({"seed": 1, "name": user_text}, folder, [], made)
    verification.write(folder / "published", made, table[:1], claims, compared, folder / "text")
    index, *further = (folder / name for name in [*page.TITLES, "new-topic.html"])
    cards = [folder / "claims" / f"{name}.html" for name in records]
    cards[0].parent.mkdir()
    page.write(exhibits, [figure.stem], [learner], claims, made, compared, index, further, cards)
    return folder


@pytest.fixture(scope="session")
def write_site(tmp_path_factory, records, user_text):
    return partial(small_report, tmp_path_factory, records, user_text)


@pytest.fixture(scope="session")
def site(write_site):
    return write_site()
