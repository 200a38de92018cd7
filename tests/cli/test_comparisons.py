"""Several groups, a trait, levels, a prior and a second study, from the command to the tables and the summary."""

import json

import numpy as np
import pandas as pd
import pytest


def with_modules(rng, samples, genes=90):
    """Genes 0 to 29 and 30 to 59 are modules, and the rest is noise."""
    values = rng.normal(size=(samples, genes))
    values[:, :60] += np.repeat(rng.normal(size=(samples, 2)), 30, axis=1)
    return values


def rewired_pair(rng, samples=120):
    """In the cases g80 drives g81, and g0 follows the second module."""
    case, control = with_modules(rng, samples), with_modules(rng, samples)
    case[:, 81] += 1.5 * case[:, 80]
    case[:, 0] = case[:, 30:60].mean(axis=1) + 0.7 * rng.normal(size=samples)
    return case, control


def pairs_of(rows, first="source", second="target"):
    return {frozenset(pair) for pair in rows[[first, second]].to_numpy()}


@pytest.mark.parametrize("design", [["--groups", "all"], ["--trait", "age"]])
def test_a_method_that_cannot_serve_a_design_names_those_that_can(rewired, design, tmp_path):
    done = rewired("run", tmp_path / "unread.tsv", *design, "--method", "ldgm", status=2)
    assert design[0] in done.stderr
    assert "consensus" in done.stderr


def test_several_groups_say_where_an_edge_stands_out(rewired, write_study, read_table, tmp_path):
    values = with_modules(np.random.default_rng(1), 300)
    values[100:200, 81] += 1.5 * values[100:200, 80]
    files = write_study(values[:150], values[150:], kind=np.repeat(list("ABC"), 100))[:3]
    done = rewired("run", *files, "--group", "kind", "--groups", "all", "--out", tmp_path / "out")
    edge = read_table(tmp_path / "out").iloc[0]
    assert ({edge.source, edge.target}, edge.selected, edge.case_group) == ({"g80", "g81"}, True, "B")
    assert edge.case == edge.in_B == pytest.approx(0.83, abs=0.08)
    assert edge.control == min(edge.in_A, edge.in_C)
    assert "A (100 samples), B (100 samples) and C (100 samples)" in done.stdout
    assert "1 in B" in done.stdout


def test_a_trait_gives_the_relation_at_its_percentiles(rewired, write_study, read_table, tmp_path):
    rng = np.random.default_rng(2)
    values, age = rng.normal(size=(3000, 12)), rng.uniform(20, 80, 3000)
    correlation = np.tanh((age - 35) / 50)
    values[:, 1] = correlation * values[:, 0] + np.sqrt(1 - correlation**2) * values[:, 1]
    files = write_study(values[:1500], values[1500:], age=age.round(2))[:3]
    done = rewired("run", *files, "--trait", "age", "--out", tmp_path / "out")
    edge = read_table(tmp_path / "out").iloc[0]
    assert ({edge.source, edge.target}, edge.selected) == ({"g0", "g1"}, True)
    assert (edge.control, edge.case) == pytest.approx(np.tanh([-9 / 50, 39 / 50]), abs=0.06)
    assert edge.case_low < edge.case < edge.case_high
    assert "3,000 samples along age" in done.stdout


@pytest.fixture
def levels(write_study):
    """The edge g80 - g81 is gained in two cell types, and g70 - g71 in one. A third is unchanged and a fourth tiny."""
    rng = np.random.default_rng(3)
    case, control = with_modules(rng, 303), with_modules(rng, 303)
    case[:200, 81] += 1.5 * case[:200, 80]
    case[:100, 71] += 1.5 * case[:100, 70]
    kinds = np.repeat(["T/NK", "B cells", "data", "rare"], [100, 100, 100, 3])
    return [*write_study(case, control, type=np.tile(kinds, 2)), "--within", "type"]


def test_each_level_is_a_results_folder_under_one_overview(rewired, levels, read_table, tmp_path):
    out = tmp_path / "out"
    done = rewired("run", *levels, "--out", out)
    rows = read_table(out, "levels").set_index("level")
    assert rows.folder.dropna().to_dict() == {"B cells": "B cells", "T/NK": "T_NK", "data": "data_"}
    assert "Skipped rare" in done.stdout
    assert rows.q_value["data"] > 0.1 >= rows.q_value["B cells"]
    assert pairs_of(read_table(out / "B cells").query("selected")) == {frozenset(("g80", "g81"))}
    edges = read_table(out, "overview").query("kind == 'edge'")
    edges.index = [max(pair) for pair in zip(edges["first"], edges["second"], strict=True)]
    assert edges.levels.to_dict() == {"g81": "B cells, T/NK", "g71": "T/NK"}
    assert abs(edges["difference_B cells"]["g71"]) < 0.35 < edges["difference_T/NK"]["g71"]
    rewired("report", out, "--out", tmp_path / "copy")
    assert (tmp_path / "copy/T_NK/edges.tsv").read_bytes() == (out / "T_NK/edges.tsv").read_bytes()
    assert "level" in rewired("report", out, "--fdr", 0.2, status=2).stderr


def test_levels_give_the_same_bytes_from_shards(rewired, levels, tmp_path):
    rewired("run", *levels, "--out", tmp_path / "whole", "--threads", 1)
    for shard in ("1/2", "2/2"):
        rewired("run", *levels, "--out", tmp_path / "parts", "--shard", shard)
    rewired("merge", tmp_path / "parts", "--out", tmp_path / "merged")
    for file in (tmp_path / "whole").rglob("*.tsv"):
        assert file.read_bytes() == (tmp_path / "merged" / file.relative_to(tmp_path / "whole")).read_bytes(), file


def test_the_rate_of_a_level_covers_the_whole_run(rewired, levels, read_table, tmp_path):
    rewired("run", *levels, "--out", tmp_path / "out")
    rows = read_table(tmp_path / "out", "levels").dropna(subset="folder")
    for level in rows.itertuples():
        assert read_table(tmp_path / "out" / level.folder).q_value.min() >= level.q_value * (1 - 1e-5)
    assert (rows.q_value > rows.p_value).any()


def test_two_donors_allow_no_test(rewired, write_study, tmp_path):
    files = write_study(*rewired_pair(np.random.default_rng(4)), donor=np.arange(240) % 2)
    done = rewired("run", *files, "--unit", "donor", "--out", tmp_path / "out")
    assert "Nothing can be selected: the design allows only 4 different labellings" in done.stdout


def test_four_labellings_give_no_p_value_under_a_half(rewired, shared, read_table, tmp_path):
    data, out = shared / "data" / "kang_5types", tmp_path / "out"
    design = ["--group", "condition", "--case", "stim", "--within", "cell_type", "--unit", "donor"]
    rewired("run", data / "expression.tsv.gz", "--samples", data / "samples.tsv", *design, "--out", out)
    assert read_table(out, "levels").p_value.min() >= 0.5
    assert read_table(out / "B cells", "genes").p_value.min() >= 0.5


def write_prior(folder, regulators, signs):
    rows = [(f"g{r}", f"g{10 + 20 * r + k}", signs[k]) for r in range(regulators) for k in range(20)]
    pd.DataFrame(rows, columns=["tf", "target", "mor"]).to_csv(folder / "prior.tsv", sep="\t", index=False)
    return ["--prior", folder / "prior.tsv", "--out", folder / "out"]


def regulated(rng, samples, spread=1.0, noise=1.0):
    values = noise * rng.normal(size=(samples, 210))
    values[:, :10] = rng.normal(size=(samples, 10)) * np.r_[spread, np.ones(9)]
    values[:, 10:] += 0.6 * np.repeat(values[:, :10], 20, axis=1) * np.tile([1, -1], 100)
    return values


def test_a_prior_names_the_regulator_that_lost_its_grip(rewired, write_study, read_table, tmp_path):
    rng = np.random.default_rng(5)
    case, control = regulated(rng, 80), regulated(rng, 80)
    case[:, 70:90] = 1.17 * rng.normal(size=(80, 20))
    done = rewired("run", *write_study(case, control), *write_prior(tmp_path, 10, [1, -1] * 10))
    (row,) = read_table(tmp_path / "out", "regulons").query("selected").itertuples()
    assert (row.regulator, row.targets, row.change) == ("g3", 20, "lost")
    assert (row.case, row.control) == pytest.approx((0, 0.51), abs=0.1)
    assert "g3 (20 targets" in done.stdout
    edges = read_table(tmp_path / "out")
    assert set(edges.direction) == {"given"}
    assert pairs_of(edges) <= pairs_of(pd.read_csv(tmp_path / "prior.tsv", sep="\t"), "tf")


@pytest.mark.parametrize("lookalike", ["spread", "noise"])
def test_spread_and_noise_loosen_no_grip(rewired, write_study, read_table, lookalike, tmp_path):
    rng = np.random.default_rng(6)
    case = (
        regulated(rng, 200, spread=0.3) if lookalike == "spread" else regulated(rng, 200) + rng.normal(size=(200, 210))
    )
    rewired("run", *write_study(case, regulated(rng, 200)), *write_prior(tmp_path, 10, [1, -1] * 10))
    regulons = read_table(tmp_path / "out", "regulons").set_index("regulator")
    assert regulons.difference["g0"] < -0.15
    assert not regulons.selected.any()


def test_a_module_that_varies_less_loosens_no_grip(rewired, write_study, read_table, tmp_path):
    rng = np.random.default_rng(12)
    case, control = rng.normal(size=(2, 150, 210))
    members = np.r_[0, 10:60]
    case[:, members] += 0.4 * rng.normal(size=(150, 1))
    control[:, members] += 1.2 * rng.normal(size=(150, 1))
    rewired("run", *write_study(case, control), *write_prior(tmp_path, 10, [1] * 20))
    regulons = read_table(tmp_path / "out", "regulons").set_index("regulator")
    assert regulons.difference["g0"] < -0.3
    assert not regulons.selected.any()


def test_a_prior_of_other_genes_is_refused(rewired, write_study, tmp_path):
    files = write_study(*rewired_pair(np.random.default_rng(7)), genes=[f"ENSG{k}" for k in range(90)])
    assert "--annotation" in rewired("run", *files, *write_prior(tmp_path, 2, [1] * 20), status=2).stderr


def test_probes_of_one_gene_are_no_discovery_and_symbols_are_told(rewired, write_study, read_table, tmp_path):
    case, control = rewired_pair(np.random.default_rng(8))
    case[:, 71] += 1.5 * case[:, 70]
    symbols = pd.DataFrame({"probe": [f"g{k}" for k in range(90)], "symbol": [f"SYM{k}" for k in range(90)]})
    symbols.replace({"SYM71": "SYM70"}).to_csv(tmp_path / "symbols.tsv", sep="\t", index=False)
    for method in ("consensus", "fisher"):
        out = tmp_path / method
        files = write_study(case, control, name=f"for {method}")
        done = rewired("run", *files, "--annotation", tmp_path / "symbols.tsv", "--method", method, "--out", out)
        edges = read_table(out)
        (twins,) = edges.query("source_symbol == target_symbol").itertuples()
        assert (twins.explanation, twins.selected) == ("same locus", False)
        assert frozenset(("SYM80", "SYM81")) in pairs_of(edges.query("selected"), "source_symbol", "target_symbol")
        assert "SYM8" in done.stdout
        assert "g8" not in done.stdout.split("Report:")[0]


@pytest.fixture
def first(rewired, write_study, tmp_path):
    case, control = rewired_pair(np.random.default_rng(9))
    case[:, 71] += 1.5 * case[:, 70]
    case[:, 61] += 1.5 * case[:, 62]
    rewired("run", *write_study(case, control), "--out", tmp_path / "first")
    return tmp_path / "first"


def test_confirm_matches_by_symbol_and_tells_what_holds(rewired, first, write_study, read_table, tmp_path):
    case, control = (np.delete(values, 61, axis=1) for values in rewired_pair(np.random.default_rng(10)))
    probes = [f"{k}_at" for k in range(89)]
    symbols = pd.DataFrame({"ID": probes, "Gene Symbol": [f"G{k}" for k in range(90) if k != 61]})
    symbols.to_csv(tmp_path / "platform.tsv", sep="\t", index=False)
    second = [*write_study(case, control, genes=probes, name="second"), "--annotation", tmp_path / "platform.tsv"]
    done = rewired("confirm", first, *second, "--out", tmp_path / "out")
    rows = read_table(tmp_path / "out", "confirmation")
    edges = rows.query("kind == 'edge'")
    edges.index = [max(pair) for pair in zip(edges["first"], edges["second"], strict=True)]
    assert edges.holds[["g81", "g71", "g62"]].tolist() == [True, False, False]
    in_case, in_control = (np.corrcoef(values[:, 79], values[:, 80])[0, 1] for values in (case, control))
    assert edges.new_difference["g81"] == pytest.approx(in_case - in_control, abs=0.03)
    assert (edges.untested["g62"], np.isnan(edges.p_value["g62"])) == ("g61 is not measured", True)
    assert rows.query("kind == 'gene-module' and first == 'g0'").holds.tolist() == [True, True]
    assert "chance would give" in done.stdout
    assert json.loads((tmp_path / "out/run.json").read_text())["kind"] == "confirmation"


def test_confirm_is_one_sided_and_guards_the_first_study(rewired, first, write_study, read_table, tmp_path):
    case, control = rewired_pair(np.random.default_rng(11))
    second = write_study(control, case, name="second")
    rewired("confirm", first, *second, "--out", tmp_path / "out")
    assert not read_table(tmp_path / "out", "confirmation").holds.any()
    assert "Swap" in rewired("confirm", first, *second[:3], "--case", "control", status=2, cwd=tmp_path).stderr
    assert "another folder" in rewired("confirm", first, *second, "--out", first, "--force", status=2).stderr


def test_one_edge_among_many_levels_is_found_without_permuting_them_all_further(
    rewired, write_study, read_table, tmp_path
):
    case, control = np.random.default_rng(0).normal(size=(2, 20 * 60, 12))
    case[:60, 1] += 2 * case[:60, 0]
    kinds = np.repeat([f"t{k}" for k in range(20)], 60)
    rewired("run", *write_study(case, control, type=np.tile(kinds, 2)), "--within", "type", "--out", tmp_path / "out")
    assert list(read_table(tmp_path / "out", "levels").query("edges > 0").level) == ["t0"]
    records = {file.parent.name: json.loads(file.read_text()) for file in (tmp_path / "out").glob("t*/run.json")}
    permutations = {level: record["options"]["permutations"] for level, record in records.items()}
    assert permutations["t0"] >= 300
    assert list(permutations.values()).count(100) >= 17


def test_a_note_names_the_level_that_it_is_about(rewired, write_study, tmp_path):
    case, control = np.random.default_rng(0).normal(size=(2, 40, 12))
    case[:20, 3] = control[:20, 3] = 0.5
    study = write_study(case, control, type=np.tile(np.repeat(["T", "B"], 20), 2))
    notes = rewired("run", *study, "--within", "type", "--out", tmp_path / "out").stderr.splitlines()
    assert "In T: Set aside 1 gene as constant in both groups: g3." in notes
    assert notes[0].startswith("Read 12 genes")
