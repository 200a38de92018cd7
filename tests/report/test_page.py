"""report.html as a whole, in headless Chromium."""

import html
import shutil
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

expect = pytest.importorskip("playwright.sync_api").expect

METHODS = "consensus diffgrn ldgm dtrace glasso jgl cnjgl pnjgl tdjgl constrained-l1 dingo dcp dce fisher partial"


def drawn_edges(page):
    return page.locator("#network-figure [data-edge]")


def test_tables_sort_and_search_and_names_stay_text(open_report, results, read_table, names):
    page = open_report(results, width=390)
    first_cells = page.locator("#genes-table td:first-child")
    page.locator("#genes-table").get_by_role("button", name="Degree").click()
    expect(first_cells.first).to_have_text("HUB")
    for name in names[:7]:
        page.get_by_label("Search genes").fill(name)
        expect(first_cells).to_have_text([name])
    assert page.locator("img").count() == 0
    page.locator("#edges-table").get_by_label("Show").select_option(index=1)
    expect(page.locator("#edges-table [role=status]")).to_contain_text(f"of {read_table(results).selected.sum()}.")
    page.locator("#pathways-table").get_by_role("button", name="=hub</script>").click()
    expect(page.locator("#network-figure h3")).to_have_text("=hub</script>")


def test_every_figure_saves_with_its_title_and_caption(open_report, results, save_figure):
    page = open_report(results)
    figures = page.locator("figure:visible").all()
    assert len(figures) >= 10
    for figure in figures:
        words = " ".join(text.text or "" for text in ElementTree.fromstring(save_figure(figure)).findall(".//{*}text"))
        assert words.startswith(figure.locator("h3").inner_text()[:30])
        assert words.endswith(figure.locator("figcaption > span").inner_text())
    network = page.locator("#network-figure")
    picture = ElementTree.fromstring(save_figure(network))
    assert {"</script>", "=1+1"} <= {text.text for text in picture.findall(".//{*}text")}
    assert struct.unpack(">I", save_figure(network, "PNG")[16:20]) == (4 * int(picture.get("width")),)


def test_a_folder_of_format_1_makes_a_whole_page(open_report, rewired, find_gene, read_table, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "old")
    rewired("report", folder)
    page = open_report(folder)
    expect(page.locator("section h2")).to_have_text(["Network", "Genes", "Edges", "Pathways", "Samples", "Methods"])
    expect(page.locator("#evidence-figure figcaption")).to_contain_text("as measured")
    expect(page.locator("#evidence-figure .trend")).to_have_count(2)
    gene = read_table(folder, "genes").gene.iloc[-1]
    expect(find_gene(page, gene)).to_contain_text(f"{gene} was tested")


def test_the_page_works_in_a_notebooks_frame(open_report, results):
    report = html.escape((results / "report.html").read_text())
    frame = f'<iframe sandbox="allow-scripts" width=1200 height=800 srcdoc="{report}"></iframe>'
    (results / "notebook.html").write_text('<meta charset="utf-8">' + frame)
    frame = open_report(results, file="notebook.html").frame_locator("iframe")
    frame.get_by_role("link", name="Genes", exact=True).click()
    frame.locator("#genes-table").get_by_role("button", name="HUB").click()
    expect(frame.locator("#gene-answer h3")).to_have_text("HUB")


def test_candidates_are_marked_when_nothing_is_significant(open_report, rewired, write_study, tmp_path):
    rewired("run", *write_study(*np.random.default_rng(3).normal(size=(2, 20, 30))), "--out", tmp_path / "out")
    page = open_report(tmp_path / "out")
    expect(page.locator(".trust")).to_contain_text("Nothing is significant")
    expect(page.locator(".warning")).to_contain_text("No edge is significant")
    expect(page.locator("#network-figure [data-edge] [stroke-dasharray]")).to_have_count(20)
    expect(page.locator("#network-figure svg").first).to_contain_text("not significant")


def test_identical_groups_of_two_genes_make_a_page(open_report, rewired, write_study, tmp_path):
    values = np.random.default_rng(4).normal(size=(12, 2))
    rewired("run", *write_study(values, values + 1), "--method", "ldgm", "--out", tmp_path / "out")
    expect(open_report(tmp_path / "out").locator("#genes-table tbody tr")).to_have_count(2)


@pytest.mark.parametrize(
    "method", [name if name == "ldgm" else pytest.param(name, marks=pytest.mark.slow) for name in METHODS.split()]
)
def test_every_method_makes_a_page(open_report, rewired, study, tmp_path, method):
    platforms = study[:1] if method == "tdjgl" else []
    rewired("run", *platforms, *study, "--method", method, "--out", tmp_path / "out")
    page = open_report(tmp_path / "out")
    assert drawn_edges(page).count() > 0
    expect(page.locator("#methods .prose")).to_contain_text(f"the method {method}")
    expect(page.locator("#hubs-figure")).to_have_count(int((tmp_path / "out" / "path.tsv").exists()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genes", "samples", "cut"), [(20_000, 15, "edges.tsv has 100,000"), (40, 25_000, "1,500 of the 50,000 samples")]
)
def test_a_large_run_makes_a_small_page(open_report, rewired, write_study, find_gene, tmp_path, genes, samples, cut):
    study = write_study(*np.random.default_rng(5).normal(size=(2, samples, genes)).round(3))
    rewired("run", *study, "--method", "fisher", "--permutations", 0, "--out", tmp_path / "out")
    assert (tmp_path / "out" / "report.html").stat().st_size < 10e6
    page = open_report(tmp_path / "out")
    expect(page.locator("main")).to_contain_text(cut)
    expect(find_gene(page, f"g{genes - 1}")).to_contain_text(f"g{genes - 1} was tested")
    expect(page.locator("#level-figure svg")).to_contain_text("Normalised value")
