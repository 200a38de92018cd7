"""Findings in real tumours, ER- against ER+, and the share that holds in other patients.

A finding holds if the same correlation changes the same way there, at a one-sided p below 0.05. By chance 5% would.
"""

import numpy as np
import pandas as pd
from scipy.stats import norm, rankdata

from accuracy.modules import selected
from accuracy.scenarios import DATA, Scenario
from accuracy.tables import analysed, print_row, table

GENES = 3000


def cohort(name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    values = pd.read_csv(DATA / name / "expression.tsv.gz", sep="\t", index_col=0).T
    status = pd.read_csv(DATA / name / "samples.tsv", sep="\t", index_col=0).er
    return values[status == "neg"], values[status == "pos"]


def on_shared_genes(*cohorts: tuple[pd.DataFrame, pd.DataFrame]) -> list[Scenario]:
    """The most variable of the genes that all cohorts have."""
    variances = pd.concat([pd.concat(groups).var() for groups in cohorts], axis=1, join="inner")
    genes = variances.rank().sum(axis=1).nlargest(GENES).index
    return [Scenario(case[genes].to_numpy(), control[genes].to_numpy()) for case, control in cohorts]


def drawn(whole: Scenario, samples: int, seed: int) -> tuple[Scenario, Scenario]:
    rng = np.random.default_rng(seed)
    case, control = rng.permutation(whole.case), rng.permutation(whole.control)
    return Scenario(case[:samples], control[:samples]), Scenario(case[samples:], control[samples:])


def verdicts(first: Scenario, other: Scenario, options: list[str]) -> list[list[bool]]:
    """Whether each selected edge holds, and each selected relation of a gene to a module."""
    with analysed(first.case, first.control, "--top", 1, *options) as out:
        edges, relations = selected(out, "edges"), selected(out, "module_genes")
        members = table(out, "module_genes").query("weight != 0")
    weights = {
        module: {int(gene[1:]): weight for gene, weight in zip(rows.gene, rows.weight, strict=True)}
        for module, rows in members.groupby("module")
    }
    groups = [norm.ppf((rankdata(values, axis=0) - 0.5) / len(values)) for values in (other.case, other.control)]
    error = np.sqrt(sum(1 / (len(scores) - 3) for scores in groups))

    def holds(name: str, partners: dict[int, float], difference: float) -> bool:
        gene = int(name[1:])
        rest = {partner: weight for partner, weight in partners.items() if partner != gene}
        case, control = (np.corrcoef(x[:, gene], x[:, list(rest)] @ list(rest.values()))[0, 1] for x in groups)
        return bool((np.arctanh(case) - np.arctanh(control)) * np.sign(difference) / error > norm.isf(0.05))

    return [
        [holds(row["source"], {int(row["target"][1:]): 1}, row["difference"]) for row in edges.to_dict("records")],
        [holds(row["gene"], weights[row["module"]], row["difference"]) for row in relations.to_dict("records")],
    ]


def replication(seeds: range, options: list[str]) -> None:
    scanb, unc = on_shared_genes(cohort("brca_scanb"), cohort("brca_unc"))
    print_row(["Found in", "Edges (median)", "That hold", "Genes in modules (median)", "That hold"], True)
    trials = {f"SCAN-B {n} + {n}, checked in the rest": [drawn(scanb, n, seed) for seed in seeds] for n in (20, 30)}
    for name, studies in (trials | {"UNC 50 + 72, checked in SCAN-B": [(unc, scanb)]}).items():
        cells: list[object] = [name]
        for runs in zip(*(verdicts(*pair, options) for pair in studies), strict=True):
            pooled = [verdict for run in runs for verdict in run]
            cells += [round(np.median([len(run) for run in runs])), float(np.mean(pooled)) if pooled else "-"]
        print_row(cells)
