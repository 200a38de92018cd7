"""Modules and all their tests against WGCNA, which only finds modules. Needs R's WGCNA."""

import tempfile
from pathlib import Path

import numpy as np
from harness import BUILD, Row, measure, write_study

GENES, SAMPLES, MODULES = 5000, 150, 20

WGCNA = """
suppressMessages(library(WGCNA))
x <- t(as.matrix(read.delim('{folder}/expression.tsv', row.names = 1)))
time <- system.time(blockwiseModules(x, maxBlockSize = ncol(x), nThreads = 1, verbose = 0))
cat('', time[['user.self']] + time[['sys.self']])
"""


def rows() -> list[Row]:
    rng = np.random.default_rng(0)
    # A fifth of the genes are in no module.
    members = rng.integers(0, MODULES * 5 // 4, GENES) == np.arange(MODULES)[:, None]
    values = rng.normal(size=(2 * SAMPLES, MODULES)) @ (members * rng.uniform(0.6, 1.4, GENES))
    values += rng.normal(size=values.shape)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_study(folder, values[:SAMPLES], values[SAMPLES:])
        timed = measure(BUILD / "bench" / "modules", folder / "expression.tsv", folder / "samples.tsv")
        preparing, testing = map(float, timed.output.split())
        peer = float(measure("Rscript", "-e", WGCNA.format(folder=folder)).output.split()[-1])
    work = f"Modules and all their tests, {GENES:,} genes, {SAMPLES} + {SAMPLES} samples"
    return [
        Row(work, "`WGCNA::blockwiseModules`", testing, peer),
        Row(f"{work}, with the run's checks and preparation", "`WGCNA::blockwiseModules`", preparing + testing, peer),
    ]
