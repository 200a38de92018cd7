"""However the values were scaled or coded, that must make no finding, and must not hide a real one."""

import numpy as np
import pytest

PLANTED = [{"g0", "g1"}, {"g2", "g3"}, {"g4", "g5"}]


def three_edges(rng, genes=100, samples=60):
    values = rng.normal(size=(2 * samples, genes))
    values[:samples, 1:6:2] = 0.9 * values[:samples, 0:6:2] + 0.44 * values[:samples, 1:6:2]
    return values


def in_pairs(rng, genes, samples):
    """Genes 0 and 1 go together in both groups, as do 2 and 3, and so on."""
    values = rng.normal(size=(samples, genes))
    values[:, 1::2] = 0.9 * values[:, ::2] + 0.44 * values[:, 1::2]
    return values


def uneven(rng, samples):
    return np.r_[rng.normal(0, 0.6, samples // 2), rng.normal(0, 0.1, samples // 2)][:, None]


def counts(rng, samples=120, genes=300, depth=0.0, level=4.5, range_of_levels=1.2):
    activity = 0.35 * rng.normal(size=(samples, genes))
    return rng.poisson(np.exp(rng.normal(level, range_of_levels, genes) + activity + depth))


def per_million(values):
    return 1e6 * values / values.sum(axis=1, keepdims=True)


def logged_counts(rng):
    return np.log2(counts(rng, depth=uneven(rng, 120)) + 1)


def logged_deep_counts(rng):
    return np.log2(counts(rng, depth=uneven(rng, 120), level=8, range_of_levels=0.5) + 0.5).round(2)


def standardised_logged_counts(rng):
    values = logged_counts(rng)
    return (values - values.mean(axis=0)) / values.std(axis=0)


def length_scaled_counts(rng):
    reads = counts(rng, 80, 600, uneven(rng, 80), 2, 2.5)
    return reads * np.exp(rng.normal(0, 0.05, reads.shape))


def tpm_ruled_by_one_gene(rng):
    values = counts(rng) / rng.uniform(0.5, 5, 300)
    values[:60, 299] = values[:60].sum(axis=1) * rng.lognormal(0, 1, 60)
    return per_million(values)


def logged_tpm_ruled_by_one_gene(rng):
    return np.log2(tpm_ruled_by_one_gene(rng) + 1)


def genes_off_in_log_cpm(rng):
    values = counts(rng, 160, depth=rng.normal(0, 0.3, (160, 1)))
    values[:80, :20] = rng.poisson(0.02, (80, 20))
    return np.log2(per_million(values + 0.5))


def arrays_standardised_after_a_floor(rng):
    values = rng.normal(6, 1.5, 300) + rng.normal(size=(60, 300))
    values[:30, :12] = 0
    values = values.clip(4) * rng.uniform(0.8, 1.2, (60, 1))
    return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)


def arrays_scaled_after_a_ceiling(rng):
    values = rng.normal(8, 1, (120, 120))
    values[:60, :12] += 6
    return values.clip(max=13.5) + rng.normal(0, 0.15, (120, 1))


def genes_at_the_background(rng):
    values = 9 + 0.8 * in_pairs(rng, 100, 200)
    values[:100, :10] -= 7
    return np.logaddexp2(values, rng.normal(5, 0.4, values.shape))


def off_in_some_cases(rng, share):
    """Beside genes that fade gradually to zero, ten are deleted in some of the cases."""
    values = (np.r_[np.full(60, 5), rng.uniform(0, 2, 40)] + in_pairs(rng, 100, 300)).clip(0)
    values[:150, :10] *= rng.random((150, 10)) > share
    return values


def off_in_a_fifth_of_cases(rng):
    return off_in_some_cases(rng, 0.2)


def off_in_most_cases(rng):
    return off_in_some_cases(rng, 0.65)


def counts_off_in_a_third_of_cases(rng):
    values = rng.poisson(np.exp(5 + 0.6 * in_pairs(rng, 100, 300)))
    values[:150, :10] *= rng.random((150, 10)) > 0.33
    return values


NULLS = [
    logged_counts,
    logged_deep_counts,
    standardised_logged_counts,
    length_scaled_counts,
    tpm_ruled_by_one_gene,
    logged_tpm_ruled_by_one_gene,
    genes_off_in_log_cpm,
    arrays_standardised_after_a_floor,
    arrays_scaled_after_a_ceiling,
    genes_at_the_background,
    off_in_a_fifth_of_cases,
    off_in_most_cases,
    counts_off_in_a_third_of_cases,
]


@pytest.fixture
def run(rewired, write_study, tmp_path):
    def run(values, *options, name="study", status=0):
        out = tmp_path / f"{name}-results"
        study = write_study(*np.split(values, 2), name=name)
        done = rewired("run", *study, *options, "--out", out, "--threads", 1, "--top", 200, status=status)
        return done.stderr if status else out

    return run


def selected(edges):
    return [{edge.source, edge.target} for edge in edges[edges.selected].itertuples()]


@pytest.mark.parametrize("method", ["fisher", pytest.param("consensus", marks=pytest.mark.slow)])
@pytest.mark.parametrize("make", NULLS)
def test_the_scale_makes_no_finding(make, method, run, read_table):
    out = run(make(np.random.default_rng(0)), "--method", method)
    for table in ["edges", "modules", "module_genes"] if method == "consensus" else ["edges"]:
        assert read_table(out, table).selected.sum() <= 1, table


@pytest.mark.parametrize(("code", "unlogged"), [(0, True), (1, True), (0, False), (-999, False), (9999, False)])
def test_a_code_for_a_missing_value_is_no_measurement(code, unlogged, run, read_table):
    rng = np.random.default_rng(0)
    values = np.round(2 ** (three_edges(rng) + 22)) if unlogged else three_edges(rng) + 8
    gaps = rng.random(values.shape) < 0.15
    coded = read_table(run(np.where(gaps, code, values), "--method", "fisher"))
    assert coded.equals(read_table(run(np.where(gaps, np.nan, values), "--method", "fisher", name="blank")))
    assert all(edge in selected(coded) for edge in PLANTED)


def test_removing_the_overall_level_keeps_real_edges(run, read_table):
    rng = np.random.default_rng(0)
    found = selected(read_table(run(8 + three_edges(rng, 150) + 2 * uneven(rng, 120), "--method", "fisher")))
    assert all(edge in found for edge in PLANTED)
    assert len(found) <= 4


def test_a_sample_of_another_group_has_no_say_in_the_scale(rewired, write_study, read_table, tmp_path):
    rng = np.random.default_rng(0)
    case, control = np.split(counts(rng, 40, 100, uneven(rng, 40)), 2)
    tables = []
    for name, more in [("alone", control), ("beside", np.vstack([control, rng.normal(size=(1, 100))]))]:
        study = write_study(case, more, name=name)
        study[2].write_text(study[2].read_text().replace("s40\tcontrol", "s40\tpool"))
        rewired("run", *study, "--control", "control", "--method", "fisher", "--out", tmp_path / name / "out")
        tables.append(read_table(tmp_path / name / "out"))
    assert tables[0].equals(tables[1])


@pytest.mark.parametrize("total", [1e6, 1])
def test_the_most_variable_of_unlogged_genes_are_not_the_most_abundant(total, run, read_table):
    rng = np.random.default_rng(0)
    spreads = np.where(np.arange(200) < 20, 1, 0.3)
    levels = np.where(np.arange(200) < 20, 3, rng.normal(5, 1.5, 200))
    values = per_million(np.exp(levels + spreads * rng.normal(size=(60, 200)))) * total / 1e6
    out = run(values, "--top-variable", 20, "--method", "fisher")
    assert set(read_table(out, "genes").gene) == {f"g{k}" for k in range(20)}


def pearson_residuals(rng, depth):
    logs = rng.normal(-0.7, 1, 150) + 0.5 * in_pairs(rng, 150, 800)
    values = rng.poisson(np.exp(logs + depth))
    mean = np.outer(values.sum(axis=1), values.sum(axis=0)) / values.sum()
    return (values - mean) / np.sqrt(mean + mean**2 / 100)


def test_residuals_of_unequal_depth_are_sent_back_for_counts(run, read_table):
    rng = np.random.default_rng(0)
    depth = rng.normal(0, 0.35, (800, 1))
    unequal = pearson_residuals(rng, depth + np.repeat([-0.7, 0.4], 400)[:, None])
    assert "raw counts" in run(pearson_residuals(rng, uneven(rng, 800)), name="uneven", status=2)
    assert "raw counts" in run(unequal, status=2)
    run(unequal, "--scale", "continuous", "--method", "fisher", name="insisted")
    assert len(selected(read_table(run(pearson_residuals(rng, depth), "--method", "fisher", name="equal")))) <= 1


def intensities_absent_from_cases(rng):
    values = np.round(2 ** rng.normal(22, 1, (60, 100)))
    values[:30, :8] = 0
    return values


def counts_with_stray_reads(rng):
    values = counts(rng, 40, 100, level=6, range_of_levels=0.5)
    values[:20, :8] = rng.poisson(1.5, (20, 8))
    return values


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (genes_off_in_log_cpm, 20),
        (genes_at_the_background, 10),
        (off_in_most_cases, 10),
        (intensities_absent_from_cases, 8),
        (counts_with_stray_reads, 8),
    ],
)
def test_a_gene_that_is_off_in_one_group_is_a_finding(make, count, run, read_table):
    out = run(make(np.random.default_rng(1)), "--method", "fisher")
    genes, edges = read_table(out, "genes"), read_table(out)
    silent = genes[genes.explanation == "silent " + genes.gene]
    assert set(silent.gene) == {f"g{k}" for k in range(count)}
    assert (silent.expression_difference < 0).all()
    assert (silent.expression_q_value < 0.01).all()
    assert not set(silent.gene) & {*edges.source, *edges.target}


def test_rare_genes_and_fewer_reads_switch_nothing_off(run, read_table):
    depth = np.repeat([-1.2, 0], 12)[:, None]
    out = run(counts(np.random.default_rng(0), 24, 1500, depth, 0, 1.5), "--method", "fisher", "--top-variable", 50)
    assert len(read_table(out, "genes")) == 50


@pytest.mark.slow
def test_interferon_switches_genes_on_in_b_cells(rewired, read_table, shared, tmp_path):
    data = shared / "data" / "kang_bcells"
    study = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", "--group", "condition", "--case", "stim"]
    rewired("run", *study, "--paired", "donor", "--top-variable", 50, "--method", "fisher", "--out", tmp_path / "out")
    genes = read_table(tmp_path / "out", "genes").set_index("gene").loc[["IFIT1", "CXCL10"]]
    assert genes.explanation.tolist() == ["silent IFIT1", "silent CXCL10"]
    assert (genes.expression_difference > 0).all()
    assert (genes.expression_q_value < 0.05).all()
