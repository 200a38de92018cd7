"""The DiffGRN paper's part of the page."""

from pathlib import Path

import numpy as np
from diffgrn_paper import METHODS, DiffgrnResults
from drawing import COLOURS, draw_mean_curves, items, panels, paragraph, save, table
from program import read_table

PAPER_AUROC = {"diffgrn": "0.9606", "dingo": "0.5110"}
PAPER_EDGES = 1826


def simulation_section(results: DiffgrnResults) -> list[str]:
    contest, directed = results.simulation, results.directed
    means = contest.runs.groupby("method")[["auroc", "aupr", "power", "false_share"]].mean()
    rows = [[f"`{method}`", PAPER_AUROC.get(method, ""), *means.loc[method]] for method in METHODS]
    figure, axes = panels(1, 2)
    for method in METHODS:
        draw_mean_curves(axes[0, 0], axes[0, 1], contest.best_curves(method), method)
    return [
        "## DiffGRN: simulation (Table 1, Figure 2)",
        "Two independent networks of 200 genes, 100 + 100 samples, and selection at a false discovery rate of 0.05.",
        table(["Method", "Paper's AUROC", "AUROC", "AUPR", "Sensitivity", "False share"], rows),
        save(figure, "diffgrn-simulation", "Mean ROC and precision-recall curves on the DiffGRN simulation"),
        items(
            f"""The table scores pairs. Scored as directed edges, `diffgrn` has AUROC {directed["auroc"].mean():.3f}
            and sensitivity {directed["power"].mean():.3f} ± {directed["power"].std():.3f}, where the paper has 0.7609
            ± 0.0290. Its false share is then {directed["false_share"].mean():.2f}, because a regression finds most
            edges in both directions.""",
            "DINGO gives each group one factor, which cannot hold a hundred separate edges.",
            f"""On empty networks, `diffgrn` selected an edge in {(results.empty["selected"] > 0).sum()} of
            {len(results.empty)} data sets. The paper needs p < 1e-45 there.""",
        ),
    ]


def fdr_figure(folder: Path) -> str:
    q_values = read_table(folder, "edges")["q_value"].head(PAPER_EDGES)
    figure, axes = panels(1, 1)
    axes[0, 0].step(np.arange(len(q_values)) + 1, q_values, color=COLOURS["diffgrn"], label="diffgrn")
    axes[0, 0].plot(PAPER_EDGES, 0.05, "o", color="black", label="The paper")
    axes[0, 0].set(xscale="log", xlabel="Edges kept", ylabel="False discovery rate", ylim=(0, 1.02))
    return save(figure, "asthma-fdr", "The false discovery rate against the number of edges kept")


def asthma_section(folder: Path) -> list[str]:
    edges = read_table(folder, "edges")
    leading = edges.head(PAPER_EDGES)
    pathways = read_table(folder, "pathways")
    enriched, rewired = ((pathways[column] <= 0.05).sum() for column in ("q_value", "rewiring_q_value"))
    return [
        "## DiffGRN: asthma (Figures 3 to 5, Table 2)",
        paragraph(
            f"""**The paper's {PAPER_EDGES:,} edges do not reproduce: at a false discovery rate of 0.05, `diffgrn`
            selects {edges["selected"].sum()}.** Keeping {len(leading):,} would give a rate of
            {leading["q_value"].max():.2f}.
            The authors' rate divides false edges by all pairs, not by the edges found. Their z also divides by the
            standard error of a bootstrap mean, which shrinks with more resamples however few the samples are.
            Of {len(pathways)} Reactome pathways, {enriched} are enriched and {rewired} are rewired at q ≤ 0.05; the
            paper's Table 2 counts genes and tests nothing."""
        ),
        fdr_figure(folder),
    ]


def diffgrn_sections(results: DiffgrnResults) -> list[str]:
    return [*simulation_section(results), *asthma_section(results.asthma)]
