"""Things that change correlations although no regulation changed. Twenty real changes are planted beside each."""

import numpy as np
from numpy.random import Generator

from accuracy.scenarios import Maker, Scenario, random_dag, sample_dag, spiked

GENES, SAMPLES = 300, 150


def loadings(rng: Generator) -> np.ndarray:
    """Six unmeasured causes, such as cell types, each behind a module of 40 genes."""
    member = np.arange(GENES) // 40 == np.arange(6)[:, None]
    return member * rng.uniform(0.6, 1.4, GENES) * rng.choice([-1, 1, 1, 1], GENES)


def draw(rng: Generator, weights: np.ndarray, spread: np.ndarray | float = 1, noise: float = 1) -> np.ndarray:
    return rng.normal(size=(SAMPLES, len(weights))) * spread @ weights + rng.normal(0, noise, (SAMPLES, GENES))


def network(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    shape = (GENES, GENES)
    weights = random_dag(rng, GENES, 2.5 / GENES) * rng.uniform(0.5, 1, shape) * rng.choice([-1, 1], shape)
    return weights, rng.uniform(0.6, 1.4, GENES)


def module_spread(rng: Generator) -> Scenario:
    """The share of one cell type varies less among the controls."""
    weights = loadings(rng)
    return Scenario(draw(rng, weights), draw(rng, weights, np.array([0.4, 1, 1, 1, 1, 1])))


def hidden_batch(rng: Generator) -> Scenario:
    """Two fifths of the cases come from a batch that nobody recorded."""
    weights = loadings(rng)
    batch = np.outer(rng.random(SAMPLES) < 0.4, rng.normal(0, 1.2, GENES))
    return Scenario(draw(rng, weights) + batch, draw(rng, weights))


def noisier_modules(rng: Generator) -> Scenario:
    """The controls were measured with more noise."""
    weights = loadings(rng)
    return Scenario(draw(rng, weights, noise=0.7), draw(rng, weights, noise=1.2))


def silenced_genes(rng: Generator) -> Scenario:
    """Ten genes fall below the background of the assay in the controls."""
    weights, level = loadings(rng), np.full(GENES, 9.0)
    lowered = level - 7 * np.isin(np.arange(GENES), rng.choice(240, 10, replace=False))

    def measure(mean: np.ndarray) -> np.ndarray:
        return np.logaddexp2(mean + 0.7 * draw(rng, weights, noise=0.6), rng.normal(5, 0.4, (SAMPLES, GENES)))

    return Scenario(measure(level), measure(lowered))


def regulator_spread(rng: Generator) -> Scenario:
    """The ten busiest regulators vary less in the cases. Their targets respond as before."""
    weights, sd = network(rng)
    calmer = sd.copy()
    calmer[np.argsort(-np.count_nonzero(weights, axis=1))[:10]] *= 0.35
    return Scenario(sample_dag(rng, weights, SAMPLES, calmer), sample_dag(rng, weights, SAMPLES, sd))


def noisier_network(rng: Generator) -> Scenario:
    """One network, measured with noise in the cases."""
    weights, sd = network(rng)
    noise = rng.normal(size=(SAMPLES, GENES))
    return Scenario(sample_dag(rng, weights, SAMPLES, sd) + noise, sample_dag(rng, weights, SAMPLES, sd))


def with_real_changes(make: Maker) -> Maker:
    return lambda rng: spiked(rng, make(rng))


PURE = [module_spread, hidden_batch, noisier_modules, silenced_genes, regulator_spread, noisier_network]
LOOKALIKES: dict[str, Maker] = {make.__name__: with_real_changes(make) for make in PURE}
