"""What the report says of genes, edges, samples and methods is so."""

import json
import re

import numpy as np
import pandas as pd
import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def open_edge(page, query):
    page.get_by_label("Search edges").fill(query)
    expect(page.locator("#edges-table tbody tr")).to_have_count(1)
    page.locator("#edges-table td button").first.click()
    return page.locator("#evidence-figure")


def linked_pair(seed, samples=60, genes=8):
    """g1 follows g0 in the cases only."""
    case, control = np.random.default_rng(seed).normal(size=(2, samples, genes))
    case[:, 1] += 2 * case[:, 0]
    return case, control


def test_every_name_has_its_own_answer(open_report, write_study, run_study, find_gene):
    case, control = linked_pair(21)
    case[:, 2] = control[:, 2] = 1
    case[:, 7] /= 10
    control[:, 7] /= 10
    study = write_study(case, control, ["A", "B", "CD4", "CD47", "E", "F", "G", "FLAT"])
    page = open_report(run_study(study, "--top-variable", 6))
    expect(find_gene(page, "cd4")).to_contain_text("CD4 was set aside, and not tested: constant")
    expect(page.locator("#network-figure .drawing")).to_contain_text("CD4 was set aside")
    expect(find_gene(page, "FLAT")).to_contain_text("not among the genes chosen by --top-variable")
    expect(find_gene(page, "CD47")).to_contain_text(re.compile("CD47 was tested.*no significant edge"))
    expect(find_gene(page, "B")).to_contain_text("1 partner in selected edges")
    expect(find_gene(page, "CD")).to_contain_text(re.compile("CD is not in the data.*Similar names: CD4, CD47"))
    for figure in ("evidence", "gene-evidence", "level", "relations"):
        expect(page.locator(f"#{figure}-figure")).to_be_hidden()


def test_a_gene_that_is_off_in_one_group_is_a_result(open_report, demo, read_table, find_gene):
    page = open_report(demo)
    expect(find_gene(page, "LYZ")).to_contain_text(re.compile("LYZ is off.*lower in lymphoid"))
    silent = read_table(demo, "genes").explanation.str.startswith("silent", na=False).sum()
    expect(page.locator("#methods")).to_contain_text(f"off in one group (n = {silent})")


def test_a_plot_of_counts_holds_every_cell_and_slopes_as_its_numbers_say(open_report, demo, read_table):
    page = open_report(demo)
    figure = open_edge(page, "ISG20 - PTPRCAP")
    edge = read_table(demo).query("source == 'ISG20' and target == 'PTPRCAP'").iloc[0]
    drawn = re.findall(r"r = (\S+), n = (\d+)", " ".join(figure.locator("svg text").all_text_contents()))
    assert [float(r.replace("\N{MINUS SIGN}", "-")) for r, _ in drawn] == pytest.approx(
        [edge.case, edge.control], abs=0.011
    )
    _, start, _, end = map(float, re.findall(r"[\d.]+", figure.locator(".trend").last.get_attribute("d")))
    assert (start - end) * edge.control > 0
    figure.get_by_label("Values").select_option("as measured")
    titles = figure.locator(".samples").last.locator("title").all_text_contents()
    assert len(titles) < 200
    assert sum(1 + int(more or 0) for title in titles for more in re.findall(r"^\S+(?: and (\d+) more)?", title)) == 369
    expect(figure).to_contain_text("differ from r, since they come from the values as analysed")


def test_a_looser_rate_finds_its_plots_and_says_what_it_lacks(open_report, rewired, demo, read_table, tmp_path):
    done = rewired("report", demo, "--fdr", 0.4, "--out", tmp_path)
    selected = read_table(tmp_path).query("selected")
    assert {*selected.source, *selected.target} <= set(read_table(tmp_path, "data/analysed"))
    lacking = selected.difference_low.isna().sum()
    assert lacking > 0
    assert f"no interval for {lacking:,} selected edges" in done.stderr
    last = selected.iloc[-1]
    figure = open_edge(open_report(tmp_path), f"{last.source} {last.target}")
    expect(figure.locator(".trend")).to_have_count(2)
    expect(figure).to_contain_text("intervals for its leading edges only")


def test_an_interval_that_includes_zero_is_explained(open_report, demo, read_table):
    edge = read_table(demo).query("selected and difference_low < 0 < difference_high").iloc[0]
    expect(open_edge(open_report(demo), f"{edge.source} {edge.target}")).to_contain_text("includes 0 because")


def test_a_direct_estimate_is_explained(open_report, run_study):
    page = open_report(run_study(linked_pair(2), "--method", "ldgm", "--edges", 1))
    expect(page.locator("#evidence-figure")).to_contain_text("estimates the difference directly")
    expect(page.locator(".trust")).to_contain_text("no error rate")


def test_an_inferred_arrow_states_its_premise(open_report, run_study, read_table):
    folder = run_study(linked_pair(3, samples=300, genes=20))
    assert read_table(folder).direction[0] == "inferred"
    page = open_report(folder)
    for part in ("#network-figure figcaption", "#evidence-figure dl"):
        expect(page.locator(part)).to_contain_text(re.compile("inferred.*premise"))
    expect(page.locator("#network")).not_to_contain_text("is known")


def test_each_kind_of_gene_in_the_key_can_be_listed(open_report, demo, read_table):
    genes = read_table(demo, "genes").query("q_value <= 0.05 and expression_q_value > 0.05")
    page = open_report(demo)
    words = f"rewired only ({len(genes)})"
    expect(page.locator("#expression-figure svg")).to_contain_text(words)
    page.locator("#genes-table").get_by_label("Show").select_option(words)
    expect(page.locator("#genes-table td:first-child")).to_have_text(list(genes.gene[:12]))


def test_genes_of_very_unequal_scale_do_not_collapse_onto_one_line(open_report, run_study):
    random = np.random.default_rng(5)
    case, control = random.normal(size=(2, 30, 200)) * np.exp(random.normal(scale=3, size=200))
    dots = open_report(run_study((case, control), "--method", "fisher")).locator("#expression-figure circle[data-gene]")
    across = dots.evaluate_all("dots => dots.map((dot) => dot.cx.baseVal.value)")
    assert np.subtract(*np.percentile(across, [75, 25])) > 0.1 * np.ptp(across)


def test_a_search_for_a_gene_matches_its_whole_name(open_report, write_study, run_study):
    page = open_report(
        run_study(write_study(*linked_pair(6, genes=4), ["AR", "KIT", "PARP1", "EGFR"]), "--method", "fisher")
    )
    for query, rows in [("EGFR - KIT", 1), ("kit \N{EN DASH} egfr", 1), ("AR", 3), ("ARP", 3)]:
        page.get_by_label("Search edges").fill(query)
        expect(page.locator("#edges-table tbody tr")).to_have_count(rows)


def test_symbols_stand_for_identifiers_everywhere(open_report, write_study, run_study, find_gene, tmp_path):
    symbols = ["ESR1", "GATA3", "ZZZ3", "YY1", "XBP1", "WT1", "BCL2", "AKT1"]
    study = write_study(*linked_pair(7), [f"ENSG0000000{k:04}" for k in range(8)])
    table = pd.read_csv(study[0], sep="\t")
    table.insert(1, "symbol", symbols)
    table.to_csv(study[0], sep="\t", index=False)
    (tmp_path / "sets.gmt").write_text("hormones\t\tESR1\tWT1\nothers\t\tYY1\tXBP1\n")
    page = open_report(run_study(study, "--gene-sets", tmp_path / "sets.gmt"))
    for part in (".answer", "#evidence-figure h3"):
        expect(page.locator(part)).to_contain_text("GATA3")
    page.locator("#genes-table").get_by_role("button", name="Gene", exact=True).click()
    expect(page.locator("#genes-table td:first-child")).to_have_text(sorted(symbols))
    expect(find_gene(page, "esr1")).to_contain_text("ENSG00000000000")
    page.get_by_label("Search pathways").fill("WT1")
    expect(page.locator("#pathways-table td:first-child")).to_have_text(["hormones"])


def test_sets_with_equal_p_values_are_not_in_alphabetical_order(open_report, run_study, read_table, tmp_path):
    random = np.random.default_rng(8)
    case, control = random.normal(size=(2, 150, 60))
    case[:, :5] += 1.2 * random.normal(size=(150, 1))
    case[:, 5:10] += 4 * random.normal(size=(150, 1))
    sets = {"a mild": range(5), "z strong": range(5, 10)}
    (tmp_path / "sets.gmt").write_text(
        "".join(f"{n}\t\t" + "\t".join(f"g{k}" for k in ks) + "\n" for n, ks in sets.items())
    )
    folder = run_study((case, control), "--method", "fisher", "--fdr", 0.02, "--gene-sets", tmp_path / "sets.gmt")
    assert read_table(folder, "pathways").rewiring_p_value.nunique() == 1
    page = open_report(folder)
    expect(page.locator("#pathways-figure svg [role=button]").first).to_contain_text("z strong")


def test_samples_take_the_colours_of_any_column(open_report, write_study, run_study):
    random = np.random.default_rng(9)
    batch, site = np.arange(120) % 8 + 1, [f"site {k // 5 % 12}" for k in range(120)]
    values = random.normal(size=(120, 40)) + 3 * np.outer(batch % 2, random.normal(size=40))
    columns = {
        "batch": batch,
        "site": site,
        "age": random.uniform(20, 80, 120),
        "patient name": [f"Name{k}" for k in range(120)],
    }
    study = write_study(values[:60], values[60:], **columns)
    folder = run_study(study)
    assert "Name7" not in (folder / "report.html").read_text()
    page = open_report(folder)
    expect(page.locator(".trust")).to_contain_text(re.compile(r"batch accounts for 9\d%"))
    for column, count in [("batch", 8), ("site", 12)]:
        page.get_by_label("Colour by").select_option(column)
        fills = page.locator("#samples-figure g[fill-opacity]:has(circle)").evaluate_all(
            "all => all.map((g) => g.getAttribute('fill'))"
        )
        assert len(set(fills)) == count
    page.get_by_label("Colour by").select_option("age")
    expect(page.locator("#samples-figure svg")).to_contain_text(f"{columns['age'].max():.1f}")

    adjusted = run_study(study, "--covariates", "site,batch", out="adjusted")
    samples = pd.read_csv(adjusted / "data" / "samples.tsv", sep="\t")
    assert abs(samples.unadjusted_pc1.corr(samples["design:batch"] % 2)) > 0.95
    expect(open_report(adjusted).locator("#samples-figure svg")).to_contain_text(re.compile("Before adj.*After adj"))


def test_pairing_alone_claims_no_adjustment(open_report, write_study, run_study):
    page = open_report(run_study(write_study(*linked_pair(10), pair=[*range(60)] * 2), "--paired", "pair"))
    expect(page.locator("#samples")).not_to_contain_text(re.compile("adjusted|adjustment"))
    expect(page.locator("#methods")).to_contain_text("matched across the groups by the column pair")


def test_the_first_screen_says_when_whole_units_were_permuted(open_report, run_study, demo_study):
    folder = run_study(demo_study, "--covariates", "cell_type", "--top-variable", 30)
    permuting = json.loads((folder / "run.json").read_text())["permuting"]
    assert "cell_type" in permuting
    expect(open_report(folder).locator(".trust")).to_contain_text(permuting)


@pytest.mark.parametrize("names", [("72", "0"), ("Long_name_" * 4, "Other_one_" * 4)])
def test_groups_may_have_any_name(open_report, rewired, write_study, tmp_path, names):
    study = write_study(*linked_pair(11), arm=np.repeat(names, 60))
    done = rewired("run", *study[:-1], names[0], "--group", "arm", "--out", tmp_path / "out")
    assert f"60 {names[0]}" not in done.stdout + done.stderr
    for width in (390, 1280):
        page = open_report(tmp_path / "out", width)
        assert page.locator("#evidence-figure dd").first.bounding_box()["width"] > 150
        expect(page.locator("#methods")).to_contain_text(f"{names[0]} (n = 60) and {names[1]} (n = 60)")


def test_the_methods_tell_proteins_from_genes_and_state_each_method(open_report, rewired, write_study, run_study):
    proteins = write_study(*linked_pair(12, genes=3), ["p1", "p2", "p3"], name="proteins")[0]
    options = ["--omics", f"protein={proteins}", "--method", "fisher,jgl", "--lambda", 0.2, "--lambda2", 0.05]
    page = open_report(run_study(linked_pair(13), *options))
    for words in [
        "8 genes and 3 features of the layer protein",
        "method jgl [",
        "--lambda2 0.05",
        "Each gene was tested",
    ]:
        expect(page.locator("#methods .prose")).to_contain_text(words)
    expect(page.locator("#penalty h3")).to_have_text("Edges at each penalty of jgl")


def test_a_regression_has_no_arrow_anywhere(open_report, run_study):
    page = open_report(run_study(linked_pair(4), "--method", "diffgrn"))
    expect(page.locator("#evidence-figure dl")).to_contain_text("not known")
    expect(page.locator("main")).not_to_contain_text(re.compile("->|→"))


def test_another_rate_reaches_the_method_that_has_one(rewired, run_study, read_table):
    folder = run_study(linked_pair(14), "--method", "ldgm,fisher")
    rewired("report", folder, "--fdr", 0.9)
    edges = read_table(folder, "edges_fisher")
    assert edges.selected.tolist() == (edges.q_value <= 0.9).tolist()
