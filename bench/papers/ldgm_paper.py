"""The experiments of Tian, Gu and Ma (2016)."""

from dataclasses import dataclass, replace

import pandas as pd
from grids import Grid
from program import CACHE, DATA, Program, Study, read_table, real_study
from tuning import RIVALS, Contest

DENSITIES, REWIRINGS = (0.05, 0.1, 0.2, 0.3), (0.025, 0.05, 0.1)
# The least differences in correlation of the brain's edges and the blood's. The paper's are the first.
THRESHOLDS = ((0.8, 0.7), (0.7, 0.6), (0.9, 0.8))
NETWORK_SIZES = (20, 50, 100, 200, 500, 1000)
KENDALL = "--correlation kendall --shrinkage 0.05"
OTHERS = ["consensus", "fisher", "partial"]


@dataclass
class LdgmResults:
    simulations: dict[tuple[float, float], Contest]
    gtex: dict[tuple[float, float], Contest]
    esr1: pd.DataFrame


def settings(grid: Grid, preparation: str) -> list[str]:
    direct = [f"--method ldgm --edges {grid.ldgm_edges}", f"--method constrained-l1 --edges {grid.constrained_edges}"]
    penalised = [f"{setting} {preparation}" for setting in direct + grid.rival_settings()]
    return penalised + [f"--method {name} --permutations 0" for name in OTHERS]


def simulation(program: Program, grid: Grid, density: float, rewiring: float) -> Contest:
    options = f"--generator scale-free --density {density} --rewiring {rewiring}"
    studies = [program.simulate(f"{options} --seed {seed + 1}") for seed in range(grid.scale_free_repeats)]
    as_published = "--correlation pearson --transform none --shrinkage 0"
    return Contest(program, studies, settings(grid, as_published))


def gtex_study(brain: float, blood: float) -> tuple[Study, int]:
    """The paper's benchmark at these thresholds, and its number of genes. Values below 1 RPKM count as missing."""
    source = DATA / "gtex_brain_blood"
    values = pd.read_csv(source / "expression.tsv.gz", sep="\t", index_col=0).T
    edges = read_table(source, "tissue_edges").query("tissue != 'both'")
    values = values[sorted({*edges["gene_a"], *edges["gene_b"]})]
    groups = read_table(source, "samples").set_index("sample")["group"]
    in_brain, in_blood = (values.where(values >= 1)[groups == tissue].corr() for tissue in ("brain", "blood"))
    gaps = (in_brain - in_blood).abs().stack()[list(zip(edges["gene_a"], edges["gene_b"], strict=True))]
    edges = edges[gaps.to_numpy() > edges["tissue"].map({"brain": brain, "blood": blood})]
    genes = sorted({*edges["gene_a"], *edges["gene_b"]})

    folder = CACHE / f"gtex-{brain}-{blood}"
    folder.mkdir(parents=True, exist_ok=True)
    edges.to_csv(folder / "truth.tsv", sep="\t", index=False)
    (folder / "genes.txt").write_text("\n".join(genes) + "\n")
    # The benchmark was drawn from correlations of the uncorrected values.
    choices = ("--genes", folder / "genes.txt", "--scale", "as-given")
    arguments = (*real_study("gtex_brain_blood", "brain").arguments, *choices)
    return Study(folder.name, arguments, folder / "truth.tsv"), len(genes)


def gtex(program: Program, grid: Grid, brain: float, blood: float) -> Contest:
    study, genes = gtex_study(brain, blood)
    # Real correlations are stronger than the simulated ones, and there are fewer pairs.
    pairs = genes * (genes - 1) // 2
    wider = replace(
        grid,
        lambdas=tuple(sorted({0.7, 0.55, 0.4, *grid.lambdas})),
        jgl_lambda2s=(*grid.jgl_lambda2s, 0.2),
        cnjgl_lambda2s=(*grid.cnjgl_lambda2s, 3),
        ldgm_edges=min(grid.ldgm_edges, pairs // 2),
        constrained_edges=min(grid.constrained_edges // 2, pairs // 2),
    )
    return Contest(program, [study], settings(wider, KENDALL))


def esr1(program: Program) -> pd.DataFrame:
    cells = [(method, size) for method in ["ldgm", *RIVALS] for size in NETWORK_SIZES]
    options = [f"--method {method} --edges {size} {KENDALL}" for method, size in cells]
    rows = []
    for (method, size), folder in zip(cells, program.run_all(real_study("tcga_brca", "LumA"), options), strict=True):
        degrees = read_table(folder, "genes").set_index("gene")["degree"]
        edges = read_table(folder, "edges").query("selected and (source == 'ESR1' or target == 'ESR1')")
        luminal = (edges["case"].abs() > edges["control"].abs()).sum()
        rows.append((method, size, degrees["ESR1"], 1 + (degrees > degrees["ESR1"]).sum(), luminal))
    return pd.DataFrame(rows, columns=["method", "edges", "degree", "rank", "luminal"])


def run(program: Program, grid: Grid) -> LdgmResults:
    return LdgmResults(
        {(density, rate): simulation(program, grid, density, rate) for density in DENSITIES for rate in REWIRINGS},
        {pair: gtex(program, grid, *pair) for pair in THRESHOLDS},
        esr1(program),
    )
