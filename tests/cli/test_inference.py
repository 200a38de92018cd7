"""Quick, seeded versions of the tables in docs/accuracy.md."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
from accuracy.kinds import KINDS, from_weights


@pytest.fixture
def analyse(rewired, write_study, read_table, tmp_path):
    def run(case, control, *options):
        name = f"study{len(list(tmp_path.iterdir()))}"
        out = tmp_path / name / "out"
        rewired("run", *write_study(case, control, name=name), "--permutations", 50, "--top", 1, "--out", out, *options)
        return read_table(out).query("selected"), read_table(out, "genes"), json.loads((out / "run.json").read_text())

    return run


def judged_edges(analyse, name, seeds):
    runs = []
    for seed in seeds:
        kind = KINDS[name](np.random.default_rng(seed))
        edges = analyse(kind.case, kind.control)[0]
        pairs = [(int(a[1:]), int(b[1:])) for a, b in zip(edges.source, edges.target, strict=True)]
        edges = edges.assign(forwards=[pair in kind.rewired for pair in pairs])
        edges["true"] = edges.forwards | np.array([pair[::-1] in kind.rewired for pair in pairs])
        for group, correlations in zip(["case", "control"], kind.correlations, strict=False):
            edges[f"true_{group}"] = [correlations[pair] for pair in pairs]
        runs.append(edges)
    return pd.concat(runs)


def test_false_share_power_direction_and_coverage(analyse):
    edges = judged_edges(analyse, "lost_edges", range(16))
    assert 1 - edges.true.mean() <= 0.12
    assert edges.true.sum() >= 0.6 * 16 * 24
    arrows = edges[edges.true & (edges.direction == "inferred")]
    assert len(arrows) >= 0.35 * edges.true.sum()
    assert arrows.forwards.mean() >= 0.95
    edges["true_difference"] = edges.true_case - edges.true_control
    for name in ("case", "control", "difference"):
        assert edges[f"true_{name}"].between(edges[f"{name}_low"], edges[f"{name}_high"]).mean() >= 0.9


def test_a_technical_difference_in_scale_gives_no_arrows(analyse):
    edges = judged_edges(analyse, "rescaled", range(3))
    assert len(edges) > 30
    assert set(edges.direction) == {"none"}


def test_a_lost_hub_ranks_first_without_edges_between_its_targets(analyse):
    control = np.zeros((100, 100))
    control[0, 2:22] = control[1, 22:42] = 0.9
    case = control.copy()
    case[0] = 0
    kind = from_weights(np.random.default_rng(1), case, control, 120)
    edges, genes, _ = analyse(kind.case, kind.control)
    assert (genes.gene[0], genes.q_value[0] <= 0.1) == ("g0", True)
    assert genes.degree[0] >= 15
    assert len(edges) - genes.degree[0] <= 3


def test_unchanged_networks_rarely_show_anything(analyse):
    found = []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        values = np.exp(rng.normal(size=(80, 3)) @ rng.normal(size=(3, 30)) + rng.normal(size=(80, 30)))
        edges, genes, record = analyse(3 * values[:20] + 5, values[20:])
        found.append([len(edges) > 0, record["global_p_value"] <= 0.1, (genes.p_value <= 0.1).mean()])
    any_edge, global_test, gene_test = np.mean(found, axis=0)
    assert any_edge <= global_test <= 0.2
    assert gene_test <= 0.13


@pytest.mark.slow
def test_diffgrn_beats_its_paper_on_the_papers_simulation(rewired, shared):
    options = ["--only", "independent_dags", "--repeats", "5", "--options", "--method diffgrn --permutations 20"]
    command = [sys.executable, "-B", shared / "yardstick" / "yardstick.py", rewired.path, *options]
    words = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert float(words[words.index("auroc") + 1]) >= 0.99
    assert float(words[words.index("power") + 1]) >= 0.85
    assert float(words[words.index("share") + 1]) <= 0.15


def test_a_change_between_genes_with_two_probes_each_is_found(analyse):
    rng = np.random.default_rng(0)
    case, control = rng.normal(size=(2, 100, 40))
    case[:, 1] += 1.3 * case[:, 0]
    for group in (case, control):
        group[:, :4] = np.tile(group[:, :2], 2) + 0.1 * rng.normal(size=(100, 4))
    edges, _, record = analyse(case, control)
    assert record["global_p_value"] < 0.05
    assert sorted(int(gene[1:]) for gene in edges.loc[0, ["source", "target"]]) in ([0, 1], [0, 3], [1, 2], [2, 3])


def test_a_pure_reversal_gets_no_arrow(analyse):
    case, control = np.random.default_rng(0).normal(size=(2, 100, 100))
    case[:, 40:80] += case[:, :40]
    control[:, 40:80] -= control[:, :40]
    edges = analyse(case, control)[0].query("change == 'reversed'")
    assert len(edges) >= 40
    assert (edges.direction == "inferred").sum() <= 1


@pytest.mark.slow
@pytest.mark.parametrize(("name", "planted"), [("2,000 + 2,000 samples", 24), ("sparse_cells", 12)])
def test_many_samples_do_not_make_echoes_significant(analyse, name, planted):
    edges = judged_edges(analyse, name, range(4))
    assert 1 - edges.true.mean() <= 0.18
    assert edges.true.sum() >= 0.8 * 4 * planted
