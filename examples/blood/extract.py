"""Cuts the example from the file that scanpy ships: python extract.py .../scanpy/datasets/10x_pbmc68k_reduced.h5ad"""

import sys
from pathlib import Path

import anndata
import numpy as np
import pandas as pd

cells = anndata.read_h5ad(sys.argv[1])
# The file holds log(1 + counts in ten thousand), and each cell's total.
shares = pd.DataFrame(np.expm1(cells.raw.X.toarray()) / 1e4, cells.obs_names, cells.raw.var_names)
counts = shares.mul(cells.obs.n_counts, axis=0).round().astype(int)

cell_type = cells.obs.bulk_labels.astype(str)
cell_type = cell_type[cell_type != "CD34+"]
lineages = {"Dendritic": "myeloid", "CD14+ Monocyte": "myeloid", "CD19+ B": "B", "CD56+ NK": "NK"}
lineage = cell_type.map(lineages).fillna("T")
group = np.where(lineage == "myeloid", "myeloid", "lymphoid")
counts = counts.loc[cell_type.index]
counts = counts.loc[:, (counts > 0).mean() >= 0.1]

folder = Path(__file__).parent
counts.T.to_csv(folder / "expression.tsv", sep="\t", index_label="gene")
samples = pd.DataFrame({"group": group, "cell_type": cell_type, "lineage": lineage})
samples.to_csv(folder / "samples.tsv", sep="\t", index_label="sample")
