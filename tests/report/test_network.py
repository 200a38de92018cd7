"""The report's network: its drawing, its controls and its words always agree."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def drawn_edges(page):
    return page.locator("#network-figure [data-edge]")


def caption(page):
    return page.locator("#network-figure figcaption")


@pytest.fixture(scope="module")
def crowded(rewired, tmp_path_factory):
    """More selected edges than the page holds: 420 genes lose all their ties, and two others gain a weaker one."""
    folder = tmp_path_factory.mktemp("crowded")
    random = np.random.default_rng(1)
    case, control = random.normal(size=(2, 60, 422))
    control[:, :420] += 4 * random.normal(size=(60, 1)) * np.resize([1, -1], 420)
    case[:, 421] += 0.8 * case[:, 420]
    rows = [["gene", *(f"s{k}" for k in range(120))]]
    rows += [[f"g{k}", *map(str, values)] for k, values in enumerate(np.vstack([case, control]).T.round(3))]
    (folder / "values.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    (folder / "samples.tsv").write_text("sample\tgroup\n" + "".join(f"s{k}\t{'ab'[k // 60]}\n" for k in range(120)))
    study = [folder / "values.tsv", "--samples", folder / "samples.tsv", "--case", "a"]
    rewired("run", *study, "--method", "fisher", "--permutations", 20, "--out", folder / "out")
    return folder / "out"


def test_the_controls_choose_the_edges(open_report, results, read_table):
    page = open_report(results)
    selected = read_table(results).query("selected")
    expect(drawn_edges(page)).to_have_count(len(selected))
    page.get_by_label("Strongest edges").fill(str(len(selected) + 3))
    expect(page.locator("#network-figure [data-edge] [stroke-dasharray]")).to_have_count(3)
    expect(caption(page)).to_contain_text("3 candidates")
    page.get_by_label("Strongest edges").fill(str(len(selected)))
    page.get_by_label("View").select_option("Each group")
    expect(drawn_edges(page)).to_have_count(2 * len(selected) - "".join(selected.signs).count("Z"))


def test_a_filter_finds_the_strongest_of_its_kind_however_low_they_rank(open_report, crowded, read_table):
    gained = read_table(crowded).query("selected and change == 'gained'")
    assert gained.index[0] > 50_000
    page = open_report(crowded)
    page.get_by_label("Change", exact=True).select_option("gained")
    expect(page.locator("#evidence-figure h3")).to_have_text(
        f"{gained.source.iloc[0]} \N{EN DASH} {gained.target.iloc[0]}"
    )
    expect(caption(page)).to_contain_text(f"the {len(gained):,} selected edges gained in a")


def test_a_gene_whose_edges_did_not_fit_says_where_they_are(open_report, crowded, read_table, find_gene):
    gene = read_table(crowded, "genes").iloc[400]
    page = open_report(crowded)
    answer = find_gene(page, gene.gene)
    expect(answer).to_contain_text(re.compile(rf"{gene.degree} partners.*holds \d+; edges.tsv has them all"))
    expect(caption(page)).to_contain_text(f"of the {gene.degree} selected edges at this gene")
    page.get_by_label("Strongest edges").fill("5")
    expect(page.locator("#network-figure [data-edge]:not([opacity])")).to_have_count(5)


def test_a_saved_network_has_a_full_key_and_says_what_it_leaves_out(open_report, crowded, read_table, save_figure):
    picture = ElementTree.fromstring(save_figure(open_report(crowded).locator("#network-figure")))
    words = " | ".join(text.text for text in picture.findall(".//{*}text"))
    assert f"80 of the {read_table(crowded).selected.sum():,} selected edges" in words
    assert re.search(r"lost in a \|.* score [\d.]+ \|.* 1 partner shown", words)


def test_a_new_focus_drops_the_filter(open_report, results, find_gene):
    page = open_report(results)
    page.get_by_label("Change", exact=True).select_option("lost")
    find_gene(page, "SEPT2")
    expect(page.get_by_label("Change", exact=True)).to_have_value("Any")
    expect(caption(page)).to_contain_text("Showing the 1 selected edge at this gene")
    page.get_by_label("Change", exact=True).select_option("lost")
    expect(caption(page)).to_contain_text("There is no selected edge lost in case at this gene")


def test_a_click_picks_the_nearest_edge_and_not_the_topmost(open_report, demo):
    page = open_report(demo)
    page.get_by_label("Strongest edges").fill("160")
    page.locator("#network-figure").evaluate("figure => figure.scrollIntoView()")
    covered = page.evaluate("""() => [...document.querySelectorAll("#network-figure .reach")].map((line) => {
        const { x, y } = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
        const top = document.elementFromPoint(x, y).closest("[data-edge]");
        return top && top !== line.parentNode && [x, y, line.parentNode.ariaLabel.split(":")[0]];
    }).filter(Boolean)""")
    assert len(covered) >= 5
    picked = 0
    for x, y, label in covered[:5]:
        page.mouse.click(x, y)
        picked += page.locator("#evidence-figure h3").inner_text() == label
    # A click has whole pixels, so it cannot tell two lines apart where they cross.
    assert picked >= 3


def test_the_readers_arrangement_stays(open_report, results, save_figure):
    page = open_report(results)
    hub = page.locator("#network-figure circle[data-gene='HUB']").first

    def drag(dx, dy):
        hub.hover()
        box = hub.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy, steps=3)
        page.mouse.up()

    def place():
        return [float(hub.get_attribute(name)) for name in ("cx", "cy")]

    start = place()
    drag(60, 40)
    moved = place()
    assert moved == pytest.approx([start[0] + 60, start[1] + 40], abs=1)
    expect(page.locator("#network-figure h3")).to_have_text("Rewired edges")
    hub.click()
    expect(page.locator("#network-figure h3")).to_have_text("Neighbourhood of HUB")
    assert place() == moved
    page.get_by_role("button", name="Whole network").click()
    page.get_by_label("Strongest edges").fill("12")
    assert place() == moved
    page.get_by_label("View").select_option("Each group")
    assert place()[1] == moved[1]
    page.get_by_label("View").select_option("Changes")
    for width in (700, 1280):
        page.set_viewport_size({"width": width, "height": 900})
    expect(hub).to_have_attribute("cx", f"{moved[0]:g}")
    saved = ElementTree.fromstring(save_figure(page.locator("#network-figure")))
    assert float(saved.find(".//*[@data-gene='HUB']").get("cx")) == moved[0]
    drag(900, 0)
    assert moved[0] < place()[0] < float(page.locator("#network-figure svg").first.get_attribute("width"))
    page.get_by_role("button", name="Reset layout").click()
    expect(page.get_by_role("button", name="Reset layout")).to_have_count(0)


def test_the_keyboard_reaches_the_network(open_report, results):
    page = open_report(results)
    page.locator("#network-figure").get_by_role("button", name="PNG").focus()
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    label = drawn_edges(page).nth(1).get_attribute("aria-label").split(":")[0]
    expect(page.locator("#evidence-figure h3")).to_have_text(label)
    expect(drawn_edges(page).nth(1)).to_be_focused()


def test_back_returns_to_the_pathway_table(open_report, results):
    page = open_report(results)
    table = page.locator("#pathways-table")
    table.get_by_role("button", name="pairs").click()
    expect(page.locator("#network-figure h3")).to_have_text("pairs")
    expect(table).not_to_be_in_viewport()
    page.go_back()
    expect(table).to_be_in_viewport()
    expect(page.locator("#network-figure h3")).to_have_text("Rewired edges")


def test_a_set_without_a_selected_edge_shows_its_genes_and_their_best_relations(open_report, results, names):
    page = open_report(results)
    page.locator("#pathways-table").get_by_role("button", name="quiet").click()
    expect(caption(page)).to_contain_text("There is no selected edge at these genes")
    assert set(page.locator("#network-figure .aside button").all_inner_texts()) == set(names[25:])
    assert drawn_edges(page).count() > 0
