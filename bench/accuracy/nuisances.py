"""More look-alikes, half of them in real tumours. Twenty real changes are planted beside each."""

from functools import cache

import numpy as np
from numpy.random import Generator

from accuracy.lookalikes import GENES, SAMPLES, network, noisier_network, with_real_changes
from accuracy.scenarios import Maker, Scenario, real_group, sample_dag, split


def noisy_genes(rng: Generator) -> Scenario:
    """A tenth of the genes were measured badly in the cases."""
    weights, sd = network(rng)
    case = sample_dag(rng, weights, SAMPLES, sd) + rng.normal(0, 2, (SAMPLES, GENES)) * (rng.random(GENES) < 0.1)
    return Scenario(case, sample_dag(rng, weights, SAMPLES, sd))


def other_platform(rng: Generator) -> Scenario:
    """The cases were measured with noise, and each gene on a scale of its own."""
    noisy = noisier_network(rng)
    return Scenario(noisy.case * rng.uniform(0.4, 1.5, GENES), noisy.control)


def restless_genes(rng: Generator) -> Scenario:
    """A tenth of the genes vary more of themselves in the cases, and their targets follow as before."""
    weights, sd = network(rng)
    wider = sd * np.where(rng.random(GENES) < 0.1, 2.5, 1)
    return Scenario(sample_dag(rng, weights, SAMPLES, wider), sample_dag(rng, weights, SAMPLES, sd))


def stress_response(rng: Generator) -> Scenario:
    """In the cases, the time until a sample was frozen moves about fifteen genes of a network."""
    weights, sd = network(rng)
    stress = np.outer(rng.normal(size=SAMPLES), rng.uniform(1, 2, GENES) * (rng.random(GENES) < 0.05))
    return Scenario(sample_dag(rng, weights, SAMPLES, sd) + stress, sample_dag(rng, weights, SAMPLES, sd))


def small_module(rng: Generator) -> Scenario:
    """Twenty of 1,500 genes, too few to show as a principal component, follow a cause that varies less in controls."""
    case, control = rng.normal(size=(2, 100, 1500))
    weights = rng.uniform(0.8, 1.6, 20)
    case[:, :20] += np.outer(rng.normal(size=100), weights)
    control[:, :20] += np.outer(rng.normal(0, 0.3, 100), weights)
    return Scenario(case, control)


def uneven_samples(rng: Generator) -> Scenario:
    """Some samples stray much further from the mean than others, in all their genes and in both groups."""
    weights, sd = network(rng)
    return Scenario(*(sample_dag(rng, weights, SAMPLES, sd) * rng.lognormal(0, 0.5, (SAMPLES, 1)) for _ in range(2)))


@cache
def variable_tumour_genes() -> np.ndarray:
    values = real_group("brca_scanb", "pos", "er")
    return values[:, np.argsort(-values.var(axis=0), kind="stable")[:3000]]


def tumours(rng: Generator) -> np.ndarray:
    """400 of the more variable genes in 300 breast tumours with the oestrogen receptor."""
    return variable_tumour_genes()[:, rng.choice(3000, 400, replace=False)]


def tumour_noise(rng: Generator) -> Scenario:
    """The cases were measured with more noise, each gene with its own amount."""
    null = split(rng, tumours(rng))
    noise = rng.normal(size=null.case.shape) * null.case.std(axis=0) * rng.uniform(0.3, 1, 400)
    return Scenario(null.case + noise, null.control)


def tumour_batch(rng: Generator) -> Scenario:
    """Two fifths of the cases come from a batch that nobody recorded."""
    null = split(rng, tumours(rng))
    batch = np.outer(rng.random(len(null.case)) < 0.4, rng.normal(size=400) * null.case.std(axis=0))
    return Scenario(null.case + batch, null.control)


def tumour_purity(rng: Generator) -> Scenario:
    """Up to half of each case is another tissue."""
    null = split(rng, tumours(rng))
    tissue, share = null.case.mean(axis=0) + rng.normal(0, 1.5, 400), rng.uniform(0, 0.5, (len(null.case), 1))
    return Scenario(np.log2((1 - share) * 2**null.case + share * 2**tissue), null.control)


def tumour_selection(rng: Generator) -> Scenario:
    """The cases are the tumours nearest to the middle of one leading programme."""
    values = tumours(rng)
    components = np.linalg.svd((values - values.mean(axis=0)) / values.std(axis=0), full_matrices=False)[0]
    order = np.argsort(abs(components[:, rng.integers(3)]) + rng.normal(0, 0.01, len(values)))
    case, control = np.split(values[order], 2)
    return Scenario(case, control)


PURE = [noisy_genes, other_platform, restless_genes, stress_response, small_module, uneven_samples]
PURE += [tumour_noise, tumour_batch, tumour_purity, tumour_selection]
NUISANCES: dict[str, Maker] = {make.__name__: with_real_changes(make) for make in PURE}
