"""The comparison methods against their published programs. Needs gglasso from PyPI, and R with pcaPP for scaling.

Both sides of a joint lasso start cold and stop at a proximal gradient residual of 1e-4, which is checked here.
"""

import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from gglasso.solver import admm_solver
from gglasso.solver.ggl_helper import prox_p
from harness import BUILD, PROGRAM, Row, measure, scaled
from threadpoolctl import threadpool_limits

SPARSITY, JOINING, TOLERANCE = 0.1, 0.05, 1e-4


def scale_free_groups(genes: int, samples: int) -> np.ndarray:
    """Standardised values by group, gene and sample, from a network with three links a gene."""
    with tempfile.TemporaryDirectory() as folder:
        size = ["--n-genes", genes, "--n-case", samples, "--density", 6 / genes]
        measure(PROGRAM, "simulate", "--generator", "scale-free", *size, "--out", folder, "--quiet")
        values = np.loadtxt(Path(folder) / "expression.tsv", skiprows=1, usecols=range(1, 2 * samples + 1))
    groups = np.array(np.hsplit(values, 2))
    return (groups - groups.mean(axis=2, keepdims=True)) / groups.std(axis=2, keepdims=True)


def soft(values: np.ndarray, threshold: np.ndarray | float) -> np.ndarray:
    return values - np.clip(values, -threshold, threshold)


def residual(precisions: np.ndarray, correlations: np.ndarray, penalty: str, fused_diagonal: bool) -> float:
    off = 1 - np.eye(precisions.shape[1])
    moved = precisions + np.linalg.inv(precisions) - correlations
    if penalty == "fused":
        half_gap = soft((moved[0] - moved[1]) / 2, JOINING * (1 if fused_diagonal else off))
        moved = soft(moved.mean(axis=0) + np.array([half_gap, -half_gap]), SPARSITY * off)
    else:
        moved = soft(moved, SPARSITY * off)
        moved *= np.maximum(1 - JOINING * off / np.maximum(np.hypot(*moved), 1e-300), 0)
    return float(abs(moved - precisions).max())


def our_fit(work: str, groups: np.ndarray, *penalties: float) -> tuple[float, np.ndarray]:
    """Seconds, and the precision matrices of a joint lasso."""
    genes = groups.shape[1]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "groups"
        groups.tofile(file)
        seconds = float(measure(BUILD / "bench" / "comparison_solvers", work, genes, file, *penalties).output)
        return seconds, np.fromfile(f"{file}.out").reshape(2, genes, genes) if penalties else np.empty(0)


def gglasso_seconds(correlations: np.ndarray, penalty: str) -> float:
    """Its time to the first iterate that is accurate enough, without compiling and without our checks."""
    seconds, start = 0.0, 0.0

    def watched(*arguments: object) -> np.ndarray:
        nonlocal seconds, start
        precisions = prox_p(*arguments)
        seconds += time.process_time() - start
        # GGLasso leaves the diagonal out of the fused term.
        if residual(precisions, correlations, penalty, fused_diagonal=False) <= TOLERANCE:
            raise StopIteration
        start = time.process_time()
        return precisions

    name = {"fused": "FGL", "group": "GGL"}[penalty]
    identities = np.array([np.eye(correlations.shape[1])] * 2)
    admm_solver.phiplus(beta=1.0, D=np.ones(2), Q=np.eye(2))
    prox_p(identities, SPARSITY, JOINING, name)
    with patch.object(admm_solver, "prox_p", watched), threadpool_limits(1):
        start = time.process_time()
        try:
            admm_solver.ADMM_MGL(correlations, SPARSITY, JOINING, name, identities, tol=1e-12, rtol=1e-12)
        except StopIteration:
            return seconds
    raise RuntimeError("GGLasso did not reach the tolerance")


def joint_row(genes: int, penalty: str) -> Row:
    groups = scale_free_groups(genes, 300)
    correlations = np.array([np.corrcoef(group) for group in groups])
    seconds, precisions = our_fit(penalty, groups, SPARSITY, JOINING)
    if residual(precisions, correlations, penalty, fused_diagonal=True) > TOLERANCE:
        raise RuntimeError("our solution is not accurate enough")
    return Row(f"{penalty.title()} JGL, {genes} genes", "GGLasso", seconds, gglasso_seconds(correlations, penalty))


def rows() -> list[Row]:
    cnjgl, _ = our_fit("cnjgl", scale_free_groups(100, 100), 0.05, 0.5)
    dingo, _ = our_fit("dingo", scale_free_groups(50, 100))
    partial, _ = our_fit("partial", scale_free_groups(200, 100))
    return [
        *(joint_row(500, penalty) for penalty in ("fused", "group")),
        Row("CNJGL, 100 genes, one penalty", "The authors' code (scaled)", cnjgl, scaled(14.8)),
        Row("DINGO, 50 genes, 20 resamples", "iDINGO (scaled)", dingo, scaled(360)),
        Row("Partial correlation test, 200 genes, no permutations", "DiffNetFDR (scaled)", partial, scaled(7.2)),
    ]
