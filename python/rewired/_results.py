"""A finished run."""

from __future__ import annotations

import html
import json
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from . import _core
from ._arguments import FilePath, GeneSets, make_call

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def as_frame(columns: dict[str, Any]) -> pd.DataFrame:
    """Text comes as lists, which must stay text even when they are empty."""
    return pd.DataFrame({name: pd.Series(cells, dtype=getattr(cells, "dtype", str)) for name, cells in columns.items()})


class Results:
    """The tables and the record of a run. The tables are copies, so changing them changes nothing that is saved.

    Printing gives the answer in a few sentences, and Jupyter shows the whole report. Results can be pickled.
    """

    def __init__(self, results: _core.Results) -> None:
        self._results = results

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The ranked edges, strongest first. `selected` marks the discoveries."""
        return self.table("edges")

    @cached_property
    def genes(self) -> pd.DataFrame:
        """A row for each gene, most rewired first."""
        return self.table("genes")

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """A row for each gene set; empty if none were given."""
        return self.table("pathways") if "pathways" in self.table_names else pd.DataFrame({"pathway": []}, dtype=object)

    @cached_property
    def modules(self) -> pd.DataFrame:
        """A row for each module of genes that rise and fall together."""
        return self.table("modules")

    @cached_property
    def module_genes(self) -> pd.DataFrame:
        """Each module's members, and the other genes whose relation to it is selected."""
        return self.table("module_genes")

    @cached_property
    def module_pairs(self) -> pd.DataFrame:
        """A row for each two modules."""
        return self.table("module_pairs")

    @cached_property
    def module_scores(self) -> pd.DataFrame:
        """Each sample's score on each module."""
        return self.table("module_scores")

    @cached_property
    def regulons(self) -> pd.DataFrame:
        """With `prior`, a row for each regulator."""
        return self.table("regulons")

    @cached_property
    def overview(self) -> pd.DataFrame:
        """With `within`, each finding in every level."""
        return self.table("overview")

    @cached_property
    def confirmation(self) -> pd.DataFrame:
        """From `confirm`, each finding in the second study."""
        return self.table("confirmation")

    @cached_property
    def levels(self) -> dict[str, Results]:
        """With `within`, the results of each level. ``table("levels")`` also has those that were skipped."""
        return {level.record["level"]: level for level in map(Results, self._results.levels())}

    @cached_property
    def record(self) -> dict[str, Any]:
        """What run.json holds: the resolved options, what was set aside and why, the global test and the timings."""
        return json.loads(self._results.record_json())

    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes."""
        return self._results.table_names()

    def table(self, name: str) -> pd.DataFrame:
        """The table that a results folder has as NAME.tsv, such as ``path`` or ``agreement``."""
        if name not in self.table_names:
            raise KeyError(f"there is no table {name!r}; these results have {', '.join(self.table_names)}")
        return as_frame(self._results.table(name))

    def revise(self, *, fdr: float | None = None, gene_sets: GeneSets | None = None) -> Results:
        """New results at another false discovery rate, or with these gene sets tested, without fitting again."""
        options = {"fdr": fdr, "gene_sets": gene_sets}
        return Results(self._results.revised(make_call("revise", None, options, options)))

    def save(self, folder: FilePath, *, force: bool = False) -> None:
        """Writes a results folder, as the command does. Only `force` replaces finished results."""
        self._results.save(folder, force)

    def report_html(self) -> str:
        """The text of report.html."""
        return self._results.report_html()

    def to_networkx(self) -> nx.Graph:
        """The selected edges and their genes, with the columns of the tables as attributes.

        It is a DiGraph if any edge has a direction. An edge whose `direction` is ``none`` then still stands once.
        """
        import networkx as nx

        edges = self.table("edges").query("selected")
        kind = nx.Graph if (edges["direction"] == "none").all() else nx.DiGraph
        graph = nx.from_pandas_edgelist(edges, edge_attr=True, create_using=kind)
        nx.set_node_attributes(graph, self.table("genes").set_index("gene").to_dict("index"))
        return graph

    def plot_network(self, top: int = 60, *, ax: Axes | None = None) -> Figure:
        """Draws the strongest selected edges, coloured by how they change."""
        from ._plots import plot_network

        return plot_network(self, top, ax)

    def plot_genes(self, top: int = 20, *, ax: Axes | None = None) -> Figure:
        """Draws the gained, lost and other selected edges of the genes that have most."""
        from ._plots import plot_genes

        return plot_genes(self, top, ax)

    def plot_edge(self, source: str | None = None, target: str | None = None, *, ax: Axes | None = None) -> Figure:
        """Draws two of the leading genes against each other in each group; by default, the strongest edge's."""
        from ._plots import plot_edge

        return plot_edge(self, source, target, ax)

    def plot_module(self, module: str | None = None, top: int = 26, *, ax: Axes | None = None) -> Figure:
        """Draws the correlations of a module's leading genes in each group; by default, of the most changed module."""
        from ._plots import plot_module

        return plot_module(self, module, top, ax)

    def plot_samples(self, *, ax: Axes | None = None) -> Figure:
        """Draws the samples on their first two principal components."""
        from ._plots import plot_samples

        return plot_samples(self, ax)

    def __repr__(self) -> str:
        return "\n".join(self._results.summary())

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and scripts apart from the notebook's.
        frame = 'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 800px; border: 0"'
        return f'<iframe title="rewired report" {frame} srcdoc="{html.escape(self.report_html())}"></iframe>'


def load(folder: FilePath) -> Results:
    """Reads a results folder, whether the command, Python or R wrote it."""
    return Results(_core.load(folder))
