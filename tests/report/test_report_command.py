"""`rewired report`, which redraws a results folder."""

import json
import resource
import shutil
import signal
from pathlib import Path

import pandas as pd
import pytest

FORMAT_1 = Path(__file__).parent / "format_1"


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_redrawing_unchanged_gives_the_same_bytes(rewired, results):
    before = contents(results)
    rewired("report", results)
    assert contents(results) == before


# The default adds no edge that is almost surely false, however loose the rate.
@pytest.mark.parametrize(("method", "grows"), [("consensus", False), ("fisher", True)])
def test_another_fdr_equals_a_run_at_that_fdr(rewired, study, gene_sets, read_table, tmp_path, method, grows):
    for name, fdr in [("strict", 0.1), ("loose", 0.7)]:
        rewired("run", *study, "--gene-sets", gene_sets, "--method", method, "--fdr", fdr, "--out", tmp_path / name)
    gene_sets.unlink()
    before = contents(tmp_path / "strict")
    done = rewired("report", tmp_path / "strict", "--fdr", 0.7, "--out", tmp_path / "redrawn")
    assert "false discovery rate of 0.7" in done.stdout
    assert contents(tmp_path / "strict") == before
    for table in ["genes", "pathways"]:
        pd.testing.assert_frame_equal(read_table(tmp_path / "redrawn", table), read_table(tmp_path / "loose", table))
    strict, loose, redrawn = (read_table(tmp_path / name).selected.sum() for name in ["strict", "loose", "redrawn"])
    assert loose == redrawn
    assert (strict < loose) == grows


def test_other_gene_sets_replace_the_old_ones(rewired, results, read_table, tmp_path):
    other = tmp_path / "other.gmt"
    other.write_text("lower case\tabout\thub\tg9\tg10\n")
    assert "matched 3 genes" in rewired("report", results, "--gene-sets", other).stderr
    assert read_table(results, "pathways")[["pathway", "hits"]].values.tolist() == [["lower case", 3]]
    record = json.loads((results / "run.json").read_text())
    assert [each["path"] for each in record["inputs"] if each["path"].endswith(".gmt")] == [str(other)]
    assert record["command"].splitlines()[-1].startswith("rewired report")


def test_refusals_change_nothing(rewired, results, tmp_path):
    before = contents(results)
    (tmp_path / "entrez.gmt").write_text("set\tabout\t7157\t2099\n")
    assert "7157" in rewired("report", results, "--gene-sets", tmp_path / "entrez.gmt", status=2).stderr
    assert "--force" in rewired("report", FORMAT_1, "--out", results, status=2).stderr
    assert "no run.json" in rewired("report", tmp_path / "absent", status=2).stderr
    assert not (tmp_path / "absent").exists()
    assert contents(results) == before


def test_a_write_that_runs_out_of_room_keeps_the_old_results(rewired, results):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    before = contents(results)
    assert "free space" in rewired("report", results, "--fdr", 0.5, status=1, preexec_fn=limit_file_size).stderr
    assert contents(results) == before


def test_a_folder_of_format_1_still_opens(rewired, read_table, tmp_path):
    """The folder came from release 0.1.0, on simulated data. Never regenerate it; add a folder for a new format."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    rewired("report", folder, "--fdr", 0.2)
    edges = read_table(folder)
    assert edges.score.tolist() == read_table(FORMAT_1).score.tolist()
    assert edges.selected.tolist() == (edges.q_value <= 0.2).tolist()
    assert read_table(folder, "pathways").hits[0] == 2
    assert (folder / "report.html").exists()
