"""Pooled groups, several groups, a trait, levels and a prior: their error rates, and what each gains."""

import itertools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from harness import PROGRAM, measure
from numpy.random import Generator

from accuracy import lookalikes
from accuracy.scenarios import Maker, Scenario
from accuracy.tables import FDR, print_row, table

Pair = frozenset[str]


@dataclass
class Study:
    values: np.ndarray
    columns: dict[str, object]
    options: list[object]
    # The true edges of each results folder within the run's own.
    edges: dict[str, set[Pair]]
    regulators: set[str] = field(default_factory=set)
    prior: pd.DataFrame | None = None


def unchanged(rng: Generator) -> Scenario:
    weights = lookalikes.loadings(rng)
    return Scenario(lookalikes.draw(rng, weights), lookalikes.draw(rng, weights))


def plant(rng: Generator, values: np.ndarray, doses: list[np.ndarray], size: float = 1) -> set[Pair]:
    """Adds one regulation for each dose, which says how strongly it acts in each sample."""
    pairs = rng.permutation(values.shape[1])[: 2 * len(doses)].reshape(-1, 2)
    centred, spread = values - values.mean(axis=0), values.std(axis=0)
    for (regulator, target), dose in zip(pairs, doses, strict=True):
        weight = size * rng.choice([-1, 1]) * rng.uniform(0.6, 1) * spread[target] / spread[regulator]
        values[:, target] += weight * dose * centred[:, regulator]
    return {frozenset((f"g{a}", f"g{b}")) for a, b in pairs}


def four_groups(rng: Generator, base: Maker, changes: int) -> Study:
    """What `base` does to its cases, it does to two of the groups."""
    scenario = base(rng)
    values, groups = np.vstack([scenario.case, scenario.control]), np.repeat(list("ABCD"), 75)
    edges = plant(rng, values, [groups == "ABCD"[k % 4] for k in range(changes)], 1.2)
    return Study(values, {"group": groups}, ["--groups", "all"], {"": edges})


def pooled(rng: Generator, base: Maker, changes: int) -> Study:
    study = four_groups(rng, base, 0)
    edges = plant(rng, study.values, [np.repeat([k % 2, 1 - k % 2], 150) for k in range(changes)])
    return Study(study.values, study.columns, ["--case", "A,B", "--control", "rest"], {"": edges})


def along_age(rng: Generator, base: Maker, changes: int) -> Study:
    """The cases of `base` are the older half. A third of the genes also change their level and spread with age."""
    scenario = base(rng)
    values, age = np.vstack([scenario.control, scenario.case]), np.sort(rng.normal(size=300))
    edges = plant(rng, values, [0.35 * age] * changes)
    follows = rng.random(300) < 1 / 3
    levels, spreads = np.outer(age + 0.3 * age**2, rng.normal(size=300)), np.outer(age, rng.normal(0, 0.2, 300))
    values = (values - values.mean(axis=0)) * np.exp(follows * spreads) + follows * levels
    columns = {"age": (55 + 12 * age).round(1), "group": np.repeat(["young", "old"], 150)}
    return Study(values, dict(columns), ["--trait", "age"], {"": edges})


def three_levels(rng: Generator, base: Maker, changes: int) -> Study:
    """Only the first level has real changes."""
    levels = [np.vstack([scenario.case, scenario.control]) for scenario in (base(rng), base(rng), unchanged(rng))]
    edges = plant(rng, levels[0], [np.repeat([k % 2, 1 - k % 2], 150) for k in range(changes)])
    columns = {"group": np.tile(np.repeat(["case", "control"], 150), 3), "type": np.repeat(list("TBN"), 300)}
    options: list[object] = ["--case", "case", "--within", "type"]
    return Study(np.vstack(levels), dict(columns), options, {"T": edges, "B": set(), "N": set()})


def regulons(values: np.ndarray, targets: dict[int, np.ndarray]) -> pd.DataFrame:
    signs = np.sign(np.corrcoef(values.T))
    rows = [
        (f"g{source}", f"g{target}", int(signs[source, target])) for source in targets for target in targets[source]
    ]
    return pd.DataFrame(rows, columns=["tf", "target", "sign"])


def with_prior(rng: Generator, base: Maker, changes: int) -> Study:
    """Of 40 regulators, half have the genes most like them as targets, and half have random ones. Two gain theirs."""
    scenario = base(rng)
    values, order = np.vstack([scenario.case, scenario.control]), rng.permutation(300)
    sources, free, others = order[:40], order[40:60], order[60:]
    # Each group weighs the same, or chance would pick targets that go with their regulator in the more variable one.
    likeness = abs(np.corrcoef(values[:150].T) + np.corrcoef(values[150:].T))
    targets = {source: others[np.argsort(-likeness[source, others])[:10]] for source in sources[:20]}
    targets |= {source: rng.choice(others, 10, replace=False) for source in sources[20:]}
    changed = {sources[-1]: free[:10], sources[-2]: free[10:]} if changes else {}
    scores = (values[:150] - values[:150].mean(axis=0)) / values[:150].std(axis=0)
    for source, own in changed.items():
        values[:150, own] += np.outer(scores[:, source], rng.uniform(0.5, 0.9, 10) * values[:150, own].std(axis=0))
    edges = {frozenset((f"g{source}", f"g{target}")) for source, own in changed.items() for target in own}
    columns: dict[str, object] = {"group": np.repeat(["case", "control"], 150)}
    names = {f"g{source}" for source in changed}
    return Study(values, columns, ["--case", "case"], {"": edges}, names, regulons(values, targets | changed))


DESIGNS: dict[str, Callable[[Generator, Maker, int], Study]] = {
    "--case A,B": pooled,
    "--groups": four_groups,
    "--trait": along_age,
    "--within": three_levels,
    "--prior": with_prior,
}


@contextmanager
def results_of(study: Study, options: list[object]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        folder, (samples, genes) = Path(name), study.values.shape
        names = [f"s{k}" for k in range(samples)]
        matrix = pd.DataFrame(study.values.T, [f"g{k}" for k in range(genes)], names)
        matrix.to_csv(folder / "e.tsv", sep="\t", index_label="gene", float_format="%.5g")
        pd.DataFrame({"sample": names, **study.columns}).to_csv(folder / "s.tsv", sep="\t", index=False)
        if study.prior is not None:
            study.prior.to_csv(folder / "prior.tsv", sep="\t", index=False)
            options = [*options, "--prior", folder / "prior.tsv"]
        files = [folder / "e.tsv", "--samples", folder / "s.tsv", "--out", folder / "out"]
        measure(PROGRAM, "run", *files, "--quiet", "--top", 1, *options)
        yield folder / "out"


def selected_edges(folder: Path) -> set[Pair]:
    return {frozenset(pair) for pair in table(folder, "edges").query("selected")[["source", "target"]].to_numpy()}


def selects_anything(folder: Path) -> bool:
    names = ("edges", "modules", "module_pairs", "module_genes", "regulons")
    tables = [table(folder, name) for name in names if (folder / f"{name}.tsv").exists()]
    return any(rows.selected.any() for rows in tables) or bool((table(folder, "genes").q_value <= FDR).any())


def judge(study: Study, options: list[str]) -> list[float]:
    """The false share and the power, of the edges and the regulators together."""
    with results_of(study, [*study.options, *options]) as out:
        verdicts = [pair in true for level, true in study.edges.items() for pair in selected_edges(out / level)]
        if study.prior is not None:
            verdicts += list(table(out, "regulons").query("selected").regulator.isin(study.regulators))
    wanted = sum(map(len, study.edges.values())) + len(study.regulators)
    return [verdicts.count(False) / max(len(verdicts), 1), sum(verdicts) / wanted]


def designs(seeds: range, options: list[str]) -> None:
    header = ["Design", "False share", "Power", "With look-alikes: false share", "Power", "Null runs with a finding"]
    print_row(header, True)
    for name, make in DESIGNS.items():
        runs = []
        for seed in seeds:
            rng, lookalike = np.random.default_rng(seed), lookalikes.PURE[seed % len(lookalikes.PURE)]
            figures = judge(make(rng, unchanged, 20), options) + judge(make(rng, lookalike, 20), options)
            nulls = []
            for null in (make(rng, unchanged, 0) for _ in range(3)):
                with results_of(null, [*null.options, *options]) as out:
                    nulls.append(any(selects_anything(out / level) for level in null.edges))
            runs.append([*figures, float(np.mean(nulls))])
        print_row([name, *np.mean(runs, axis=0)])


def true_edges(study: Study, *runs: list[object]) -> int:
    found: set[Pair] = set()
    for options in runs:
        with results_of(study, options) as out:
            found |= selected_edges(out)
    return len(found & study.edges[""])


def small_regulon_study(rng: Generator) -> Study:
    """Of 200 regulators with 25 targets among 2,000 genes, one correlates with its own by 0.4 in 40 cases only."""
    values = rng.normal(size=(80, 2000))
    targets = {source: rng.choice(np.arange(200, 2000), 25, replace=False) for source in range(200)}
    prior = regulons(values, targets).assign(sign=rng.choice([-1, 1], 200 * 25))
    values[:40, targets[0]] = 0.4 * np.outer(values[:40, 0], prior.sign[:25]) + 0.84**0.5 * values[:40, targets[0]]
    return Study(values, {"group": np.repeat(["case", "control"], 40)}, ["--case", "case"], {}, {"g0"}, prior)


def design_gains(seeds: range, options: list[str]) -> None:
    print_row(["Design", "Found", "Found by the usual way round", "That way"], True)
    two_by_two = list(itertools.combinations("ABCD", 2))
    pairwise: list[list[object]] = [
        ["--case", a, "--control", b, "--fdr", FDR / len(two_by_two), *options] for a, b in two_by_two
    ]
    runs = []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        groups, trait = four_groups(rng, unchanged, 20), along_age(rng, unchanged, 20)
        small = small_regulon_study(rng)
        with results_of(small, [*small.options, *options]) as out:
            named = table(out, "regulons").set_index("regulator").selected["g0"]
        of_groups = [true_edges(groups, [*groups.options, *options]), true_edges(groups, *pairwise)]
        of_trait = [true_edges(trait, [*run, *options]) for run in (trait.options, ["--case", "old"])]
        runs.append([*of_groups, *of_trait, named])
    means = np.mean(runs, axis=0)
    print_row(["--groups, of 20 edges", *means[:2], "All six pairs of groups, each at a sixth of the rate"])
    print_row(["--trait, of 20 edges", *means[2:4], "A cut at the median"])
    print_row(["--prior, of one regulator", means[4], "", ""])
