"""The report in a real browser."""

import re
import shutil

import pytest
from report_builder import HOSTILE, write_owls

from spacy_drs_roles.cli.app import main

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")

OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 700}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / ("a_long_name" * 20)
    folder.mkdir()
    parsed, gold = write_owls(folder)
    path = folder / "report.html"
    with pytest.raises(SystemExit, match="0"):
        main(["report", f"{parsed}", f"--gold={gold}", f"--srl={folder}/roles", f"-o{path}"])
    return path.as_uri()


@pytest.fixture(scope="module")
def tab():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def page(tab, report):
    tab.goto("about:blank")
    tab.set_viewport_size(LAPTOP)
    tab.goto(report)
    yield tab
    assert not tab.page_errors()


def cell(page, section, row, column):
    columns = page.locator(f"#{section} th").all_text_contents()
    name = page.locator("td:first-child").get_by_text(row, exact=True)
    return page.locator(f"#{section} tr").filter(has=name).locator("td").nth(columns.index(column))


def test_every_count_leads_to_as_many_examples(page):
    found = page.evaluate("""async () => {
        const found = [];
        for (const link of document.querySelectorAll("td a, dd a")) {
            await new Promise((done) => {
                addEventListener("popstate", done, { once: true });
                link.click();
            });
            const place = link.closest("section")?.id ?? "header";
            found.push([place, link.textContent, document.getElementById("count").value]);
        }
        return found;
    }""")
    places = {
        "header",
        "stages",
        "loss",
        "edits-by-kind",
        "edits-by-role",
        "confusion",
        "error-sources",
    }
    assert places <= {place for place, _, _ in found}
    for place, text, count in found:
        assert not text.isdigit() or text == count.split()[0], place


def test_a_cell_shows_its_examples_and_back_returns_to_it(page):
    confusion = cell(page, "confusion", "Pivot", "Agent")
    confusion.click()
    expect(page.locator("article")).to_be_in_viewport()
    expect(page.locator(".found")).to_have_text("Pivot(hoot, owls), gold: Agent")
    expect(page.locator("svg .added")).to_have_text("Pivot(x1, x0) ✗")
    page.go_back()
    expect(confusion).to_be_in_viewport()
    expect(page.locator("article")).to_have_count(25)


def test_rare_roles_that_are_right_stand_apart_from_those_confused(page):
    expect(cell(page, "confusion", "(other)", "(other)")).to_have_class("confused")
    cell(page, "confusion", "(other)", "(other)").click()
    expect(page.locator(".found")).to_have_text("Theme(hoot, owls), gold: Path")
    expect(cell(page, "confusion", "(other)", "(other, right)")).to_have_class("right")


def test_the_address_holds_the_filters_through_a_reload_and_back(page):
    count, search = page.locator("#count"), page.get_by_label("Text or id")
    page.locator("[name=status]").select_option("helped")
    search.press_sequentially("TUNES 29")
    page.reload()
    expect(count).to_have_text("1 of 46 documents")
    expect(search).to_have_value("TUNES 29")
    page.go_back()
    expect(count).to_have_text("31 of 46 documents")
    expect(search).to_have_value("")
    page.get_by_text("Clear the filters").click()
    expect(count).to_have_text("46 of 46 documents")


def test_each_document_has_a_link(page):
    page.get_by_text("Show more").click()
    link = page.get_by_role("link", name="#31")
    link.click()
    address = page.url
    page.go_back()
    expect(link).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("article .text")).to_have_text(f"{HOSTILE} owls hoot tunes 30")
    expect(page.locator("article .text")).to_be_in_viewport()
    assert page.title() == "Report on parsed"


def test_a_harmful_edit_is_found_beside_a_helpful_one(page):
    page.locator("[name=effect]").select_option("harmed")
    expect(page.locator("h3 .tag")).to_have_text(["harmed", "no effect"])
    expect(page.locator(".found")).to_have_text([re.compile("Pivot")] * 2)
    page.goto(page.url + "&writes=Agent")
    expect(page.locator("#count")).to_have_text("0 edits in 0 of 46 documents")


def test_a_new_filter_starts_at_its_first_result(page):
    page.locator("article").last.scroll_into_view_if_needed()
    page.locator("[name=status]").select_option("helped")
    expect(page.locator("h3").first).to_be_in_viewport()
    form, first = (page.locator(name).first.bounding_box() for name in ("form", "h3"))
    assert first["y"] >= form["y"] + form["height"]


def test_an_ill_formed_drs_shows_what_the_parser_wrote(page):
    page.locator("#loss td a[href*=ill-formed]").first.click()
    written = 'owl.n.01 hoot.v.01 <b> -1 tune.n.01 song.n.01 Name "</script>"'
    expect(page.locator("pre")).to_have_text(written)


def test_an_address_stays_text(page, report):
    page.goto(f"{report}#documents?role=<img src=x>&unknown=1")
    expect(page.locator("[name=role]")).to_have_value("<img src=x>")
    expect(page.locator("img, article")).to_have_count(0)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_page_fits(page, size):
    page.set_viewport_size(size)
    for name in "html", "#scores .scroll":
        assert page.locator(name).evaluate("each => each.scrollWidth <= each.clientWidth")
    row = page.locator("#confusion tbody tr").first
    row.locator("td").last.scroll_into_view_if_needed()
    expect(row.locator("td").first).to_be_in_viewport(ratio=0.99)
