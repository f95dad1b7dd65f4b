import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from docutils.utils.math.latex2mathml import tex2mathml
from markupsafe import Markup

from halfspaces.coq.project import LIBRARY
from halfspaces.report import code, page, typeset
from halfspaces.report.finding import Answer, Finding, Question
from halfspaces.report.formats import Prose, save_table
from halfspaces.report.templating import TEMPLATES

ROOT = Path(__file__).parents[2]


def read(site, name):
    return (site / f"{name}.html").read_text("utf-8")


def test_a_new_topic_gets_a_page_and_a_link_from_every_other(site):
    html = read(site, "new-topic")
    assert 'id="tables-added_later"' in html and ">Errors fall</" in html and "<mi>θ</mi>" in html
    assert 'href="new-topic.html"' in read(site, "errata")


def test_only_a_column_of_claims_links_to_claims(site):
    assert set(re.findall(r'href="(claims/[^"]*)"', read(site, "new-topic"))) == {
        "claims/eq-3.html#claim-eq-3"
    }


def test_a_card_reads_from_the_statement_down_to_the_evidence(site, records):
    html = read(site, "claims/eq-1")
    parts = [
        "Statement",
        "The idea of the proof",
        "What it rests on",
        "How tight it is",
        "The evidence in full",
    ]
    assert re.findall("<h2>(.*?)</h2>", html) == parts
    assert html.index("<ol>") > html.index("The proof, step by step") > html.index(parts[-1])
    assert " open" not in re.sub("(?s)<script>.*", "", html).partition("<main>")[2]


def test_a_finding_and_the_claims_that_it_tests_link_to_each_other(write_site, monkeypatch):
    question = Question("New", "Errors fall", "tables-added_later", print, claims=["eq-1"])
    monkeypatch.setattr(
        page, "all_answers", lambda _: [Answer(question, Finding("empirical", "They halve."))]
    )
    site = write_site()
    assert 'href="claims/eq-1.html#claim-eq-1"' in read(site, "new-topic")
    assert 'href="new-topic.html#tables-added_later"' in read(site, "claims/eq-1")
    assert "They halve." in read(site, "claims/eq-1") and "They halve." not in read(site, "claims/eq-3")


def test_a_card_links_back_to_a_caption_that_names_it(site):
    link = 'href="new-topic.html#tables-added_later"'
    assert link in read(site, "claims/eq-3") and link not in read(site, "claims/eq-1")


def test_every_premise_of_coq_is_put_in_words():
    declared = re.findall(r"^Axiom (\w+)", (LIBRARY / "Premises.v").read_text("utf-8"), re.MULTILINE)
    facts = [name for name in declared if f"{name}_exists" not in declared]
    assert list(TEMPLATES.get_template("words.html").module.premises) == facts


def test_a_long_formula_loses_nothing_to_wrapping():
    tex = r"P[a + b \le -c \text{ and } x] \le \frac{%s}{2} + \sqrt{%s} + e^{%s}" % (("p + q" * 9,) * 3)
    html = typeset.formula(tex)
    assert all(part in html for part in ['class="fraction"', 'class="root"', "<sup>", 'form="prefix"'])
    assert "".join(html.striptags().replace("√", "").split()) == "".join(
        Markup(tex2mathml(tex)).striptags().split()
    )


def test_the_front_page_opens_with_the_summary_and_owns_up_to_a_failure(site):
    html = read(site, "index")
    order = [
        "This run fails the audit",
        "What was reproduced",
        "What was repaired",
        "Who checked the proofs",
        'id="findings"',
    ]
    assert sorted(order, key=html.index) == order
    assert "step 1: inconclusive" in read(site, "claims/eq-3")
    assert "Coq has not checked them" in html and "nothing is published" not in html
    assert "nothing is published" in read(site, "run")


@pytest.mark.parametrize("name", ["new-topic", "glossary"])
def test_users_text_stays_text(site, user_text, name):
    assert not [file for file in site.rglob("*.html") if "<script>alert" in file.read_text("utf-8")]
    assert user_text in unescape(read(site, name))


def test_links_to_code_lead_somewhere(site):
    targets = {
        link
        for file in site.rglob("*.html")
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
