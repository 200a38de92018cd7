"""A million cells of 40 donors against one dense product of their matrix. It needs 6 GiB and some minutes."""

import tempfile
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import scipy.sparse
from harness import PROGRAM, Row, seconds_and_mebibytes

from rows.transcriptome import product_seconds

CELLS, DONORS, GENES = 1_000_000, 40, 2000
PROGRAMMES, PROGRAMME_GENES, REWIRED_PAIRS = 10, 40, 10


def donor_counts(rng: np.random.Generator, cells: int, rates: np.ndarray, is_case: bool) -> scipy.sparse.csr_matrix:
    """Geometric counts. The first genes follow programmes, and the last go in pairs that only the cases link."""
    means = np.outer(rng.lognormal(0, 0.3, cells), rates * rng.lognormal(0, 0.2, GENES)).astype(np.float32)
    activity = rng.lognormal(-0.25, 0.7, (cells, PROGRAMMES)) ** rng.normal(1, 0.1, PROGRAMMES)
    means[:, : PROGRAMMES * PROGRAMME_GENES] *= np.repeat(activity, PROGRAMME_GENES, axis=1)
    drivers = rng.lognormal(-0.25, 0.7, (cells, 2 * REWIRED_PAIRS))
    means[:, -2 * REWIRED_PAIRS :] *= np.repeat(drivers[:, ::2], 2, axis=1) if is_case else drivers
    chances, draws = means / (1 + means), 1 - rng.random(means.shape, np.float32)
    seen = np.flatnonzero(draws < chances)
    counts = np.floor(np.log(draws.flat[seen]) / np.log(chances.flat[seen])).clip(1)
    return scipy.sparse.csr_matrix((counts, np.divmod(seen, GENES)), shape=means.shape)


def write_atlas(file: Path, cells: int) -> None:
    rng = np.random.default_rng(0)
    rates = rng.lognormal(np.log(0.088), 0.7, GENES)
    blocks = [donor_counts(rng, cells // DONORS, rates, donor % 2 == 1) for donor in range(DONORS)]
    donors = np.repeat(np.arange(DONORS), cells // DONORS)
    columns = {
        "donor": pd.Categorical.from_codes(donors, [f"d{donor}" for donor in range(DONORS)]),
        "group": pd.Categorical.from_codes(donors % 2, ["control", "case"]),
        "cell_type": pd.Categorical.from_codes(rng.integers(0, 5, cells), list("ABCDE")),
    }
    data = anndata.AnnData(scipy.sparse.vstack(blocks), pd.DataFrame(columns, [f"c{cell}" for cell in range(cells)]))
    data.var_names = [f"g{gene:04}" for gene in range(GENES)]
    data.write_h5ad(file)


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        write_atlas(Path(folder) / "atlas.h5ad", CELLS)
        options = ["--case", "case", "--unit", "donor", "--out", Path(folder) / "out", "--threads", 1, "--quiet"]
        seconds, peak = seconds_and_mebibytes(PROGRAM, "run", Path(folder) / "atlas.h5ad", *options)
    # The dense matrix would take 8 GB, and its product takes as long as those of its parts together.
    product = DONORS * product_seconds(np.random.default_rng(0).normal(size=(CELLS // DONORS, GENES)))
    work = f"{CELLS:,} cells of {DONORS} donors, {GENES:,} genes ({peak:,.0f} MiB)"
    return [Row(work, "one dense product of that matrix", seconds, product)]
