"""What a run says of itself is true: its summary, its labels and its run.json."""

import json

import numpy as np
import pytest


@pytest.fixture
def groups():
    case, control = np.random.default_rng(0).normal(size=(2, 60, 20))
    case[:, 1] += 2 * case[:, 0]
    return case, control


@pytest.fixture
def run(rewired, tmp_path):
    def run(study, *options):
        done = rewired("run", *study, "--out", tmp_path / "out", "--force", *options)
        return done.stdout, json.loads((tmp_path / "out" / "run.json").read_text())

    return run


def test_no_change_is_called_detectable_that_is_not(run, write_study, groups):
    tiny = write_study(*np.random.default_rng(1).normal(size=(2, 8, 100)), name="tiny")
    for study, options in [(tiny, []), (write_study(*groups), ["--permutations", 9])]:
        summary, record = run(study, *options)
        assert record["detectable_change"] == 1
        assert "no single edge" in summary
    assert "only if several edges" in record["notes"][-1]


@pytest.mark.parametrize("design", [["--unit", "donor"], ["--covariates", "batch"]])
def test_unrelated_genes_are_absent_whatever_the_design(run, write_study, read_table, tmp_path, design):
    rng = np.random.default_rng(2)
    values = rng.normal(size=(160, 60))
    if design[0] == "--unit":
        values += 2 * np.repeat(rng.normal(size=(40, 60)), 4, axis=0)
        columns = {"donor": np.repeat(np.arange(40), 4)}
    else:
        columns = {"batch": np.arange(160) % 40}
    run(write_study(*np.split(values, 2), **columns), "--method", "fisher", *design)
    assert 0.02 < (read_table(tmp_path / "out").signs.str[0] != "Z").mean() < 0.08


def test_options_without_effect_are_named_and_not_recorded(run, write_study, groups):
    _, record = run(write_study(*groups), "--method", "fisher", "--correlation", "kendall")
    assert record["options"]["correlation"] is None
    assert any(note.startswith("--correlation has no effect on fisher") for note in record["notes"])


def test_every_method_of_a_run_keeps_its_record(rewired, run, write_study, read_table, groups, tmp_path):
    options = ["--method", "consensus,ldgm", "--lambda", 0.02, "--iterations", 1, "--tolerance", 1e-12]
    _, record = run(write_study(*groups), *options)
    (ldgm,) = record["other_methods"]
    assert (ldgm["options"]["correlation"], ldgm["converged"], record["converged"]) == ("kendall", False, True)
    assert len(read_table(tmp_path / "out", "path_ldgm")) > 0
    rewired("report", tmp_path / "out", "--fdr", 0.2)
    assert json.loads((tmp_path / "out" / "run.json").read_text())["other_methods"] == [ldgm]


def test_a_penalty_that_was_not_chosen_is_not_stated(run, write_study, groups):
    options = ["--method", "ldgm", "--lambda", 0.02, "--iterations", 1, "--tolerance", 1e-12]
    summary, record = run(write_study(*groups), *options)
    assert "the penalty was not reached" in summary
    assert record["penalty"] is None
    assert "exchangeable" not in record["preparation"]


def test_a_redraw_never_cuts_a_further_methods_selection(rewired, run, write_study, tmp_path):
    rng = np.random.default_rng(3)
    case, control = rng.normal(size=(2, 200, 30)) + rng.normal(size=(2, 200, 1))
    case[:, 0] = rng.normal(size=200)
    run(write_study(case, control), "--method", "consensus,fisher", "--top", 25)
    assert "edges_fisher.tsv" in rewired("report", tmp_path / "out", "--fdr", 0.15, status=2).stderr
