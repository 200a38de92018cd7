"""ldgm, dtrace and constrained-l1 through the program, with the choice of their penalty."""

import json

import numpy as np
import pandas as pd
import pytest

METHODS = ["ldgm", "dtrace", "constrained-l1"]
PLANTED = {("g0", "g1"), ("g2", "g3"), ("g4", "g5")}


def planted(genes=30, samples=150):
    """The cases gain g0 - g1 and the negative g4 - g5, and lose g2 - g3."""
    case, control = np.random.default_rng(1).normal(size=(2, samples, genes))
    case[:, 1] += 1.5 * case[:, 0]
    control[:, 3] += 1.5 * control[:, 2]
    case[:, 5] -= 1.5 * case[:, 4]
    return case, control


def selected_pairs(edges):
    chosen = edges[edges.selected]
    return {tuple(sorted(pair)) for pair in zip(chosen.source, chosen.target, strict=True)}


@pytest.fixture
def run(rewired, read_table, tmp_path):
    """Runs into one folder, and gives the edges, the path and the text of run.json."""

    def call(*arguments):
        out = tmp_path / "out"
        rewired("run", *arguments, "--out", out, "--force", "--quiet")
        return read_table(out), read_table(out, "path"), (out / "run.json").read_text()

    return call


def shared_study(shared, name, case):
    folder = shared / "data" / name
    return [folder / "expression.tsv.gz", "--samples", folder / "samples.tsv", "--case", case]


@pytest.mark.parametrize("method", METHODS)
def test_stability_selects_the_planted_edges_and_their_origins(method, run, write_study):
    edges, path, _ = run(*write_study(*planted()), "--method", method)
    assert selected_pairs(edges) == PLANTED
    found = edges[edges.selected].sort_values("source")
    assert list(found.signs) == ["PZ", "ZP", "NZ"]
    assert list(np.sign(found.difference)) == [1, -1, -1]
    assert found.stability.min() > 0.9 and edges.q_value.isna().all() and len(edges) > 30
    assert path.chosen.sum() == 1 and path.residual.max() <= 1e-4


def test_nothing_is_selected_from_noise(run, write_study):
    edges, _, record = run(*write_study(*np.random.default_rng(2).normal(size=(2, 60, 40))), "--method", "ldgm")
    assert not edges.selected.any() and len(edges) > 40
    assert "At no penalty do the subsamples agree" in record


@pytest.mark.parametrize("method", METHODS)
def test_swapping_the_groups_flips_every_sign(method, run, write_study):
    case, control = planted()
    options = ["--method", method, "--edges", 20]
    edges, swapped = (
        run(*write_study(case, control), *options)[0],
        run(*write_study(control, case, name="b"), *options)[0],
    )
    assert edges.selected.sum() == 20
    assert edges[["source", "target", "score", "selected"]].equals(swapped[["source", "target", "score", "selected"]])
    assert (edges.difference == -swapped.difference).all() and (edges.case == swapped.control).all()


def test_a_fixed_penalty_gets_stabilities_on_request(run, write_study):
    study = write_study(*planted())
    for fixed in (["--lambda", 0.5], ["--edges", 3]):
        edges = run(*study, "--method", "ldgm", *fixed, "--stability")[0]
        assert selected_pairs(edges) == PLANTED
        assert edges.stability[:3].min() > edges.stability[3:].max()


def test_edges_counts_only_pairs_with_a_regulator(run, write_study, tmp_path):
    (tmp_path / "regulators.txt").write_text("g1\ng9\n")
    edges = run(
        *write_study(*planted()), "--method", "ldgm", "--edges", 6, "--regulators", tmp_path / "regulators.txt"
    )[0]
    assert edges.selected.sum() == 6 and set(edges.source) <= {"g1", "g9"}
    assert (edges.source[0], edges.target[0]) == ("g1", "g0")


@pytest.mark.parametrize("method", METHODS)
def test_identical_and_nearly_constant_genes_disturb_nothing(method, run, write_study):
    case, control = planted()
    for group in (case, control):
        group[:, 11] = group[:, 10]
        group[1:, 12] = 0
    edges = run(*write_study(case, control), "--method", method)[0]
    assert selected_pairs(edges) >= PLANTED and ("g10", "g11") not in selected_pairs(edges)
    assert np.isfinite(edges[["case", "control", "difference", "score"]]).all(axis=None)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("options", [["--shrinkage", 0], ["--iterations", 6]])
def test_an_unsolved_penalty_is_explained_and_never_selected(method, options, run, write_study):
    edges, path, record = run(*write_study(*planted(40, 10)), "--method", method, "--lambda", 0.01, *options)
    expected = {"unbounded", "infeasible"} if options[0] == "--shrinkage" else {"iteration_limit"}
    assert path.ending.iloc[-1] in expected and set(path.ending[:-1]) == {"converged"}
    assert len(edges) > 0 and not edges.selected.any() and not path.chosen.any()
    assert json.loads(record)["converged"] is False and "no edge is selected" in record


@pytest.mark.slow
def test_ten_samples_and_120_genes_at_a_tiny_penalty(run, write_study):
    edges, path, _ = run(*write_study(*planted(120, 10)), "--method", "ldgm", "--lambda", 1e-6)
    assert set(path.ending) == {"converged"} and edges.selected.sum() == 120 * 119 // 2
    assert np.isfinite(edges[["case", "control", "difference", "score"]]).all(axis=None)


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_no_byte(method, run, write_study):
    study = [*write_study(*planted(40, 60)), "--method", method, "--subsamples", 4]
    one, two = run(*study, "--threads", 1), run(*study, "--threads", 2)
    assert one[0].equals(two[0]) and one[1].equals(two[1])


@pytest.mark.slow
def test_past_2000_genes_ldgm_works_from_the_samples(run, write_study):
    edges, _, record = run(*write_study(*planted(2001, 160)), "--method", "ldgm", "--edges", 3)
    assert selected_pairs(edges) == PLANTED and set(edges.change[:3]) == {"gained", "lost"}
    assert json.loads(record)["options"]["correlation"] == "pearson"


@pytest.mark.parametrize("method", METHODS)
def test_differences_match_the_published_programs(method, run, write_study, shared):
    def reference(name):
        return pd.read_csv(shared / "reference" / name, sep="\t", index_col=0)

    control, case = reference("small/x.tsv"), reference("small/y.tsv")
    study = write_study(case.to_numpy(), control.to_numpy(), genes=list(case.columns))
    options = ["--lambda", 0.2, "--shrinkage", 0, "--transform", "none", "--tolerance", 1e-9]
    edges = run(*study, "--method", method, *options)[0].query("selected")
    delta = reference(f"{method.replace('-', '_')}/delta_lambda0.2.tsv")
    delta = delta.where(delta.abs() >= delta.T.abs(), delta.T)
    assert len(edges) == np.count_nonzero(np.triu(delta, 1))
    expected = [-delta.loc[pair] for pair in zip(edges.source, edges.target, strict=True)]
    np.testing.assert_allclose(edges.difference, expected, rtol=0, atol=2e-6)


def test_ldgm_reaches_the_papers_gtex_figures(run, shared):
    folder = shared / "data" / "gtex_brain_blood"
    options = ["--genes", folder / "benchmark_genes.txt", "--method", "ldgm", "--edges", 1128, "--permutations", 0]
    # The benchmark was drawn from correlations of the uncorrected values.
    edges = run(*shared_study(shared, "gtex_brain_blood", "brain"), *options, "--scale", "as-given")[0]
    benchmark = pd.read_csv(folder / "benchmark.tsv", sep="\t")
    truth = {frozenset(pair) for pair in zip(benchmark.gene_a, benchmark.gene_b, strict=True)}
    true = np.array([frozenset(pair) in truth for pair in zip(edges.source, edges.target, strict=True)])
    assert len(edges) == 1128
    auroc = true.cumsum()[~true].mean() / true.sum()
    aupr = (true.cumsum() / np.arange(1, 1129))[true].mean()
    assert auroc >= 0.762 and aupr >= 0.178


@pytest.mark.parametrize("count", [50, 100])
def test_esr1_is_a_leading_hub_between_the_breast_cancer_subtypes(count, run, shared, read_table, tmp_path):
    edges = run(*shared_study(shared, "tcga_brca", "Basal"), "--method", "ldgm", "--edges", count)[0]
    chosen = edges[edges.selected]
    degrees = pd.concat([chosen.source, chosen.target]).value_counts()
    assert len(chosen) == count and (degrees >= degrees["ESR1"]).sum() <= 5
    hubs = read_table(tmp_path / "out", "data/hub_path")
    row = hubs[(hubs.gene == "ESR1") & (hubs.edges == count)].iloc[0]
    assert (row.degree, row["rank"]) == (degrees["ESR1"], 1 + (degrees > degrees["ESR1"]).sum())
