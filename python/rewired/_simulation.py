"""Data whose rewired edges are known, and scores against them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from . import _core
from ._arguments import FilePath, Matrix, Samples, document_options, make_call
from ._matrices import as_texts
from ._results import Results, as_frame, load
from ._run import RUN_OPTIONS
from ._watcher import watching

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import SimulationOptions


class _SimulatedTables(NamedTuple):
    expression: pd.DataFrame
    samples: pd.DataFrame
    truth: pd.DataFrame


class Simulation(_SimulatedTables):
    """`expression` has genes in rows, `samples` the groups, and `truth` the edges. It unpacks into these three."""

    #: The known regulations of ``design="prior"``.
    prior: pd.DataFrame | None = None


class Evaluation(NamedTuple):
    """`summary` has each result's AUROC, AUPR, false share and power, and `curves` the corners of its curves."""

    summary: pd.DataFrame
    curves: pd.DataFrame


def simulate(
    expression: Matrix = None, samples: Samples | None = None, **options: Unpack[SimulationOptions]
) -> Simulation:
    """Draws a study from a generator, or mixes the samples of your own `expression` and plants edges in them.

    It also takes `seed`, `threads` and `quiet`, and with `expression` the options of `run` that read and prepare data.
    """
    known = RUN_OPTIONS + [keyword.name for keyword in _core.simulation_keywords()]
    call = make_call("simulate", expression, {"samples": samples, **options}, known)
    with watching(options.get("quiet")) as watcher:
        values, groups, truth, prior = map(as_frame, _core.simulate(call, watcher))
    made = Simulation(values.set_index(values.columns[0]), groups, truth)
    made.prior = None if prior.empty else prior
    return made


def evaluate(
    results: Results | FilePath | Mapping[str, Results | FilePath],
    truth: pd.DataFrame | FilePath,
    *,
    directed: bool = False,
) -> Evaluation:
    """Scores results against the true edges.

    Parameters
    ----------
    results : Results, a results folder, or a dict of them by name
    truth : DataFrame or path
        The columns ``source`` and ``target``, or else the first two, have the genes of each rewired edge.
    directed : bool
        Count an edge only from its source to its target.
    """
    if not isinstance(results, Mapping):
        results = {"results" if isinstance(results, Results) else os.fspath(results): results}
    named = [(str(name), (one if isinstance(one, Results) else load(one))._results) for name, one in results.items()]
    summary, curves, notes = _core.evaluate(named, true_pairs(truth), directed)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Evaluation(as_frame(summary), as_frame(curves))


def true_pairs(truth: pd.DataFrame | FilePath) -> FilePath | tuple[list[str], list[str]]:
    if isinstance(truth, str | os.PathLike):
        return truth
    table = pd.DataFrame(truth)
    if table.shape[1] < 2:
        raise _core.InputError("`truth` has fewer than two columns. Give the source and the target of each edge.")
    pairs = table[["source", "target"]] if {"source", "target"} <= set(table.columns) else table
    return as_texts(pairs.iloc[:, 0]), as_texts(pairs.iloc[:, 1])


document_options(simulate, _core.simulation_keywords())
