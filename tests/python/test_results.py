"""What can be done with results, and the promises that the docs and stubs make."""

import ast
import html
import pickle
import runpy
import subprocess
import sys

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import rewired

R_RUN = """
arguments <- commandArgs(TRUE)
expression <- as.matrix(read.delim(arguments[1], row.names = 1, check.names = FALSE))
invisible(rewired::rewired(expression, read.delim(arguments[2]), case = "lymphoid", top_variable = 60,
                           method = c("consensus", "ldgm"), permutations = 20, seed = 7, out = arguments[3]))
"""


def test_the_command_line_python_and_r_write_the_same_tables(program, root, table_bytes, tmp_path):
    expression, samples = (root / "examples/blood" / name for name in ("expression.tsv", "samples.tsv"))
    options = {"case": "lymphoid", "top_variable": 60, "method": "consensus,ldgm", "permutations": 20, "seed": 7}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    program("run", expression, "--samples", samples, *flags, "--out", tmp_path / "command")
    rewired.run(pd.read_table(expression, index_col=0), pd.read_table(samples), **options).save(tmp_path / "python")
    subprocess.run(["Rscript", "-e", R_RUN, expression, samples, tmp_path / "r"], check=True)
    assert table_bytes(tmp_path / "python") == table_bytes(tmp_path / "command")
    assert table_bytes(tmp_path / "r") == table_bytes(tmp_path / "command")


def test_results_survive_pickle_edits_and_a_folder(expected, tmp_path):
    copy = pickle.loads(pickle.dumps(expected))
    assert copy.report_html() == expected.report_html()
    del copy.edges["score"]
    copy.save(tmp_path)
    pd.testing.assert_frame_equal(rewired.load(tmp_path).edges, expected.edges, rtol=1e-5)
    with pytest.raises(rewired.InputError, match="`force`"):
        copy.save(tmp_path)
    copy.save(tmp_path, force=True)


def test_revising_equals_running_again(analyse, expected):
    options = {"fdr": 0.9, "gene_sets": {"first": ["g00", "g01", "g02", "g03", "g04"]}}
    revised, again = expected.revise(**options), analyse(**options)
    assert revised.edges["selected"].equals(again.edges["selected"])
    assert revised.pathways.equals(again.pathways)
    assert expected.pathways.empty


def test_the_graph_has_the_selected_edges(analyse, expected):
    graph = expected.to_networkx()
    assert graph.number_of_edges() == expected.edges["selected"].sum()
    assert dict(graph.degree) == nx.get_node_attributes(graph, "degree")
    assert list(analyse(regulators=["g01"]).to_networkx().successors("g01")) == ["g00"]
    assert len(analyse(permutations=0).to_networkx()) == 0


@pytest.mark.parametrize("permutations", [0, 100])
def test_plots_draw_names_as_text(analyse, values, permutations):
    results = analyse(values.rename({"g00": r"$\nothing$"}), permutations=permutations)
    for plot in (results.plot_network, results.plot_genes, results.plot_samples, results.plot_edge):
        figure = plot()
        figure.canvas.draw()
        plt.close(figure)
    assert [len(points.get_offsets()) for points in figure.axes[0].collections] == [40, 40]


def test_a_module_is_drawn_in_each_group(analyse, values):
    cells = np.random.default_rng(3).normal(size=(40, 80))
    cells[:12, :40] += 2 * np.random.default_rng(4).normal(size=40)
    results = analyse(pd.DataFrame(cells, [f"g{k}" for k in range(40)], values.columns))
    figure = results.plot_module("M1", top=8)
    ill, well = (image.get_array()[np.triu_indices(8, 1)].mean() for image in figure.axes[0].images)
    assert ill > 0.6 > 0.2 > well
    assert [label.get_text() for label in figure.axes[0].get_xticklabels()] == ["ill", "well"]
    plt.close(figure)
    with pytest.raises(KeyError, match="M1"):
        results.plot_module("M99")


def test_jupyter_shows_the_report(expected):
    assert html.unescape(expected._repr_html_().split('srcdoc="')[1].split('"')[0]) == expected.report_html()


def test_simulate_and_evaluate_agree_with_the_command_line(program, tmp_path):
    program("simulate", "--n-genes", 30, "--seed", 3, "--out", tmp_path)
    expression, samples, truth = rewired.simulate(n_genes=30, seed=3)
    pd.testing.assert_frame_equal(expression, pd.read_table(tmp_path / "expression.tsv", index_col=0), rtol=1e-5)
    results = rewired.run(expression, samples, case="case", out=tmp_path / "out")
    program("evaluate", tmp_path / "out", "--truth", tmp_path / "truth.tsv", "--out", tmp_path)
    theirs = pd.read_table(tmp_path / "evaluation.tsv").drop(columns="name")
    for given in ((results, truth), (tmp_path / "out", tmp_path / "truth.tsv")):
        ours = rewired.evaluate(*given).summary.drop(columns="name")
        pd.testing.assert_frame_equal(ours, theirs, rtol=1e-4, check_dtype=False)


def test_edges_are_planted_only_in_given_data(values, samples):
    assert len(rewired.simulate(values, samples, case="ill", planted=3).truth) == 3
    with pytest.raises(rewired.InputError, match="`n_genes`"):
        rewired.simulate(top_variable=10)


def test_the_generated_files_are_current(root):
    for file, text in runpy.run_path(root / "scripts/write_stubs.py")["generated_files"]().items():
        assert file.read_text() == text, f"{file} is out of date: run `make python-stubs`"
    assert "The false discovery rate of the selected edges [0.1]" in rewired.run.__doc__


def test_the_stub_names_what_the_module_has(root):
    def public(names):
        return {name for name in names if not name.startswith("_")}

    nodes = {
        node.name: node
        for node in ast.parse((root / "python/rewired/_core.pyi").read_text()).body
        if hasattr(node, "name")
    }
    assert set(nodes) == public(vars(rewired._core))
    for name in ("Results", "Dispatch", "Job"):
        assert {method.name for method in nodes[name].body} == public(vars(getattr(rewired._core, name)))


def test_every_package_has_the_library_s_version(root):
    assert f"Version: {rewired.__version__}\n" in (root / "r/DESCRIPTION").read_text()
    assert f'version: "{rewired.__version__}"\n' in (root / "conda/recipe.yaml").read_text()


@pytest.mark.parametrize(
    ("page", "language", "command"), [("python.md", "python", sys.executable), ("r.md", "r", "Rscript")]
)
def test_the_examples_of_the_docs_run(examples, tmp_path, page, language, command):
    (tmp_path / "script").write_text("\n".join(examples(page, language)))
    subprocess.run([command, "script"], check=True)
    assert rewired.load("results").modules["selected"].any()


def test_the_tutorial_runs_and_finds_what_it_says(examples, program, tmp_path):
    for command in examples("tutorial.md", "sh"):
        program(*command.split()[1:])
    subprocess.run([sys.executable, "-c", *examples("tutorial.md", "python")], check=True)
    assert (tmp_path / "secretory.pdf").stat().st_size > 0
    results = rewired.load("results")
    module_of = results.module_genes.query("weight != 0").set_index("gene").module
    assert set(module_of[["PPIB", "SPCS2", "FKBP11"]]) == {"M1"}
    pair = results.module_pairs.set_index(["first", "second"]).loc["M1", module_of["HLA-DRA"]]
    assert (pair.selected, pair.case < -0.6, abs(pair.control) < 0.3) == (True, True, True)
    assert results.record["global_p_value"] < 0.001
    assert results.edges.selected.sum() <= 2
