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
    """A claim that holds, and an erratum. Copy one before changing it."""
    effort = Effort(
        error_rate=0.01, samples=20_000, runs=5, solver_steps=10**7, boxes=10, certify_sharpness=False
    )
    return {name: audit(name, 1, effort) for name in ("eq-3", "lemma-9-as-printed")}


@pytest.fixture(scope="session")
def site(tmp_path_factory, records, user_text):
    """The folder of a small report, with a topic that no template knows."""
    folder = tmp_path_factory.mktemp("results")
    caption, claims, made, compared = (folder / name for name in "abcd")
    caption.write_text(r"**Errors fall.** The error is :math:`\theta/\pi`.")
    table = [folder / "tables" / f"added_later.{suffix}" for suffix in ("csv", "json")]
    figure = folder / "figures" / "perceptron_lower_bound.png"
    for file in (table[0], figure):
        file.parent.mkdir()
    wide = {f"column {k}": "1,234 [1,200, 1,300]" for k in range(7)}
    save_table(pd.DataFrame([{"learner": user_text} | wide, {"learner": "eq-3"} | wide]), table)
    save_figure(panels(1, 3)[0], pd.DataFrame(), [figure])
    common = {"topic": "New topic", "page": "new-topic.html", "caption": caption, "modules": ["errors"]}
    exhibits = [page.Exhibit(kind=file.parent.name, file=file, **common) for file in (table[0], figure)]
    learner = page.Introduction(name=user_text, title=user_text, source=user_text, rule="Asks.", module=None)
    failing = records["eq-3"].model_copy(update={"title": user_text, "problems": ["step 1: inconclusive"]})
    claims.write_text(as_json([failing, records["lemma-9-as-printed"]]), "utf-8")
    provenance.record({"seed": 1, "name": user_text}, folder, [], made)
    verification.write(folder / "published", made, table[:1], claims, compared, folder / "text")
    further = [
        folder / f"{name}.html" for name in ("findings", "new-topic", "axioms", "errata", "glossary", "run")
    ]
    page.write(exhibits, [figure.stem], [learner], claims, made, compared, folder / "index.html", further)
    return folder
