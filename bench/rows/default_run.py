"""diffgrn against glmnet and the DiffGRN authors' code. Needs R's glmnet."""

import tempfile
from pathlib import Path

import numpy as np
from harness import PROGRAM, SHARED, Row, measure, r_numbers, scaled, write_study

GENES, SAMPLES = 300, 120
# Two groups, two steps of 30 lassos for each gene, on the real labels and on 100 permutations.
LASSO_FITS = 2 * 2 * 30 * GENES * 101

GLMNET = f"""
suppressMessages(library(glmnet))
x <- matrix(rnorm({SAMPLES} * 31), {SAMPLES}) + rnorm({SAMPLES})
fit <- function() {{ r <- sample({SAMPLES}, replace = TRUE); glmnet(x[r, -1], x[r, 1], lambda = 0.1) }}
invisible(fit())
cat(system.time(for (k in 1:2000) fit())[['user.self']] / 2000)
"""


def modules(rng: np.random.Generator, samples: int, genes: int) -> np.ndarray:
    """Genes in overlapping co-expressed modules, so that the lassos have work to do."""
    loadings = rng.normal(0, 0.7, (30, genes)) * (rng.random((30, genes)) < 0.15)
    return rng.normal(size=(samples, 30)) @ loadings + rng.normal(size=(samples, genes))


def rows() -> list[Row]:
    glmnet = r_numbers(GLMNET)[0] * LASSO_FITS
    values = modules(np.random.default_rng(0), 2 * SAMPLES, GENES)
    found = []
    with tempfile.TemporaryDirectory() as folder:
        run = write_study(Path(folder), values[:SAMPLES], values[SAMPLES:])
        work = f"`diffgrn`, {GENES} genes, {SAMPLES} + {SAMPLES} samples"
        ours = measure(*run, "--method", "diffgrn", "--threads", 1).cpu_seconds
        found.append(Row(work, "glmnet, as many lassos", ours, glmnet))
        asthma = SHARED / "data" / "asthma"
        if asthma.exists():
            files = [asthma / "expression.tsv.gz", "--samples", asthma / "samples.tsv", "--out", Path(folder) / "a"]
            options = ["--case", "asthma", "--method", "diffgrn", "--permutations", 0, "--threads", 1, "--quiet"]
            ours = measure(PROGRAM, "run", *files, *options).wall_seconds
            found.append(Row("`diffgrn`, asthma, one fit", "authors' code (scaled)", ours, scaled(11_600)))
    return found
