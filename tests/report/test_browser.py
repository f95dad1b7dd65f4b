"""The pages in headless Chromium, at desktop and phone width. tests/acceptance tries a whole run."""

import pytest
from playwright.sync_api import expect

HELPER = ".steps > details:last-of-type"
LONG = "<math>" + "<mi>x</mi><mo>+</mo>" * 99 + "</math>"


def test_no_page_overflows_or_loses_its_navigation(site, faults_of):
    """This small report lacks most of what is linked to, so the links are left to the whole run's test."""
    pages = sorted(site.rglob("*.html"))
    found = [fault for file in pages for fault in faults_of(file)]
    assert len(pages) > 9 and [fault for fault in found if "leads nowhere" not in fault] == []


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ('<p style="width: 2000px; max-width: none">x</p>', "the page is wider"),
        (f'<p style="overflow: hidden">{LONG}</p>', "a formula sticks out"),
        ('<div class="table"><p style="width: 2000px; max-width: none">x</p></div>', "a box scrolls"),
        ("<a>there</a>", "a link leads nowhere"),
    ],
    ids=["page", "formula", "table", "link"],
)
def test_a_fault_would_be_noticed(site, faults_of, tmp_path, planted, fault):
    html = (site / "glossary.html").read_text("utf-8")
    (tmp_path / "page.html").write_text(html.replace("<main>", f"<main>{planted}"), "utf-8")
    (found,) = faults_of(tmp_path / "page.html")
    assert found.startswith(fault)


def test_the_place_in_a_helper_lemma_survives_a_reload_and_back(site, tab):
    tab.goto((site / "proofs.html").as_uri())
    tab.click("dt a[href$='#claim-eq-1']")
    tab.click(".steps > summary")
    tab.click(f"{HELPER} > summary")
    tab.locator(f"{HELPER} li").last.scroll_into_view_if_needed()
    place = tab.evaluate("scrollY")
    assert place > 0

    def assert_same_place():
        tab.wait_for_function("place => Math.abs(scrollY - place) < 2", arg=place, timeout=5000)
        expect(tab.locator(f"{HELPER} li").last).to_be_in_viewport()

    tab.reload()
    assert_same_place()
    tab.locator("nav >> text=Glossary").dispatch_event("click")  # a real click would scroll first
    tab.wait_for_url("**/glossary.html")
    tab.go_back()
    assert_same_place()


def test_a_link_unfolds_its_target_clear_of_the_tabs(site, tab):
    tab.goto((site / "claims/eq-1.html").as_uri())
    tab.click(".steps > summary")
    tab.locator("a[href*='#axiom-']").first.click()
    tab.wait_for_url("**/axioms.html#axiom-*")
    target, nav = tab.locator(":target"), tab.locator("nav").bounding_box()
    expect(target).to_have_attribute("open", "")
    expect(target.locator("summary")).to_be_in_viewport()
    assert target.bounding_box()["y"] >= nav["y"] + nav["height"]


def test_every_cell_of_a_wide_table_is_on_the_screen_with_its_heading(site, tab):
    tab.goto((site / "new-topic.html").as_uri() + "#tables-added_later")
    cell = tab.locator("td").last
    cell.scroll_into_view_if_needed()
    expect(cell).to_be_in_viewport(ratio=0.99)
    assert tab.locator("th").last.is_visible() != cell.locator(".heading").is_visible()


def test_printing_unfolds_the_proofs_and_folds_them_again(site, tab):
    tab.goto((site / "claims/eq-1.html").as_uri())
    folded = "document.querySelectorAll('details:not([open])').length"
    tab.evaluate(f"addEventListener('beforeprint', () => {{ window.foldedInPrint = {folded} }})")
    tab.pdf()
    assert tab.evaluate("foldedInPrint") == 0 < tab.evaluate(folded)
