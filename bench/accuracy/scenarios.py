"""Two-group data sets whose rewired edges are known. Matrices hold samples in rows."""

import csv
import gzip
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from harness import SHARED
from numpy.random import Generator

DATA = SHARED / "data"


@dataclass
class Scenario:
    case: np.ndarray
    control: np.ndarray
    rewired: set[tuple[int, int]] = field(default_factory=set)  # (regulator, target)
    directed: bool = False
    counts: bool = False
    # Each group's true correlations, where they are known.
    correlations: list[np.ndarray] = field(default_factory=list)


def random_dag(rng: Generator, genes: int, probability: float) -> np.ndarray:
    order = rng.permutation(genes)
    return np.triu(rng.random((genes, genes)) < probability, 1)[np.ix_(order, order)].astype(float)


def sample_dag(rng: Generator, weights: np.ndarray, samples: int, noise_sd: np.ndarray | float) -> np.ndarray:
    noise = rng.normal(size=(samples, len(weights))) * noise_sd
    return noise @ np.linalg.inv(np.eye(len(weights)) - weights)


def changed(a: np.ndarray, b: np.ndarray) -> set[tuple[int, int]]:
    return {(int(i), int(j)) for i, j in np.argwhere(a != b)}


def independent_dags(rng: Generator) -> Scenario:
    """The DiffGRN paper's simulation: 200 genes, 100 + 100 samples, unit weights."""
    case, control = random_dag(rng, 200, 0.005), random_dag(rng, 200, 0.005)
    return Scenario(sample_dag(rng, case, 100, 0.1), sample_dag(rng, control, 100, 0.1), changed(case, control), True)


def shared_dag(rng: Generator, genes: int = 200, samples: tuple[int, int] = (100, 100)) -> Scenario:
    """One network with unequal noise levels; each group lacks 15 of its edges."""
    shape = (genes, genes)
    weights = random_dag(rng, genes, 2.5 / genes) * rng.uniform(0.5, 1.0, shape) * rng.choice([-1, 1], shape)
    dropped = rng.permutation(np.argwhere(weights))[:30]
    case, control = weights.copy(), weights.copy()
    case[tuple(dropped[:15].T)] = 0
    control[tuple(dropped[15:].T)] = 0
    sd = rng.uniform(0.6, 1.4, genes)
    return Scenario(
        sample_dag(rng, case, samples[0], sd), sample_dag(rng, control, samples[1], sd), changed(case, control), True
    )


def sign_flips(rng: Generator) -> Scenario:
    """Fifteen regulations of middling strength act the other way in the cases."""
    control = random_dag(rng, 200, 2 / 200) * rng.uniform(0.35, 0.7, (200, 200))
    case = control.copy()
    case[tuple(rng.permutation(np.argwhere(control))[:15].T)] *= -1
    return Scenario(sample_dag(rng, case, 60, 1), sample_dag(rng, control, 60, 1), changed(case, control), True)


def equal_variances(rng: Generator) -> Scenario:
    """Forty regulators gain three targets each, and every gene has variance 1 in both groups: no arrow can be known."""
    case, control = rng.normal(size=(2, 150, 300))
    edges = {(regulator, 40 + 3 * regulator + k) for regulator in range(40) for k in range(3)}
    for regulator, target in edges:
        case[:, target] = 0.6 * case[:, regulator] + 0.8 * case[:, target]
    return Scenario(case, control, edges, True)


def hub_knockout(rng: Generator) -> Scenario:
    """Five regulators with 20 targets each; the first stops acting in the cases."""
    control = np.zeros((150, 150))
    for hub in range(5):
        control[hub, 5 + 20 * hub : 25 + 20 * hub] = rng.uniform(0.6, 1.1, 20) * rng.choice([-1, 1], 20)
    case = control.copy()
    case[0] = 0
    return Scenario(sample_dag(rng, case, 120, 1), sample_dag(rng, control, 120, 1), changed(case, control), True)


def scale_free(rng: Generator, density: float) -> Scenario:
    """The LDGM paper's simulation: 100 genes, 300 + 300 samples, a tenth of the edges swapped."""
    genes = 100
    links = round(density * genes / 2 + 0.01)
    control = np.zeros((genes, genes))
    for new in range(1, genes):
        odds = control[:new].sum(axis=1) + 1
        old = rng.choice(new, min(links, new), replace=False, p=odds / odds.sum())
        control[new, old] = control[old, new] = 1
    case = control.copy()
    swaps = round(0.1 * control.sum() / 4)
    while swaps:
        (a, b), (c, d) = rng.permutation(np.argwhere(case))[:2]
        if len({a, b, c, d}) == 4 and not case[a, d] and not case[c, b]:
            case[[a, b, c, d], [b, a, d, c]] = 0
            case[[a, d, c, b], [d, a, b, c]] = 1
            swaps -= 1

    def sample(adjacency: np.ndarray) -> np.ndarray:
        precision = 0.3 * adjacency
        precision += (abs(np.linalg.eigvalsh(precision)[0]) + 0.2) * np.eye(genes)
        return rng.normal(size=(300, genes)) @ np.linalg.cholesky(np.linalg.inv(precision)).T

    return Scenario(sample(case), sample(control), changed(np.triu(case), np.triu(control)))


def real_group(name: str, group: str, column: str = "group") -> np.ndarray:
    with open(DATA / name / "samples.tsv") as table:
        wanted = {row["sample"] for row in csv.DictReader(table, delimiter="\t") if row[column] == group}
    with gzip.open(DATA / name / "expression.tsv.gz", "rt") as table:
        header, *rows = csv.reader(table, delimiter="\t")
    columns = [k for k, sample in enumerate(header) if sample in wanted]
    return np.array([[float(row[k]) for k in columns] for row in rows]).T


def split(rng: Generator, samples: np.ndarray, share: float = 0.5) -> Scenario:
    """Nothing is rewired between two random parts of one group."""
    case, control = np.split(rng.permutation(samples), [round(share * len(samples))])
    return Scenario(case, control)


def shifted(rng: Generator, null: Scenario) -> Scenario:
    """Genes change their level and spread in the cases, but no relation between genes changes."""
    genes = null.case.shape[1]
    shift = rng.normal(0, 2, genes) * null.case.std(axis=0)
    return Scenario(null.case * rng.uniform(0.5, 2, genes) + shift, null.control)


def spiked(rng: Generator, null: Scenario) -> Scenario:
    """Twenty regulations are added to real expression, half of them in each group."""
    pairs = rng.permutation(null.case.shape[1])[:40].reshape(20, 2)
    sd = np.vstack([null.case, null.control]).std(axis=0)
    groups = [null.case.copy(), null.control.copy()]
    for k, (regulator, target) in enumerate(pairs):
        group = groups[k % 2]
        weight = rng.choice([-1, 1]) * rng.uniform(0.6, 1.0) * sd[target] / sd[regulator]
        group[:, target] += weight * (group[:, regulator] - group[:, regulator].mean())
    return Scenario(groups[0], groups[1], {(int(a), int(b)) for a, b in pairs}, True)


def as_counts(rng: Generator, latent: Scenario) -> Scenario:
    """Raw RNA-seq counts: skewed, tied, and sequenced more evenly in the controls."""
    genes = latent.case.shape[1]
    level, sd = rng.normal(4, 1.2, genes), np.vstack([latent.case, latent.control]).std(axis=0)

    def sequence(values: np.ndarray, depth_sd: float) -> np.ndarray:
        depth = rng.normal(0, depth_sd, (len(values), 1))
        return rng.poisson(np.exp(level + depth + 0.7 * values / sd)).astype(float)

    return replace(latent, case=sequence(latent.case, 0.5), control=sequence(latent.control, 0.15), counts=True)


def luminal() -> np.ndarray:
    return real_group("tcga_brca", "LumA")


def brain() -> np.ndarray:
    """Thirteen brain regions pooled, so most genes are strongly correlated."""
    values = real_group("gtex_brain_blood", "brain")
    return np.log(values[:, np.median(values, axis=0) > 3][:, :150] + 0.1)


Maker = Callable[[Generator], Scenario]

REWIRED: dict[str, Maker] = {
    "independent_dags": independent_dags,
    "shared_dag": shared_dag,
    "shared_dag_unbalanced": lambda rng: shared_dag(rng, samples=(60, 240)),
    "hub_knockout": hub_knockout,
    "sign_flips": sign_flips,
    "equal_variances": equal_variances,
    "scale_free_sparse": lambda rng: scale_free(rng, 0.05),
    "scale_free_dense": lambda rng: scale_free(rng, 0.3),
    "real_spiked": lambda rng: spiked(rng, split(rng, luminal())),
    "brain_spiked": lambda rng: spiked(rng, split(rng, brain())),
    "raw_counts": lambda rng: as_counts(rng, shared_dag(rng, samples=(150, 150))),
}

NULL: dict[str, Maker] = {
    "real_null": lambda rng: split(rng, luminal()),
    "real_null_unbalanced": lambda rng: split(rng, luminal(), 0.15),
    "real_null_shifted": lambda rng: shifted(rng, split(rng, luminal())),
}
