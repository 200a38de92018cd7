"""Delimited text in the forms that programs and people save it in, and what is refused."""

import bz2
import gzip
import io
import lzma
import subprocess
import zlib

import numpy as np
import pandas as pd
import pytest

CLEAN = "gene\ta-1\ta-2\tb-1\tb-2\nTP53\t1.5\t1234.25\t3\t7\nMYC\t-2.5\t12\tNA\t8.125\nEGFR\t0.001\t22222\t5\t9\n"
CSV = CLEAN.replace("\t", ",")
SAMPLES = "sample,group\nb-2,ill\nb-1,ill\na-2,well\na-1,well\n"
GROUPS = "Groups:    ill (2), well (2)\n"
HEADER, *ROWS = CLEAN.splitlines()


def lines(*rows):
    return "".join(row + "\n" for row in rows)


def with_columns(heading, cells, at=1):
    rows = [row.split("\t") for row in [HEADER, *ROWS]]
    return lines(*("\t".join([*row[:at], new, *row[at:]]) for row, new in zip(rows, [heading, *cells], strict=True)))


def frame(text=CLEAN):
    return pd.read_csv(io.StringIO(text), sep="\t", index_col=0)


@pytest.fixture
def inspect(rewired, tmp_path):
    """Gives the matrix as read and the summary, or the error."""

    def run(content, *options, samples=None, status=0):
        for name, data in {"matrix": content, "samples": samples or ""}.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        options += ("--samples", "samples") if samples else ()
        done = rewired("inspect", "matrix", *options, "--write", "read.tsv", status=status, cwd=tmp_path)
        return done.stderr if status else ((tmp_path / "read.tsv").read_text(), done.stdout)

    return run


SAME_MATRIX = {
    "clean": CLEAN,
    "commas": CSV,
    "spaces": CLEAN.replace("\t", "   "),
    "decimal commas": CLEAN.replace("\t", ";").replace(".", ","),
    "decimal commas with tabs": CLEAN.replace(".", ","),
    "quoted decimal commas": lines(*('"' + r.replace(".", ",").replace("\t", '","') + '"' for r in [HEADER, *ROWS])),
    "windows": b"\xef\xbb\xbf" + CSV.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r"),
    "unicode text": b"\xff\xfe" + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "separator hint": "sep=|\n" + CLEAN.replace("\t", "|"),
    "titles and blanks": "Table S1. Levels, in TPM\n\n" + CSV.replace("\nMYC", "\n,,,,\n\nMYC") + "Made in 2020\n",
    "padded title": "Table S1,,,,\nExported,2024,,,\n" + CSV,
    "offset": lines("", *("\t" + row + "\t" for row in [HEADER, *ROWS])),
    "comments": lines("# made by a tool", HEADER, ROWS[0], "# checked", *ROWS[1:]),
    "header as comment": "#" + CLEAN,
    "title above spaces": "Levels of three genes in four samples\n" + CLEAN.replace("\t", " "),
    "short header": CLEAN.removeprefix("gene\t"),
    "row numbers": with_columns("", "123", at=0),
    "units row": lines(HEADER, "\tTPM\tTPM\tTPM\tTPM", *ROWS),
    "total": CLEAN + "Total\t1\t2\t3\t4\n",
    "star": lines(HEADER, "N_unmapped\t9\t9\t9\t9", "N_noFeature\t9\t9\t9\t9", *ROWS, "__ambiguous\t1\t1\t1\t1"),
    "entrez": with_columns("Entrez_Gene_Id", ["7157", "4609", "1956"]),
    "trailing annotation": with_columns("notes\tlogFC", ["a b\t1.5", "\t2", "c\t-1"], at=5),
    "names last": frame().assign(gene=frame().index).to_csv(index=False),
    "typeset minus": CLEAN.replace("-2.5", "\u22122.5"),
    "missing as empty": CLEAN.replace("NA", ""),
    "missing as error": CLEAN.replace("NA", "#N/A"),
    "gzip members": gzip.compress(CLEAN[:30].encode()) + gzip.compress(CLEAN[30:].encode()) + gzip.compress(b""),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "gct": "#1.2\n3\t4\n" + with_columns("Description", ["na"] * 3),
}


@pytest.mark.parametrize("samples", [None, SAMPLES], ids=["alone", "with samples"])
@pytest.mark.parametrize("form", SAME_MATRIX)
def test_every_form_gives_the_clean_matrix(inspect, form, samples):
    assert inspect(SAME_MATRIX[form], samples=samples)[0] == CLEAN


SAME_SAMPLES = {
    "other case": SAMPLES.replace("sample,group", "Sample,GROUP"),
    "no header": SAMPLES.removeprefix("sample,group\n"),
    "short header": SAMPLES.removeprefix("sample,").replace(",", " "),
    "header as comment": "#" + SAMPLES,
    "title": "Exported,2024\n\n" + SAMPLES,
    "names last": lines(*(",".join(row.split(",")[::-1]) for row in SAMPLES.splitlines())),
    "as R spells them": SAMPLES.replace("-", "."),
    "as paths": SAMPLES.replace("\na", "\nbam/a").replace("-1,", "-1.bam,").replace("-2,", "-2.sorted.bam,"),
    "unnamed notes": SAMPLES.replace("group", "group,").replace("l\n", "l,fine\n"),
    "a row for each run": SAMPLES + "a-1,well\n",
    "note on two lines": SAMPLES.replace("group", "group,note").replace("b-2,ill", 'b-2,ill,"one,\ntwo"'),
    "latin-1 note": SAMPLES.replace("group", "group,note").replace("b-2,ill", "b-2,ill,café").encode("latin-1"),
    "cls with names": "4 2 1\n# ill well\nwell well ill ill\n",
    "cls with numbers": "4 2 1\n# well ill\n0 0 1 1\n",
}


@pytest.mark.parametrize("form", SAME_SAMPLES)
def test_every_sample_table_gives_the_groups(inspect, form):
    assert GROUPS in inspect(CLEAN, samples=SAME_SAMPLES[form])[1]


def test_samples_in_rows_are_found_by_the_table_or_the_option(inspect):
    turned = frame().T.to_csv()
    read, summary = inspect(turned, samples=SAMPLES)
    assert read == CLEAN
    assert "the rows are samples" in summary
    assert inspect(turned, "--orientation", "samples")[0] == CLEAN


def test_genes_that_read_like_headings_stay_genes(inspect):
    content = CLEAN.replace("TP53", "TF").replace("MYC", "run").replace("EGFR", "GC")
    assert inspect(frame(content).T.to_csv(), samples=SAMPLES)[0] == content


def test_groups_and_covariates_in_the_matrix_file_are_not_genes(inspect):
    labels = {"Group": ["well", "well", "ill", "ill"], "age": [31, 45, 50, 28], "rin": [7.5, 8, 9, 6]}
    as_columns = frame().T.assign(**labels)
    as_rows = lines(HEADER, *("\t".join([name, *map(str, cells)]) for name, cells in labels.items()), *ROWS)
    for content in [as_columns.to_csv(), as_rows]:
        read, summary = inspect(content, "--covariates", "rin")
        assert read == CLEAN
        assert GROUPS in summary
    assert GROUPS in inspect(as_columns.to_csv(index=False))[1]


def test_the_sample_table_outranks_groups_in_the_file(inspect):
    assert GROUPS in inspect(lines(HEADER, "group\tx\tx\tx\ty", *ROWS), samples=SAMPLES)[1]


def test_numbered_samples_and_genes_are_not_confused(inspect):
    counts = pd.DataFrame(np.arange(120).reshape(30, 4) * 3, index=range(1, 31), columns=["4", "2", "3", "1"])
    expected = counts.to_csv(sep="\t", index_label="gene")
    samples = '"","sample","group"\n"1",4,"ill"\n"2",3,"well"\n"3",2,"well"\n"4",1,"well"\n'
    for content in [counts.to_csv(), counts.T.to_csv(), counts.to_csv(index_label="GeneID")]:
        assert inspect(content, samples=samples)[0] == expected
    assert "Groups:    ill (1)," in inspect(counts[["4", "2"]].to_csv(), samples=samples)[1]
    assert "no sample of matrix" in inspect(counts.add_prefix("s").to_csv(), samples=samples, status=2)


@pytest.mark.parametrize("row", ['"{}, left" {} {}', "{}, left;{},0;{},0"])
def test_commas_inside_names_are_not_the_delimiter(inspect, row):
    content = lines(row.format("gene", "a", "b").replace(",0", ""), row.format("x", 1, 2), row.format("y", 3, 4))
    assert inspect(content)[0] == "gene\ta\tb\nx, left\t1\t2\ny, left\t3\t4\n"


def test_a_first_row_of_data_is_not_taken_for_a_header(inspect):
    read, summary = inspect("ENSG1\tTP53\t3\t7\nENSG2\tMYC\t4\t8\nENSG3\t\t5\t9\n")
    assert read == "gene\tcolumn 3\tcolumn 4\nENSG1\t3\t7\nENSG2\t4\t8\nENSG3\t5\t9\n"
    assert "no header" in summary


def test_the_summary_names_what_is_left_over_and_what_is_wrong(inspect):
    content = CLEAN + "MYC\t1\t1\t1\t1\n\t1\t2\t3\t4\n2-Sep\t1\t2\t3\t4\n"
    summary = inspect(content, samples=SAMPLES.replace("b-2,ill", "c-9,ill"))[1]
    assert "1 sample that matrix lacks: c-9" in summary
    assert "lacks 1 sample of matrix: b-2" in summary
    assert "SEPT2 and MARCH1: 2-Sep" in summary
    assert "1 missing cell; 1 unnamed row; 1 repeated name (MYC); 1 constant gene (MYC)" in summary


def test_what_is_written_reads_back_the_same(inspect):
    written = inspect(
        CLEAN.replace("TP53", "=1+1").replace("MYC", '"a ""b"""').replace("12\t", "0.1234567890123456\t")
    )[0]
    assert "'=1+1" in written
    assert inspect(written)[0] == written


def test_pipes_are_read(rewired, tmp_path):
    (tmp_path / "m.gz").write_bytes(gzip.compress(CLEAN.encode()))
    (tmp_path / "s.csv").write_text(SAMPLES)
    command = ["bash", "-c", '"$0" inspect <(zcat m.gz) --samples <(gzip -c s.csv)', rewired.path]
    assert GROUPS in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout


def test_the_input_is_never_overwritten(rewired, tmp_path):
    (tmp_path / "m.csv").write_text(CSV)
    rewired("inspect", "m.csv", "--write", tmp_path / "m.csv", cwd=tmp_path, status=2)
    assert (tmp_path / "m.csv").read_text() == CSV


BAD_MATRICES = {
    "line 3 ('MYC'), column 'a-2': 'high' is not a number": CLEAN.replace("\t12\t", "\thigh\t"),
    "line 2 ('TP53'), column 'a-2': '1,234.25' is not a number": CLEAN.replace("1234", "1,234"),
    "line 2 ('TP53'), column 'b-1': 'x' is not a number": "gene\ta-1\tb-1\nTP53\t1\tx\nMYC\t1\t2\nEGFR\t1\t2\n",
    "column 'b-2': 'low' is not a number": lines(HEADER, *(row.rsplit("\t", 1)[0] + "\tlow" for row in ROWS)),
    "line 3 ('MYC') has 4 cells where the table has 5": CLEAN.replace("\t12\t", "\t"),
    "line 3 ('MYC') has 6 cells": CLEAN.replace("\t12\t", "\t12\t13\t"),
    "may have been cut short": CLEAN[:-5],
    "column 5 has numbers but no name": CLEAN.replace("\tb-2", ""),
    "logarithm of zero": CLEAN.replace("-2.5", "-Inf"),
    "division by zero": CLEAN.replace("22222", "1e999"),
    "samples 1 and 2 are both named 'a-1'": CLEAN.replace("a-2", "a-1"),
    "line 2 opens a quote": CLEAN.replace("\t7\n", '\t"7\n').replace("8.125", '8"'),
    "could stand before decimals or between thousands": "gene\ta-1\tb-1\nTP53\t1,234\t950\nMYC\t12\t22,222\n",
    "numbers such as '1.234'": "gene;a-1;b-1\nTP53;1.234;950\nMYC;12;22.222\n",
    "numbers such as '22.222'": "gene\ta-1\tb-1\nTP53\t22.222\t950\nMYC\t12\t1.234\n",
    "columns such as 'x1', 'x2' and 'y1'": CLEAN.replace("a-", "x").replace("b-", "y"),
    "promises 4 genes": "#1.2\n4\t4\n" + with_columns("Description", "xyz"),
    "does not end": "!Series_title\tx\n!series_matrix_table_begin\n" + CLEAN,
    "is empty": "",
    "no column of numbers": HEADER,
    "cut short or damaged (it ends too early)": gzip.compress(CLEAN.encode())[:-12],
    "incorrect data check": gzip.compress(CLEAN.encode())[:-8] + bytes(8),
    "matrix is cut short or damaged": lzma.compress(CLEAN.encode())[:-30],
    "an R object": gzip.compress(b"X\n\0\0\0\3"),
    "old or password-protected Excel": b"\xd0\xcf\x11\xe0" + bytes(100),
    "longer than the limit of 10,000 bytes": CLEAN.replace("MYC", "M" * 10_001),
}


@pytest.mark.parametrize("message", BAD_MATRICES)
def test_a_bad_matrix_is_refused_with_its_place_and_cause(inspect, message):
    assert message in inspect(BAD_MATRICES[message], samples=SAMPLES, status=2)


BAD_SAMPLES = {
    "sample 'a-1' has two rows, with 'well' and 'ill'": SAMPLES + "a-1,ill\n",
    "line 6 has 3 cells where the header has 2": SAMPLES + "c,ill,very\n",
    "2 columns named 'group'": SAMPLES.replace("group", "group,group"),
    "describes no samples": "sample,group\n",
    "describes 5 samples by position": "5 2 1\n# a b\na a b b b\n",
    "programs disagree": "4 2 1\n# well ill\n1 1 0 0\n",
}


@pytest.mark.parametrize("message", BAD_SAMPLES)
def test_a_bad_sample_table_is_refused(inspect, message):
    assert message in inspect(CLEAN, samples=BAD_SAMPLES[message], status=2)


def test_the_first_bad_line_is_the_one_reported(inspect):
    rows = [f"g{k}" + "\t1" * 999 + ("\tx" if k in (260, 263, 700) else "\t1") for k in range(800)]
    content = lines("gene\t" + "\t".join(f"s{k}" for k in range(1000)), *rows)
    assert "line 262 " in inspect(content, "--threads", "4", status=2)


@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_an_archive_that_expands_without_end_is_refused(inspect, packer):
    member = packer.compress(bytes(2**23))
    assert "expands to more than 500 times" in inspect(member * (2**17 // len(member) + 40), status=2)


@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_an_archive_cut_anywhere_is_refused(inspect, packer):
    whole = packer.compress(CLEAN.encode())
    for length in [*range(12, len(whole), 13), len(whole) - 1]:
        assert "cut short or damaged" in inspect(whole[:length], status=2)


def test_too_many_rows_are_refused(inspect):
    assert "limit of 10,000,000 rows" in inspect(b"g\t1\n" * 10_002_000, status=2)


LISTS = {
    "lines": "TP53\r\n\r\n# comment\r\nEGFR\r\n",
    "one line": "TP53, EGFR",
    "header": "Gene Symbol\nTP53\nEGFR\n",
    "from R": '"","x"\n"1","TP53"\n"2","EGFR"\n',
    "second column": "Ensembl ID\tfamily\tname\nENSG1\tp53\tTP53\nENSG2\tkinase\tEGFR\n",
    "row names of results": "baseMean\tpadj\nTP53\t5\t0.1\nEGFR\t7\t0.2\n",
}


@pytest.mark.parametrize("form", LISTS)
def test_every_gene_list_chooses_the_same_genes(rewired, write_study, read_table, tmp_path, form):
    case, control = np.random.default_rng(1).normal(size=(2, 12, 3))
    (tmp_path / "genes").write_text(LISTS[form])
    study = write_study(case, control, genes=["TP53", "MYC", "EGFR"])
    rewired("run", *study, "--genes", tmp_path / "genes", "--method", "fisher", "--out", tmp_path / "out")
    assert sorted(read_table(tmp_path / "out", "genes").iloc[:, 0]) == ["EGFR", "TP53"]
    checksum = f"crc32:{zlib.crc32((tmp_path / 'genes').read_bytes()):08x}"
    assert checksum in (tmp_path / "out" / "run.json").read_text()


def random_study(random):
    """A matrix and a sample table in a random mix of habits, with the matrix and the groups that they hold."""
    genes, samples = random.choice([3, 8, 40, 300]), random.choice([4, 9, 40])
    gene_names = random.choice(["G{}", "{}", "ENSG{:011}.2", "{}_at", "HLA-{} b"])
    sample_names = random.choice(["s{}", "{}", "{}-T", "2020{:04}", "P {}, left"])
    values = random.choice(["counts", "decimals"])
    numbers = (
        random.poisson(30, (genes, samples)) if values == "counts" else random.normal(2, 3, (genes, samples)).round(4)
    )
    matrix = pd.DataFrame(numbers, [gene_names.format(1001 + 7 * k) for k in range(genes)])
    matrix.columns = [sample_names.format(k + 1) for k in random.permutation(samples)]
    matrix = matrix.mask(random.random(matrix.shape) < random.choice([0, 0.05]))
    table = pd.DataFrame({"id": matrix.columns, "group": np.resize(["x", "y", "y"], samples)})
    table["age"] = random.integers(1, 60, samples)
    written = matrix.copy() if random.random() < 0.6 else matrix.T
    if random.random() < 0.3:
        written.insert(0, "remark", [f"some text {k}" for k in range(len(written))])
    delimiter, decimal = [("\t", "."), (",", "."), (";", ","), (" ", ".")][random.integers(4)]
    text = written.to_csv(
        sep=delimiter,
        decimal=decimal,
        index_label=[None, False, "ID", "Whatever"][random.integers(4)],
        na_rep="NA" if delimiter == " " else random.choice(["NA", ""]),
        quoting=int(random.choice([0, 2])) if decimal == "." or values == "counts" else 0,
    )
    sheet = table.sample(frac=1, random_state=random).reset_index(drop=True).to_csv(index=random.random() < 0.5)
    return (
        random.choice(["", "Table 2. Levels in samples of liver\n\n"]) + text,
        sheet,
        matrix,
        table.group.value_counts(),
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_mixes_of_habits_are_read_right(inspect, seed):
    text, sheet, matrix, sizes = random_study(np.random.default_rng(seed))
    read, summary = inspect(text, samples=sheet)
    read = pd.read_csv(io.StringIO(read), sep="\t", dtype={"gene": str}).set_index("gene")
    pd.testing.assert_frame_equal(read, matrix, check_dtype=False, check_names=False)
    assert f"x ({sizes.x}), y ({sizes.y})\n" in summary
