"""Describes arrays, frames and AnnData objects to the library, which copies their cells."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from . import _core
from ._core import InputError

TextColumns = list[tuple[str, list[str]]]


@dataclass
class Axis:
    names: list[str]
    numbered: bool = False
    annotations: TextColumns = field(default_factory=list)


@dataclass
class SparseCells:
    values: np.ndarray
    indices: np.ndarray
    starts: np.ndarray
    by_column: bool


@dataclass
class HeldMatrix:
    """As `HeldMatrix` in binding.hpp."""

    origin: str
    kind: _core.Kind
    cells: np.ndarray | SparseCells
    rows: Axis
    columns: Axis
    note: str = ""


def as_text(value: Any) -> str:
    """Spells 1 and 1.0 alike, since one missing cell turns a column of integers into floats."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None or value is pd.NA or value is pd.NaT else str(value)


def as_texts(values: Any) -> list[str]:
    # A long table has millions of names, so the usual ones skip the call.
    items = values.tolist() if isinstance(values, pd.Series | pd.Index) else values
    return [value if type(value) is str else as_text(value) for value in items]


def as_pandas(value: Any) -> Any:
    """A polars frame as a pandas one, which its own conversion does only with pyarrow. Anything else as it is."""
    if not type(value).__module__.startswith("polars"):
        return value
    if hasattr(value, "collect"):
        value = value.collect()
    if not hasattr(value, "get_columns"):
        return value.to_list()
    columns = (column.cast(float) if column.dtype.is_decimal() else column for column in value.get_columns())
    return pd.DataFrame({column.name: column.to_numpy() for column in columns})


def text_columns(frame: pd.DataFrame) -> TextColumns:
    return [(as_text(name), as_texts(column)) for name, column in frame.items()]


def real_matrix(values: Any, origin: str) -> Any:
    """A sparse matrix as it is, and anything else as an array of floats, with NaN where it is masked."""
    matrix = values if hasattr(values, "tocsr") else np.asanyarray(values)
    if matrix.ndim != 2:
        shape = f"a {type(values).__name__} with the shape {matrix.shape}"
        raise InputError(f"{origin} is {shape}. Give a matrix with rows and columns.")
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"{origin} holds {matrix.dtype} values. Give real numbers, with NaN where one is missing.")
    if not isinstance(matrix, np.ndarray):
        return matrix
    floats = matrix if matrix.dtype in (np.float32, np.float64) else matrix.astype(np.float64)
    return np.require(np.ma.filled(floats, np.nan), requirements=["ALIGNED", "ENSUREARRAY"])


def cells_of(matrix: Any) -> np.ndarray | SparseCells:
    if isinstance(matrix, np.ndarray):
        return matrix
    compressed = matrix if matrix.format == "csc" else matrix.tocsr()
    return SparseCells(
        np.ascontiguousarray(compressed.data[: compressed.nnz], np.float32 if matrix.dtype == np.float32 else float),
        np.ascontiguousarray(compressed.indices[: compressed.nnz], np.int32),
        np.ascontiguousarray(compressed.indptr, np.int64),
        by_column=compressed.format == "csc",
    )


def from_array(values: Any, origin: str) -> HeldMatrix:
    matrix = real_matrix(values, origin)
    rows, columns = (Axis(as_texts(range(size)), numbered=True) for size in matrix.shape)
    return HeldMatrix(origin, _core.Kind.array, cells_of(matrix), rows, columns)


def from_frame(frame: pd.DataFrame, origin: str, arguments: dict[str, list[str]]) -> HeldMatrix:
    if frame.index.nlevels > 1:
        frame = frame.reset_index()
    if frame.columns.nlevels > 1:
        raise InputError(f"{origin} has several levels of column names. Keep one, as with droplevel(..., axis=1).")
    if any(pd.api.types.is_object_dtype(dtype) for dtype in set(frame.dtypes)):
        frame = frame.infer_objects()
    numbered = frame.index.name is None and frame.index.dtype.kind == "i"
    annotating = np.array(_core.annotating_columns(as_texts(frame.columns), arguments), dtype=bool)
    annotating |= np.array([dtype.kind not in "iuf" for dtype in frame.dtypes], dtype=bool)
    numbers = frame.loc[:, ~annotating] if annotating.any() else frame
    names = list(map(str, frame.index.tolist())) if isinstance(frame.index, pd.RangeIndex) else as_texts(frame.index)
    rows = Axis(names, numbered, text_columns(frame.loc[:, annotating]))
    cells = real_matrix(numbers.to_numpy(np.float64, na_value=np.nan), origin)
    return HeldMatrix(origin, _core.Kind.frame, cells, rows, Axis(as_texts(numbers.columns)))


def some_values(matrix: Any) -> list[float]:
    """From the first cells, which a file on disk can give without being loaded."""
    first = matrix[: 1 + 200_000 // max(matrix.shape[1], 1)]
    return list(np.ravel(first.tocsr().data if hasattr(first, "tocsr") else np.asarray(first)).astype(float))


def from_anndata(data: Any, origin: str, layer: str) -> HeldMatrix:
    raw = None if data.raw is None else data.raw.X
    layers = {
        name: values for name, values in {"X": data.X, **data.layers, "raw": raw}.items() if name and values is not None
    }
    note = ""
    if not layer:
        samples = [some_values(values) if len(layers) > 1 else [] for values in layers.values()]
        place, note = _core.usual_layer(list(layers), samples, origin)
        layer = list(layers)[place]
    if layer not in layers:
        others = [name for name in layers if name != "X"]
        advice = f"Give `layer` one of {', '.join(others)}." if others else "It has no other layers."
        raise InputError(f"{origin} has no layer {layer!r}. {advice}")
    values, genes = layers[layer], data.raw.var if layer == "raw" else data.var
    matrix = real_matrix(values.to_memory() if hasattr(values, "to_memory") else values, origin)
    rows, columns = (Axis(as_texts(table.index), annotations=text_columns(table)) for table in (genes, data.obs))
    return HeldMatrix(origin, _core.Kind.experiment, cells_of(matrix.T), rows, columns, note)


def held_matrix(values: Any, origin: str, arguments: dict[str, list[str]]) -> HeldMatrix:
    if hasattr(type(values), "obs") and hasattr(type(values), "var_names"):
        return from_anndata(values, origin, "".join(arguments.get("layer", [])))
    values = as_pandas(values)
    return from_frame(values, origin, arguments) if isinstance(values, pd.DataFrame) else from_array(values, origin)
