# Written by `make python-stubs`; do not edit.
from collections.abc import Mapping, Sequence
from typing import TypedDict

from ._arguments import FilePath, GeneList, GeneSets, Matrix, Table

class RunOptions(TypedDict, total=False):
    group: str | None
    case: str | int | None
    control: str | int | None
    groups: str | Sequence[str] | None
    trait: str | None
    within: str | None
    annotation: Table | None
    sample_column: str | None
    ignore: str | Sequence[str] | None
    layer: str | None
    sheet: str | None
    orientation: str | None
    scale: str | None
    transform: str | None
    covariates: str | Sequence[str] | None
    paired: str | None
    unit: str | None
    genes: GeneList | None
    top_variable: int | None
    ttest: float | None
    pathway: str | None
    regulators: GeneList | None
    prior: Table | None
    omics: Mapping[str, Matrix] | None
    interactions: bool | None
    gene_sets: GeneSets | None
    method: str | Sequence[str] | None
    fdr: float | None
    permutations: int | None
    lambda_: float | None
    edges: int | None
    correlation: str | None
    shrinkage: float | None
    tolerance: float | None
    iterations: int | None
    lambda2: float | None
    penalty: str | None
    subsamples: int | None
    stability: bool | None
    candidates: int | None
    draw: int | None
    bootstraps: int | None
    filter: str | None
    cutoff: float | None
    out: FilePath | None
    top: int | None
    threads: int | None
    seed: int | None
    quiet: bool | None
    force: bool | None

class SimulationOptions(RunOptions, total=False):
    generator: str | None
    design: str | None
    levels: int | None
    cohort: int | None
    n_genes: int | None
    n_case: int | None
    n_control: int | None
    density: float | None
    rewiring: float | None
    weight: float | None
    noise: float | None
    ridge: float | None
    planted: int | None
    margins: str | None
    depth: float | None
