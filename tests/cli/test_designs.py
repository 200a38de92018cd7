"""The design of a study must not turn into edges. Each scenario has one network that all groups share."""

import numpy as np
import pytest

GENES = 30


def network(rng, genes=GENES):
    """Gives a function that draws samples in which genes are strongly correlated in pairs."""
    mixing = np.eye(genes)
    for gene in range(0, genes - 1, 2):
        mixing[gene, gene + 1] = rng.choice([-1, 1]) * rng.uniform(0.5, 2)
    mixing /= np.linalg.norm(mixing, axis=0)
    return lambda samples: rng.normal(size=(samples, genes)) @ mixing


def halves(values):
    return np.split(values, 2)


def batch_effects(rng, batch, spread=0.0, noise=0.0):
    values = network(rng)(len(batch))
    for level in np.unique(batch):
        rows = batch == level
        values[rows] += noise * rng.uniform() * rng.normal(size=(rows.sum(), 2)) @ rng.normal(size=(2, GENES))
        values[rows] = values[rows] * np.exp(rng.normal(0, spread, GENES)) + rng.normal(0, 2, GENES)
    return halves(values), {"batch": batch}, ["--covariates", "batch"]


def unbalanced_batch(rng):
    return batch_effects(rng, np.repeat(list("abab"), [30, 30, 54, 6]))


def batch_in_one_group(rng):
    return batch_effects(rng, np.repeat(list("ab"), [30, 90]))


def batch_with_its_own_spread(rng):
    return batch_effects(rng, np.repeat(list("ab"), [30, 90]), spread=1)


def batch_with_its_own_covariance(rng):
    return batch_effects(rng, np.repeat(list("ab"), [30, 90]), noise=2)


def no_shared_batch(rng):
    return batch_effects(rng, np.repeat(list("abc"), [30, 30, 60]), spread=0.5)


def many_small_batches(rng):
    return batch_effects(rng, np.array([f"b{k}" for k in rng.integers(0, 15, 120)]))


def skewed_covariate(rng):
    purity = np.concatenate([rng.lognormal(0, 1, 60), rng.lognormal(0, 0.2, 60)])
    values = network(rng)(120) + np.outer(purity, rng.normal(size=GENES))
    return halves(values), {"purity": purity}, ["--covariates", "purity"]


def pairs(rng):
    draw = network(rng)
    values = np.tile(1.5 * draw(50), (2, 1)) + draw(100)
    return halves(values), {"patient": np.tile(np.arange(50), 2)}, ["--paired", "patient"]


def cells_of_donors(rng, donors, cells, own_covariance):
    draw, blocks = network(rng), []
    levels = {donor: rng.normal(size=GENES) for donor in donors}
    for donor, size in zip(donors, cells, strict=True):
        programme = own_covariance * np.outer(rng.normal(size=size), rng.normal(size=GENES))
        blocks.append(draw(size) + levels[donor] + programme)
    groups = np.vstack(blocks[: len(donors) // 2]), np.vstack(blocks[len(donors) // 2 :])
    return groups, {"donor": np.repeat(donors, cells)}, ["--unit", "donor"]


def donors_in_one_group(rng):
    return cells_of_donors(rng, list(range(10)), rng.integers(20, 120, 10), 0)


def donors_with_their_own_covariance(rng):
    return cells_of_donors(rng, list(range(10)), rng.integers(20, 120, 10), 0.7)


def donors_in_both_groups(rng):
    return cells_of_donors(rng, list(range(8)) * 2, rng.integers(20, 80, 16), 0.7)


def replicates(rng):
    return cells_of_donors(rng, list(range(40)), [3] * 40, 0)


def missing_at_random(rng):
    case, control = halves(network(rng)(300))
    case[rng.random(case.shape) < 0.3] = np.nan
    control[rng.random(control.shape) < 0.03] = np.nan
    return (case, control), {}, []


def missing_in_poor_samples(rng):
    case, control = halves(network(rng)(300))
    case[:50][rng.random((50, GENES)) < 0.7] = np.nan
    return (case, control), {}, []


def below_detection(rng, stand_in):
    case, control = halves(network(rng)(300))
    groups = case - np.repeat(rng.uniform(0.5, 1.4, GENES // 2), 2), control
    return [np.where(group < -1.5, stand_in, group + 1.5) for group in groups], {}, []


def missing_when_low(rng):
    return below_detection(rng, np.nan)


def zeros_in_one_group(rng):
    return below_detection(rng, 0)


def sequenced(rng, level):
    depth = np.concatenate([rng.normal(-1, 0.6, 200), rng.normal(0, 0.2, 200)])
    return rng.poisson(np.exp(rng.normal(level, 1, 200) + depth[:, None] + 0.8 * network(rng, 200)(400)))


def unequal_depth(rng):
    return halves(sequenced(rng, 3)), {}, []


def unequal_depth_in_single_cells(rng):
    return halves(sequenced(rng, -0.5)), {}, []


def unequal_depth_after_normalising(rng):
    counts = sequenced(rng, -0.5)
    return halves(np.log1p(1e4 * counts / counts.sum(axis=1, keepdims=True))), {}, []


def unequal_depth_in_fpkm(rng):
    counts = sequenced(rng, -0.5) / rng.uniform(0.5, 5, 200)
    return halves(np.log1p(1e4 * counts / counts.sum(axis=1, keepdims=True))), {}, []


def subtypes(rng, subtype, values):
    """Gives each subtype its own levels and spreads."""
    levels, spreads = rng.normal(0, 2, (4, GENES)), rng.lognormal(0, 0.3, (4, GENES))
    return halves(values * spreads[subtype] + levels[subtype]), {"subtype": subtype}


def several_groups(rng):
    groups, columns = subtypes(rng, np.repeat(range(4), [60, 40, 25, 15]), network(rng)(140))
    return groups, columns, ["--group", "subtype", "--groups", "all"]


def several_groups_of_each_patient(rng):
    draw = network(rng)
    groups, columns = subtypes(rng, np.repeat(range(4), 30), np.tile(draw(30), (4, 1)) + draw(120))
    options = ["--group", "subtype", "--groups", "all", "--paired", "patient"]
    return groups, {**columns, "patient": np.tile(np.arange(30), 4)}, options


def following(rng, trait, values):
    """Bends each gene's level and spread along the trait."""
    x = (trait - trait.mean())[:, None] / trait.std()
    level = np.hstack([x, x**2 / 2, np.tanh(2 * x)]) @ rng.normal(size=(3, values.shape[1]))
    return level + values * np.exp(np.hstack([x, abs(x)]) @ rng.normal(0, 0.2, (2, values.shape[1])))


def trait_with_trends(rng):
    age = rng.normal(55, 12, 160)
    return halves(following(rng, age, network(rng)(160))), {"age": age}, ["--trait", "age"]


def skewed_trait_in_batches(rng):
    batch = np.repeat(list("abcd"), 40)
    dose = rng.lognormal(np.repeat([0, 0.2, 0.4, 0.6], 40), 0.6)
    groups, columns, options = batch_effects(rng, batch, noise=1)
    return halves(following(rng, dose, np.vstack(groups))), {**columns, "dose": dose}, [*options, "--trait", "dose"]


def trait_of_donors(rng):
    cells = rng.integers(20, 60, 16)
    groups, columns, options = cells_of_donors(rng, list(range(16)), cells, 0.7)
    return groups, {**columns, "age": np.repeat(rng.uniform(20, 80, 16), cells)}, [*options, "--trait", "age"]


def time_course(rng):
    draw, day = network(rng), np.repeat([0, 1, 3, 7], 30)
    values = following(rng, day, np.tile(draw(30), (4, 1)) + draw(120))
    return halves(values), {"day": day, "patient": np.tile(np.arange(30), 4)}, ["--trait", "day", "--paired", "patient"]


def coverage_along_a_trait(rng):
    age = rng.uniform(-1, 1, 300)
    logs = rng.normal(2, 0.5, 120) + np.outer(age, np.repeat(rng.normal(0, 0.8, 60), 2)) + 0.6 * network(rng, 120)(300)
    return halves(rng.poisson(np.exp(logs))), {"age": age}, ["--trait", "age"]


def batches_of_four(rng):
    return batch_effects(rng, rng.permutation([f"b{k // 4}" for k in range(240)]))


SCENARIOS = [
    unbalanced_batch,
    batch_in_one_group,
    batch_with_its_own_spread,
    batch_with_its_own_covariance,
    no_shared_batch,
    many_small_batches,
    skewed_covariate,
    pairs,
    donors_in_one_group,
    donors_with_their_own_covariance,
    donors_in_both_groups,
    replicates,
    missing_at_random,
    missing_in_poor_samples,
    missing_when_low,
    zeros_in_one_group,
    unequal_depth,
    unequal_depth_in_single_cells,
    unequal_depth_after_normalising,
    unequal_depth_in_fpkm,
    batches_of_four,
    several_groups,
    several_groups_of_each_patient,
    trait_with_trends,
    skewed_trait_in_batches,
    trait_of_donors,
    time_course,
    coverage_along_a_trait,
]


@pytest.fixture
def selected(rewired, read_table):
    def run(arguments, *options):
        out = arguments[0].parent / "results"
        rewired("run", *arguments, *options, "--out", out, "--force", "--threads", 1, "--top", 100)
        edges = read_table(out)
        return [{edge.source, edge.target} for edge in edges[edges.selected].itertuples()]

    return run


@pytest.fixture
def null_findings(write_study, selected, read_table):
    """How many edges, genes and changes of modules the default method selects in one study of a scenario."""

    def run(scenario, seed):
        groups, columns, options = scenario(np.random.default_rng(seed))
        study = write_study(*groups, name=f"{scenario.__name__}{seed}", **columns)
        names_no_case = {"--groups", "--trait"} & set(options)
        edges = selected(study[:-2] if names_no_case else study, *options, "--seed", seed)
        folder = study[0].parent / "results"
        of_modules = (read_table(folder, name).selected.sum() for name in ("modules", "module_genes", "module_pairs"))
        return len(edges) + sum(of_modules) + (read_table(folder, "genes").q_value <= 0.1).sum()

    return run


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_at_most_a_tenth_of_null_runs_select_anything(scenario, null_findings):
    runs = sum(null_findings(scenario, seed) > 0 for seed in range(50))
    print(f"{scenario.__name__}: {runs} of 50")
    # A true rate of 0.1 exceeds this once in 300 times.
    assert runs <= 11


def test_one_null_run_of_each_design_selects_next_to_nothing(null_findings):
    found = {scenario.__name__: null_findings(scenario, 100) for scenario in SCENARIOS}
    # A design that is not respected makes many findings, where chance makes a few in a few runs.
    assert max(found.values()) <= 8, found
    assert np.count_nonzero(list(found.values())) <= 7, found


@pytest.mark.parametrize("scenario", [batch_in_one_group, donors_with_their_own_covariance])
def test_the_design_removes_false_edges_and_keeps_a_true_one(scenario, write_study, selected):
    (case, control), columns, options = scenario(np.random.default_rng(0))
    case[:, 2] += 5 * case[:, 0]
    case[:, 4] -= 5 * case[:, 0]
    study = write_study(case, control, **columns)

    def false_edges(edges):
        return [edge for edge in edges if not edge & {"g2", "g4"}]

    assert len(false_edges(selected(study, "--unit", "none", "--method", "fisher"))) > 5
    edges = selected(study, *options)
    assert {"g0", "g2"} in edges or {"g0", "g4"} in edges
    assert len(false_edges(edges)) <= 1


def test_repeated_donors_stop_the_run(rewired, write_study, tmp_path):
    groups, columns, _ = donors_in_one_group(np.random.default_rng(0))
    done = rewired("run", *write_study(*groups, **columns), "--out", tmp_path / "out", status=2)
    assert "--unit 'donor'" in done.stderr


def test_a_shared_copy_number_change_is_not_rewiring(write_study, selected):
    rng = np.random.default_rng(0)
    case, control = halves(network(rng)(200))
    copies = np.repeat(rng.choice([1, 2, 3, 4], (100, 1)), 2, axis=1)
    case[:, [0, 2]] += 1.5 * copies
    study = write_study(case, control)
    layer = write_study(copies, np.full((100, 2), 2), genes=["g0", "g2"], name="copies")[0]
    assert {"g0", "g2"} in selected(study)
    edges = selected(study, "--omics", f"cnv={layer}")
    assert {"g0", "g2"} not in edges
    assert {"cnv:g0", "g0"} in edges


def test_tumour_microrna_and_protein_are_only_sources(rewired, read_table, shared, tmp_path):
    data = shared / "data" / "multiomics_brca"
    layers = [word for name in ("mirna", "protein") for word in ("--omics", f"{name}={data / name}.tsv.gz")]
    study = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", "--case", "tumor"]
    rewired("run", *study, *layers, "--out", tmp_path / "out")
    layer = read_table(tmp_path / "out", "genes").set_index("gene").layer
    edges = read_table(tmp_path / "out")
    assert layer.value_counts()[["expression", "protein"]].tolist() == [35, 23]
    assert set(layer[edges.target]) == {"expression"}
    assert set(edges.direction[layer[edges.source].to_numpy() == "mirna"]) == {"given"}
