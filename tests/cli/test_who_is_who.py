"""Which column names the samples or the genes, and which lines are neither."""

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest

RANDOM = np.random.default_rng(0)
GENES, SAMPLES = [f"GEN{k}" for k in range(40)], [f"S{k:02}" for k in range(20)]
LEVELS = pd.DataFrame(RANDOM.normal(8, 1, (40, 20)).round(3), GENES, SAMPLES)
COUNTS = pd.DataFrame(RANDOM.poisson(np.exp(RANDOM.normal(4, 1, (40, 1))), (40, 20)), GENES, SAMPLES)
SHEET = pd.DataFrame({"sample": SAMPLES, "group": ["ill"] * 6 + ["well"] * 14})
GROUPS = "ill (6), well (14)\n"
NUMBERS = np.arange(1, 21)
ORDER = RANDOM.permutation(20)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SHEET.to_csv("sheet.csv", index=False)


def ill_samples(rewired, *options):
    """Leaves out all but the first six samples of the matrix, which are the ill ones."""
    others = ",".join(map(str, NUMBERS[6:]))
    return rewired("inspect", "m.csv", "--samples", "s.csv", "--ignore", others, *options).stdout


@pytest.mark.parametrize("heading", ["", "X", "Unnamed: 0", "...1"])
@pytest.mark.parametrize("first", [0, 1])
def test_row_numbers_of_the_sheet_yield_to_identifiers(rewired, heading, first):
    LEVELS.set_axis(NUMBERS, axis=1).to_csv("m.csv")
    sheet = pd.DataFrame({"projid": NUMBERS, "group": SHEET.group}).iloc[ORDER]
    sheet.set_axis(range(first, first + 20)).to_csv("s.csv", index_label=heading)
    assert "Groups:    ill (6)\n" in ill_samples(rewired)


def test_two_numberings_are_both_named(rewired):
    LEVELS.set_axis(NUMBERS, axis=1).to_csv("m.csv")
    pd.DataFrame({"sample": ORDER + 1, "mouse": NUMBERS, "group": SHEET.group}).to_csv("s.csv", index=False)
    message = rewired("inspect", "m.csv", "--samples", "s.csv", status=2).stderr
    assert "'sample' and 'mouse' both match" in message
    for choice in ("Mouse", "2"):
        assert "Groups:    ill (6)\n" in ill_samples(rewired, "--sample-column", choice)
    rewired("inspect", "m.csv", "--samples", "sheet.csv", "--sample-column", "rat", status=2)


def test_a_column_of_partners_does_not_name_the_samples(rewired):
    LEVELS.to_csv("m.csv")
    SHEET.assign(partner=SAMPLES[::-1]).iloc[:, ::-1].to_csv("s.csv", index=False)
    summary = rewired("inspect", "m.csv", "--samples", "s.csv", "--ignore", ",".join(SAMPLES[6:])).stdout
    assert "Groups:    ill (6)\n" in summary
    assert "and not by 'partner'" in summary
    SHEET.assign(partner=SAMPLES[::-1]).rename(columns={"sample": "tube"}).to_csv("s.csv", index=False)
    assert "'tube' and 'partner'" in rewired("inspect", "m.csv", "--samples", "s.csv", status=2).stderr


@pytest.mark.parametrize("heading", ["patient_id", "projid"])
def test_row_numbers_of_the_matrix_yield_to_identifiers(reads_as, heading):
    rows = LEVELS.T.set_axis(NUMBERS).rename_axis(heading).iloc[ORDER].reset_index().set_axis(NUMBERS)
    rows.to_csv("m.csv")
    SHEET.assign(sample=NUMBERS).to_csv("s.csv", index=False)
    reads_as("m.csv", LEVELS.set_axis(NUMBERS.astype(str), axis=1).iloc[:, ORDER], "--samples", "s.csv")


@pytest.mark.parametrize("first", [[f"family{k // 2}" for k in range(40)], range(1, 41)], ids=["families", "numbers"])
def test_the_column_headed_gene_names_the_genes(reads_as, first):
    LEVELS.rename_axis("gene").reset_index().set_axis(pd.Index(first, name="kin")).to_csv("m.csv")
    reads_as("m.csv", LEVELS)


def test_a_gct_with_row_numbers_keeps_its_names(reads_as, tmp_path):
    body = COUNTS.rename_axis("Name").reset_index().rename_axis("id").to_csv(sep="\t")
    (tmp_path / "m.gct").write_text("#1.3\n40\t20\t1\t0\n" + body)
    reads_as("m.gct", COUNTS)


STRANGERS = {
    "coarser numbers": (LEVELS, {"RIN": RANDOM.uniform(6, 9, 20).round(1), "PMI": RANDOM.integers(5, 12, 20)}),
    "fractions among counts": (COUNTS, {"RIN": RANDOM.uniform(6, 9, 20).round(1)}),
    "words far from the genes": (COUNTS, {"mapped_reads": RANDOM.integers(10**7, 10**8, 20)}),
}


@pytest.mark.parametrize("kind", STRANGERS)
@pytest.mark.parametrize("at_start", [True, False])
@pytest.mark.parametrize("turned", [True, False])
def test_numbers_that_are_not_genes_are_asked_about(rewired, reads_as, kind, at_start, turned):
    genes, columns = STRANGERS[kind]
    parts = [pd.DataFrame(columns, SAMPLES).T, genes]
    table = pd.concat(parts if at_start else parts[::-1])
    (table.T if turned else table).to_csv("m.csv")
    names = ",".join(columns)
    assert f"--ignore '{names}'" in rewired("inspect", "m.csv", "--samples", "sheet.csv", status=2).stderr
    reads_as("m.csv", genes, "--samples", "sheet.csv", "--ignore", names)
    reads_as("m.csv", table, "--samples", "sheet.csv", "--ignore", "none")


def test_scattered_numbers_and_a_closing_panel_are_asked_about(rewired):
    mito = pd.DataFrame({"pct_mito": RANDOM.uniform(1, 9, 20)}, SAMPLES).T
    panel = COUNTS[:3].set_axis(["CD3_ADT", "CD4_ADT", "CD8_ADT"])
    tables = {"pct_mito": [COUNTS[:20], mito, COUNTS[20:]], "CD3_ADT,CD4_ADT,CD8_ADT": [COUNTS, panel]}
    for names, parts in tables.items():
        pd.concat(parts).to_csv("m.csv")
        assert f"--ignore '{names}'" in rewired("inspect", "m.csv", status=2).stderr
    pd.concat([LEVELS.add_prefix(k, axis=0) for k in "ABC"]).T.assign(PMI=RANDOM.uniform(90, 900, 20).round(3)).to_csv(
        "m.csv"
    )
    assert "--ignore 'PMI'" in rewired("inspect", "m.csv", "--samples", "sheet.csv", status=2).stderr


def test_a_column_without_a_group_is_left_out(reads_as):
    pd.concat([SHEET.set_index("sample").T, COUNTS.assign(fold=-1.5)]).to_csv("m.csv")
    assert "Left out fold" in reads_as("m.csv", COUNTS)


def test_extreme_and_oddly_named_genes_are_genes(reads_as):
    levels = pd.DataFrame(np.exp(RANDOM.normal(np.linspace(12, -3, 40)[:, None], 0.3, (40, 20))), GENES, SAMPLES)
    levels.rename({"GEN0": "ALB", "GEN39": "tdTomato"}).to_csv("m.csv", float_format="%.6g")
    reads_as("m.csv", pd.read_csv("m.csv", index_col=0), "--samples", "sheet.csv")


def test_numbers_among_the_leading_labels_describe_the_samples(reads_as):
    labels = SHEET.set_index("sample").assign(PMI=NUMBERS * 3, site=["a", "b"] * 10)
    pd.concat([labels, COUNTS.T], axis=1).to_csv("m.csv")
    assert GROUPS in reads_as("m.csv", COUNTS)


@pytest.mark.parametrize("summary", ["sum", "mean"])
@pytest.mark.parametrize("turned", [True, False])
def test_a_total_is_known_by_its_values(reads_as, summary, turned):
    table = pd.concat([COUNTS.agg([summary]).round(2).set_axis(["ALL"]), COUNTS])
    (table.T if turned else table).to_csv("m.csv")
    assert f"the {summary} of the genes" in reads_as("m.csv", COUNTS, "--samples", "sheet.csv")


def test_a_misspelt_ignore_is_refused(rewired):
    LEVELS.to_csv("m.csv")
    assert "'GEN99', which is no row" in rewired("inspect", "m.csv", "--ignore", "GEN1,GEN99", status=2).stderr


@pytest.mark.parametrize("cells", [[-1.5, 0.25], ["Inf", "1,234"], ["0", "0", "0", "3q21"]])
def test_a_column_that_is_left_out_has_no_say(reads_as, cells):
    COUNTS.assign(extra=np.resize(cells, 40)).to_csv("m.csv")
    summary = reads_as("m.csv", COUNTS, "--samples", "sheet.csv")
    assert "counts from" in summary
    assert "lacks 1 sample of m.csv: extra" in summary


def test_a_column_of_words_and_a_filler_is_annotation(reads_as):
    COUNTS.assign(band=[f"{k}q21" if k % 4 == 3 else "0" for k in range(40)]).to_csv("m.csv")
    reads_as("m.csv", COUNTS)


def test_antibodies_are_left_out_of_any_format(reads_as):
    kinds = pd.DataFrame({"kind": ["Gene Expression"] * 30 + ["Antibody Capture"] * 10}, GENES)
    anndata.AnnData(COUNTS.T.to_numpy("f4"), SHEET.set_index("sample"), kinds).write_h5ad("m.h5ad")
    pd.concat([kinds, COUNTS], axis=1).to_csv("m.csv")
    for file in ("m.h5ad", "m.csv"):
        assert "Antibody Capture" in reads_as(file, COUNTS[:30])


@pytest.mark.parametrize(
    "form", ["{}Aligned.sortedByCoord.out.bam", "/data/{}/accepted_hits.bam", "GSM1{1}_{0}_counts"]
)
def test_a_sample_is_found_within_a_longer_name(reads_as, form):
    table = COUNTS.set_axis([form.format(name, k) for k, name in enumerate(SAMPLES)], axis=1)
    table.to_csv("m.csv")
    assert GROUPS in reads_as("m.csv", table, "--samples", "sheet.csv")


def test_a_longer_name_among_exact_ones_is_another_sample(reads_as):
    COUNTS.rename(columns={"S00": "S00_treated"}).to_csv("m.csv")
    reads_as("m.csv", COUNTS.drop(columns="S00"), "--samples", "sheet.csv")


@pytest.mark.parametrize("order", [["sample", "group"], ["group", "sample"]])
@pytest.mark.parametrize("asked", ["group", "tissue"])
def test_a_sheet_with_samples_in_columns(reads_as, order, asked):
    COUNTS.to_csv("m.csv")
    SHEET[order].assign(tissue=SHEET.group).T.to_csv("s.csv", header=False)
    assert GROUPS in reads_as("m.csv", COUNTS, "--samples", "s.csv", "--group", asked)


@pytest.mark.parametrize("note", ['labelled "B"', '"B" tube', 'disk 5"'])
def test_cells_with_quotes_do_not_hide_the_delimiter(reads_as, note):
    COUNTS.to_csv("m.csv")
    SHEET.assign(note=note).to_csv("s.csv", index=False)
    assert GROUPS in reads_as("m.csv", COUNTS, "--samples", "s.csv")


def test_workbooks_with_numbers_as_text_and_merged_groups(reads_as):
    with pd.ExcelWriter("text.xlsx") as book:
        COUNTS.astype(str).to_excel(book, sheet_name="counts")
        SHEET.assign(rin=NUMBERS).to_excel(book, sheet_name="samples", index=False)
    COUNTS.rename_axis("gene").set_axis(pd.MultiIndex.from_frame(SHEET[["group", "sample"]]), axis=1).to_excel(
        "across.xlsx"
    )
    SHEET.set_index(["group", "sample"]).assign(rin=7).to_excel("down.xlsx", startrow=1)
    book = openpyxl.load_workbook("down.xlsx")
    book.active["A1"] = "The samples"
    book.active.merge_cells("A1:C1")
    book.save("down.xlsx")
    for arguments in (["text.xlsx"], ["across.xlsx"], ["text.xlsx", "--samples", "down.xlsx"]):
        assert GROUPS in reads_as(arguments[0], COUNTS, *arguments[1:])


def test_every_value_of_a_repeated_geo_field_is_kept(rewired, tmp_path):
    fields = [["treatment: none", "treatment: A", "treatment: A"], ["", "", "treatment: B"]]
    lines = ["!Sample_geo_accession\tS00\tS01\tS02", *("\t".join(["!Sample_characteristics_ch1", *f]) for f in fields)]
    (tmp_path / "series.txt").write_text("\n".join(lines))
    COUNTS.to_csv("m.csv")
    summary = rewired("inspect", "m.csv", "--samples", "series.txt", "--group", "treatment").stdout
    assert "A (1), A + B (1), none (1)" in summary


@pytest.mark.parametrize(
    ("options", "compared"),
    [
        (["--case", "ill", "--control", "well"], None),
        (["--case", "ill", "--control", "rest"], None),
        (["--groups", "all"], None),
        (["--case", "ill,Ill.", "--control", "well"], "Ill.,ill (20 samples) with well (10 samples)"),
        (["--case", "ill", "--control", "Ill."], "ill (10 samples) with Ill. (10 samples)"),
        (["--case", "well", "--control", "rest"], "well (10 samples) with rest (20 samples)"),
    ],
)
def test_groups_that_are_spelt_alike_stop_the_run_where_it_matters(rewired, write_study, tmp_path, options, compared):
    values = np.random.default_rng(0).normal(size=(2, 15, 6))
    study = write_study(*values, state=["ill", "Ill.", "well"] * 10)[:3]
    done = rewired("run", *study, "--group", "state", *options, "--out", tmp_path / "out", status=0 if compared else 2)
    assert compared in done.stdout if compared else "'Ill.' and 'ill' may be one group or two" in done.stderr
