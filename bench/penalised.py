"""What the benchmarks of the penalised methods share: their data, our solvers, and the published algorithm."""

import tempfile
import time
from pathlib import Path

import numpy as np
from harness import BUILD, measure

TOLERANCE = 1e-4


def rewired_groups(genes: int, samples: int = 150) -> tuple[np.ndarray, np.ndarray]:
    """Two groups from one random network of a regulation a gene, each group lacking its own tenth of them."""
    random = np.random.default_rng(genes)
    case, control = random.normal(size=(2, samples, genes))
    for target in range(1, genes):
        regulator, weight = random.integers(target), random.choice([-1, 1]) * random.uniform(0.3, 0.8)
        for group, lacks in ((case, 0), (control, 5)):
            if target % 10 != lacks:
                group[:, target] += weight * group[:, regulator]
    return case, control


def shrunk_correlation(values: np.ndarray) -> np.ndarray:
    return 0.95 * np.corrcoef(values.T) + 0.05 * np.eye(values.shape[1])


def path_problem(genes: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Two correlation matrices, and 30 penalties down to 0.4 of the largest."""
    x, y = map(shrunk_correlation, rewired_groups(genes))
    return x, y, abs(x - y).max() * np.geomspace(1, 0.4, 30)


def solve(solver: str, matrix: np.ndarray, *penalties: float) -> tuple[float, np.ndarray]:
    """Our seconds and our answer, from bench/penalised_solvers.cpp."""
    genes = matrix.shape[1]
    with tempfile.TemporaryDirectory() as name:
        question, answer = Path(name) / "question", Path(name) / "answer"
        matrix.T.tofile(question)
        usage = measure(BUILD / "bench" / "penalised_solvers", solver, question, genes, answer, *penalties)
        return float(usage.output), np.fromfile(answer).reshape(genes, genes).T


def difference_gradient(x: np.ndarray, y: np.ndarray, d: np.ndarray, symmetric: bool) -> np.ndarray:
    gradient = x @ d @ y - x + y
    return (gradient + gradient.T) / 2 if symmetric else gradient


def violation(estimate: np.ndarray, gradient: np.ndarray, penalty: float) -> float:
    """How far the optimality conditions of an L1-penalised problem are from holding."""
    at = estimate != 0
    return max(abs(gradient).max() - penalty, abs(gradient[at] + penalty * np.sign(estimate[at])).max(initial=0))


def path_seconds(solver: str, x: np.ndarray, y: np.ndarray, penalties: np.ndarray) -> float:
    seconds, d = solve(solver, np.vstack([x, y]), *penalties)
    if violation(d, difference_gradient(x, y, d, solver == "dtrace"), penalties[-1]) > TOLERANCE:
        raise RuntimeError(f"{solver} stopped short of the tolerance")
    return seconds


def fista_seconds(x: np.ndarray, y: np.ndarray, penalties: np.ndarray) -> float:
    """Accelerated proximal gradient with warm starts and adaptive restarts: two matrix products a step."""
    start = time.process_time()
    step = 1 / (np.linalg.eigvalsh(x)[-1] * np.linalg.eigvalsh(y)[-1])
    target = x - y
    d, ahead, previous, half, gradient = np.zeros((5, *x.shape))

    def differentiate(at: np.ndarray) -> None:
        np.matmul(np.matmul(x, at, out=half), y, out=gradient)
        np.subtract(gradient, target, out=gradient)

    for penalty in penalties:
        ahead[:], run = d, 0
        differentiate(d)
        while violation(d, gradient, penalty) > TOLERANCE:
            for _ in range(15):
                differentiate(ahead)
                d, previous = previous, d
                np.add(ahead, np.multiply(gradient, -step, out=half), out=d)
                d -= np.clip(d, -step * penalty, step * penalty, out=half)
                np.subtract(d, previous, out=half)
                run = 0 if np.vdot(ahead, half) > np.vdot(d, half) else run + 1
                np.add(d, np.multiply(half, run / (run + 3), out=half), out=ahead)
            differentiate(d)
    return time.process_time() - start
