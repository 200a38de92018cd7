"""Every way to hand over the same study gives the same edges."""

import anndata
import numpy as np
import pandas as pd
import polars
import pytest
import rewired
from scipy import sparse

FRAMES = {
    "samples in rows": lambda values: values.T,
    "genes in a column": lambda values: values.rename_axis("gene").reset_index(),
    "genes in an unheaded column, reordered": lambda values: values.rename_axis("x").reset_index()[::-1],
    "single precision": lambda values: values.astype(np.float32),
    "nullable": lambda values: values.astype("Float64"),
    "objects": lambda values: values.astype(object),
    "sparse": lambda values: values.astype(pd.SparseDtype(float, 0)),
    "reversed view": lambda values: values.iloc[::-1, ::-1],
}
ARRAYS = [np.ascontiguousarray, np.asfortranarray, np.float32, np.transpose, np.ndarray.tolist]
SPARSE = [sparse.csr_matrix, sparse.csc_array, sparse.coo_matrix]


def assert_same_numbers(results, expected):
    """For other names, which may change the order of sums and the permutations."""
    assert results.edges["case"][0] == pytest.approx(expected.edges["case"][0], abs=1e-5)
    assert results.edges["control"][0] == pytest.approx(expected.edges["control"][0], abs=1e-5)


def test_the_planted_edge_comes_first(expected):
    first = expected.edges.iloc[0]
    assert ({first.source, first.target}, first.change, first.selected) == ({"g00", "g01"}, "gained", True)


@pytest.mark.parametrize("form", FRAMES)
def test_frames(analyse, values, expected, form):
    assert analyse(FRAMES[form](values)).edges.equals(expected.edges)


def test_a_frame_may_carry_its_groups(analyse, values, samples, expected):
    frame = values.T.rename(columns={"g11": "TF"}).assign(group=[1] * 40 + [0] * 40)
    results = analyse(frame, None, case=1)
    assert set(results.genes["gene"]) == {*values.index[:11], "TF"}
    assert_same_numbers(results, expected)


@pytest.mark.parametrize("form", ARRAYS + SPARSE)
def test_arrays_go_by_position(analyse, values, samples, expected, form):
    results = analyse(form(values.to_numpy()), samples)
    assert {results.edges["source"][0], results.edges["target"][0]} == {"0", "1"}
    assert_same_numbers(results, expected)


def test_masked_cells_are_missing(analyse, values):
    masked = np.ma.masked_greater(values.to_numpy(), 2.5)
    assert analyse(masked).edges.equals(analyse(masked.filled(np.nan)).edges)
    assert not analyse(masked).edges.equals(analyse(masked.data).edges)


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.csc_matrix])
def test_anndata_in_memory_backed_and_as_a_file(analyse, values, samples, expected, form, tmp_path):
    obs = samples.set_index("sample").rename(columns={"group": "state"}).astype({"state": "category"})
    data = anndata.AnnData(form(values.T.to_numpy(np.float32)), obs, pd.DataFrame(index=values.index))
    data.write_h5ad(tmp_path / "data.h5ad")
    # h5py has the file open, through an HDF5 library of its own.
    backed = anndata.read_h5ad(tmp_path / "data.h5ad", backed="r")
    for given in (data, data[::-1], backed, tmp_path / "data.h5ad"):
        assert analyse(given, None, group="state").edges.equals(expected.edges)
    assert analyse(backed[4:], None, group="state").record["case_samples"] == 36


def test_anndata_layers_and_symbols(analyse, values, samples, expected):
    var = pd.DataFrame({"gene_symbols": values.index.str.upper()}, values.index)
    data = anndata.AnnData(values.T.to_numpy(), samples.set_index("sample"), var)
    data.raw = data.copy()
    data.layers["kept"], data.X = data.X.copy(), data.X**2
    for given, layer in ((data, "kept"), (data[:, :5], "raw")):
        results = analyse(given, None, layer=layer)
        assert results.edges.drop(columns=["source_symbol", "target_symbol"]).equals(expected.edges)
        assert results.genes["alias"].equals(results.genes["gene"].str.upper())
    with pytest.raises(rewired.InputError, match="one of kept, raw"):
        analyse(data, None, layer="counts")


def test_sample_tables_and_labels(analyse, samples, expected):
    shuffled = samples.sample(frac=1, random_state=1)
    by_name = shuffled.set_index("sample")
    named = [shuffled, by_name, by_name["group"], by_name["group"].to_dict(), shuffled.astype({"group": "category"})]
    in_order = [list(samples["group"]), samples["group"], pd.Categorical(samples["group"]), samples[["group", "age"]]]
    for table in named + in_order:
        assert analyse(table=table).edges.equals(expected.edges)
    assert analyse(table=samples["group"] == "ill", case=True).edges.equals(expected.edges)


def test_integer_names_are_names_and_not_positions(analyse, values, expected):
    frame = pd.DataFrame(values.to_numpy())
    table = pd.DataFrame({"sample": range(80), "group": [1.0] * 40 + [0.0] * 40}).sample(frac=1, random_state=1)
    for given in (table, table.reset_index(drop=True), table["group"], table.astype(float).set_index("sample")):
        assert_same_numbers(analyse(frame, given, case=1), expected)


def test_a_missing_label_sets_its_sample_aside(analyse, samples):
    labels = samples["group"].astype("category").mask(samples.index < 3)
    assert analyse(table=labels).record["case_samples"] == 37


def test_options_take_lists_and_frames_in_place_of_files(analyse, values):
    methylation = pd.DataFrame(np.random.default_rng(3).normal(size=(2, 80)), ["cg1", "cg2"], values.columns)
    results = analyse(
        genes=values.index[:8],
        regulators={"g00"},
        omics={"methylation": methylation},
        covariates=["age"],
        gene_sets={"first": values.index[:5]},
    )
    assert set(results.edges["source"]) == {"g00", "cg1", "cg2"}
    assert set(results.edges["target"]) == set(values.index[:8])
    assert list(results.pathways["pathway"]) == ["first"]
    assert results.record["options"]["covariates"] == ["age"]


def test_lambda_has_two_spellings(analyse):
    results = analyse(method="ldgm", lambda_=0.4)
    assert results.record["penalty"] == 0.4
    assert results.edges.equals(analyse(method="ldgm", **{"lambda": 0.4}).edges)


def test_bad_input_raises_ordinary_exceptions(analyse, values, samples):
    broken = sparse.csc_matrix(values.to_numpy())
    broken.indices[0] = 99
    for error, message, arguments in [
        (ValueError, "`top_variable` is '1'", {"top_variable": 1}),
        (TypeError, "Did you mean 'permutations'", {"permutation": 10}),
        (TypeError, "dict by name", {"gene_sets": ["g00"]}),
        (ValueError, "no sample", {"table": samples.assign(sample=[f"donor{k + 100}" for k in range(80)])}),
        (ValueError, "79 samples by position", {"table": list(samples["group"][1:])}),
        (ValueError, "Give a matrix", {"expression": np.zeros(5)}),
        (ValueError, "complex", {"expression": values.to_numpy() * 1j}),
        (ValueError, "0 named rows", {"expression": values[:0]}),
        (ValueError, "infinite", {"expression": values.replace(0, np.inf)}),
        (ValueError, "damaged", {"expression": broken}),
        (ValueError, "not an AnnData", {"layer": "counts"}),
        (ValueError, "no-such-file", {"expression": "no-such-file.tsv"}),
    ]:
        with pytest.raises(error, match=message):
            analyse(**arguments)


def test_a_stray_word_does_not_drop_its_column(analyse, values):
    spoiled = values.astype(object)
    spoiled.iloc[2, 3] = "failed"
    with pytest.raises(rewired.InputError, match="'failed' in row 3"):
        analyse(spoiled)


def test_polars_frames(analyse, values, samples, expected):
    wide = polars.DataFrame({"gene": list(values.index), **{name: values[name].to_numpy() for name in values}})
    table = polars.DataFrame(samples.to_dict("list")).with_columns(polars.col("group").cast(polars.Categorical))
    for frame, labels in ((wide, table.reverse()), (wide.lazy(), table["group"]), (wide.unpivot(index="gene"), table)):
        assert analyse(frame, labels).edges.equals(expected.edges)


def test_a_long_frame_may_carry_its_groups(analyse, values, samples, expected):
    long = values.rename_axis("gene").reset_index().melt("gene", var_name="sample").merge(samples)
    assert analyse(long, None).edges.equals(expected.edges)


def test_counts_are_preferred_to_a_scaled_x(analyse, values, samples):
    counts = np.round(np.exp(values.T.to_numpy() / 2 + 4))
    data = anndata.AnnData(values.T.to_numpy(), samples.set_index("sample"), layers={"umi": sparse.csr_matrix(counts)})
    assert analyse(data, None).edges.equals(analyse(data, None, layer="umi").edges)
    assert not analyse(data, None).edges.equals(analyse(data, None, layer="X").edges)


def test_names_come_as_frames(analyse, values):
    network = pd.DataFrame({"source": "G00", "target": values.index[1:7].str.upper(), "weight": 1.0})
    results = analyse(
        annotation=dict(zip(values.index, "A" + values.index, strict=True)), regulators=network, gene_sets=network
    )
    assert set(results.edges["source"]) == {"g00"}
    assert list(results.pathways["pathway"]) == ["G00"]
    assert list(results.revise(gene_sets=network.assign(source="other")).pathways["pathway"]) == ["other"]
    assert "Ag00" in results.genes.to_csv()
