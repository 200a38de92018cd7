"""Nothing of the user's is replaced unasked, and what cannot be done ends in a message."""

import json
import os
import resource
import subprocess

import numpy as np
import openpyxl
import pytest


@pytest.fixture
def study(write_study):
    case, control = np.random.default_rng(0).normal(size=(2, 30, 12))
    case[:, 1] += 2 * case[:, 0]
    return [*write_study(case, control), "--threads", 1]


@pytest.fixture(params=["checksums", "as release 0.1.0 wrote it"])
def results(request, rewired, study, tmp_path):
    folder = tmp_path / "results"
    rewired("run", *study, "--out", folder)
    if request.param != "checksums":
        record = json.loads((folder / "run.json").read_text())
        del record["checksums"]
        (folder / "run.json").write_text(json.dumps(record))
    return folder


def test_inspect_replaces_only_what_it_wrote(rewired, study, tmp_path):
    file = tmp_path / "mine.tsv"
    file.write_text("gene\ts0\ng0\t1\n")
    rewired("inspect", study[0], "--write", file, status=2)
    assert file.read_text() == "gene\ts0\ng0\t1\n"
    rewired("inspect", study[0], "--write", file, "--force")
    rewired("inspect", study[0], "--write", file, "--ignore", "g0")
    file.write_text(file.read_text().replace("g1\t", "TP53\t"))
    assert "--force" in rewired("inspect", study[0], "--write", file, status=2).stderr


def test_a_run_keeps_hidden_files_of_the_user(rewired, study, tmp_path):
    mine = [tmp_path / "out" / name for name in (".checkpoint/model.pt", ".checkpoint/my.task", ".lock")]
    mine[0].parent.mkdir(parents=True)
    for file in mine:
        file.write_text("mine")
    rewired("run", *study, "--out", tmp_path / "out")
    assert [file.read_text() for file in mine] == ["mine"] * 3
    assert len(list(mine[0].parent.iterdir())) == 2


def test_report_keeps_an_edited_workbook(rewired, results, tmp_path):
    book = openpyxl.load_workbook(results / "results.xlsx")
    book.create_sheet("my notes")
    book.save(results / "results.xlsx")
    assert "results.xlsx in" in rewired("report", results, "--fdr", 0.2, status=2).stderr
    rewired("report", results, "--out", tmp_path / "elsewhere")
    assert "my notes" in openpyxl.load_workbook(results / "results.xlsx").sheetnames
    rewired("report", results, "--force")
    assert "my notes" not in openpyxl.load_workbook(results / "results.xlsx").sheetnames


def test_report_keeps_an_edited_page(rewired, results):
    page = results / "report.html"
    page.write_text(page.read_text() + "<p>Checked</p>")
    os.utime(page, (page.stat().st_mtime + 3600,) * 2)
    assert "report.html in" in rewired("report", results, status=2).stderr


def test_a_sorted_table_is_refused_but_other_line_ends_are_not(rewired, results, tmp_path):
    header, *rows = (results / "edges.tsv").read_bytes().splitlines(keepends=True)
    (results / "edges.tsv").write_bytes(b"".join([header, *rows]).replace(b"\n", b"\r\n"))
    rewired("report", results, "--out", tmp_path / "first")
    (results / "edges.tsv").write_bytes(b"".join([header, *rows[::-1]]))
    assert "edges.tsv has been sorted" in rewired("report", results, "--force", status=2).stderr


@pytest.mark.parametrize("option", ["--paired", "--covariates", "--genes", "--out", "--layer"])
def test_an_empty_option_is_refused(rewired, study, option, tmp_path):
    assert f"{option} is empty" in rewired("run", *study, option, "", status=2, cwd=tmp_path).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_a_failure(rewired, study):
    assert "cannot write" in rewired("inspect", study[0], "--write", "/dev/full", status=1).stderr
    for words in (["inspect", study[0]], ["--version"]):
        with open("/dev/full", "w") as full:
            done = subprocess.run([rewired.path, *words], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
        assert (done.returncode, "cannot write" in done.stderr) == (1, True)


@pytest.mark.parametrize("mebibytes", [200, 260, 400, 800])
def test_a_cap_on_memory_ends_in_a_result_or_a_message(rewired, study, tmp_path, mebibytes):
    command = [
        rewired.path,
        "run",
        *map(str, study[:-2]),
        "--method",
        "ldgm",
        "--edges",
        "3",
        "--out",
        tmp_path / "out",
    ]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
        env={name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2),
    )
    assert done.returncode == 0 or (mebibytes < 800 and done.returncode in (1, 2) and "rewired: " in done.stderr)
