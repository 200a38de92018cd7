"""The comparison methods, through the program."""

import json

import numpy as np
import pandas as pd
import pytest

PENALISED = ["glasso", "jgl", "jgl --penalty group", "jgl --penalty squared", "cnjgl", "pnjgl", "tdjgl"]


def one_gained_edge(seed, samples=80, genes=12):
    case, control = np.random.default_rng(seed).normal(size=(2, samples, genes))
    case[:, 1] += 1.5 * case[:, 0]
    for group in (case, control):
        group[:, 3] -= group[:, 2]
    return case, control


@pytest.mark.parametrize("method", [*PENALISED, "dcp", "dce", "partial"])
def test_the_gained_edge_leads_on_any_number_of_threads(rewired, write_study, read_table, tmp_path, method):
    study = write_study(*one_gained_edge(0))
    for threads in (1, 2):
        rewired("run", *study, "--method", *method.split(), "--threads", threads, "--out", tmp_path / str(threads))
    assert (tmp_path / "1" / "edges.tsv").read_bytes() == (tmp_path / "2" / "edges.tsv").read_bytes()
    edges = read_table(tmp_path / "1")
    best = edges.iloc[0]
    assert (best["source"], best["target"], best["signs"][0], best["selected"]) == ("g0", "g1", "P", True)
    assert np.allclose(edges["difference"], edges["case"] - edges["control"], atol=1e-5)
    assert edges["p_value"].isna().all()
    assert edges["q_value"].isna().all() == (method in PENALISED)
    if method != "partial":
        assert np.allclose(edges["score"], edges["difference"].abs(), atol=1e-6)


def test_dingo_finds_a_factor_of_one_group_and_claims_no_error_rate(rewired, write_study, read_table, tmp_path):
    rng = np.random.default_rng(1)
    case, control = rng.normal(size=(2, 150, 15))
    case[:, :4] += rng.normal(size=(150, 1))
    rewired("run", *write_study(case, control), "--method", "dingo", "--out", tmp_path / "out")
    edges = read_table(tmp_path / "out")
    largest = edges.nlargest(3, "difference")
    assert set(largest[["source", "target"]].stack()) <= {"g0", "g1", "g2", "g3"}
    assert set(largest["signs"]) == {"PZ"}
    assert edges["q_value"].isna().all()
    assert not edges["selected"].any()


def test_tdjgl_pools_platforms(rewired, write_study, read_table, tmp_path):
    first, second = (write_study(*one_gained_edge(seed), name=f"platform{seed}") for seed in (2, 3))
    rewired("run", second[0], *first, "--method", "tdjgl", "--lambda", 0.4, "--out", tmp_path / "both")
    rewired("run", *first, "--method", "tdjgl", "--lambda", 0.4, "--out", tmp_path / "one")
    both, one = (read_table(tmp_path / name).iloc[0] for name in ("both", "one"))
    assert (both["source"], both["target"], both["signs"]) == ("g0", "g1", "PZ")
    assert both["case"] != one["case"]


def test_an_unconverged_fit_selects_nothing(rewired, write_study, read_table, tmp_path):
    options = ["--method", "jgl", "--lambda", 0.05, "--iterations", 1, "--tolerance", 1e-10]
    rewired("run", *write_study(*one_gained_edge(0)), *options, "--out", tmp_path / "out")
    assert not read_table(tmp_path / "out")["selected"].any()
    assert "did not converge" in json.dumps(json.loads((tmp_path / "out" / "run.json").read_text()))


@pytest.mark.parametrize(
    ("method", "penalties", "pattern"),
    [
        ("glasso", [0.1], "glasso/theta_{}_lambda0.1_nodiag.tsv"),
        ("jgl", [0.1, "--lambda2", 0.05], "jgl/fused_theta_{}_l1_0.1_l2_0.05.tsv"),
        ("cnjgl", [0.05, "--lambda2", 0.5], "cnjgl/theta_{}_l1_0.05_l2_0.5.tsv"),
        ("pnjgl", [0.1, "--lambda2", 0.5], "pnjgl/theta_{}_l1_0.1_l2_0.5.tsv"),
    ],
)
def test_edges_match_the_published_programs(
    rewired, write_study, read_table, shared, tmp_path, method, penalties, pattern
):
    def reference(name):
        return pd.read_csv(shared / "reference" / name, sep="\t", index_col=0)

    case, control = reference("small/y.tsv"), reference("small/x.tsv")
    options = ["--method", method, "--lambda", *penalties, "--transform", "none", "--tolerance", 1e-9]
    rewired("run", *write_study(case, control, list(case)), *options, "--out", tmp_path / "out")
    edges = read_table(tmp_path / "out").query("selected")
    precisions = {"case": reference(pattern.format("y")), "control": reference(pattern.format("x"))}
    assert len(edges) == np.triu(abs(precisions["case"] - precisions["control"]) > 1e-7, 1).sum()
    for group, theta in precisions.items():
        pairs = zip(edges["source"], edges["target"], strict=True)
        expected = [-theta.loc[a, b] / np.sqrt(theta.loc[a, a] * theta.loc[b, b]) for a, b in pairs]
        assert np.allclose(edges[group], expected, rtol=0, atol=2e-6)


@pytest.mark.parametrize("method", ["jgl", "cnjgl", "pnjgl", "tdjgl"])
def test_a_joint_lasso_refuses_to_choose_a_penalty_for_thousands_of_genes(rewired, write_study, tmp_path, method):
    study = write_study(*one_gained_edge(0, samples=20, genes=2001))
    refusal = rewired("run", *study, "--method", method, "--out", tmp_path / "out", status=2).stderr
    assert "at most 2,000 genes" in refusal and "--edges" in refusal
