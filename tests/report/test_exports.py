"""The network, the workbook and the pathways, as other programs read them."""

import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import openpyxl
import pytest


def test_networkx_reads_the_selected_edges_with_their_types(results, read_table, names):
    graph = nx.read_graphml(results / "network.graphml")
    selected = read_table(results).query("selected")
    assert graph.number_of_edges() == len(selected) >= 8
    assert set(names[:9]) <= set(graph)
    selected = selected.query("source == 'HUB' or target == 'HUB'")
    edge = graph.edges[selected.source.iloc[0], selected.target.iloc[0]]
    assert (edge["score"], edge["change"]) == (selected.score.iloc[0], selected.change.iloc[0])
    assert "p_value" not in edge
    assert "explanation" not in edge
    assert graph.nodes["HUB"]["degree"] == graph.degree["HUB"]
    assert isinstance(graph.nodes["HUB"]["degree"], int)


def test_the_cytoscape_style_maps_columns_of_the_network_to_the_reports_colours(results):
    style = ElementTree.parse(results / "cytoscape_style.xml")
    columns = {key.get("attr.name") for key in ElementTree.parse(results / "network.graphml").findall("{*}key")}
    mapped = {mapping.get("attributeName") for mapping in style.findall(".//*[@attributeName]")}
    assert {"change", "degree", "direction", "score"} <= mapped <= columns
    gained = style.find(".//discreteMappingEntry[@attributeValue='gained']").get("value")
    assert f'"gained":"{gained}"' in (results / "report.html").read_text()


def test_the_workbook_keeps_names_as_text(results, read_table, names):
    book = openpyxl.load_workbook(results / "results.xlsx")
    assert set(book.sheetnames) == {file.stem for file in results.glob("*.tsv")} | {"about"}
    assert {(cell.value, cell.data_type) for cell in book["genes"]["A"][1:]} == {(name, "s") for name in names}
    assert book["pathways"]["A2"].data_type == "s"
    edges = read_table(results)
    header, first, *rest = book["edges"].values
    row = dict(zip(header, first, strict=True))
    assert (list(header), len(rest) + 1) == (list(edges), len(edges))
    assert (row["score"], row["selected"], row["p_value"]) == (edges.score[0], True, None)


def test_the_workbook_says_what_it_cut(rewired, write_study, tmp_path):
    study = write_study(*np.random.default_rng(2).normal(size=(2, 20, 60)))
    rewired("run", *study, "--method", "fisher", "--permutations", 0, "--out", tmp_path / "out")
    book = openpyxl.load_workbook(tmp_path / "out" / "results.xlsx")
    assert book["edges"].max_row == 1001
    assert ("The sheet edges has the leading 1,000 rows; edges.tsv has 1,770 rows.",) in list(book["about"].values)
    assert nx.read_graphml(tmp_path / "out" / "network.graphml").number_of_nodes() == 0


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_reactome_on_breast_cancer_agrees_with_r(rewired, shared, tmp_path):
    data, sets = shared / "data" / "tcga_brca", shared / "data" / "gene_sets" / "reactome.gmt.gz"
    study = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", "--case", "Basal"]
    rewired("run", *study, "--gene-sets", sets, "--method", "fisher", "--fdr", 0.02, "--out", tmp_path)
    check = """
        read <- function(name) read.delim(paste0(name, ".tsv"), quote = "\\"")
        genes <- read("genes")$gene
        edges <- subset(read("edges"), selected == "true")
        ours <- read("pathways")
        lines <- strsplit(readLines(commandArgs(TRUE)), "\\t")
        sets <- setNames(lapply(lines, function(line) intersect(line[-(1:2)], genes)), sapply(lines, `[`, 2))
        sets <- sets[lengths(sets) > 0]
        stopifnot(setequal(names(sets), ours$description), nrow(edges) > 10)
        stopifnot(is.na(ours$p_value) == (ours$tested < 5))
        ours <- subset(ours, tested >= 5)
        lead <- tapply(rep(sign(abs(edges$case) - abs(edges$control)), 2), c(edges$source, edges$target), sum)
        marked <- list(names(lead), names(lead)[lead > 0], names(lead)[lead < 0])
        for (k in 1:3) {
            hits <- sapply(sets, function(set) sum(set %in% marked[[k]]))
            count <- length(marked[[k]])
            p <- phyper(hits - 1, count, length(genes) - count, lengths(sets), lower.tail = FALSE)[ours$description]
            columns <- paste0(c("", "case_", "control_")[k], c("p_value", "q_value"))
            stopifnot(abs(ours[columns] / cbind(p, p.adjust(p, "BH")) - 1) < 1e-5)
        }
    """
    (tmp_path / "check.R").write_text(check)
    subprocess.run(["Rscript", "check.R", sets], cwd=tmp_path, check=True)


def test_a_character_that_xml_forbids_does_not_spoil_the_exports(rewired, write_study, tmp_path):
    case, control = np.random.default_rng(6).normal(size=(2, 40, 3))
    case[:, 1] += 3 * case[:, 0]
    rewired("run", *write_study(case, control, ["a\uffff", "b", "c"]), "--out", tmp_path / "out")
    assert "a\ufffd" in nx.read_graphml(tmp_path / "out" / "network.graphml")
    assert "a\ufffd" in [cell.value for cell in openpyxl.load_workbook(tmp_path / "out" / "results.xlsx")["genes"]["A"]]
