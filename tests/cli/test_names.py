"""Names and values that look like something else."""

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def groups():
    case, control = np.random.default_rng(0).normal(size=(2, 60, 24))
    case[:, 1] += 2 * case[:, 0]
    return case, control


def named(*first):
    return [*first, *(f"g{k}" for k in range(len(first), 24))]


@pytest.mark.parametrize("gene", ["IDS", "nan", "Sum"])
def test_a_gene_that_reads_like_a_heading_stays_a_gene(rewired, write_study, groups, tmp_path, gene):
    (tmp_path / "list.txt").write_text(f"{gene}\ng5\n")
    rewired("run", *write_study(*groups, named(gene)), "--regulators", tmp_path / "list.txt", "--out", tmp_path / "out")
    assert (tmp_path / "out" / "edges.tsv").read_text().splitlines()[1].startswith(f"{gene}\tg1\tgiven")


@pytest.mark.parametrize(("label", "options"), [("null", ["--control", "wt"]), ("NA", ["--case", "NA"])])
def test_a_group_may_be_named_like_a_missing_value(rewired, write_study, groups, tmp_path, label, options):
    files = write_study(*groups, genotype=np.repeat([label, "wt"], 60))[:3]
    done = rewired("run", *files, "--group", "genotype", *options, "--out", tmp_path / "out")
    assert f"Compared {label} (60 samples) with wt" in done.stdout


def test_gene_sets_match_as_lists_do_and_before_the_work(rewired, write_study, groups, read_table, tmp_path):
    study = write_study(*groups, [f"ENSG{k:011}.{k % 3 + 1}" for k in range(24)])
    sets = tmp_path / "sets.gmt"
    sets.write_text("first\t\tENSG00000000000\tENSG00000000001\n")
    rewired("run", *study, "--gene-sets", sets, "--out", tmp_path / "out")
    assert read_table(tmp_path / "out", "pathways").hits[0] == 2
    sets.write_text("first\t\tTP53\n")
    done = rewired("run", *study, "--gene-sets", sets, "--out", tmp_path / "other", status=2)
    assert "none of the tested genes" in done.stderr
    assert "Running" not in done.stderr


def test_diploid_samples_are_no_copies(rewired, write_study, groups, tmp_path):
    copies = np.full((24, 120), 2)
    copies[:, :60] = np.random.default_rng(1).integers(1, 4, (24, 60))
    pd.DataFrame(copies, named(), [f"s{k}" for k in range(120)]).to_csv(tmp_path / "cn.tsv", sep="\t")
    done = rewired("run", *write_study(*groups), "--omics", f"cn={tmp_path / 'cn.tsv'}", "--out", tmp_path / "out")
    assert "repeats the values" not in done.stderr


def test_a_comma_in_a_covariate_is_not_guessed(rewired, write_study, groups, tmp_path):
    study = write_study(*groups, dose=[f"{dose:,}" for dose in range(900, 1140, 2)])
    assert "thousands" in rewired("run", *study, "--covariates", "dose", "--out", tmp_path / "out", status=2).stderr


def test_a_second_expression_file_needs_a_method_that_reads_it(rewired, write_study, groups, tmp_path):
    study = write_study(*groups)
    assert "only tdjgl" in rewired("run", study[0], *study, "--out", tmp_path / "out", status=2).stderr


def test_inspect_replaces_another_kind_of_file_only_by_force(rewired, write_study, groups, tmp_path):
    matrix, notes = write_study(*groups)[0], tmp_path / "notes.tsv"
    notes.write_text("mine")
    assert "--force" in rewired("inspect", matrix, "--write", notes, status=2).stderr
    assert notes.read_text() == "mine"
    rewired("inspect", matrix, "--write", notes, "--force")
    assert notes.read_text().startswith("gene\ts0")
    rewired("inspect", matrix, "--write", notes)


def test_gene_sets_may_be_named_by_numbers(rewired, write_study, read_table, tmp_path):
    sets = tmp_path / "sets.gmt"
    sets.write_text("".join(f"{k}\t\t" + "\t".join(f"g{5 * k + j}" for j in range(5)) + "\n" for k in range(4)))
    study = write_study(*np.random.default_rng(1).normal(size=(2, 30, 20)))
    rewired("run", *study, "--gene-sets", sets, "--out", tmp_path / "out")
    assert read_table(tmp_path / "out", "pathways").tested.tolist() == [5] * 4
