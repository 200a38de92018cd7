"""The sections for modules, explanations, several groups, a trait, regulons, levels and a confirmation."""

import re

import networkx as nx
import numpy as np
import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def drawn_correlations(figure):
    words = " ".join(figure.locator("svg text").all_text_contents()).replace("\N{MINUS SIGN}", "-")
    return [float(r) for r in re.findall(r"r = (\S+), n", words)]


def module_of(read_table, folder, gene):
    return read_table(folder, "module_genes").query("gene == @gene and weight != 0").module.item()


def test_the_first_screen_maps_the_modules_and_marks_what_changed(open_report, run_study, module_study, read_table):
    folder = run_study(module_study)
    pair = read_table(folder, "module_pairs").query("selected").iloc[0]
    assert {pair["first"], pair["second"]} == {module_of(read_table, folder, gene) for gene in ("g10", "g30")}
    page = open_report(folder)
    figure = page.locator("#module-map-figure")
    for part in (figure, page.locator(".trust")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".trust")).to_contain_text("follows “purity”")
    arcs = figure.get_by_role("button", name=f"{pair['first']} \N{EN DASH} {pair['second']}")
    in_case, in_control = (float(arc.get_attribute("stroke-width")) for arc in arcs.all())
    assert in_case > 2 * in_control
    arcs.first.press("Enter")
    evidence = page.locator("#module-evidence-figure")
    expect(evidence).to_be_in_viewport()
    assert drawn_correlations(evidence) == pytest.approx([pair.case, pair.control], abs=0.03)


@pytest.mark.parametrize("width", [390, 1280])
def test_a_module_shows_who_joined_and_what_it_follows(
    open_report, run_study, module_study, read_table, tmp_path, width
):
    (tmp_path / "sets.gmt").write_text("stroma\t\t" + "\t".join(f"g{k}" for k in range(42, 58)) + "\n")
    folder = run_study(module_study, "--gene-sets", tmp_path / "sets.gmt")
    module = module_of(read_table, folder, "g50")
    page = open_report(folder, width)
    page.get_by_label("Module", exact=True).select_option(f"{module} (stroma)")
    expect(page.locator("#module-answer")).to_contain_text(
        re.compile("2 (genes )?joined.*follows “purity”.*sets: stroma")
    )
    expect(page.locator("#follows-figure h3")).to_have_text(f"{module} against purity")
    expect(page.locator("#moves-figure").get_by_role("button", name="g0: joined")).to_have_count(1)

    names = page.locator("#module-figure svg [role=button] text").all_text_contents()
    names = names[: len(set(names))]
    cell = names.index("g0") * len(names)
    in_case, in_control = (
        panel.locator("rect").nth(cell).get_attribute("fill") for panel in page.locator(".cells").all()
    )
    green_in_case, green_in_control = (int(colour.split(",")[1]) for colour in (in_case, in_control))
    assert green_in_case < 150 < 190 < green_in_control


def test_a_genes_card_names_its_modules(open_report, run_study, module_study, read_table, find_gene):
    folder = run_study(module_study)
    page = open_report(folder)
    answer = find_gene(page, "g0")
    expect(answer).to_contain_text("g0 is rewired")
    for member, change in [("g10", "lost"), ("g50", "gained")]:
        expect(answer.locator("li", has_text=module_of(read_table, folder, member)).first).to_contain_text(change)
    expect(page.locator("#gene-evidence-figure .trend")).to_have_count(2)


def test_the_graphs_carry_the_modules(run_study, module_study, read_table):
    folder = run_study(module_study)
    graph = nx.read_graphml(folder / "modules.graphml")
    changes = sum(read_table(folder, name).selected.sum() for name in ("module_genes", "module_pairs"))
    assert graph.number_of_edges() == changes
    module = module_of(read_table, folder, "g50")
    assert graph.edges["g0", f"module {module}"]["change"] == "gained"
    assert graph.nodes[f"module {module}"]["tracks"] == "purity"
    assert graph.nodes["g0"]["module"] == module_of(read_table, folder, "g0")


def test_a_change_that_is_not_rewiring_has_its_explanation(open_report, run_study, read_table, find_gene):
    """g0 drives g1 and g2 alike in both groups, but varies five times as much in the cases."""
    case, control = np.random.default_rng(2).normal(size=(2, 300, 30))
    case[:, 0] *= 5
    for values in (case, control):
        values[:, 1:3] += 0.4 * values[:, [0]]
    folder = run_study((case, control))
    assert read_table(folder).query("source == 'g0' and target == 'g1'").explanation.item() == "spread of g0"
    page = open_report(folder)
    page.locator("#explained-figure").get_by_role("button", name="g0 \N{EN DASH} g1: spread of g0").click()
    expect(page.locator("#explained-evidence-figure dl")).to_contain_text("g0 varies more or less")
    expect(find_gene(page, "g1")).to_contain_text("is not rewiring")
    assert not page.locator("#network-figure").get_by_role("button", name="g0 \N{EN DASH} g1:").count()


def test_several_groups_get_a_panel_each(open_report, write_study, run_study, read_table):
    values = np.random.default_rng(3).normal(size=(300, 40))
    values[100:200, 1] += 1.5 * values[100:200, 0]
    values[:, 20:] += np.random.default_rng(4).normal(size=(300, 1))
    files = write_study(values[:150], values[150:], kind=np.repeat(list("ABC"), 100))[:3]
    folder = run_study(files, "--group", "kind", "--groups", "all")
    edge = read_table(folder).iloc[0]
    page = open_report(folder, 390)
    figure = page.locator("#evidence-figure")
    assert drawn_correlations(figure) == pytest.approx([edge.in_A, edge.in_B, edge.in_C], abs=0.011)
    expect(figure.locator("dl")).to_contain_text(f"in B against {edge.control_group}")
    expect(page.locator("#module-figure .cells")).to_have_count(3)
    page.get_by_label("View").select_option("Each group")
    expect(page.locator("#methods")).to_contain_text("among A (n = 100), B (n = 100) and C (n = 100)")


def test_a_trait_is_drawn_in_thirds(open_report, write_study, run_study):
    random = np.random.default_rng(5)
    values, age = random.normal(size=(600, 10)), random.uniform(20, 80, 600).round(1)
    values[:, 1] += (age - 50) / 20 * values[:, 0]
    page = open_report(run_study(write_study(values[:300], values[300:], age=age)[:3], "--trait", "age"))
    low, middle, high = drawn_correlations(page.locator("#evidence-figure"))
    assert low < -0.5 < middle < 0.5 < high
    expect(page.locator("#evidence-figure dl")).to_contain_text("Correlation at high age")
    expect(page.locator("#level-figure svg")).to_contain_text("age")
    expect(page.locator("#methods")).to_contain_text("along age (n = 600)")


def test_a_regulon_leads_to_its_edges(open_report, run_study, tmp_path):
    case, control = np.random.default_rng(6).normal(size=(2, 100, 60))
    case[:, 2:10] += case[:, [0]]
    known = [f"g0\tg{k}\n" for k in range(2, 10)] + [f"g1\tg{k}\n" for k in range(10, 20)]
    (tmp_path / "prior.tsv").write_text("source\ttarget\n" + "".join(known))
    page = open_report(run_study((case, control), "--prior", tmp_path / "prior.tsv"))
    rows = page.locator("#regulons-figure svg").get_by_role("button")
    expect(rows).to_contain_text([re.compile(r"g0 \(8 targets\).*q = "), "not significant"])
    rows.first.click()
    expect(page.locator("#network-figure h3")).to_have_text("Neighbourhood of g0")
    expect(page.locator("#evidence-figure dl")).to_contain_text("given by the input")


@pytest.mark.parametrize("width", [390, 1280])
def test_an_overview_shows_where_a_finding_holds_and_links_to_its_levels(open_report, write_study, run_study, width):
    case, control = np.random.default_rng(7).normal(size=(2, 183, 20))
    case[:120, 1] += 2 * case[:120, 0]
    kinds = [*np.repeat(["B cell", "T/NK", "quiet"], 60), "rare", "rare", "rare"]
    page = open_report(run_study(write_study(case, control, kind=kinds * 2), "--within", "kind"), width)
    expect(page.locator(".key-figures")).to_contain_text("2 of 3")
    expect(page.locator("#levels-figure svg")).to_contain_text("rare")
    first_row = page.locator("#shared-figure .found circle, #shared-figure .holds circle").first.get_attribute("cy")
    expect(page.locator(f"#shared-figure circle[cy='{first_row}']")).to_have_count(2)
    expect(page.locator("#methods")).to_contain_text("Each level of kind")
    page.locator("#levels-figure").get_by_role("button", name="T/NK").click()
    expect(page.locator("h1")).to_have_text("case versus control, in T/NK")


def test_a_confirmation_plots_one_study_against_the_other(open_report, rewired, write_study, run_study, tmp_path):
    def study(seed, pairs):
        case, control = np.random.default_rng(seed).normal(size=(2, 100, 20))
        case[:, 1 : 2 * pairs : 2] += 2 * case[:, 0 : 2 * pairs : 2]
        return write_study(case, control, name=f"study{seed}")

    rewired("confirm", run_study(study(8, 3), "--fdr", 0.02), *study(9, 2), "--out", tmp_path / "second")
    page = open_report(tmp_path / "second")
    expect(page.locator(".key-figures")).to_contain_text("2 of 3")
    expect(page.locator("#confirmation-figure svg")).to_contain_text(re.compile(r"holds \(2\).*not confirmed \(1\)"))
    expect(page.locator("#methods")).not_to_contain_text("Edges were scored")
