"""Samples that depend on each other show in the values, whatever the sample table says."""

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def run(rewired, write_study, tmp_path):
    """Gives what the program said, or wrote to run.json."""

    def run(values, *options, status=0, name="study", **columns):
        out = tmp_path / f"{name}-results"
        study = write_study(*np.split(values, 2), name=name, **columns)
        done = rewired("run", *study, *options, "--method", "fisher", "--out", out, "--threads", 1, status=status)
        return done.stderr if status else (out / "run.json").read_text()

    return run


def replicated(rng, sources, times, noise, genes=200):
    return np.repeat(rng.normal(size=(sources, genes)), times, axis=0) + rng.normal(0, noise, (sources * times, genes))


def smoothed(values, neighbours):
    left, sizes, _ = np.linalg.svd(values - values.mean(axis=0), full_matrices=False)
    place = left[:, :15] * sizes[:15]
    return values[np.argsort(((place[:, None] - place) ** 2).sum(axis=2), axis=1)[:, :neighbours]].mean(axis=1)


@pytest.mark.parametrize(
    ("sources", "times", "noise", "genes"), [(24, 3, 0.1, 200), (8, 4, 0.3, 200), (40, 2, 1, 200), (30, 3, 0.2, 30)]
)
def test_replicates_stop_the_run_until_their_source_is_named(sources, times, noise, genes, run):
    rng = np.random.default_rng(0)
    values = replicated(rng, sources, times, noise, genes)
    order = np.r_[rng.permutation(len(values) // 2), rng.permutation(len(values) // 2) + len(values) // 2]
    assert "--unit" in run(values[order], status=2)
    run(values[order], "--unit", "library", name="named", library=order // times)
    run(values[order], "--unit", "none", name="insisted")


def test_replicates_in_one_group_only_stop_the_run(run):
    rng = np.random.default_rng(0)
    assert "near copies" in run(np.vstack([replicated(rng, 12, 3, 0.2), rng.normal(size=(36, 200))]), status=2)


def test_a_few_copies_are_tied_to_their_originals(run):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 100))
    values[7] = values[3] + rng.normal(0, 0.1, 100)
    assert "one unit with their originals: s7 of s3." in run(values)


@pytest.mark.parametrize("neighbours", [5, 15, 40])
def test_smoothed_cells_stop_the_run_even_with_donors(neighbours, run):
    rng = np.random.default_rng(0)
    cells = np.log1p(rng.poisson(np.exp(rng.normal(0, 1, 150) + 0.5 * rng.normal(size=(600, 150)))))
    values = np.vstack([smoothed(group, neighbours) for group in np.split(cells, 2)])
    assert "not independent" in run(values, status=2)
    assert "not independent" in run(values, "--unit", "who", name="donors", status=2, who=np.arange(600) // 50)


@pytest.mark.parametrize("donors", [np.arange(600) // 50, np.arange(600) // 50 % 6], ids=["nested", "in both groups"])
def test_donors_are_found_under_any_heading(donors, run):
    rng = np.random.default_rng(0)
    values = rng.poisson(np.exp(rng.normal(0, 1, 150) + 0.35 * replicated(rng, 12, 50, 1.4, 150)))
    assert "--unit 'projid'" in run(values, status=2, projid=donors, plate=rng.integers(0, 6, 600))


def test_kinds_of_cell_and_labels_without_effect_are_no_donors(run):
    rng = np.random.default_rng(0)
    kinds = rng.integers(0, 5, 400)
    values = rng.normal(size=(5, 150))[kinds] + rng.normal(size=(400, 150))
    assert "one unit" not in run(values, kind=kinds, cage=np.arange(400) // 20)


def test_outlying_samples_are_named(run):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 100))
    assert "outlying sample" not in run(values, name="clean")
    values[25] += rng.normal(0, 3, 100)
    assert "1 outlying sample, far from the group in gene after gene: s25." in run(values)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "design"),
    [
        ("asthma", "--case asthma"),
        ("brca_scanb", "--group er --case neg"),
        ("brca_unc", "--group er --case neg"),
        ("dcanr_sim102", "--case knockdown"),
        ("gtex_blood_age", "--group sex --case M"),
        ("gtex_brain_blood", "--case brain"),
        ("kang_5types", "--group condition --case stim --unit donor"),
        ("tcga_brca", "--case Basal"),
        ("tcga_gbm", "--case Proneural"),
    ],
)
def test_ordinary_studies_go_on(name, design, rewired, shared, tmp_path):
    data = shared / "data" / name
    study = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", *design.split()]
    rewired("run", *study, "--top-variable", 20, "--method", "fisher", "--out", tmp_path / "out")


def test_real_donors_stop_the_run_under_any_heading(rewired, shared, tmp_path):
    """Their cells correlate by under 0.01, and yet two sets of four differ in their modules at p = 0.001."""
    folder = shared / "data" / "kang_bcells"
    cells = pd.read_csv(folder / "samples.tsv", sep="\t").query("condition == 'ctrl'")
    cells = cells.assign(group=pd.factorize(cells.donor)[0] % 2, origin=cells.donor)
    cells[["sample", "group", "origin"]].to_csv(tmp_path / "cells.csv", index=False)
    study = [folder / "expression.tsv.gz", "--samples", tmp_path / "cells.csv", "--case", 1]
    assert "--unit 'origin'" in rewired("run", *study, "--out", tmp_path / "out", status=2).stderr
