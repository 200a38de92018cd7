"""LDGM's path, and a whole run. Needs R's pcaPP."""

import tempfile
from pathlib import Path

import numpy as np
from harness import Row, measure, r_numbers, write_study
from penalised import fista_seconds, path_problem, path_seconds, rewired_groups, solve


def path_row(genes: int) -> Row:
    problem = path_problem(genes)
    work = f"LDGM, 30 penalties, {genes} genes"
    return Row(work, "Warm-started FISTA", path_seconds("ldgm", *problem), fista_seconds(*problem))


def repaired_latent_correlation(values: np.ndarray) -> np.ndarray:
    sizes, vectors = np.linalg.eigh(np.sin(np.pi / 2 * solve("kendall", values)[1]))
    factor = vectors * np.sqrt(sizes.clip(0))
    factor /= np.linalg.norm(factor, axis=1, keepdims=True)
    return 0.95 * factor @ factor.T + 0.05 * np.eye(len(factor))


def whole_run_row(genes: int) -> Row:
    """The peer is timed for the two Kendall matrices and the solver alone, with no reading, repair or report."""
    case, control = rewired_groups(genes)
    x, y = repaired_latent_correlation(control), repaired_latent_correlation(case)
    penalty = abs(x - y).max() / 2
    with tempfile.TemporaryDirectory() as name:
        command = [*write_study(Path(name), case, control), "--method", "ldgm", "--lambda", penalty, "--threads", 1]
        seconds = min(measure(*command).cpu_seconds for _ in range(3))
    [kendall_seconds] = r_numbers(
        f"x <- matrix(rnorm({case.size}), {len(case)}); cat(system.time(for (k in 1:2) pcaPP::cor.fk(x))[[1]])"
    )
    peer_seconds = kendall_seconds + fista_seconds(x, y, np.array([penalty]))
    return Row(f"A whole `ldgm` run at one penalty, {genes} genes", "pcaPP, then FISTA", seconds, peer_seconds)


def rows() -> list[Row]:
    return [path_row(500), whole_run_row(500)]
