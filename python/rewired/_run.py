"""The main job."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._arguments import FilePath, Matrix, Samples, document_options, make_call
from ._cluster import run_on
from ._results import Results, load
from ._watcher import watching

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import RunOptions

RUN_OPTIONS = [keyword.name for keyword in _core.run_keywords()]


@overload
def run(expression: Matrix, samples: Samples | None = None, *, shard: str, **options: Unpack[RunOptions]) -> Path: ...
@overload
def run(
    expression: Matrix,
    samples: Samples | None = None,
    *,
    executor: Any = None,
    task_threads: int = 1,
    **options: Unpack[RunOptions],
) -> Results: ...
def run(
    expression: Matrix, samples: Samples | None = None, *, executor: Any = None, task_threads: int = 1, **options: Any
) -> Results | Path:
    """Finds the edges that differ between the groups `case` and `control`.

    Parameters
    ----------
    expression : path, DataFrame, array, sparse matrix or AnnData
        Genes in rows or in columns. For ``tdjgl``, a list with one for each platform.
    samples : path, DataFrame, Series, dict or list, optional
        The sample table, or just each sample's group. An AnnData brings its ``obs``. Samples are matched by name, or
        by position where one side has no names.
    executor : concurrent.futures.Executor, Dask Client or SparkSession, optional
        Runs the permutations or subsamples there. The results are the same.
    task_threads : int
        The threads of each task on the executor.
    **options
        Those of ``rewired run``, with ``_`` for ``-``. In place of files, `genes` and `regulators` take lists,
        `gene_sets` a dict of lists, and `omics` a dict of matrices or paths. All but `omics`, and `prior` and
        `annotation` too, take DataFrames.

    Returns
    -------
    Results
        Or, with `shard`, the folder that `merge` needs.

    Raises
    ------
    InputError
        A ValueError, for bad input or options.
    """
    if expression is None:
        raise TypeError("expression must be a path, a DataFrame, an array or an AnnData, not None")
    call = make_call("run", expression, {"samples": samples, **options}, RUN_OPTIONS)
    with watching(options.get("quiet")) as watcher:
        done = _core.run(call, watcher) if executor is None else run_on(executor, task_threads, call, watcher)
    return done if isinstance(done, Path) else Results(done)


def confirm(
    first: Results | FilePath, expression: Matrix, samples: Samples | None = None, **options: Unpack[RunOptions]
) -> Results:
    """Tests the findings of `first` in a second study, which is given as for `run`. See `Results.confirmation`."""
    found = first if isinstance(first, Results) else load(first)
    call = make_call("confirm", expression, {"samples": samples, **options}, RUN_OPTIONS)
    with watching(options.get("quiet")) as watcher:
        return Results(found._results.confirm(call, watcher))


def merge(*folders: FilePath, threads: int = 0, quiet: bool = False) -> Results:
    """Joins the parts that runs with `shard` wrote to these folders, and names any that is missing or mismatched."""
    if not folders:
        raise TypeError("merge() needs the folders that the shards were written to")
    with watching(quiet) as watcher:
        return Results(_core.merge(folders, threads, watcher))


document_options(run, [keyword for keyword in _core.run_keywords() if keyword.name != "samples"])
