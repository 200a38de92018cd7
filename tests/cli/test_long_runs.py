"""Interrupts, checkpoints, the folder's lock, and shards."""

import ctypes
import os
import pty
import resource
import signal
import subprocess
import time

import numpy as np
import pytest


def noisy_groups(seed=0, genes=40):
    case, control = np.random.default_rng(seed).normal(size=(2, 40, genes))
    case[:, 1] += 2 * case[:, 0]
    return case, control


def tables(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.tsv")}


def start_until_checkpoint(rewired, arguments, out):
    process = subprocess.Popen([rewired.path, "run", *map(str, arguments), "--out", out], stderr=subprocess.PIPE)
    while len(list(out.glob(".checkpoint/*.task"))) < 3:
        assert process.poll() is None, "the run ended before it wrote a checkpoint"
        time.sleep(0.01)
    return process


@pytest.fixture
def long_run(write_study):
    """Several times the half second after which checkpoints begin, also on a fast machine."""
    bootstraps = 640 // int(os.environ.get("REWIRED_SLOWDOWN", "1"))
    return [*write_study(*noisy_groups()), "--method", "diffgrn", "--bootstraps", bootstraps, "--permutations", 40]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_goes_on_to_the_same_bytes(rewired, long_run, tmp_path, stop):
    out = tmp_path / "out"
    process = start_until_checkpoint(rewired, [*long_run, "--threads", 1], out)
    process.send_signal(stop)
    process.communicate()
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert not [path for path in out.iterdir() if not path.name.startswith(".")]
    next(out.glob(".checkpoint/*.task")).write_bytes(b"damaged in storage")
    assert "Resuming from a checkpoint" in rewired("run", *long_run, "--out", out).stderr
    rewired("run", *long_run, "--out", tmp_path / "whole")
    assert tables(out) == tables(tmp_path / "whole")
    assert not list(out.glob(".*"))


def test_another_job_neither_shares_the_folder_nor_uses_the_checkpoint(rewired, write_study, long_run, tmp_path):
    out = tmp_path / "out"
    other = [*write_study(*noisy_groups(seed=1), name="other"), *long_run[5:]]
    process = start_until_checkpoint(rewired, [*long_run, "--threads", 1], out)
    process.send_signal(signal.SIGSTOP)
    try:
        assert "Another run is writing" in rewired("run", *other, "--out", out, status=2).stderr
    finally:
        process.kill()
        process.communicate()
    assert "Resuming" not in rewired("run", *other, "--out", out).stderr


def test_a_full_disk_leaves_no_results_and_loses_no_work(rewired, long_run, tmp_path):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    out = tmp_path / "out"
    done = rewired("run", *long_run, "--threads", 1, "--out", out, status=1, preexec_fn=small_files_only)
    assert "free space" in done.stderr
    assert [path.name for path in out.iterdir()] == [".checkpoint"]
    assert "Resuming" in rewired("run", *long_run, "--out", out).stderr


def test_a_read_only_folder_is_refused(rewired, long_run, tmp_path):
    def without_the_powers_of_root():
        set_secure_bits, root_is_ordinary = 28, 1
        assert os.geteuid() != 0 or ctypes.CDLL(None).prctl(set_secure_bits, root_is_ordinary, 0, 0, 0) == 0

    locked = tmp_path / "locked"
    locked.mkdir(0o555)
    for out in (locked, locked / "new"):
        done = rewired("run", *long_run, "--out", out, status=2, preexec_fn=without_the_powers_of_root)
        assert "Permission denied" in done.stderr
    assert not list(locked.iterdir())


def test_a_terminal_gets_a_bar_with_the_time_left(rewired, long_run, tmp_path):
    ours, theirs = pty.openpty()
    process = subprocess.Popen([rewired.path, "run", *map(str, long_run), "--out", tmp_path / "out"], stderr=theirs)
    os.close(theirs)
    seen = b""
    while b" left" not in seen:
        seen += os.read(ours, 1000)
    process.kill()
    process.wait()
    os.close(ours)
    assert b"Permuting [" in seen


@pytest.mark.parametrize("method", ["consensus", "ldgm", "fisher,dtrace"])
def test_merged_shards_equal_one_run(rewired, write_study, tmp_path, method):
    arguments = [*write_study(*noisy_groups()), "--method", method]
    rewired("run", *arguments, "--out", tmp_path / "whole")
    for part, folder in ((3, "a"), (1, "b"), (2, "a")):
        rewired("run", *arguments, "--shard", f"{part}/3", "--out", tmp_path / folder)
    arguments[0].unlink()
    rewired("merge", tmp_path / "a", tmp_path / "b", "--out", tmp_path / "merged")
    assert tables(tmp_path / "merged") == tables(tmp_path / "whole")


def test_merge_names_missing_mismatched_and_damaged_shards(rewired, write_study, tmp_path):
    arguments, parts = write_study(*noisy_groups()), tmp_path / "parts"

    def refusal():
        return rewired("merge", parts, "--out", tmp_path / "merged", status=2).stderr

    rewired("run", *arguments, "--shard", "1/3", "--out", parts)
    assert "shard 2/3 and 3/3" in refusal()
    rewired("run", *arguments, "--shard", "2/3", "--out", parts)
    rewired("run", *arguments, "--shard", "3/3", "--out", parts, "--seed", 2)
    assert "Shard 3/3" in refusal()
    rewired("run", *arguments, "--shard", "3/3", "--out", parts)
    next((parts / "shard-2-of-3").glob("*.task")).write_bytes(b"")
    assert "shard-2-of-3 is damaged" in refusal()
