"""AnnData, 10x, Loom, workbooks and folders, written here by the libraries that users have."""

import datetime
import gzip
import zipfile

import anndata
import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

COUNTS = pd.DataFrame(
    np.random.default_rng(1).poisson(1.2, (5, 6)), [f"ENSG{k}" for k in range(5)], [f"cell-{k}" for k in range(6)]
)
SYMBOLS = ["TP53", "MYC", "EGFR", "CD4", "AKT1"]
TYPES = ["Gene Expression"] * 3 + ["Antibody Capture", "Gene Expression"]
LABELS = ["ill", "ill", "well", None, "well", "well"]
GROUPS = "ill (2), well (3), and 1 sample without a group"


def cells(as_stored=np.asarray):
    obs = pd.DataFrame({"group": pd.Categorical(LABELS)}, COUNTS.columns)
    return anndata.AnnData(as_stored(COUNTS.to_numpy("float32").T), obs, pd.DataFrame(index=COUNTS.index))


@pytest.mark.parametrize("as_stored", [np.asarray, scipy.sparse.csr_matrix, scipy.sparse.csc_matrix])
def test_anndata_layers_and_raw(rewired, reads_as, tmp_path, as_stored):
    data, file = cells(as_stored), tmp_path / "cells.h5ad"
    data.layers["double"] = 2 * data.X
    data.raw = data
    data[:, :3].copy().write_h5ad(file, compression="gzip")
    summary = reads_as(file, COUNTS[:3])
    assert GROUPS in summary
    assert ("held sparse" in summary) == (as_stored is not np.asarray)
    reads_as(file, 2 * COUNTS[:3], "--layer", "double")
    reads_as(file, COUNTS, "--layer", "raw")
    assert "one of double and raw" in rewired("inspect", file, "--layer", "counts", status=2).stderr


def test_anndata_column_encodings(reads_as, tmp_path):
    data, file = cells(), tmp_path / "cells.h5ad"
    data.obs["text"] = pd.array(LABELS, dtype="string")
    data.obs["whole"] = pd.array([7, 7, 8, None, 8, 8], dtype="Int64")
    data.obs["truth"] = [True, True, False, False, False, False]
    data.obs["dose"] = np.float32([0.1, 0.1, 2, np.nan, 2, 2])
    with anndata.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(file, convert_strings_to_categoricals=False)
        with h5py.File(file, "a") as store:
            del store["var/_index"]
            anndata.io.write_elem(store["var"], "_index", pd.array(COUNTS.index, dtype="string"))
    expected = {"text": GROUPS, "whole": "7 (2), 8 (3), and", "truth": "False (4), True (2)", "dose": "0.1 (2), 2 (3)"}
    for column, groups in expected.items():
        assert groups in reads_as(file, COUNTS, "--group", column)


def test_compressed_and_damaged_anndata(rewired, reads_as, tmp_path):
    file = tmp_path / "cells.h5ad"
    cells(scipy.sparse.csr_matrix).write_h5ad(file)
    (tmp_path / "cells.h5ad.gz").write_bytes(gzip.compress(file.read_bytes()))
    reads_as(tmp_path / "cells.h5ad.gz", COUNTS)
    for length in (8, 60, 1000, file.stat().st_size // 2, -1):
        (tmp_path / "cut.h5ad").write_bytes(file.read_bytes()[:length])
        message = rewired("inspect", tmp_path / "cut.h5ad", status=2).stderr
        assert "cut short or damaged" in message
        assert message.count("\n") == 1
    with h5py.File(file, "a") as store:
        store["X/indices"][0] = 5
    assert "do not fit" in rewired("inspect", file, status=2).stderr
    with h5py.File(file, "a") as store:
        del store["X/data"]
        store["X"].create_dataset("data", (2**40,), "f4", chunks=(1024,))
    assert "expands to more than" in rewired("inspect", file, status=2).stderr


def test_anndata_with_a_compression_plug_in(rewired, tmp_path):
    cells().write_h5ad(tmp_path / "cells.h5ad", compression="lzf")
    assert 'compression="gzip"' in rewired("inspect", tmp_path / "cells.h5ad", status=2).stderr


@pytest.mark.parametrize("version", [2, 3])
def test_10x_hdf5(reads_as, tmp_path, version):
    matrix = scipy.sparse.csc_matrix(COUNTS.to_numpy())
    names = {"genes": COUNTS.index, "gene_names": SYMBOLS}
    if version == 3:
        names = {"features/id": COUNTS.index, "features/name": SYMBOLS, "features/feature_type": TYPES}
    with h5py.File(tmp_path / "cells.h5", "w") as store:
        group = store.create_group("matrix" if version == 3 else "GRCh38")
        for part in ["data", "indices", "indptr", "shape"]:
            group[part] = getattr(matrix, part)
        for path, texts in {"barcodes": COUNTS.columns, **names}.items():
            group[path] = np.array(texts, dtype="S")
    reads_as(tmp_path / "cells.h5", COUNTS.drop("ENSG3") if version == 3 else COUNTS)


def test_loom(reads_as, tmp_path):
    with h5py.File(tmp_path / "cells.loom", "w") as store:
        store["matrix"] = COUNTS.to_numpy()
        store["row_attrs/Gene"], store["col_attrs/CellID"] = list(COUNTS.index), list(COUNTS.columns)
        store["col_attrs/group"] = [label or "NA" for label in LABELS]
        # As R's hdf5r writes a logical and a factor.
        for name, labels in {"truth": {"FALSE": 0, "TRUE": 1, "NA": 2}, "factor": {"ill": 0, "well": 1}}.items():
            store.create_dataset(f"col_attrs/{name}", data=[0, 0, 1, 2, 1, 1], dtype=h5py.enum_dtype(labels, ">i2"))
    assert GROUPS in reads_as(tmp_path / "cells.loom", COUNTS)
    assert GROUPS in reads_as(tmp_path / "cells.loom", COUNTS, "--group", "factor")
    assert "False (2), True (3), and 1 sample" in reads_as(tmp_path / "cells.loom", COUNTS, "--group", "truth")


def write_triplet(folder, counts, prefix=""):
    folder.mkdir(parents=True, exist_ok=True)
    scipy.io.mmwrite(folder / f"{prefix}matrix.mtx", scipy.sparse.coo_matrix(counts.to_numpy()))
    features = pd.DataFrame({"symbol": SYMBOLS, "type": TYPES}, COUNTS.index)
    features.to_csv(folder / f"{prefix}features.tsv.gz", sep="\t", header=False)
    (folder / f"{prefix}barcodes.tsv").write_text("\n".join(prefix + COUNTS.columns))


def test_10x_folders_and_prefixed_triplets(rewired, reads_as, tmp_path):
    genes = COUNTS.drop("ENSG3")
    write_triplet(tmp_path / "outs" / "hg19", COUNTS)
    assert "Antibody Capture" in reads_as(tmp_path / "outs", genes)
    for prefix, counts in {"": COUNTS, "GSM1_": 2 * COUNTS, "GSM1_b_": 3 * COUNTS.T}.items():
        write_triplet(tmp_path / "geo", counts, prefix)
    reads_as(tmp_path / "geo" / "GSM1_matrix.mtx", 2 * genes.add_prefix("GSM1_"))
    reads_as(tmp_path / "geo" / "GSM1_b_matrix.mtx", 3 * genes.add_prefix("GSM1_b_"))
    assert "several matrices" in rewired("inspect", tmp_path / "geo", status=2).stderr


@pytest.mark.parametrize(("banner", "delimiter"), [("%%matrixmarket", ","), (" %MatrixMarket", ";")])
def test_triplets_as_other_programs_write_them(reads_as, tmp_path, banner, delimiter):
    folder = tmp_path / "cells"
    write_triplet(folder, COUNTS)
    matrix, features = folder / "matrix.mtx", folder / "features.tsv.gz"
    matrix.write_text(matrix.read_text().replace("%%MatrixMarket", banner))
    features.write_text(gzip.decompress(features.read_bytes()).decode().replace("\t", delimiter).upper())
    reads_as(folder, COUNTS.drop("ENSG3"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("5 6 2\n1 1 3\n", "promises 2 values but has 1"),
        ("5 6 2\n1 1 3\n6 1 3\n", "line 4: '6 1 3'"),
        ("5 7 1\n1 1 3\n", "name 5 genes and 6 cells"),
        ("5 6 1\n2 3 inf\n", "gene 'ENSG1', sample 'cell-2'"),
    ],
)
def test_damaged_matrix_market(rewired, tmp_path, body, message):
    write_triplet(tmp_path, COUNTS)
    (tmp_path / "matrix.mtx").write_text("%%MatrixMarket matrix coordinate real general\n" + body)
    assert message in rewired("inspect", tmp_path, status=2).stderr


PER_SAMPLE = {
    "{}.htseq.counts": ("", "{}\t{}\n", "__no_feature\t99\n"),
    "{}ReadsPerGene.out.tab": ("N_unmapped\t9\t9\t9\n", "{}\t{}\t0\t1\n", ""),
    "{}/quant.sf": ("Name\tLength\tEffectiveLength\tTPM\tNumReads\n", "{}\t900\t800.5\t1.5\t{}\n", ""),
}


@pytest.mark.parametrize("name", PER_SAMPLE)
def test_a_folder_with_a_file_for_each_sample(rewired, reads_as, tmp_path, name):
    head, row, tail = PER_SAMPLE[name]
    folder = tmp_path / "counts"
    for sample, counts in COUNTS.items():
        file = folder / name.format(sample)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(head + "".join(row.format(*cell) for cell in counts.items()) + tail)
    (folder / "README").write_text("Counted in May.")
    pd.DataFrame({"group": LABELS}, COUNTS.columns).to_csv(folder / "samples.csv")
    expected = COUNTS.rename(columns=name.split("/")[0].format)
    assert GROUPS in reads_as(folder, expected, "--samples", folder / "samples.csv")
    file.write_text(file.read_text().replace("ENSG4", "ENSG9"))
    assert "same genes" in rewired("inspect", folder, "--samples", folder / "samples.csv", status=2).stderr


def write_workbook(file, **sheets):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the experiment"])
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        sheet.append([f"Table {name}"])
        sheet.append([None, *table.columns])
        for row in table.itertuples():
            sheet.append(row)
    book.save(file)


def test_workbook_sheets(rewired, reads_as, tmp_path):
    samples, file = pd.DataFrame({"Group": LABELS}, COUNTS.columns), tmp_path / "book.xlsx"
    results = pd.DataFrame({"p": 0.5}, COUNTS.index)
    write_workbook(file, results=results, counts=COUNTS, halved=COUNTS.T / 2, samples=samples)
    summary = reads_as(file, COUNTS)
    assert GROUPS in summary
    assert "also has many numbers in 'halved'" in summary
    assert GROUPS in reads_as(file, COUNTS / 2, "--sheet", "Halved")
    assert "'counts', 'halved'" in rewired("inspect", file, "--sheet", "tpm", status=2).stderr
    COUNTS.to_csv(tmp_path / "counts.csv")
    assert GROUPS in reads_as(tmp_path / "counts.csv", COUNTS, "--samples", file)


def test_workbook_dates_formulas_and_damage(rewired, reads_as, tmp_path):
    file = tmp_path / "book.xlsx"
    write_workbook(file, counts=COUNTS.rename({"ENSG1": datetime.date(2020, 9, 2), "ENSG2": 'a "b"'}))
    assert "into dates" in reads_as(file, COUNTS.rename({"ENSG1": "2020-09-02", "ENSG2": 'a "b"'}))
    (tmp_path / "cut.xlsx").write_bytes(file.read_bytes()[:-200])
    assert "cut short or damaged" in rewired("inspect", tmp_path / "cut.xlsx", status=2).stderr
    write_workbook(file, counts=COUNTS.assign(last=[1, 2, "=1+2", 4, 5]))
    assert "row 5 ('ENSG2'), column 'last'" in rewired("inspect", file, status=2).stderr
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("counts.csv", COUNTS.to_csv())
    assert "Unpack it" in rewired("inspect", file, status=2).stderr


def test_a_workbook_that_expands_without_end_is_refused(rewired, tmp_path):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_BZIP2) as archive:
        for part in range(3):
            archive.writestr(f"xl/part{part}.xml", bytes(50 << 20))
    assert "expands to more than 500 times" in rewired("inspect", tmp_path / "book.xlsx", status=2).stderr


def test_omics_are_turned_and_matched(rewired, reads_as, tmp_path):
    COUNTS.to_csv(tmp_path / "counts.csv")
    COUNTS.T.rename(lambda name: name.replace("-", ".")).iloc[:4, :2].to_csv(tmp_path / "cn.csv")
    summary = reads_as(tmp_path / "counts.csv", COUNTS, "--omics", f"cn={tmp_path / 'cn.csv'}")
    assert "Read 2 genes and 4 samples" in summary
    assert "cell-4 and cell-5" in summary
    assert "a name and a file" in rewired("inspect", tmp_path / "counts.csv", "--omics", "cn.csv", status=2).stderr
