"""Modules, their pairs and their genes, and the coherence of gene sets, in studies whose truth is known."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm, rankdata

MODULES, SIZE, GENES = 4, 25, 120
LEVELS = ["modules", "module_pairs", "module_genes", "edges"]


def loadings():
    weights = 1.0 * (np.arange(GENES) // SIZE == np.arange(MODULES)[:, None])
    weights[:, 4::5] *= -1
    return weights


def draw(rng, samples, weights=None, causes=None, noise=0.8):
    causes = rng.normal(size=(samples, MODULES)) if causes is None else causes
    return causes @ (loadings() if weights is None else weights) + noise * rng.normal(size=(samples, GENES))


def planted(module):
    return {f"g{k}" for k in range(module * SIZE, (module + 1) * SIZE)}


def write_sets(path, sets):
    path.write_text("".join(f"{name}\tabout\t" + "\t".join(sorted(genes)) + "\n" for name, genes in sets.items()))
    return path


class Run:
    def __init__(self, folder, read_table):
        self.folder, self.read_table = folder, read_table

    def __getitem__(self, name):
        return self.read_table(self.folder, name)

    def selected(self, name):
        rows = self[name]
        return rows[rows.q_value <= 0.1] if name == "genes" else rows[rows.selected.astype(bool)]

    def members(self):
        return self["module_genes"].query("weight != 0").groupby("module").gene.agg(set)

    def name_of(self, genes):
        return self.members().map(lambda members: len(members & genes)).idxmax()


@pytest.fixture
def analyse(rewired, write_study, read_table, tmp_path):
    def run(case, control, *options, **columns):
        name = f"study{len(list(tmp_path.iterdir()))}"
        study = write_study(case, control, name=name, **columns)
        study = study[:-2] if {"--groups", "--trait"} & set(options) else study
        rewired(
            "run",
            *study,
            "--permutations",
            30,
            "--top",
            500,
            "--threads",
            1,
            "--out",
            tmp_path / name / "out",
            *options,
        )
        return Run(tmp_path / name / "out", read_table)

    return run


def normal_scores(values):
    scores = norm.ppf((rankdata(values, axis=0) - 0.5) / len(values))
    return scores / scores.std(axis=0)


def test_the_tables_agree_with_their_definitions(analyse):
    rng = np.random.default_rng(0)
    groups = {"case": draw(rng, 50) + 2 * loadings()[0], "control": draw(rng, 70)}
    run = analyse(*groups.values())
    assert sorted(map(sorted, run.members())) == sorted(sorted(planted(k)) for k in range(MODULES))
    rows = run["module_genes"].query("weight != 0")
    rows = rows.assign(column=rows.gene.str[1:].astype(int))
    modules = run["modules"].set_index("module")
    for group, values in groups.items():
        x, scores = normal_scores(values), {}
        for module, members in rows.groupby("module"):
            own, weights = x[:, members.column], members.weight.to_numpy()
            scores[module] = own @ weights
            rest = [np.corrcoef(gene, scores[module] - w * gene)[0, 1] for gene, w in zip(own.T, weights, strict=True)]
            np.testing.assert_allclose(members[group], rest, atol=1e-4)
            pairs = np.outer(weights, weights) * (1 - np.eye(SIZE))
            assert modules[group][module] == pytest.approx(
                (pairs * np.corrcoef(own.T)).sum() / abs(pairs).sum(), abs=1e-4
            )
        for pair in run["module_pairs"].to_dict("records"):
            assert pair[group] == pytest.approx(
                np.corrcoef(scores[pair["first"]], scores[pair["second"]])[0, 1], abs=1e-4
            )
    raised = run.name_of(planted(0))
    means = run["module_scores"].groupby("group")[raised].mean()
    assert modules.expression_difference[raised] == pytest.approx(means["case"] - means["control"], abs=1e-4)
    assert modules.index[modules.expression_q_value < 0.001].tolist() == [raised]


def test_unrelated_genes_have_no_modules(analyse):
    run = analyse(*np.random.default_rng(0).normal(size=(2, 40, GENES)))
    assert [len(run[name]) for name in ("modules", "module_pairs", "module_genes", "module_scores")] == [0, 0, 0, 80]


def test_genes_that_move_leave_join_or_turn_are_found_and_their_partners_are_not(analyse):
    rng, weights = np.random.default_rng(1), loadings()
    weights[:, 0] = [0, 1, 0, 0]
    weights[:, 30] = 0
    weights[:, 110] = [0, 0, 1.2, 0]
    weights[:, 80] *= -1
    run = analyse(draw(rng, 100, weights), draw(rng, 100))
    changed = {"g0", "g30", "g110", "g80"}
    assert changed == set(run["genes"].gene[:4]) <= set(run.selected("genes").gene)
    assert len(run.selected("genes")) <= 5
    changes = run.selected("module_genes").set_index(["gene", "module"]).change
    expected = [
        ("g0", 0, "lost"),
        ("g0", 1, "gained"),
        ("g30", 1, "lost"),
        ("g110", 2, "gained"),
        ("g80", 3, "reversed"),
    ]
    for gene, module, change in expected:
        assert changes[gene, run.name_of(planted(module))] in (change, "reversed")
    assert len(changes) <= 7


def test_a_module_that_fades_is_one_finding(analyse):
    rng = np.random.default_rng(2)
    run = analyse(draw(rng, 100, causes=rng.normal(size=(100, MODULES)) * [0.4, 1, 1, 1]), draw(rng, 100))
    faded = run.name_of(planted(0))
    assert run["modules"].query("q_value < 0.02")[["module", "change"]].to_numpy().tolist() == [[faded, "weaker"]]
    assert len(run.selected("genes")) + len(run.selected("module_genes")) <= 1
    assert (run["genes"].explanation == f"module {faded}").sum() >= 5


def test_two_modules_that_couple_are_one_finding(analyse):
    rng = np.random.default_rng(3)
    causes = rng.normal(size=(120, MODULES))
    causes[:, 1] = 0.8 * causes[:, 0] + 0.6 * causes[:, 1]
    run = analyse(draw(rng, 120, causes=causes), draw(rng, 120))
    pair = run.selected("module_pairs").iloc[0]
    assert {pair["first"], pair["second"]} == {run.name_of(planted(0)), run.name_of(planted(1))}
    assert pair["difference"] > 0.5
    assert len(run.selected("genes")) + len(run.selected("module_genes")) <= 1


def test_a_noisier_group_is_no_finding(analyse, tmp_path):
    rng = np.random.default_rng(4)
    sets = write_sets(tmp_path / "sets.gmt", {f"set{k}": planted(k) for k in range(MODULES)})
    run = analyse(draw(rng, 150, noise=1.4), draw(rng, 150, noise=0.7), "--gene-sets", sets)
    assert [len(run.selected(name)) for name in ("modules", "module_genes", "genes")] == [0, 0, 0]
    assert (run["modules"].explanation == "noise").sum() >= 3
    assert (run["pathways"].rewiring_q_value < 0.01).all()
    assert (run["pathways"].competitive_q_value > 0.1).all()


@pytest.mark.parametrize("samples", [150, 800])
def test_an_unnamed_batch_is_a_module_that_tracks_its_column_and_moves_no_gene(analyse, samples):
    rng = np.random.default_rng(5)
    late = rng.random(samples) < 0.4
    case = draw(rng, samples) + np.outer(late, rng.normal(0, 1.2, GENES))
    columns = {"lane": np.where([*late, *[False] * samples], "late", "early"), "age": rng.normal(50, 9, 2 * samples)}
    run = analyse(case, draw(rng, samples), **columns)
    assert run["modules"].tracks.dropna().tolist() == run.selected("modules").tracks.tolist()[:1] == ["lane"]
    assert len(run.selected("genes")) + len(run.selected("module_genes")) <= 3


def test_a_module_whose_halves_turn_against_each_other_is_a_reversed_pair(analyse):
    rng, weights = np.random.default_rng(6), loadings()
    weights[0, :12] *= -1
    pair = analyse(draw(rng, 60, weights), draw(rng, 60)).selected("module_pairs").iloc[0]
    assert (pair["change"], abs(pair["difference"]) > 1.7) == ("reversed", True)


def test_several_groups_and_a_trait_show_where_a_module_fades(analyse):
    rng = np.random.default_rng(7)
    dose = np.repeat([0.0, 1, 2], 80) + rng.uniform(0, 0.5, 240)
    causes = rng.normal(size=(240, MODULES))
    causes[:, 0] *= 1.4 - 0.5 * dose
    halves = np.split(draw(rng, 240, causes=causes), 2)
    run = analyse(*halves, "--group", "arm", "--groups", "all", arm=np.repeat(list("abc"), 80))
    row = run.selected("modules").set_index("module").loc[run.name_of(planted(0))]
    assert (row["case_group"], row["control_group"]) == ("a", "c")
    assert row["case"] == row["in_a"] > row["in_b"] > row["in_c"] == row["control"]
    run = analyse(*halves, "--trait", "dose", dose=dose)
    row = run.selected("modules").set_index("module").loc[run.name_of(planted(0))]
    assert row["case"] < 0.35 < 0.6 < row["control"]


def test_gene_sets_get_their_coherence_and_label_the_modules(analyse, rewired, read_table, tmp_path):
    rng = np.random.default_rng(8)
    groups = draw(rng, 100, causes=rng.normal(size=(100, MODULES)) * [0.3, 1, 1, 1]), draw(rng, 100)
    sets = write_sets(tmp_path / "sets.gmt", {"fades": planted(0), "stays": planted(1), "tiny": {"g0", "g1", "g2"}})
    run = analyse(*groups, "--gene-sets", sets)
    fades, stays, tiny = run["pathways"].to_dict("records")
    assert (fades["pathway"], stays["pathway"], tiny["tested"]) == ("fades", "stays", 3)
    module = run["modules"].set_index("label").loc["fades"]
    assert [fades["case"], fades["control"]] == pytest.approx([module["case"], module["control"]], abs=0.01)
    assert (fades["rewiring_p_value"] < 1e-4, fades["competitive_p_value"] < 0.01) == (True, True)
    assert stays["rewiring_p_value"] > 0.05
    assert np.isnan([tiny["p_value"], tiny["rewiring_p_value"], tiny["case"]]).all()

    later = analyse(*groups).folder
    rewired("report", later, "--gene-sets", sets)
    for name in ("pathways", "modules", "module_sets"):
        pd.testing.assert_frame_equal(read_table(later, name), run[name])


def test_the_probes_of_a_gene_count_once_in_a_set(analyse, tmp_path):
    rng = np.random.default_rng(9)
    case, control = rng.normal(size=(2, 60, GENES))
    case[:, :6] += 2 * rng.normal(size=(60, 1))
    symbols = tmp_path / "symbols.tsv"
    symbols.write_text("id\tsymbol\n" + "".join(f"g{k}\tS{max(k, 5)}\n" for k in range(GENES)))
    sets = write_sets(tmp_path / "sets.gmt", {"set": {f"S{k}" for k in range(5, 12)}})
    row = analyse(case, control, "--annotation", symbols, "--gene-sets", sets)["pathways"].iloc[0]
    assert (row["tested"], row["case"] < 0.2, row["rewiring_p_value"] > 0.01) == (7, True, True)


def test_another_fdr_adds_and_removes_genes_outside_the_modules(analyse, rewired):
    rng, weights = np.random.default_rng(10), loadings()
    weights[0, 100:] = np.linspace(0.1, 0.9, 20)
    groups = draw(rng, 60, weights), draw(rng, 60)
    run, loose = analyse(*groups), analyse(*groups, "--fdr", 0.4)
    strict = run["module_genes"]
    assert len(loose["module_genes"]) > len(strict)
    for fdr, expected in ((0.4, loose["module_genes"]), (0.1, strict)):
        rewired("report", run.folder, "--fdr", fdr)
        pd.testing.assert_frame_equal(run["module_genes"], expected)


def few_samples(rng):
    return np.split(draw(rng, 20), 2), {}, []


def unequal_groups(rng):
    return np.split(np.exp(draw(rng, 100)), [15]), {}, []


def small_batches(rng):
    batch = np.tile(np.arange(10), 6)
    values = draw(rng, 60) + rng.normal(size=(10, GENES))[batch]
    return np.split(values, 2), {"batch": [f"b{k}" for k in batch]}, ["--covariates", "batch"]


def many_covariates(rng):
    columns = {f"x{k}": rng.normal(size=40) for k in range(6)}
    return np.split(draw(rng, 40), 2), columns, ["--covariates", ",".join(columns)]


def pairs(rng):
    values = np.tile(draw(rng, 30), (2, 1)) + 0.6 * draw(rng, 60)
    return np.split(values, 2), {"patient": [f"p{k % 30}" for k in range(60)]}, ["--paired", "patient"]


def replicates(rng):
    values = np.repeat(draw(rng, 30), 3, axis=0) + 0.6 * draw(rng, 90)
    return np.split(values, 2), {"donor": [f"d{k // 3}" for k in range(90)]}, ["--unit", "donor"]


def cells_of_unlike_donors(rng):
    values = np.vstack([draw(rng, 40, loadings() * rng.uniform(0.5, 1.5, (MODULES, 1))) for _ in range(12)])
    return np.split(values, 2), {"donor": [f"d{k // 40}" for k in range(480)]}, ["--unit", "donor"]


def four_groups(rng):
    return np.split(draw(rng, 80), 2), {"arm": np.repeat(list("abcd"), 20)}, ["--group", "arm", "--groups", "all"]


def skewed_trait(rng):
    dose = rng.lognormal(0, 0.6, 80)
    return np.split(draw(rng, 80) + np.outer(dose, rng.normal(size=GENES)), 2), {"dose": dose}, ["--trait", "dose"]


DESIGNS = [few_samples, unequal_groups, small_batches, many_covariates, pairs, replicates, cells_of_unlike_donors]


@pytest.mark.slow
@pytest.mark.parametrize("design", [*DESIGNS, four_groups, skewed_trait])
def test_no_design_makes_findings_or_small_p_values(analyse, design, tmp_path):
    sets = {f"set{k}": {f"g{gene}" for gene in range(8 * k, 8 * k + 8)} for k in range(15)}
    sets = write_sets(tmp_path / "sets.gmt", sets)
    runs = []
    for seed in range(40):
        groups, columns, options = design(np.random.default_rng(seed))
        run = analyse(*groups, "--gene-sets", sets, *options, **columns)
        p_values = [run[name].p_value for name in ("modules", "module_pairs", "genes")]
        small = [(p <= 0.1).mean() for p in [*p_values, run["pathways"].rewiring_p_value]]
        gate = json.loads((run.folder / "run.json").read_text())["global_p_value"] <= 0.1
        assert gate or not any(len(run.selected(name)) for name in [*LEVELS, "genes"])
        runs.append([gate, *small])
    gate, *small = np.nanmean(runs, axis=0)
    print(design.__name__, gate, np.round(small, 3))
    assert gate <= 0.2
    assert max(small) <= 0.16
