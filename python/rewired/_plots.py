"""The figures of `Results`. Names are drawn as they are, never as mathematics."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING, cast

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from . import _core

if TYPE_CHECKING:
    from ._results import Results

COLOURS = dict(_core.edge_colours())
GROUP_COLOURS = [COLOURS[change] for change in ("gained", "lost", "reversed", "stronger", "weaker")]


def axes_or_new(ax: Axes | None, size: tuple[float, float] = (6, 5)) -> Axes:
    return ax or plt.subplots(figsize=size, layout="constrained")[1]


def literal(text: str) -> str:
    return text.replace("$", r"\$")


def gene_labels(results: Results) -> dict[str, str]:
    """Each gene's symbol, where it has one."""
    genes = results.genes
    symbols = genes.get("symbol", genes["gene"]).fillna("")
    return {gene: literal(symbol or gene) for gene, symbol in zip(genes["gene"], symbols, strict=True)}


def group_names(results: Results) -> list[str]:
    """Of two groups, the cases come first."""
    names = [group["name"] for group in results.record["groups"]]
    return names[::-1] if len(names) == 2 else names


def finished(ax: Axes) -> Figure:
    ax.spines[["top", "right"]].set_visible(False)
    return cast(Figure, ax.figure)


def say_none_selected(ax: Axes) -> Figure:
    ax.text(0.5, 0.5, "No edge is selected", ha="center", transform=ax.transAxes)
    ax.set_axis_off()
    return finished(ax)


def packed_layout(graph: nx.Graph) -> dict[str, tuple[float, float]]:
    """Lays out each connected part alone and sets them in rows, since springs would push them far apart."""
    parts = sorted((sorted(part) for part in nx.connected_components(graph)), key=len, reverse=True)
    width = 1.3 * np.sqrt(len(graph))
    places, left, top, row_height = {}, 0.0, 0.0, 0.0
    for genes in parts:
        side = np.sqrt(len(genes))
        if left > 0 and left + side > width:
            left, top, row_height = 0.0, top - row_height, 0.0
        part = nx.Graph(sorted(map(sorted, graph.edges(genes))))
        places.update(nx.kamada_kawai_layout(part, scale=0.5 * side - 0.3, center=(left + side / 2, top - side / 2)))
        left, row_height = left + side, max(row_height, side)
    return places


def plot_network(results: Results, top: int, ax: Axes | None) -> Figure:
    edges = results.edges[results.edges["selected"]].head(top)
    ax = axes_or_new(ax, (9, 8))
    if edges.empty:
        return say_none_selected(ax)
    graph = nx.from_pandas_edgelist(edges)
    places = packed_layout(graph)
    for edge in edges.to_dict("records"):
        arrow = {
            "arrowstyle": "-|>" if edge["direction"] in ("given", "inferred") else "-",
            "color": COLOURS[edge["change"]],
        }
        ax.annotate("", places[edge["target"]], places[edge["source"]], arrowprops={**arrow, "lw": 1.5, "shrinkB": 4})
    x, y = np.transpose([places[gene] for gene in graph])
    ax.scatter(x, y, s=[12 + 10 * n for _, n in graph.degree], c="0.3")
    labels = gene_labels(results)
    for gene, place in places.items():
        ax.annotate(labels.get(gene, literal(gene)), place, (0, 6), textcoords="offset points", ha="center", fontsize=8)
    present = [change for change in COLOURS if change in set(edges["change"])]
    keys = [Line2D([], [], color=COLOURS[change], label=change) for change in present]
    ax.legend(handles=keys, ncols=len(keys), loc="upper center", bbox_to_anchor=(0.5, 0), frameon=False)
    ax.set_axis_off()
    return finished(ax)


def plot_genes(results: Results, top: int, ax: Axes | None) -> Figure:
    genes = results.genes[results.genes["degree"] > 0].nlargest(top, "degree")[::-1]
    ax = axes_or_new(ax)
    if genes.empty:
        return say_none_selected(ax)
    counts = genes[["gained", "lost"]].assign(other=genes["degree"] - genes["gained"] - genes["lost"])
    for change, starts in (counts.cumsum(axis=1) - counts).items():
        colour = COLOURS.get(str(change), COLOURS["none"])
        ax.barh(range(len(genes)), counts[change], left=starts, color=colour, label=change)
    ax.set_yticks(range(len(genes)), genes["gene"].map(gene_labels(results)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set_xlabel("Selected edges")
    ax.legend(frameon=False)
    return finished(ax)


def scatter_groups(results: Results, x: pd.Series, y: pd.Series, ax: Axes, with_lines: bool) -> Figure:
    groups = results.table("data/samples")["group"]
    for name, colour in zip(group_names(results), cycle(GROUP_COLOURS), strict=False):
        shown = (groups == name) & x.notna() & y.notna()
        ax.scatter(x[shown], y[shown], s=14, color=colour, alpha=0.7, linewidths=0, label=literal(name))
        if with_lines and x[shown].nunique() > 1:
            ax.plot(*np.polynomial.Polynomial.fit(x[shown], y[shown], 1).linspace(2), color=colour)
    ax.legend(frameon=False)
    return finished(ax)


def plot_edge(results: Results, source: str | None, target: str | None, ax: Axes | None) -> Figure:
    if source is None and target is None and not results.edges.empty:
        source, target = results.edges.iloc[0][["source", "target"]]
    analysed = "data/analysed" in results.table_names
    values = results.table("data/analysed" if analysed else "data/values")
    for gene in (source, target):
        if gene not in values:
            raise KeyError(f"{gene!r} is not one of the leading genes; the results keep the values of no others")
    ax = axes_or_new(ax)
    labels, scale = gene_labels(results), ", as analysed" if analysed else ""
    ax.set(xlabel=labels[str(source)] + scale, ylabel=labels[str(target)] + scale)
    return scatter_groups(results, values[source], values[target], ax, with_lines=True)


def plot_samples(results: Results, ax: Axes | None) -> Figure:
    samples, shares = results.table("data/samples"), results.table("data/components")["variance_share"]
    ax = axes_or_new(ax)
    ax.set(xlabel=f"PC1 ({shares[0]:.0%} of the variance)", ylabel=f"PC2 ({shares[1]:.0%})")
    return scatter_groups(results, samples["pc1"], samples["pc2"], ax, with_lines=False)


def module_genes(results: Results, module: str, top: int, held: pd.Index) -> pd.DataFrame:
    """The leading members and then, in up to half of the rows, the genes that joined or left."""
    rows = results.table("module_genes")
    rows = rows[(rows["module"] == module) & rows["gene"].isin(held)]
    moved = rows[rows["selected"]].nlargest(top // 2, "score").sort_values("difference")
    members = rows[rows["weight"] != 0].drop(moved.index, errors="ignore").head(top - len(moved))
    return pd.concat([members.sort_values("weight", ascending=False), moved])


def plot_module(results: Results, module: str | None, top: int, ax: Axes | None) -> Figure:
    if "modules" not in results.table_names or results.table("modules").empty:
        raise KeyError("these results have no modules")
    modules = results.table("modules").sort_values("score", ascending=False, kind="stable")["module"].tolist()
    module = module or modules[0]
    values = results.table("data/analysed")
    genes = module_genes(results, module, top, values.columns)
    if len(genes) < 2:
        raise KeyError(f"the results keep no values of a module {module!r}; the modules are {', '.join(modules)}")
    names, groups, size = group_names(results), results.table("data/samples")["group"], len(genes)
    ax = axes_or_new(ax, (1.8 + 3.6 * len(names), 4.2))
    for k, name in enumerate(names):
        left = k * (size + 1)
        correlations = values.loc[groups == name, genes["gene"]].corr()
        picture = ax.imshow(correlations, cmap="RdBu_r", vmin=-1, vmax=1, extent=(left, left + size, size, 0))
    ax.set(
        xlim=(0, left + size),
        title=f"Module {module}" + "; in bold, genes that joined or left" * genes["selected"].any().item(),
    )
    ax.set_xticks(np.arange(len(names)) * (size + 1) + size / 2, map(literal, names))
    ax.set_yticks(np.arange(size) + 0.5, genes["gene"].map(gene_labels(results)), fontsize=7)
    for label, moved in zip(ax.get_yticklabels(), genes["selected"], strict=True):
        label.set_fontweight("bold" if moved else "normal")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.figure.colorbar(picture, ax=ax, label="Correlation", shrink=0.7)
    return finished(ax)
