"""The site in Chromium, opened from disk, on a machine that has no math font."""

import os
import shutil

import pytest

from theorem_ledger.reports import write_report

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 740}
CONTRAST = """element => {
  const light = colour => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ratio = light(getComputedStyle(element).color)
    / light(getComputedStyle(document.body).backgroundColor);
  return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    fonts = tmp_path_factory.mktemp("fonts")
    (fonts / "fonts.conf").write_text(
        f"<fontconfig><dir>/usr/share/fonts</dir><cachedir>{fonts}</cachedir><selectfont>"
        "<rejectfont><glob>*Math*</glob><glob>*math*</glob></rejectfont></selectfont></fontconfig>"
    )
    environment = {**os.environ, "FONTCONFIG_FILE": str(fonts / "fonts.conf")}
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, env=environment)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if a script throws, or a request fails or leaves the disk."""
    pages, faults = [], []

    def open_page(path, **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("requestfailed", lambda sent: "ABORTED" in sent.failure or faults.append(sent))
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def listed(page):
    rows = page.locator(".entries tbody tr:visible th a")
    return rows.evaluate_all("links => links.map(a => a.pathname.match(/([^/]*).html$/)[1])")


def test_search_and_filters_work_from_the_keyboard(visit, site):
    page = visit(site / "index.html")
    page.keyboard.press("/")
    page.keyboard.type("PARITY needs")
    assert listed(page) == ["parity-exact"]
    page.reload()
    assert listed(page) == ["parity-exact"]
    page.fill("[name=q]", "")
    page.select_option("[name=empirical]", "refuted")
    assert listed(page) == ["known-false", "wrong"]
    page.select_option("[name=chapter]", label="Small functions")
    assert page.inner_text(".filters output") == "No entry matches."


def test_the_graph_shows_the_ancestors_of_one_result(visit, site):
    page = visit(site / "entries/parity-exact.html")
    assert page.locator(".graph .node").count() == 3
    page.click("text=Show in the whole graph")
    page.wait_for_selector(".node.chosen")
    lit = page.locator(".node.lit text:not(.sign)").all_text_contents()
    assert sorted(lit) == ["degree-bound", "model", "parity-exact"]
    page.click(".node.lit:has-text('model')")
    page.wait_for_url("**/entries/model.html")


def test_the_site_is_complete_without_javascript(visit, site):
    page = visit(site / "index.html", java_script_enabled=False)
    assert page.locator(".entries tbody tr:visible").count() == 15
    assert page.locator(".graph .node:visible").count() == 15
    assert page.locator("button:visible, input:visible, select:visible").count() == 0


def test_formulas_stretch_with_the_bundled_font(visit, site):
    page = visit(site / "entries/parity-exact.html")
    page.evaluate("document.fonts.ready")
    brace = page.locator(".display mo", has_text="{").bounding_box()
    rows = page.locator(".display mtable").bounding_box()
    assert brace["height"] > 0.9 * rows["height"]


def test_text_is_legible_in_light_and_in_dark(visit, site):
    page = visit(site / "index.html", color_scheme="dark")
    papers = []
    for _ in range(2):
        papers.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        ratios = page.locator(".mark, .detail, h1, p a").evaluate_all(f"a => a.map({CONTRAST})")
        assert min(ratios) >= 4.5
        page.click(".theme")
    assert papers == ["rgb(22, 24, 28)", "rgb(253, 252, 250)"]


def test_no_page_is_wider_than_a_phone(visit, site, awkward_site):
    paths = [site / "entries" / f"{id}.html" for id in ("parity-exact", "known-false", "drifted")]
    paths += [*site.glob("figures/*"), awkward_site / "entries/markup.html"]
    page = visit(site / "index.html", viewport=PHONE)
    for path in [site / "index.html", awkward_site / "index.html", *paths]:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert page.evaluate("window.ran") is None


def test_both_sides_of_a_counterexample_fit_a_phone(visit, make, tmp_path):
    values = [{"expression": side, "value": "about 0.40546511"} for side in ("f(x)", "g(x)")]
    found = {"claim": "f(x) < g(x)", "counterexample": {"x": 1}, "margin": "about 1.2345678e-20"}
    sides = {"left": "f(x)", "relation": "<", "right": "g(x)", "values": ["about 0.40546511"] * 2}
    found |= {"compared": sides}
    write_report(
        make.status(make.entry("a", make.check("refuted", values=values, **found))), tmp_path
    )
    page = visit(tmp_path / "entries/a.html", viewport=PHONE)
    assert "Difference" in page.inner_text(".sides")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_long_formulas_scroll_on_a_phone(visit, site):
    page = visit(site / "entries/parity-exact.html", viewport={"width": 240, "height": 740})
    moved = page.locator("#proof .formula").evaluate_all(
        """all => all.filter(f => f.scrollWidth > f.clientWidth + 1)
             .map(f => (f.scrollLeft = 20, [f.matches('.display'), f.scrollLeft > 0]))"""
    )
    assert set(map(tuple, moved)) == {(True, True), (False, True)}


def test_labels_are_readable_in_a_graph_of_250(visit, make, tmp_path):
    write_report(make.status(*make.tangle(250)), tmp_path)
    boxes = visit(tmp_path / "index.html").evaluate(
        """[...document.querySelectorAll('.graph .node')].map(node =>
             ['rect', 'text:not(.sign)'].map(s => node.querySelector(s).getBoundingClientRect()))"""
    )
    assert len(boxes) == 250
    assert all(label["right"] <= box["right"] and label["height"] >= 10 for box, label in boxes)


def test_search_finds_what_is_typed_for_tex(visit, make, tmp_path):
    entries = {
        "bound": r"$H^*(f_{8}) \le n$",
        "braced": r"$H^{*} \geq 1$",
        "plain": r"$\left(n\right)$",
        "greek": r"$\alpha_1 \oplus b$",
    }
    write_report(make.status(*(make.entry(id, statement=s) for id, s in entries.items())), tmp_path)
    page = visit(tmp_path / "index.html")
    searches = {"H*": ["bound", "braced"], "<=": ["bound"], "≥": ["braced"]}
    searches |= {"H*(f8)<=n": ["bound"], "h*(f_8) <= n": ["bound"], "H* >= 1": ["braced"]}
    searches |= {"α": ["greek"], "α1 ⊕ b": ["greek"], "alpha": ["greek"]}
    for typed, found in searches.items():
        page.fill("[name=q]", typed)
        assert listed(page) == found


def test_filters_stay_in_view_survive_going_back_and_report_what_is_unknown(visit, site):
    page = visit(site / "index.html", viewport={"width": 1000, "height": 500})
    page.locator(".entries tbody tr").nth(12).scroll_into_view_if_needed()
    assert 0 <= page.locator(".filters").bounding_box()["y"] < 100
    page.select_option("[name=empirical]", "refuted")
    page.click(".entries tr:visible th a")
    page.go_back()
    page.wait_for_function("document.querySelector('[name=empirical]').value == 'refuted'")
    assert listed(page) == ["known-false", "wrong"]
    page.goto(f"{(site / 'index.html').as_uri()}?proof=proved")
    assert "Unknown filter, ignored: proof=proved" in page.inner_text(".filters output")
    assert 0 < page.locator(".filters output").bounding_box()["y"] < 500
    page.goto(f"{(site / 'index.html').as_uri()}?formal=stated")
    assert page.inner_text(".filters output") == "No entry matches."
    page.goto(f"{(site / 'index.html').as_uri()}?proof=lean")
    assert listed(page) == ["parity-exact"]


def test_a_chosen_entrys_ancestors_are_listed_in_view_and_near_the_keyboard(visit, make, tmp_path):
    entries = list(make.tangle(120))
    write_report(make.status(*entries), tmp_path)
    page = visit(tmp_path / "index.html")
    chosen = next(entry for entry in reversed(entries) if len(entry["depends_on"]) > 1)
    page.select_option("[name=focus]", label=chosen["id"])
    names = page.locator(".ancestry a").all_text_contents()
    assert {chosen["id"], *chosen["depends_on"]} <= set(names)
    assert page.evaluate(
        """() => {
          const frame = document.querySelector('.canvas').getBoundingClientRect();
          return [...document.querySelectorAll('.node.lit')]
            .map(node => node.getBoundingClientRect())
            .every(b => b.left >= frame.left && b.right <= frame.right
              && b.top >= Math.max(frame.top, 0)
              && b.bottom <= Math.min(frame.bottom, innerHeight));
        }"""
    )
    page.focus("[name=focus]")
    for _ in range(5):
        page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") in names


def test_a_reference_leads_to_an_equation_that_is_in_view(visit, project):
    project.save(
        {"id": "first", "statement": r"$$x = y \label{same}$$"},
        {"id": "second", "statement": r"By \eqref{same} and \eqref{folded}."},
        description="Words. " * 400 + r"$$u = v \label{folded}$$",
    )
    project.check("--no-lean")
    page = visit(project.folder / "build/report/entries/second.html", viewport=PHONE)
    for shown in ("(1.1)", "(1.2)"):
        page.click(f"text={shown}")
        number = page.locator(":target + .formula mtext")
        assert number.text_content() == shown
        number.wait_for()
        assert 0 < number.bounding_box()["x"] < PHONE["width"]
        assert 0 < number.bounding_box()["y"] < PHONE["height"]
        page.go_back()


def test_what_needs_attention_has_an_address_and_combines_with_other_filters(visit, site):
    page = visit(site / "entries/model.html")
    page.click(".needs")
    page.wait_for_url("**/index.html?attention=any#entries")
    assert {"wrong", "drifted"} <= set(listed(page))
    assert "model" not in listed(page)
    page.select_option("[name=empirical]", "refuted")
    assert listed(page) == ["wrong"]
    assert "Next: Correct the statement" in page.inner_text(".entries tr:visible .notes")
    page.click(".entries tr:visible th a")
    page.click(".masthead >> text=Entries")
    page.click(".masthead >> text=Graph")
    assert listed(page) == ["wrong"]
    page.goto(f"{(site / 'index.html').as_uri()}?utm_source=mail")
    assert (page.inner_text(".filters output"), page.evaluate("scrollY")) == ("", 0)


def test_filtering_from_inside_the_table_keeps_the_results_in_view(visit, make, tmp_path):
    write_report(make.status(*make.tangle(80)), tmp_path)
    page = visit(tmp_path / "index.html", viewport={"width": 1000, "height": 600})
    page.locator(".entries tbody tr").nth(70).scroll_into_view_if_needed()
    page.fill("[name=q]", "lemma-17")
    filters = page.locator(".filters").bounding_box()
    row = page.locator(".entries tbody tr:visible").bounding_box()
    assert filters["y"] + filters["height"] <= row["y"] < 400


def test_a_cut_formula_shows_that_it_is_cut(visit, make, tmp_path):
    long = " + ".join(f"x_{{{k}}}" for k in range(30))
    write_report(make.status(make.entry("a", statement=f"$y$, ${long}$, $${long}$$")), tmp_path)
    page = visit(tmp_path / "entries/a.html", viewport=PHONE)
    page.wait_for_function("document.querySelectorAll('.formula.cut-right').length == 2")
    page.locator(".formula").evaluate_all("all => all.forEach(f => (f.scrollLeft = 1e4))")
    page.wait_for_function("document.querySelectorAll('.formula.cut-right').length == 0")
    assert page.locator(".formula.cut-left").count() == 2


def test_a_count_in_the_small_print_leads_to_its_entries(visit, make, tmp_path):
    entries = make.entry("a", make.check(), unchecked="The rest."), make.entry("b", make.check())
    write_report(make.status(*entries), tmp_path)
    page = visit(tmp_path / "index.html")
    assert not page.is_visible("[name=remark]")
    page.click("text=1 is tested in part")
    page.wait_for_selector("text=1 of 2 entries")
    assert page.is_visible("[name=remark]")
