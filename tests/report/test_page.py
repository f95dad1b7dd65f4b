import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

from halfspaces.report import code, typeset
from halfspaces.report.formats import Prose, save_table

ROOT = Path(__file__).parents[2]


def read(site, name):
    return (site / f"{name}.html").read_text("utf-8")


def test_a_new_topic_gets_a_page_and_a_place_in_the_navigation(site):
    html = read(site, "new-topic")
    assert 'id="tables-added_later"' in html and "<h2>Errors fall</h2>" in html and "<mi>θ</mi>" in html
    assert 'href="index.html#claim-eq-3"' in html and 'href="new-topic.html"' in read(site, "errata")


def test_the_front_page_opens_with_the_summary_and_owns_up_to_a_failure(site):
    html = read(site, "index")
    order = [
        "This run fails the audit",
        "What holds",
        "What had to be repaired",
        "<img",
        "step 1: inconclusive",
    ]
    assert sorted(order, key=html.index) == order
    assert "Any other verdict trusts" in html and "nothing is published" not in html
    assert "nothing is published" in read(site, "run")


@pytest.mark.parametrize("name", ["new-topic", "glossary"])
def test_users_text_stays_text(site, user_text, name):
    assert not [file for file in site.glob("*.html") if "<script>alert" in file.read_text("utf-8")]
    assert user_text in unescape(read(site, name))


def test_links_to_code_lead_somewhere(site):
    targets = {
        link
        for file in site.glob("*.html")
        for link in re.findall(r'href="(code/[^"#]*)', file.read_text("utf-8"))
    }
    assert len(targets) > 2 and targets <= {
        f"code/{name}.html" for name in [*code.modules().values(), "index"]
    }


@pytest.mark.parametrize(
    "tex", [r"\nosuchcommand <b>", r"\frac{<b>", r"}<b>", r"\text{<b>}", r"^<b>", r"\left<b>"]
)
def test_odd_tex_neither_raises_nor_escapes(tex):
    assert "<b>" not in typeset.prose(f"${tex}$") and "&lt;" in typeset.prose(f"${tex}$")


def test_a_digit_is_one_argument_as_in_tex():
    assert "<mfrac><mn>1</mn><mn>2</mn></mfrac><mi>x</mi>" in typeset.prose(r"$\frac12 x$")


@pytest.mark.parametrize("file", sorted(ROOT.glob("workflow/report/*.rst")), ids=lambda file: file.stem)
def test_every_caption_is_typeset(file):
    assert not re.search("system-message|problematic", typeset.caption(file))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_table_of_users_text_compiles(tmp_path, user_text):
    row = {"ε": user_text, "Õ(dℓ²/ε)": [float("inf"), Prose("d^1.5 `a_b`")]}
    save_table(pd.DataFrame([row, row]), [tmp_path / "t.tex"])
    source = r"\documentclass{article}\usepackage{booktabs,amssymb}\begin{document}\input{t}\end{document}"
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", source]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stdout[-500:]
