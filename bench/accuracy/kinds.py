"""Kinds of two-group data with known rewired edges, beyond those of scenarios.py. Samples are in rows."""

import numpy as np
from numpy.random import Generator

from accuracy.scenarios import Maker, Scenario


def from_weights(rng: Generator, case: np.ndarray, control: np.ndarray, samples: int) -> Scenario:
    """Linear regulation with unequal noise: `weights[regulator, target]`."""
    genes = len(case)
    noise = np.diag(rng.uniform(0.6, 1.4, genes))
    mixings = [noise @ np.linalg.inv(np.eye(genes) - weights) for weights in (case, control)]
    units = [mixing / np.linalg.norm(mixing, axis=0) for mixing in mixings]
    return Scenario(
        rng.normal(size=(samples, genes)) @ mixings[0],
        rng.normal(size=(samples, genes)) @ mixings[1],
        {(int(a), int(b)) for a, b in zip(*np.nonzero(case != control), strict=True)},
        directed=True,
        correlations=[unit.T @ unit for unit in units],
    )


def sparse_weights(rng: Generator, genes: int, least: float, most: float) -> np.ndarray:
    sizes = rng.uniform(least, most, (genes, genes)) * rng.choice([-1, 1], (genes, genes))
    order = rng.permutation(genes)
    return np.triu(sizes * (rng.random((genes, genes)) < 3 / genes), 1)[order][:, order]


def lost_edges(rng: Generator, samples: int = 120) -> Scenario:
    """The cases lack 24 of about 220 regulations."""
    control = sparse_weights(rng, 150, 0.5, 1)
    case = control.copy()
    case.flat[rng.choice(np.flatnonzero(case), 24, replace=False)] = 0
    return from_weights(rng, case, control, samples)


def changed_strengths(rng: Generator) -> Scenario:
    """No regulation is lost: 8 are reversed and 16 grow stronger."""
    control = sparse_weights(rng, 150, 0.3, 0.8)
    case = control.copy()
    chosen = rng.choice(np.flatnonzero(case), 24, replace=False)
    case.flat[chosen[:8]] *= -1
    case.flat[chosen[8:]] += 0.7 * np.sign(case.flat[chosen[8:]])
    return from_weights(rng, case, control, 150)


def moved_targets(rng: Generator) -> Scenario:
    """Ten targets leave one regulator for another."""
    control = sparse_weights(rng, 150, 0.5, 1)
    case, is_target = control.copy(), control.any(axis=0)
    for target in rng.choice(np.flatnonzero(is_target), 10, replace=False):
        old = rng.choice(np.flatnonzero(control[:, target]))
        new = rng.choice(np.flatnonzero(~is_target & (control[:, target] == 0)))
        case[[old, new], target] = case[[new, old], target]
    return from_weights(rng, case, control, 120)


def cascade(rng: Generator) -> Scenario:
    """25 factors regulate each other and 175 targets; each group lacks one busy factor."""
    control = np.zeros((200, 200))
    for target in range(3, 200):
        odds = np.count_nonzero(control[: min(target, 25)], axis=1) + 1
        regulators = rng.choice(len(odds), rng.integers(1, 3), replace=False, p=odds / odds.sum())
        control[regulators, target] = rng.uniform(0.4, 0.9, len(regulators)) * rng.choice([-1, 1], len(regulators))
    case = control.copy()
    busiest = np.argsort(-np.count_nonzero(control, axis=1))
    case[busiest[2]] = control[busiest[5]] = 0
    return from_weights(rng, case, control, 100)


def hidden_factors(rng: Generator, samples: int = 120) -> Scenario:
    """Four unmeasured factors add about as much variance as the genes have of their own."""
    kind, loadings = lost_edges(rng, samples), rng.normal(0, 0.6, (4, 150))
    case, control = (group + rng.normal(size=(len(group), 4)) @ loadings for group in (kind.case, kind.control))
    return Scenario(case, control, kind.rewired, directed=True)


def heavy_tails(rng: Generator) -> Scenario:
    """Skewed values, and one cell in a hundred is an outlier."""
    kind = lost_edges(rng)
    case, control = (np.exp(g / 2) * np.where(rng.random(g.shape) < 0.01, 20, 1) for g in (kind.case, kind.control))
    return Scenario(case, control, kind.rewired, directed=True)


def rescaled(rng: Generator) -> Scenario:
    """The cases were measured on another scale, so no direction can be known."""
    kind = lost_edges(rng)
    return Scenario(kind.case * rng.uniform(0.5, 2, 150), kind.control, kind.rewired, directed=True)


def noisy_measurements(rng: Generator, samples: int = 1000) -> Scenario:
    """What is measured is the activity of each gene, plus noise of about its own size."""
    kind, noise = lost_edges(rng, samples), rng.uniform(0.5, 1.5, 150)
    case, control = (group + noise * rng.normal(size=group.shape) for group in (kind.case, kind.control))
    return Scenario(case, control, kind.rewired, directed=True)


def sparse_cells(rng: Generator, cells: int = 5000) -> Scenario:
    """Single cells with about one read a gene. Genes lie in modules, and 12 gain a regulator in the cases."""
    loadings = rng.normal(0, 0.7, (10, 150)) * (rng.random((10, 150)) < 0.25)
    activity = rng.normal(size=(2 * cells, 10)) @ loadings + rng.normal(size=(2 * cells, 150))
    activity /= activity.std(axis=0)
    activity[:cells, :12] += rng.uniform(0.5, 1, 12) * rng.choice([-1, 1], 12) * activity[:cells, 12:24]
    depths = rng.normal(0, 0.3, (2 * cells, 1))
    counts = rng.poisson(np.exp(0.7 * activity + rng.normal(-0.3, 0.7, 150) + depths)).astype(float)
    return Scenario(counts[:cells], counts[cells:], {(12 + k, k) for k in range(12)}, directed=True, counts=True)


def weakened_hub(rng: Generator, samples: int = 1000) -> Scenario:
    """One of five regulators acts on its 20 targets at about half its strength."""
    control = np.zeros((150, 150))
    for hub in range(5):
        control[hub, 5 + 20 * hub : 25 + 20 * hub] = rng.uniform(0.6, 1.1, 20) * rng.choice([-1, 1], 20)
    case = control.copy()
    case[0] *= rng.uniform(0.3, 0.6, 150)
    return from_weights(rng, case, control, samples)


KINDS: dict[str, Maker] = {
    "lost_edges": lost_edges,
    "40 + 40 samples": lambda rng: lost_edges(rng, 40),
    "changed_strengths": changed_strengths,
    "moved_targets": moved_targets,
    "cascade": cascade,
    "hidden_factors": hidden_factors,
    "heavy_tails": heavy_tails,
    "rescaled": rescaled,
    "2,000 + 2,000 samples": lambda rng: lost_edges(rng, 2000),
    "hidden_factors, 1,000 + 1,000": lambda rng: hidden_factors(rng, 1000),
    "noisy_measurements": noisy_measurements,
    "sparse_cells": sparse_cells,
    "weakened_hub": weakened_hub,
}
