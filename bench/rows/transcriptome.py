"""Many genes, against the bare matrix products in numpy."""

import json
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import Row, measure, seconds_and_mebibytes, write_study

from rows.default_run import modules

SAMPLES = 150


def standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(axis=0)
    return np.asfortranarray(centred / np.linalg.norm(centred, axis=0), dtype=np.float32)


def product_seconds(values: np.ndarray) -> float:
    """One full correlation product in single precision, in strips so that it need not be held."""
    columns = standardised(values)
    strip = np.empty((1000, columns.shape[1]), np.float32)
    start = time.perf_counter()
    for first in range(0, columns.shape[1], 1000):
        np.matmul(columns[:, first : first + 1000].T, columns, out=strip)
    return time.perf_counter() - start


def numpy_fisher_seconds(case: np.ndarray, control: np.ndarray, best: int) -> float:
    """The best pairs by Fisher's z, over the upper triangle in single precision."""
    start = time.perf_counter()
    a, b = standardised(case) * np.float32(0.9999), standardised(control) * np.float32(0.9999)
    scores, places = np.zeros(0, np.float32), np.zeros(0, np.int64)
    for first in range(0, a.shape[1], 500):
        in_case, in_control = (x[:, first : first + 500].T @ x[:, first:] for x in (a, b))
        z = np.triu(np.abs(np.arctanh(in_case) - np.arctanh(in_control)), 1).ravel()
        passed = np.flatnonzero(z > (scores.min() if len(scores) else 0))
        scores, places = np.append(scores, z[passed]), np.append(places, first * a.shape[1] + passed)
        kept = np.argpartition(-scores, best)[:best]
        scores, places = scores[kept], places[kept]
    return time.perf_counter() - start


def rows() -> list[Row]:
    values = modules(np.random.default_rng(0), 2 * SAMPLES, 20_000)
    case, control = values[:SAMPLES], values[SAMPLES:]
    found = []
    with tempfile.TemporaryDirectory() as folder:
        run = write_study(Path(folder), case[:, :10_000], control[:, :10_000])
        measure(*run, "--method", "fisher", "--permutations", 0, "--threads", 1)
        ours = json.loads((Path(folder) / "out" / "run.json").read_text())["seconds"]["fit"]
        peer = numpy_fisher_seconds(case[:, :10_000], control[:, :10_000], 100_000)
        found.append(Row("`fisher`, best pairs of 10,000 genes, from data in memory", "numpy", ours, peer))

        seconds, peak = seconds_and_mebibytes(*write_study(Path(folder), case, control), "--threads", 1)
        work = f"`consensus`, 20,000 genes, modules and 100 permutations ({peak:.0f} MiB)"
        found.append(Row(work, "its 42 correlation products", seconds, 42 * product_seconds(case)))
    return found
