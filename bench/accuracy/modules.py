"""Genes and modules whose changes are known, and studies in which nothing changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

from accuracy.lookalikes import PURE
from accuracy.scenarios import Scenario, real_group
from accuracy.tables import FDR, analysed, print_row, table, unless_data_are_absent

GENES = 2000
SIZES = [300, 220, 160, 120, 100, 80, 60, 50, 40, 30]
MODULE = np.repeat(np.arange(len(SIZES) + 1), [*SIZES, GENES - sum(SIZES)])
LEVELS = ["modules", "module_pairs", "module_genes", "genes", "edges"]


@dataclass
class Study:
    data: Scenario
    # Those whose own regulation changed.
    genes: set[int] = field(default_factory=set)
    # The members of a module that changed as a whole.
    module: set[int] = field(default_factory=set)


def loadings(rng: Generator) -> np.ndarray:
    return (np.arange(len(SIZES))[:, None] == MODULE) * rng.uniform(0.6, 1.4, GENES) * rng.choice([-1, 1, 1, 1], GENES)


def draw(rng: Generator, weights: np.ndarray, samples: int, spread: np.ndarray | float = 1) -> np.ndarray:
    causes = 0.9 * rng.normal(size=(samples, len(weights))) + 0.4 * rng.normal(size=(samples, 1))
    return causes * spread @ weights + rng.normal(size=(samples, GENES))


def genes_move(rng: Generator) -> Study:
    """Thirty genes follow another module in the cases; 50 + 50 samples."""
    control = loadings(rng)
    moved, case = rng.choice(sum(SIZES), 30, replace=False), control.copy()
    for gene in moved:
        case[:, gene] = np.roll(case[:, gene], rng.integers(1, len(SIZES)))
    return Study(Scenario(draw(rng, case, 50), draw(rng, control, 50)), genes=set(moved.tolist()))


def module_fades(rng: Generator) -> Study:
    """The cause behind one module varies half as much in the cases; 40 + 40 samples. No gene changed on its own."""
    weights, faded = loadings(rng), rng.integers(2, 7)
    spread = np.where(np.arange(len(SIZES)) == faded, 0.5, 1)
    members = set(np.flatnonzero(faded == MODULE).tolist())
    return Study(Scenario(draw(rng, weights, 40, spread), draw(rng, weights, 40)), module=members)


@cache
def tumours() -> np.ndarray:
    values = real_group("brca_scanb", "pos", "er")
    return values[:, np.argsort(-values.var(axis=0), kind="stable")[:GENES]]


def tumour_null(rng: Generator, samples: int = 40) -> Study:
    values = rng.permutation(tumours())
    return Study(Scenario(values[:samples], values[samples : 2 * samples]))


def tumour_decoupled(rng: Generator) -> Study:
    """In real tumours, thirty well-connected genes keep their values but lose all their relations; 50 + 50 samples."""
    partners = (abs(np.corrcoef(tumours().T)) > 0.5).sum(axis=0)
    study = tumour_null(rng, 50)
    study.genes = set(rng.choice(np.flatnonzero(partners > 20), 30, replace=False).tolist())
    for gene in sorted(study.genes):
        rng.shuffle(study.data.case[:, gene])
    return study


def numbers(names: pd.Series) -> set[int]:
    return {int(name[1:]) for name in names}


def selected(out: Path, level: str) -> pd.DataFrame:
    rows = table(out, level)
    return rows[rows.q_value <= FDR] if level == "genes" else rows[rows.selected.astype(bool)]


def found_module(out: Path, members: set[int]) -> bool:
    """A selected module and the changed one share at least half of their union."""
    rows = table(out, "module_genes").query("weight != 0")
    found = [numbers(rows.gene[rows.module == module]) for module in selected(out, "modules").module]
    return any(len(some & members) >= 0.5 * len(some | members) for some in found)


def genes(seeds: range, options: list[str]) -> None:
    print_row(["Study", "Genes found", "False share"], True)
    for make in (genes_move, tumour_decoupled):
        with unless_data_are_absent(make.__name__):
            runs = []
            for seed in seeds:
                study = make(np.random.default_rng(seed))
                with analysed(study.data.case, study.data.control, "--top", 1, *options) as out:
                    found = numbers(selected(out, "genes").gene)
                runs.append([len(found & study.genes) / 30, len(found - study.genes) / max(len(found), 1)])
            print_row([make.__name__, *np.mean(runs, axis=0)])


def levels(seeds: range, options: list[str]) -> None:
    """What each level selects where no gene changed on its own."""
    print_row(["Study", "Changed module found", *LEVELS, "Runs with any"], True)
    makers: list[Callable[[Generator], Study | Scenario]] = [module_fades, tumour_null, *PURE[:4]]
    for make in makers:
        with unless_data_are_absent(make.__name__):
            runs = []
            for seed in seeds:
                made = make(np.random.default_rng(seed))
                study = made if isinstance(made, Study) else Study(made)
                with analysed(study.data.case, study.data.control, "--top", 1, *options) as out:
                    counts = [len(selected(out, level)) for level in LEVELS]
                    runs.append([found_module(out, study.module) if study.module else np.nan, *counts, any(counts)])
            print_row([make.__name__, *np.mean(runs, axis=0)])
