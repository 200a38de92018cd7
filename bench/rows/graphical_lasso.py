"""The graphical lasso. Needs R's glassoFast, which only conda-forge has; GLASSOFAST_RSCRIPT may name its Rscript."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Row, measure
from penalised import TOLERANCE, rewired_groups, solve, violation

RSCRIPT = os.environ.get("GLASSOFAST_RSCRIPT", "Rscript")


def compare(genes: int, penalty: float) -> Row:
    correlation = np.corrcoef(rewired_groups(genes)[0].T)

    def error(precision: np.ndarray) -> float:
        return violation(precision, correlation - np.linalg.inv(precision), penalty)

    seconds, precision = solve("glasso", correlation, penalty)
    with tempfile.TemporaryDirectory() as name:
        correlation.tofile(Path(name) / "correlation")
        # The peer gets the loosest threshold at which it is as near to optimal as we are.
        for threshold in 10.0 ** -np.arange(2, 8):
            code = (
                f"s <- matrix(readBin('{name}/correlation', 'double', {genes**2}), {genes}); library(glassoFast);"
                f"cat(system.time(fit <- glassoFast(s, {penalty}, thr = {threshold}))[['user.self']]);"
                f"writeBin(c(fit$wi), '{name}/precision')"
            )
            peer_seconds = float(measure(RSCRIPT, "-e", code).output)
            if error(np.fromfile(Path(name) / "precision").reshape(genes, genes)) <= max(error(precision), TOLERANCE):
                break
    edges = (np.count_nonzero(precision) - genes) // 2
    return Row(f"Graphical lasso, {genes:,} genes, {edges:,} edges", "glassoFast", seconds, peer_seconds)


def rows() -> list[Row]:
    if measure(RSCRIPT, "-e", "cat(requireNamespace('glassoFast', quietly = TRUE))").output != "TRUE":
        print(f"Left out: {__doc__}", file=sys.stderr)
        return []
    return [compare(2000, 0.3), compare(2000, 0.15)]
