"""Folders as pipelines leave them, long tables, and the layers and damage of HDF5 files."""

import gzip
import subprocess
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

GENES, SAMPLES = [f"ENSG{k}" for k in range(30)], ["S1", "S10", "S1_b", "S2", "S3", "S4"]
COUNTS = pd.DataFrame(np.random.default_rng(0).poisson(4, (30, 6)), GENES, SAMPLES)
SHEET = pd.DataFrame({"sample": SAMPLES, "group": ["ill"] * 2 + ["well"] * 4})
GROUPS = "ill (2), well (4)\n"
SALMON = "Name\tLength\tEffectiveLength\tTPM\tNumReads\n"
GDC = "# gene-model: GENCODE v36\ngene_id\tgene_name\tgene_type\tunstranded\tstranded_first\ttpm_unstranded\n"

#: For each file of a sample: its first lines, and the line of a gene.
PIPELINES = {
    "nf-core": {
        "{s}/quant.genes.sf": (SALMON, "{g}\t100\t90\t1.5\t{n}\n"),
        "{s}/quant.sf": (SALMON, "T{g}\t100\t90\t1.5\t1\n"),
        "{s}.markdup.sorted.bam.gz": ("BAM\1\0\0", ""),
        "featurecounts/{s}.biotype_counts_mqc.tsv": ("protein_coding\t9\nlncRNA\t3\nrRNA\t1\n", ""),
    },
    "STAR": {
        "{s}/{s}_ReadsPerGene.out.tab": ("N_unmapped\t1\t1\t1\n", "{g}\t{n}\t0\t{n}\n"),
        "{s}/{s}_SJ.out.tab": ("", "chr1\t{n}\t99\t1\t1\n"),
        "{s}/{s}_Log.final.out": ("Number of input reads |\t9\nAverage length |\t50\n", ""),
    },
    "STAR, saved by R": {"{s}.tab": ('"N_unmapped"\t1\t1\t1\n', '"{g}"\t{n}\t0\t{n}\n')},
    "featureCounts": {
        "{s}.featureCounts.txt": (
            "# Program\nGeneid\tChr\tStart\tEnd\tStrand\tLength\t{s}.bam\n",
            "{g}\t1\t1\t9\t+\t9\t{n}\n",
        ),
        "{s}.featureCounts.txt.summary": ("Status\t{s}.bam\nAssigned\t9\nUnassigned_Unmapped\t0\n", ""),
    },
    "RSEM": {
        "{s}.genes.results": (
            "gene_id\ttranscript_id(s)\tlength\texpected_count\tTPM\n",
            "{g}\tT{g}\t9\t{n}.00\t1.5\n",
        ),
        "{s}.isoforms.results": ("transcript_id\tgene_id\tlength\texpected_count\tTPM\n", "T{g}\t{g}\t9\t1\t1.5\n"),
    },
    "GEO": {"GSM9{k}_{s}_counts.txt.gz": ("", "{g}\t{n}\n"), "GSM9{k}_{s}_fpkm.txt.gz": ("", "{g}\t{n}.25\n")},
    "GDC": {
        "{s}/f{k}.rna_seq.augmented_star_gene_counts.tsv": (
            GDC + "N_unmapped\t\t\t9\t9\t\n",
            "{g}\tA{g}\tlncRNA\t{n}\t1\t0.5\n",
        ),
        "{s}/logs/f{k}.parcel": ("\0\0", ""),
    },
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SHEET.to_csv("sheet.csv", index=False)


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(gzip.compress(text.encode()) if path.endswith(".gz") else text.encode())


def write_folder(files):
    for k, (sample, counts) in enumerate(COUNTS.items()):
        for name, (head, row) in files.items():
            body = "".join(row.format(g=gene, n=count) for gene, count in counts.items())
            put("out/" + name.format(s=sample, k=k), head.format(s=sample) + body)


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_the_counts_are_found_among_a_pipelines_files(rewired, pipeline):
    write_folder(PIPELINES[pipeline])
    put("out/MANIFEST.txt", "id\tsize\na\t1\nb\t2\n")
    assert "Read 30 genes and 6 samples" in rewired("inspect", "out").stdout
    assert GROUPS in rewired("inspect", "out", "--samples", "sheet.csv", "--write", "read.tsv").stdout
    read = pd.read_csv("read.tsv", sep="\t", index_col=0)
    assert list(read.index) == GENES
    assert sorted(map(tuple, read.T.to_numpy())) == sorted(map(tuple, COUNTS.T.to_numpy()))


def test_two_kinds_of_counts_are_both_named(rewired):
    write_folder({"{s}.human.txt": ("", "{g}\t{n}\n"), "{s}.mouse.txt": ("", "M{g}\t{n}\n")})
    assert "'S1.human.txt' and 'S1.mouse.txt'" in rewired("inspect", "out", status=2).stderr
    assert "Genes:     MENSG0" in rewired("inspect", "out", "--layer", "mouse").stdout


def test_a_sample_file_may_be_in_another_order_but_not_damaged(rewired, reads_as):
    write_folder({"{s}.txt": ("", "{g}\t{n}\n")})
    COUNTS["S2"][::-1].to_csv("out/S2.txt", sep="\t", header=False)
    reads_as("out", COUNTS.add_suffix(".txt"), "--samples", "sheet.csv")
    put("out/S2.txt", "")
    assert "S2.txt is empty" in rewired("inspect", "out", "--samples", "sheet.csv", status=2).stderr


@pytest.mark.parametrize("form", ["GSE9_{role}_{who}", "{who}.{role}", "GSM1{who}{role}"])
def test_a_triplet_keeps_to_its_own_files(rewired, form):
    for who in ("ctl", "trt", "trt_b"):
        put(
            form.format(role="matrix", who=who) + ".mtx.gz",
            "%%MatrixMarket matrix coordinate integer general\n1 1 1\n1 1 4\n",
        )
        put(form.format(role="features", who=who) + ".tsv.gz", "A\tA\n")
        put(form.format(role="barcodes", who=who) + ".tsv.gz", f"{who}1\n")
    matrix = form.format(role="matrix", who="trt") + ".mtx.gz"
    assert "Samples:   trt1\n" in rewired("inspect", matrix).stdout
    Path(form.format(role="barcodes", who="trt") + ".tsv.gz").unlink()
    assert "Put barcodes.tsv" in rewired("inspect", matrix, status=2).stderr


LONG = COUNTS.rename_axis("gene").reset_index().melt("gene", var_name="sample", value_name="count")
LONG_FORMS = {
    "by sample": LONG,
    "by gene": LONG.sort_values("gene", key=lambda genes: genes.map(GENES.index), kind="stable"),
    "other headings, samples first": LONG.set_axis(["a", "b", "c"], axis=1)[["b", "c", "a"]],
    "with what describes each": LONG.merge(SHEET, how="left").assign(
        symbol="A" + LONG.gene, age=LONG.index // 30, length=LONG.index % 30
    ),
    "without its zeros": LONG.query("count > 0"),
}


@pytest.mark.parametrize("form", LONG_FORMS)
@pytest.mark.parametrize("row_numbers", [True, False])
def test_a_long_table_gives_the_matrix(rewired, form, row_numbers):
    LONG_FORMS[form].to_csv("long.csv", index=row_numbers)
    own = "group" in LONG_FORMS[form]
    assert (
        GROUPS
        in rewired("inspect", "long.csv", *([] if own else ["--samples", "sheet.csv"]), "--write", "read.tsv").stdout
    )
    read = pd.read_csv("read.tsv", sep="\t", index_col=0)
    pd.testing.assert_frame_equal(read, COUNTS, check_like=True, check_names=False)


def test_a_long_table_with_two_values_or_two_rows(rewired, reads_as):
    LONG.assign(tpm=LONG["count"] / 4).to_csv("long.csv", index=False)
    assert "values in count and tpm" in rewired("inspect", "long.csv", status=2).stderr
    reads_as("long.csv", COUNTS / 4, "--layer", "tpm")
    pd.concat([LONG, LONG.query("gene == 'ENSG3'")]).to_csv("long.csv", index=False)
    reads_as("long.csv", COUNTS.loc[[*GENES, "ENSG3"]])
    pd.concat([LONG, LONG[3:4]]).to_csv("long.csv", index=False)
    assert "line 182 is a second row for 'ENSG3' in 'S1'" in rewired("inspect", "long.csv", status=2).stderr


def test_a_bad_first_value_of_a_long_table_is_no_header(rewired):
    LONG.astype(str).assign(count=["about 4", *LONG["count"][1:]]).to_csv("long.csv", index=False)
    assert "line 2: 'about 4' is not a number" in rewired("inspect", "long.csv", status=2).stderr


def cells():
    return anndata.AnnData(COUNTS.T.to_numpy("f4"), SHEET.set_index("sample"), pd.DataFrame(index=GENES))


def test_counts_are_preferred_to_a_scaled_x(rewired, reads_as):
    data, scaled, logged = cells(), COUNTS - 4.5, np.log1p(COUNTS).astype("f4")
    data.raw = anndata.AnnData(logged.T)
    data.X = scaled.T.to_numpy()
    data.write_h5ad("cells.h5ad")
    assert "since X has been scaled" in reads_as("cells.h5ad", logged)
    data.layers["spliced"] = data.layers["unspliced"] = scipy.sparse.csr_matrix(COUNTS.T.to_numpy() // 2)
    data.write_h5ad("cells.h5ad")
    assert "both spliced and unspliced" in rewired("inspect", "cells.h5ad", status=2).stderr
    data.layers["counts"] = scipy.sparse.csr_matrix(COUNTS.T)
    data.write_h5ad("cells.h5ad")
    reads_as("cells.h5ad", COUNTS)
    reads_as("cells.h5ad", scaled, "--layer", "X")


def test_anndata_with_numbered_columns_and_layers(reads_as):
    with h5py.File("cells.h5ad", "w") as store:
        store["X"], store["layers/item_0"], store["layers/keys"] = COUNTS.T - 4.5, COUNTS.T, ["my/counts"]
        store["layers"].attrs["encoding-version"] = "0.2.0"
        store["obs/columns"], store["obs/column_0"], store["obs/column_1"] = ["group", ""], list(SHEET.group), SAMPLES
        store["var/columns"], store["var/column_0"] = [""], GENES
        store["obs"].attrs["df:index"], store["var"].attrs["df:index"] = 1, 0
    assert GROUPS in reads_as("cells.h5ad", COUNTS, "--layer", "my/counts")


def test_loom_names_its_genes_under_any_attribute(reads_as):
    with h5py.File("cells.loom", "w") as store:
        store["matrix"], store["layers/spliced"] = COUNTS, 2 * COUNTS
        store["row_attrs/accession"], store["row_attrs/a_mean"] = GENES, np.arange(30) / 7
        store["row_attrs/gene_symbols"] = ["A"] * 2 + [f"B{k}" for k in range(28)]
        store["col_attrs/a_batch"], store["col_attrs/tube"] = ["x", "y"] * 3, SAMPLES
    assert "ENSG0 = A" in reads_as("cells.loom", COUNTS)
    reads_as("cells.loom", 2 * COUNTS, "--layer", "spliced")


@pytest.mark.parametrize("as_stored", [np.asarray, scipy.sparse.csr_matrix, scipy.sparse.csc_matrix])
def test_a_matrix_of_several_blocks_is_read_whole(rewired, as_stored):
    values = np.random.default_rng(0).integers(0, 9, (70_000, 36))
    anndata.AnnData(as_stored(values.astype("f4"))).write_h5ad("cells.h5ad")
    rewired("inspect", "cells.h5ad", "--write", "read.tsv")
    assert np.array_equal(np.loadtxt("read.tsv", int, skiprows=1)[:, 1:], values.T)


@pytest.mark.parametrize("trials", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_a_changed_byte_ends_in_a_result_or_a_message(rewired, trials):
    cells().write_h5ad("cells.h5ad")
    whole, random = Path("cells.h5ad").read_bytes(), np.random.default_rng(1)
    heap = whole.index(b"GCOL")
    # The size of the first string in the heap: the library reads past its memory for one, and loops for another.
    changes = [(heap + 27, 0x7F), (heap + 24, 0xF0)]
    changes += zip(random.choice(np.flatnonzero(list(whole)), trials), random.integers(256, size=trials), strict=True)
    statuses = set()
    for place, byte in changes:
        Path("changed.h5ad").write_bytes(whole[:place] + bytes([byte]) + whole[place + 1 :])
        done = subprocess.run([rewired.path, "inspect", "changed.h5ad"], capture_output=True, timeout=60, check=False)
        assert done.stderr.count(b"\n") == (done.returncode != 0)
        statuses.add(done.returncode)
    assert statuses == {0, 2}
