"""Inputs that have broken similar tools, and changes that must not matter, for every method."""

import json
import os

import numpy as np
import pandas as pd
import pytest

PLAIN = ["consensus", "diffgrn", "fisher", "partial", "dingo", "dcp", "dce"]
PENALISED = ["ldgm", "dtrace", "constrained-l1", "glasso", "jgl", "cnjgl", "pnjgl", "tdjgl"]
WITHOUT_WHOLE_MATRICES = ["consensus", "diffgrn", "fisher", "ldgm", "dtrace"]
every_method = pytest.mark.parametrize("method", PLAIN + PENALISED)


def groups(cases=60, controls=60, genes=14, seed=4):
    """The effect of g0 on g1 is reversed."""
    rng = np.random.default_rng(seed)
    case, control = rng.normal(size=(cases, genes)), rng.normal(size=(controls, genes))
    case[:, 1] += 1.5 * case[:, 0]
    control[:, 1] -= 1.5 * control[:, 0]
    return case, control


@pytest.fixture
def sound_run(rewired, write_study, read_table, tmp_path):
    def run(method, case, control, *options, name="study", case_group="case"):
        out = tmp_path / f"{name}-out"
        study = [*write_study(case, control, name=name)[:-1], case_group]
        permutations = [] if "--permutations" in options else ["--permutations", 20]
        rewired("run", *study, "--method", method, *permutations, "--out", out, *options)
        edges = read_table(out)
        assert np.isfinite(edges[["case", "control", "difference", "score"]].to_numpy(float)).all()
        assert (edges.score >= 0).all()
        assert (edges.source != edges.target).all()
        assert edges.q_value.dropna().between(0, 1).all()
        return edges, json.loads((out / "run.json").read_text())

    return run


def assert_planted_edge_leads(edges):
    assert {edges.source[0], edges.target[0]} == {"g0", "g1"}
    assert edges.difference[0] > 0


@every_method
def test_three_samples_are_refused(rewired, write_study, tmp_path, method):
    done = rewired("run", *write_study(*groups(cases=3)), "--method", method, "--out", tmp_path / "out", status=2)
    assert "at least 8" in done.stderr


@every_method
def test_degenerate_genes_do_not_disturb_the_others(sound_run, method):
    case, control = groups()
    case[:, 2] = 0
    case[:, 3] = control[:, 3] = 0
    case[:4, 3] = control[:4, 3] = [1.5, 2.5, 3.5, 4.5]
    case[:, 5], control[:, 5] = case[:, 4], control[:, 4]
    edges, record = sound_run(method, case, control)
    assert_planted_edge_leads(edges)
    assert any("g2" in group["names"] for group in record["genes_set_aside"])


@every_method
def test_huge_values_in_unequal_groups(sound_run, method):
    case, control = groups(39, 200)
    assert_planted_edge_leads(sound_run(method, 1e150 * case, 1e150 * control, "--transform", "none")[0])


@every_method
def test_far_more_genes_than_samples(sound_run, method):
    options = ["--lambda", 1e-4, "--iterations", 50] if method in PENALISED else []
    edges, record = sound_run(method, *groups(10, 10, 120), *options)
    if method in PLAIN:
        assert len(edges) > 0
        assert edges.selected.sum() <= 3
    elif record["converged"]:
        assert edges.selected.any()
    else:
        assert not edges.selected.any()


@pytest.mark.parametrize("method", PENALISED)
def test_a_solver_at_its_cap_selects_nothing_and_says_so(sound_run, method):
    edges, record = sound_run(method, *groups(), "--lambda", 0.02, "--iterations", 1, "--tolerance", 1e-12)
    assert not record["converged"]
    assert not edges.selected.any()


@every_method
def test_regulators_match_in_part_and_in_another_case(sound_run, tmp_path, method):
    (tmp_path / "list.txt").write_text("G1\nG7\nTP53\n")
    edges, _ = sound_run(method, *groups(), "--regulators", tmp_path / "list.txt")
    assert list(edges.loc[0, ["source", "target", "direction"]]) == ["g1", "g0", "given"]
    assert set(edges.source) <= {"g1", "g7"}


@every_method
@pytest.mark.parametrize("transform", ["normal", "none"])
def test_genes_that_become_constant_in_a_resample(sound_run, method, transform):
    case, control = groups(30, 30)
    # Each varies in three samples of a group, so some permutation, subsample or bootstrap has none of them.
    for k, gene in enumerate(range(6, 14)):
        for group in (case, control):
            group[:, gene] = 5 + group[:, gene] * (np.roll(np.arange(30), 3 * k) < 3)
    edges, record = sound_run(method, case, control, "--transform", transform, "--stability")
    assert not record["genes_set_aside"]
    assert record["converged"] or "DINGO's EM was still moving" in record["notes"][-1]
    assert_planted_edge_leads(edges)
    assert edges.get("stability", pd.Series()).dropna().between(0, 1).all()


@pytest.mark.parametrize("method", PENALISED)
@pytest.mark.parametrize("shrinkage", [[], ["--shrinkage", 0]], ids=["default", "unshrunk"])
def test_an_indefinite_correlation_matrix(sound_run, method, shrinkage):
    case, control = groups(16, 16, 24)
    signs = np.sign(case[:, None] - case[None]).reshape(-1, 24)
    assert np.linalg.eigvalsh(np.sin(np.pi / 2 * signs.T @ signs / (16 * 15)))[0] < -0.05
    edges, record = sound_run(method, case, control, "--correlation", "kendall", "--edges", 3, *shrinkage)
    assert record["converged"]
    assert {"g0", "g1"} in [{edge.source, edge.target} for edge in edges[edges.selected].itertuples()]


@pytest.mark.parametrize("samples_in_rows", [False, True])
@pytest.mark.parametrize("names", [range(1, 121), range(7310, 7190, -1), [f"{k:03}" for k in range(120)]])
def test_sample_names_made_of_digits(rewired, read_table, tmp_path, names, samples_in_rows):
    case, control = groups()
    values = pd.DataFrame(np.vstack([case, control]), names).add_prefix("g")
    (values if samples_in_rows else values.T).to_csv(tmp_path / "values.csv")
    # A spreadsheet drops leading zeros, and the rows are in another order.
    samples = pd.DataFrame({"sample": map(int, names), "group": ["case"] * 60 + ["control"] * 60})
    samples.sample(frac=1, random_state=0).to_csv(tmp_path / "samples.csv", index=False)
    options = ["--case", "case", "--method", "fisher", "--transform", "none"]
    rewired("run", "values.csv", "--samples", "samples.csv", *options, cwd=tmp_path)
    edges = read_table(tmp_path / "results")
    assert len(edges) == 14 * 13 / 2
    assert list(edges.loc[0, ["case", "control"]]) == pytest.approx(
        [np.corrcoef(group.T)[0, 1] for group in (case, control)], abs=2e-6
    )


@pytest.mark.slow
@every_method
def test_pairs_past_32_bits_keep_their_genes(rewired, write_study, read_table, tmp_path, method):
    case, control = np.random.default_rng(0).normal(size=(2, 24, 47_000)).round(3)
    case[:, -1] = case[:, -2] + 0.1 * case[:, -1]
    control[:, -1] = -control[:, -2] + 0.1 * control[:, -1]
    study = write_study(case, control, genes=[f"g{k:05}" for k in range(47_000)])
    options = ["--edges", 1] if method in PENALISED else ["--permutations", 0]
    arguments = ["run", *study, "--method", method, *options, "--out", tmp_path / "out"]
    laptop = {**os.environ, "SLURM_MEM_PER_NODE": "4000"}
    if method in WITHOUT_WHOLE_MATRICES:
        rewired(*arguments, env=laptop)
        assert set(read_table(tmp_path / "out").loc[0, ["source", "target"]]) == {"g46998", "g46999"}
    else:
        assert "Choose fewer genes" in rewired(*arguments, env=laptop, status=2).stderr


@every_method
@pytest.mark.parametrize("seed", [1, 2])
def test_swapping_the_groups_flips_every_sign(sound_run, method, seed):
    options = [method, *groups(60, 45, seed=seed), *(["--edges", 10] if method in PENALISED else ["--permutations", 0])]
    forwards, backwards = (sound_run(*options, name=name, case_group=name)[0] for name in ("case", "control"))
    assert len(forwards) > 0
    ranking = ["source", "target", "direction", "score", "selected"]
    pd.testing.assert_frame_equal(forwards[ranking], backwards[ranking], check_exact=True)
    assert (forwards.difference == -backwards.difference).all()
    assert (forwards.case == backwards.control).all()
    assert (forwards.signs == backwards.signs.str[::-1]).all()


@every_method
def test_a_monotone_change_of_scale_changes_no_score(sound_run, method):
    case, control = groups()
    bends = np.random.default_rng(5).choice([np.exp, np.sinh, np.arctan, lambda x: 1e6 * x**3], case.shape[1])
    bent = [np.transpose([bend(gene) for bend, gene in zip(bends, group.T, strict=True)]) for group in (case, control)]
    before, after = (
        sound_run(method, *values, name=name)[0].set_index(["source", "target"]).sort_index()
        for name, values in {"plain": (case, control), "bent": bent}.items()
    )
    columns = ["case", "control", "difference", "score", "q_value", "selected"]
    if method == "consensus":  # It also weighs the genes' spreads, which a scale changes a little.
        assert np.median(abs(before.score - after.score)) < 0.01
        columns = ["case", "control", "difference", "selected"]
    pd.testing.assert_frame_equal(before[columns], after[columns], check_exact=True)
