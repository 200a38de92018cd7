"""Kendall's matrix. Needs R's pcaPP."""

import tempfile
from pathlib import Path

import numpy as np
from harness import Row, r_numbers
from penalised import solve

SIZES = [(100, 500), (1000, 200), (10000, 60)]


def compare(values: np.ndarray, label: str) -> Row:
    seconds, tau = solve("kendall", values)
    with tempfile.TemporaryDirectory() as name:
        values.T.tofile(Path(name) / "values")
        peer_seconds, squares = r_numbers(
            f"x <- matrix(readBin('{name}/values', 'double', {values.size}), {len(values)}); library(pcaPP);"
            "time <- system.time(tau <- cor.fk(x)); cat(time[['user.self']], format(sum(tau^2), digits = 15))"
        )
    np.testing.assert_allclose((tau**2).sum(), squares, rtol=1e-10)
    work = f"Kendall matrix, {len(values):,} samples by {len(tau)} genes{label}"
    return Row(work, "`pcaPP::cor.fk`", seconds, peer_seconds)


def rows() -> list[Row]:
    table = []
    for samples, genes in SIZES:
        values = np.random.default_rng(samples).normal(size=(samples, genes))
        table += [compare(values, ""), compare(values.round(1), ", with ties")]
    return table
