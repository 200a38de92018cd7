"""The default method against its NumPy version, and what it says of changes that are no rewiring."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
from accuracy import kinds, lookalikes, nuisances, parts, reference, scenarios


@pytest.fixture
def analyse(rewired, write_study, read_table, tmp_path):
    def run(scenario, *options):
        out = tmp_path / f"out{len(list(tmp_path.iterdir()))}"
        study = write_study(scenario.case, scenario.control, name=f"study-{out.name}")
        rewired("run", *study, "--permutations", 50, "--top", 4000, "--out", out, *options)
        edges = read_table(out)
        edges["pair"] = list(zip(edges.source.str[1:].astype(int), edges.target.str[1:].astype(int), strict=True))
        explanations = edges.get("explanation", pd.Series(index=edges.index))
        return edges.assign(cause=explanations.astype("string").str.split().str[0]), out

    return run


def everything_at_once(rng, noise):
    """Among 55 genes, so that the inflation comes from all pairs and not from a sample of them."""
    control = kinds.sparse_weights(rng, 55, 0.5, 1)
    case = control.copy()
    chosen = rng.choice(np.flatnonzero(case), 10, replace=False)
    case.flat[chosen] *= [0] * 8 + [-1] * 2
    spreads = np.where(np.arange(55) < 4, 0.4, 1)
    case, control = scenarios.sample_dag(rng, case, 200, spreads), scenarios.sample_dag(rng, control, 240, 1)
    case[:, 4:8] += rng.normal(size=(200, 4))
    case[:, 45:51] += np.outer(rng.normal(size=200), [1.5, -1.5] * 3)
    loadings = rng.uniform(0.8, 1.2, 55) * (-1) ** np.arange(55)
    case += noise * rng.normal(size=case.shape)
    return scenarios.Scenario(
        case + np.outer(rng.normal(0, 1.5, 200), loadings), control + np.outer(rng.normal(size=240), loadings)
    )


@pytest.mark.parametrize(("seed", "noise"), [(0, 0), (1, 0), (2, 0), (4, 0), (3, 1.2)])
def test_the_numpy_version_gives_the_same_scores(analyse, seed, noise):
    scenario = everything_at_once(np.random.default_rng(seed), noise)
    edges, _ = analyse(scenario)
    model = reference.Model(scenario.control, scenario.case)
    fit = reference.Fit(model)
    assert model.causes.shape[1] > 0
    assert (fit.net.level < 0 < fit.net.slope) == (noise > 0)
    assert {"edge", "views"} <= {min(change.limits, key=change.limits.get) for change in fit.changes}

    ours = pd.Series({change.pair: model.score(change.total()) for change in fit.changes})
    theirs = pd.Series({tuple(sorted(pair)): score for pair, score in zip(edges.pair, edges.score, strict=True)})
    leading = ours.nlargest(25).index.union(theirs.nlargest(25).index)
    gaps = (ours.reindex(leading, fill_value=0) - theirs[leading]).abs()
    # The program adds a small ridge and trims wild values, which can tip the choice of a neighbour.
    assert gaps.median() < 0.05
    assert (gaps > 0.15).sum() <= 3


# With seed 0 the ordinary genes' median V is 0.97, too near the 1 above which there are no arrows at all.
@pytest.mark.parametrize(("seed", "noise"), [(1, 0), (2, 0), (4, 0), (3, 1.2)])
def test_the_numpy_version_gives_the_same_arrows(analyse, seed, noise):
    scenario = everything_at_once(np.random.default_rng(seed), noise)
    fit = reference.Fit(reference.Model(scenario.control, scenario.case))
    selected = analyse(scenario)[0].query("selected")
    arrows = {pair for pair in fit.arrows() if {pair, pair[::-1]} & set(selected.pair)}
    assert len(arrows ^ set(selected.query("direction == 'inferred'").pair)) <= 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lookalikes.module_spread, "module"),
        (lookalikes.hidden_batch, "module"),
        (lookalikes.noisier_modules, "noise"),
        (lookalikes.noisier_network, "noise"),
        (nuisances.other_platform, "noise"),
        (lookalikes.regulator_spread, "spread"),
    ],
)
def test_a_look_alike_is_explained_and_not_selected(analyse, read_table, make, cause):
    edges, out = analyse(make(np.random.default_rng(0)))
    assert edges.selected.sum() == 0
    assert edges.cause.value_counts().idxmax() == cause
    assert (edges.cause == cause).sum() >= 8
    assert (edges.q_value[edges.cause.notna()] == 1).all()
    if cause == "module":
        named = edges.explanation[edges.cause == cause].mode()[0].split()[1]
        assert named in set(read_table(out, "modules").query("selected").module)


def test_relations_that_one_group_lacks_altogether_are_no_noise(analyse):
    case, control = np.random.default_rng(0).normal(size=(2, 150, 120))
    case[:, 60:] = 0.6 * case[:, :60] + 0.8 * case[:, 60:]
    selected = analyse(scenarios.Scenario(case, control))[0].query("selected")
    assert sum(abs(a - b) == 60 for a, b in selected.pair) >= 57


@pytest.mark.parametrize("targets", [1, 12])
def test_the_only_relations_of_a_study_are_no_noise_when_they_weaken(analyse, targets):
    case, control = np.random.default_rng(0).normal(size=(2, 400, 40))
    case[:, 1 : targets + 1] += 0.4 * case[:, :1]
    control[:, 1 : targets + 1] += 1.2 * control[:, :1]
    selected = analyse(scenarios.Scenario(case, control))[0].query("selected")
    assert {tuple(sorted(pair)) for pair in selected.pair} >= {(0, k + 1) for k in range(targets)}


def test_an_echo_names_its_edge(analyse):
    case, control = np.random.default_rng(0).normal(size=(2, 300, 100))
    case[:, 1] += case[:, 0]
    for group in (case, control):
        group[:, 2] += 1.2 * group[:, 1]
    edges = analyse(scenarios.Scenario(case, control))[0].set_index("pair")
    assert list(edges.query("selected").direction.items()) == [((0, 1), "inferred")]
    assert edges.explanation[[(0, 2)]].item() == "edge g0 - g1"


def test_a_badly_measured_regulator_still_explains_its_echoes(analyse):
    selected = analyse(parts.noisy_regulators(np.random.default_rng(0)))[0].query("selected")
    pairs = {tuple(sorted(pair)) for pair in selected.pair}
    assert pairs >= {(k, 20 + k) for k in range(10)}
    assert len(pairs) <= 12


def test_second_probes_do_not_pass_for_noise(analyse):
    scenario = parts.second_probes(np.random.default_rng(0))
    selected = analyse(scenario)[0].query("selected")
    assert {(a % 50, b % 50) for pair in selected.pair for a, b in (pair, pair[::-1])} >= {
        (k, k + 10) for k in range(10)
    }


def test_no_arrow_is_given_where_none_can_be_known(analyse):
    edges, _ = analyse(scenarios.equal_variances(np.random.default_rng(0)))
    assert edges.selected.sum() >= 100
    assert (edges.direction == "inferred").sum() <= 3
    assert set(edges.query("not selected").direction) == {"none"}


@pytest.mark.parametrize("method", ["glasso", "cnjgl", "pnjgl"])
def test_stability_selects_nothing_that_permuted_labels_give(analyse, method):
    rng = np.random.default_rng(0)
    case, control = np.split(scenarios.sample_dag(rng, kinds.sparse_weights(rng, 30, 0.7, 1), 300, 1), 2)
    options = ["--method", method, "--subsamples", 8]
    assert analyse(scenarios.Scenario(case, control), *options)[0].selected.sum() == 0
