"""`rewired simulate` and `rewired evaluate`."""

import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score


@pytest.fixture
def simulate(rewired, read_table, tmp_path):
    """Gives the cases and the controls, with samples in rows, and the truth."""

    def run(*arguments):
        folder = tmp_path / "simulation"
        rewired("simulate", *arguments, "--out", folder, "--force")
        values = read_table(folder, "expression").set_index("gene").T
        groups = read_table(folder, "samples").set_index("sample")["group"]
        return values[groups == "case"], values[groups == "control"], read_table(folder, "truth")

    return run


@pytest.fixture
def analyse(rewired, tmp_path):
    def run(name, *options):
        folder = tmp_path / "simulation"
        inputs = [folder / "expression.tsv", "--samples", folder / "samples.tsv", "--case", "case"]
        rewired("run", *inputs, "--out", tmp_path / name, *options)
        return tmp_path / name

    return run


@pytest.fixture
def evaluate(rewired, tmp_path):
    def run(*arguments, truth=tmp_path / "simulation" / "truth.tsv"):
        done = rewired("evaluate", *arguments, "--truth", truth, "--out", tmp_path / "evaluation", "--force")
        return pd.read_csv(io.StringIO(done.stdout), sep="\t")

    return run


def test_dag_genes_are_their_regulators_plus_noise(simulate):
    case, control, truth = simulate("--n-case", 2000, "--n-control", 1000, "--n-genes", 60, "--weight", 0.7)
    assert (len(case), len(control)) == (2000, 1000)
    assert 35 < len(truth) < 85
    for group, values in {"case": case, "control": control}.items():
        noise = values.copy()
        for edge in truth.to_dict("records"):
            noise[edge["target"]] -= edge[group] * values[edge["source"]]
        # An edge that both networks happen to have is not in the truth.
        assert np.isclose(noise.std(), 0.1, rtol=0.1).sum() >= 58


def test_rewiring_a_dag_splits_its_edges_between_the_groups(simulate):
    assert simulate("--rewiring", 0)[2].empty
    everything, fifth = simulate("--rewiring", 1)[2], simulate("--rewiring", 0.2)[2]
    assert len(fifth) == round(0.2 * len(everything))
    assert abs((fifth["case"] > 0).sum() - (fifth["control"] > 0).sum()) <= 1


def test_scale_free_truth_is_the_change_in_partial_correlation(simulate):
    case, control, truth = simulate("--generator", "scale-free", "--n-genes", 30, "--density", 0.2, "--n-case", 8000)
    links = []
    for group, values in {"case": case, "control": control}.items():
        precision = np.linalg.inv(values.cov())
        partial = -precision / np.sqrt(np.outer(np.diag(precision), np.diag(precision)))
        sources, targets = (values.columns.get_indexer(truth[end]) for end in ("source", "target"))
        assert np.allclose(partial[sources, targets], truth[group], atol=0.05)
        assert np.linalg.eigvalsh(precision)[0] == pytest.approx(0.2, rel=0.1)
        links.append((partial < truth[group].min() / 2) & ~np.eye(30, dtype=bool))
    assert links[0].sum() == 2 * (3 * 30 - 6)
    assert (links[0].sum(axis=0) == links[1].sum(axis=0)).all()
    assert (links[0] != links[1]).sum() == 2 * len(truth)


@pytest.mark.parametrize("margins", ["skewed", "heavy", "mixed"])
def test_margins_keep_the_ranks_and_lose_normality(simulate, margins):
    normal, bent = simulate("--n-genes", 20)[0], simulate("--n-genes", 20, "--margins", margins)[0]
    assert (normal.corrwith(bent, method="spearman") > 0.9999).all()
    assert np.median([stats.shapiro(bent[gene]).pvalue for gene in bent]) < 0.01


@pytest.mark.parametrize("depth", [0.5, 2000])
def test_counts_have_the_mean_that_their_depth_implies(simulate, depth):
    counts = simulate("--n-genes", 2000, "--n-case", 20, "--margins", "counts", "--depth", depth)[0]
    assert (counts.dtypes == "int64").all()
    assert counts.to_numpy().mean() == pytest.approx(depth * np.exp((1.2**2 + 0.3**2 + 0.7**2) / 2), rel=0.25)


def test_the_seed_alone_decides_the_data(simulate):
    assert simulate("--threads", 1)[0].equals(simulate("--threads", 2)[0])
    assert not simulate()[0].equals(simulate("--seed", 2)[0])


def test_planting_hides_real_differences_and_adds_known_ones(simulate, write_study):
    rng = np.random.default_rng(0)
    case, control = rng.normal(size=(300, 12)), rng.normal(size=(200, 12))
    case[:, 1] += 2 * case[:, 0]
    study = write_study(case, control)
    case, control, truth = simulate(*study, "--planted", 0)
    assert (len(case), len(control), len(truth)) == (300, 200, 0)
    assert abs(case.corr() - control.corr()).max(axis=None) < 0.3
    case, control, truth = simulate(study[0], "--planted", 4, "--n-case", 250)
    change = case.cov() - control.cov()
    for edge in truth.itertuples():
        assert change.loc[edge.source, edge.target] == pytest.approx(edge.case - edge.control, abs=0.3)


def test_simulate_replaces_nothing_unasked_and_never_its_input(rewired, write_study, tmp_path):
    study = write_study(*np.random.default_rng(0).normal(size=(2, 20, 6)))
    before = study[0].read_bytes()
    assert "--force" in rewired("simulate", "--out", study[0].parent, status=2).stderr
    assert "own input" in rewired("simulate", *study, "--out", study[0].parent, "--force", status=2).stderr
    assert study[0].read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--n-genes", "2.5"], "whole number"),
        (["--generator", "tree"], "scale-free"),
        (["--generator", "plant"], "expression file"),
        (["--ridge", "1"], "--generator scale-free"),
        (["--depth", "5"], "--margins counts"),
        (["--genes", "50"], "--n-genes"),
        (["--density", "0.9"], "Lower --density"),
        (["--generator", "scale-free", "--n-genes", "4", "--density", "1", "--rewiring", "1"], "swapped"),
        (["--n-genes", "1e6", "--n-case", "1e7"], "fewer"),
    ],
)
def test_simulate_refuses_with_advice(rewired, tmp_path, arguments, advice):
    assert advice in rewired("simulate", *arguments, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("directed", [False, True])
def test_evaluate_agrees_with_scikit_learn(simulate, analyse, evaluate, read_table, directed):
    case, _, truth = simulate("--n-genes", 30, "--n-case", 25, "--density", 0.06)
    folders = [
        analyse("regression", "--method", "diffgrn", "--permutations", 20),
        analyse("cut", "--method", "fisher", "--permutations", 20, "--top", 25),
        analyse("sparse", "--method", "jgl", "--edges", 30),
    ]
    summary = evaluate(*folders, *["--directed"] * directed)
    wanted = ~np.eye(30, dtype=bool) if directed else np.triu(np.ones((30, 30), bool), 1)

    def by_pair(table, values, both_ways):
        matrix = np.zeros((30, 30))
        sources, targets = (case.columns.get_indexer(table[end]) for end in ("source", "target"))
        np.maximum.at(matrix, (sources, targets), values)
        np.maximum.at(matrix, (targets, sources), values * (both_ways | (not directed)))
        return matrix[wanted]

    correct = by_pair(truth, np.ones(len(truth)), False)
    for folder, row in zip(folders, summary.itertuples(), strict=True):
        edges = read_table(folder)
        undirected = (edges["direction"] == "none").to_numpy()
        scores = by_pair(edges, edges["score"].to_numpy(), undirected)
        selected = by_pair(edges, edges["selected"].to_numpy(float), undirected)
        assert row.auroc == pytest.approx(roc_auc_score(correct, scores), abs=1e-6)
        assert row.aupr == pytest.approx(average_precision_score(correct, scores), abs=1e-6)
        assert row.power == pytest.approx(selected @ correct / correct.sum(), abs=1e-6)
        assert row.false_share == pytest.approx(selected @ (1 - correct) / max(selected.sum(), 1), abs=1e-6)


def test_evaluate_reads_truths_as_people_write_them(rewired, simulate, analyse, evaluate, tmp_path):
    truth = simulate("--n-genes", 20)[2]
    folder = analyse("a<b&c", "--method", "fisher,dcp", "--permutations", 0)
    expected = evaluate(folder)
    assert [name.rsplit(":")[-1] for name in expected["name"]] == ["fisher", "dcp"]
    for plot in ("roc", "precision_recall"):
        assert "a<b&c:dcp" in "".join(ElementTree.parse(tmp_path / "evaluation" / f"{plot}.svg").getroot().itertext())
    file = tmp_path / "truth.csv"
    pairs = truth[["target", "source"]].to_csv(header=False, index=False)
    for text in (pairs, "a,b\n" + pairs + pairs + "G01,unmeasured\n", truth.iloc[:, ::-1].to_csv(index=False)):
        file.write_text(text)
        assert evaluate(folder, truth=file).equals(expected)
    file.write_text("source,target\n")
    assert evaluate(folder, truth=file)["auroc"].isna().all()
    for text, advice in {"source,target\nTP53,MDM2\n": "same way", "G01,G02\nG03,G04\nG05\n": "line 3"}.items():
        file.write_text(text)
        assert advice in rewired("evaluate", folder, "--truth", file, "--out", tmp_path / "no", status=2).stderr


@pytest.fixture
def design(rewired, read_table, tmp_path):
    """Gives the values, with samples in rows, the sample table and the truth."""

    def run(name, *arguments):
        rewired("simulate", "--design", name, "--n-case", 1500, *arguments, "--out", tmp_path / name, "--force")
        values, samples, truth = (read_table(tmp_path / name, table) for table in ("expression", "samples", "truth"))
        assert len(truth) > 3
        return values.set_index("gene").T, samples.set_index("sample"), truth

    return run


def slope_of(edge, values):
    return stats.linregress(values[edge.source], values[edge.target]).slope


SPARSE = ["--n-genes", 80, "--density", 0.005, "--rewiring", 0.5]


def test_an_edge_stands_out_in_one_of_several_groups(design):
    values, samples, truth = design("groups", "--levels", 4, *SPARSE)
    assert samples.group.value_counts().to_dict() == dict.fromkeys("ABCD", 1500)
    for edge in truth.itertuples():
        slopes = pd.Series({name: slope_of(edge, part) for name, part in values.groupby(samples.group)})
        assert (slopes.drop(edge.group) - slopes[edge.group]).abs().to_numpy() == pytest.approx(1, abs=0.25)


def test_an_edge_follows_the_trait(design):
    values, samples, truth = design("trait", *SPARSE)
    for edge in truth.itertuples():
        old, young = (
            values.loc[(samples.age - age).abs() < 4].pipe(lambda part, e=edge: part[e.source].corr(part[e.target]))
            for age in (74, 26)
        )
        assert (old - young) * np.sign(edge.case - edge.control) > 0.3


def test_an_edge_differs_in_one_cell_type_or_in_all(design):
    values, samples, truth = design("within", *SPARSE)
    assert {"all", "A"} <= set(truth.cell_type)
    for edge in truth.itertuples():
        for level, part in values.groupby(samples.cell_type):
            case, control = (slope_of(edge, group) for _, group in part.groupby(samples.group))
            expected = edge.case - edge.control if edge.cell_type in ("all", level) else 0
            assert case - control == pytest.approx(expected, abs=0.25)


def test_a_regulator_of_the_prior_gains_all_its_targets(design, read_table, tmp_path):
    values, samples, truth = design("prior")
    prior = read_table(tmp_path / "prior", "prior")
    assert prior.regulator.value_counts().tolist() == [25] * 4
    assert truth.source.nunique() == 1
    for edge in prior.itertuples():
        case, control = (part[edge.regulator].corr(part[edge.target]) for _, part in values.groupby(samples.group))
        assert case == pytest.approx(0.4 * edge.sign, abs=0.1)
        assert control == pytest.approx(0 if edge.regulator in set(truth.source) else 0.4 * edge.sign, abs=0.1)


@pytest.mark.parametrize("options", [[], ["--generator", "scale-free"], ["--design", "prior"]])
def test_a_second_cohort_has_the_same_truth_and_other_samples(simulate, options):
    (first, _, truth), (second, _, same_truth) = simulate(*options), simulate(*options, "--cohort", 2)
    assert truth.equals(same_truth)
    assert abs(np.corrcoef(first.to_numpy().ravel(), second.to_numpy().ravel())[0, 1]) < 0.05
