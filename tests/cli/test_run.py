"""The contract of `rewired run`: its tables, their order, and what must not change them."""

import json
import os
import re

import numpy as np
import pandas as pd
import pytest

COLUMNS = "source target direction case control difference score p_value q_value selected signs change"
PERMUTED = ["consensus", "diffgrn", "fisher"]


def planted(seed=0, samples=60, genes=24):
    """g0 drives g1 in the cases only, g2 drives g3 in the controls only, and g4's effect on g5 is reversed."""
    case, control = np.random.default_rng(seed).normal(size=(2, samples, genes))
    case[:, 1] += 2 * case[:, 0]
    control[:, 3] -= 2 * control[:, 2]
    case[:, 5] += case[:, 4]
    control[:, 5] -= control[:, 4]
    return case, control


def tables(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.tsv")}


@pytest.mark.parametrize("method", PERMUTED)
def test_finds_and_classifies_planted_edges(rewired, write_study, read_table, tmp_path, method):
    done = rewired("run", *write_study(*planted()), "--method", method, "--out", tmp_path / "out")
    edges = read_table(tmp_path / "out")
    assert list(edges.columns[:12]) == COLUMNS.split()
    found = {frozenset((e.source, e.target)): (e.signs, e.change) for e in edges[edges.selected].itertuples()}
    assert found[frozenset(("g0", "g1"))] == ("PZ", "gained")
    assert found[frozenset(("g2", "g3"))] == ("ZN", "lost")
    assert found[frozenset(("g4", "g5"))] == ("PN", "reversed")
    assert len(found) <= 4
    assert edges.equals(edges.sort_values(["score", "source", "target"], ascending=[False, True, True]))
    assert edges.q_value.is_monotonic_increasing
    assert (edges.selected == (edges.q_value <= 0.1)).all()
    np.testing.assert_allclose(edges.difference, edges.case - edges.control, atol=2e-5)
    genes = read_table(tmp_path / "out", "genes").set_index("gene")
    assert set(genes.index[:6]) == {f"g{k}" for k in range(6)}
    assert (genes.gained["g0"], genes.lost["g2"]) == (1, 1)
    assert "evidence that genes go together differently" in done.stdout


def test_fisher_scores_are_the_textbook_z(rewired, write_study, read_table, tmp_path):
    case, control = planted()
    rewired("run", *write_study(case, control), "--method", "fisher", "--transform", "none", "--out", tmp_path / "out")
    edges = read_table(tmp_path / "out")
    assert len(edges) == 24 * 23 / 2
    a, b = (np.corrcoef(g.T)[edges.source.str[1:].map(int), edges.target.str[1:].map(int)] for g in (case, control))
    np.testing.assert_allclose(edges.case, a, atol=2e-6)
    np.testing.assert_allclose(edges.score, abs(np.arctanh(a) - np.arctanh(b)) / np.sqrt(2 / 57), atol=1e-4)


def test_diffgrn_writes_each_groups_network(rewired, write_study, read_table, tmp_path):
    rewired("run", *write_study(*planted()), "--method", "diffgrn", "--permutations", 0, "--out", tmp_path / "out")
    cases, control = (
        read_table(tmp_path / "out", name).set_index(["source", "target"]).coefficient
        for name in ("network_case", "network_control")
    )
    assert cases["g0", "g1"] > 0.7
    assert control["g2", "g3"] < -0.7
    assert ("g0", "g1") not in control.index
    edges = read_table(tmp_path / "out")
    assert edges.q_value.isna().all()
    assert not edges.selected.any()
    assert set(edges.direction) == {"regression"}


@pytest.mark.parametrize("method", PERMUTED)
def test_threads_and_file_order_change_no_byte(rewired, write_study, tmp_path, method):
    arguments = [*write_study(*planted(genes=90)), "--method", method, "--permutations", 20, "--stability"]
    rewired("run", *arguments, "--threads", 1, "--out", tmp_path / "first")
    values = pd.read_csv(arguments[0], sep="\t", index_col=0, dtype=str)
    values.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2).to_csv(arguments[0], sep="\t")
    rewired("run", *arguments, "--threads", 2, "--out", tmp_path / "second")
    assert tables(tmp_path / "first") == tables(tmp_path / "second")


@pytest.mark.parametrize("method", PERMUTED)
def test_another_monotone_scale_in_each_group_changes_no_score(rewired, write_study, read_table, tmp_path, method):
    case, control = planted()
    for name, groups in {"plain": (case, control), "bent": (np.exp(case), control**3)}.items():
        rewired("run", *write_study(*groups, name=name), "--method", method, "--out", tmp_path / f"{name}-out")
    plain, bent = (read_table(tmp_path / f"{name}-out") for name in ("plain", "bent"))
    if method == "consensus":
        # It also asks whether a gene's spread explains a change, and a scale changes spreads.
        plain, bent = (rows.set_index(rows[["case", "control"]].apply(tuple, axis=1)) for rows in (plain, bent))
        assert set(plain.index) == set(bent.index)
        assert set() < set(bent.index[bent.selected]) <= set(plain.index[plain.selected])
        return
    columns = ["case", "control", "score", "q_value"]
    assert plain[columns].equals(bent[columns])


@pytest.mark.parametrize("top", [10, 700, 2500])
def test_top_is_the_head_of_the_full_table(rewired, write_study, tmp_path, top):
    arguments = [*write_study(*planted(genes=120)), "--permutations", 20]
    rewired("run", *arguments, "--out", tmp_path / "full")
    rewired("run", *arguments, "--top", top, "--out", tmp_path / "cut")
    full, cut = ((tmp_path / name / "edges.tsv").read_text().splitlines() for name in ("full", "cut"))
    assert cut == full[: top + 1]


def test_selected_edges_are_never_cut(rewired, write_study, read_table, tmp_path):
    rewired("run", *write_study(*planted()), "--top", 1, "--out", tmp_path / "out")
    edges = read_table(tmp_path / "out")
    assert len(edges) >= 3
    assert edges.selected.all()


def test_several_methods_give_their_agreement(rewired, write_study, read_table, tmp_path):
    arguments = write_study(*planted())
    rewired("run", *arguments, "--method", "consensus,fisher,ldgm", "--out", tmp_path / "all")
    rewired("run", *arguments, "--method", "fisher", "--out", tmp_path / "alone")
    assert (tmp_path / "all" / "edges_fisher.tsv").read_bytes() == (tmp_path / "alone" / "edges.tsv").read_bytes()
    agreement = read_table(tmp_path / "all", "agreement")
    assert list(agreement.method_a + "+" + agreement.method_b) == ["consensus+fisher", "consensus+ldgm", "fisher+ldgm"]
    assert agreement.selected_both[0] >= 3
    assert agreement.selected_b[0] == read_table(tmp_path / "alone").selected.sum()


def test_stability_separates_planted_edges_from_noise(rewired, write_study, read_table, tmp_path):
    rewired("run", *write_study(*planted()), "--stability", "--out", tmp_path / "out")
    stability = read_table(tmp_path / "out").stability
    assert (stability[:3] == 1).all()
    assert stability[50:].mean() < 0.1


def test_a_null_result_says_what_could_have_been_seen(rewired, write_study, tmp_path):
    done = rewired("run", *write_study(*np.random.default_rng(0).normal(size=(2, 30, 40))), "--out", tmp_path / "out")
    assert "No edge is significant" in done.stdout
    assert 0.7 < float(re.search(r"a correlation of ([\d.]+)", done.stdout)[1]) < 0.95


def test_a_stricter_rate_gets_the_permutations_it_needs(rewired, write_study, read_table, tmp_path):
    rewired("run", *write_study(*planted()), "--fdr", 0.005, "--out", tmp_path / "out")
    assert json.loads((tmp_path / "out" / "run.json").read_text())["options"]["permutations"] == 400
    assert read_table(tmp_path / "out").selected.sum() == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--fdr", "1.5"], "--fdr is '1.5'"),
        (["--fdr", "nan"], "--fdr is 'nan'"),
        (["--permutations", "2.5"], "whole number"),
        (["--method", "wgcna"], "Choose from: consensus"),
        (["--method", "ldgm", "--lambda", "0.3", "--edges", "5"], "only one"),
        (["--lambda", "0.3"], "consensus has none"),
        (["--control", "case"], "two different groups"),
        (["--shard", "4/3"], "K from 1 to N"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_options_name_the_cause(rewired, write_study, tmp_path, options, message):
    assert message in rewired("run", *write_study(*planted()), *options, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_a_job_that_cannot_fit_is_refused_at_once(rewired, write_study, tmp_path):
    arguments = write_study(*planted(samples=10, genes=3000))
    limited = {**os.environ, "SLURM_MEM_PER_NODE": "50"}
    done = rewired("run", *arguments, "--out", tmp_path / "out", status=2, env=limited)
    assert "only 50 MiB" in done.stderr
    assert "--top-variable" in done.stderr


@pytest.mark.parametrize("method", [*PERMUTED, "ldgm"])
def test_runs_on_the_asthma_data(rewired, shared, read_table, tmp_path, method):
    data = shared / "data" / "asthma"
    files = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", "--out", tmp_path / "out"]
    rewired("run", *files, "--case", "asthma", "--method", method, "--permutations", 20)
    edges = read_table(tmp_path / "out")
    assert len(edges) > 20
    assert edges.selected.sum() <= 10


def test_copied_samples_stop_the_run(rewired, write_study, tmp_path):
    case, control = planted()
    arguments = [*write_study(np.repeat(case[:15], 4, axis=0), control), "--out", tmp_path / "out"]
    assert "near copies of another, such as s0 and s1" in rewired("run", *arguments, status=2).stderr
    rewired("run", *arguments, "--unit", "none")


def test_samples_without_a_partner_or_a_group_are_named(rewired, write_study, tmp_path):
    patients = [f"p{k}" for k in range(60)] + [f"p{k}" if k < 5 else f"P{k}" for k in range(60)]
    arguments = write_study(*planted(), patient=patients, group=["case"] * 60 + ["control"] * 58 + ["", "NA"])
    notes = rewired("run", *arguments, "--paired", "patient", "--out", tmp_path / "out").stderr
    assert "leaves 108 of 118 samples without a partner" in notes
    assert "2 samples with no known group" in notes


def test_a_redraw_refuses_a_rate_that_its_permutations_cannot_reach(rewired, write_study, tmp_path):
    rewired("run", *write_study(*planted()), "--permutations", 20, "--out", tmp_path / "out")
    assert "out of reach" in rewired("report", tmp_path / "out", "--fdr", 0.01, status=2).stderr


def test_edges_that_leave_every_variance_alone_are_not_taken_for_noise(rewired, write_study, read_table, tmp_path):
    case, control = np.random.default_rng(0).normal(size=(2, 40, 30))
    case[:, 1:6:2] = 0.9 * case[:, 0:6:2] + 0.44 * case[:, 1:6:2]
    rewired("run", *write_study(case, control), "--out", tmp_path / "out")
    found = read_table(tmp_path / "out").query("selected")
    assert set(found.source + found.target) >= {"g0g1", "g2g3", "g4g5"}
