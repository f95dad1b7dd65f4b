"""The pages in headless Chromium, at desktop and phone width. tests/acceptance tries a whole run."""

from playwright.sync_api import expect

CARD = "#claim-lemma-9-as-printed"


def assert_open_and_in_view(tab):
    expect(tab.locator(CARD)).to_have_attribute("open", "")
    expect(tab.locator(f"{CARD} > summary")).to_be_in_viewport()
    nav = tab.locator("nav").bounding_box()
    assert tab.locator(CARD).bounding_box()["y"] >= nav["y"] + nav["height"]


def test_no_page_overflows_or_loses_its_navigation(site, faults_of):
    pages = sorted(site.glob("*.html"))
    assert len(pages) > 5 and [fault for file in pages for fault in faults_of(file)] == []


def test_an_overflow_would_be_noticed(site, faults_of, tmp_path):
    html = (site / "glossary.html").read_text("utf-8")
    (tmp_path / "wide.html").write_text(html.replace("<main>", '<main style="width: 2000px">'), "utf-8")
    assert faults_of(tmp_path / "wide.html") == ["the page is wider than the screen"]


def test_a_claim_opens_from_a_link_a_reload_and_back(site, tab):
    tab.goto((site / "index.html").as_uri() + CARD)
    assert_open_and_in_view(tab)
    tab.reload()
    assert_open_and_in_view(tab)
    tab.click("nav >> text=Errata")
    tab.wait_for_url("**/errata.html")
    tab.go_back()
    assert_open_and_in_view(tab)


def test_a_claim_opens_from_another_page(site, tab):
    tab.goto((site / "errata.html").as_uri())
    tab.locator(f"a[href$='{CARD}']").first.click()
    tab.wait_for_url(f"**/index.html{CARD}")
    assert_open_and_in_view(tab)


def test_a_rows_name_stays_in_view(site, tab):
    tab.goto((site / "new-topic.html").as_uri())
    tab.locator(".scroll").evaluate("box => { box.scrollLeft = 9999 }")
    expect(tab.locator("td >> text=eq-3")).to_be_in_viewport(ratio=1)


def test_printing_unfolds_the_proofs_and_folds_them_again(site, tab):
    tab.goto((site / "index.html").as_uri())
    folded = "document.querySelectorAll('details:not([open])').length"
    tab.evaluate(f"addEventListener('beforeprint', () => {{ window.foldedInPrint = {folded} }})")
    tab.pdf()
    assert tab.evaluate("foldedInPrint") == 0 < tab.evaluate(folded)
