"""Turns the arguments of a Python call into the library's `Call`."""

import difflib
import inspect
import os
import textwrap
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pandas as pd

from . import _core
from ._matrices import HeldMatrix, TextColumns, as_pandas, as_text, as_texts, held_matrix, text_columns

FilePath = str | os.PathLike[str]
#: A path, a DataFrame, an array, a scipy sparse matrix or an AnnData.
Matrix = Any
#: A path, a DataFrame, or each sample's group.
Samples: TypeAlias = FilePath | pd.DataFrame | pd.Series | Mapping[Any, Any] | Iterable[Any]
GeneList: TypeAlias = FilePath | pd.DataFrame | Iterable[str | int]
GeneSets: TypeAlias = FilePath | pd.DataFrame | Mapping[str, Iterable[str | int]]
Table: TypeAlias = FilePath | pd.DataFrame


@dataclass
class Call:
    """As `Call` in binding.hpp."""

    arguments: dict[str, list[str]] = field(default_factory=dict)
    expression: list[FilePath | HeldMatrix] = field(default_factory=list)
    samples: TextColumns | None = None
    samples_have_row_names: bool = False
    omics: dict[str, HeldMatrix] = field(default_factory=dict)
    genes: list[str] | None = None
    regulators: list[str] | None = None
    gene_sets: TextColumns = field(default_factory=list)
    tables: dict[str, TextColumns] = field(default_factory=dict)
    command: str = ""


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def as_words(value: Any) -> list[str]:
    if isinstance(value, os.PathLike):
        return [os.fspath(value)]
    return as_texts(value) if pd.api.types.is_list_like(value) else [as_text(value)]


def given_options(function: str, options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Without those that are None, and with `lambda` for `lambda_`."""
    if "lambda" in options and "lambda_" in options:
        raise TypeError(f"{function}() got both 'lambda' and 'lambda_'")
    renamed = {"lambda" if name == "lambda_" else name: value for name, value in options.items()}
    for name in renamed:
        if name not in known:
            hint = "".join(f". Did you mean {close!r}?" for close in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{hint}")
    return {name: value for name, value in renamed.items() if value is not None}


def add_samples(call: Call, samples: Any) -> None:
    if not isinstance(samples, pd.DataFrame):
        if not pd.api.types.is_list_like(samples, allow_sets=False):
            raise TypeError(f"samples must be a path, a DataFrame or each sample's group, not {type(samples).__name__}")
        samples = pd.Series(samples).to_frame("".join(call.arguments.get("group", ["group"])))
    call.samples_have_row_names = samples.index.name is not None or not samples.index.equals(
        pd.RangeIndex(len(samples))
    )
    levels = enumerate(samples.index.names if call.samples_have_row_names else [])
    row_names = [
        (as_text(name), as_texts(samples.index.get_level_values(k))) for k, name in levels if name not in samples
    ]
    call.samples = row_names + text_columns(samples)


def add_omics(call: Call, omics: Mapping[str, Matrix]) -> None:
    call.arguments["omics"] = [f"{name}={os.fspath(data)}" for name, data in omics.items() if is_path(data)]
    call.omics = {name: held_matrix(data, f"`{name}`", {}) for name, data in omics.items() if not is_path(data)}


def add_expression(call: Call, expression: Matrix) -> None:
    is_several = isinstance(expression, list | tuple) and all(
        is_path(source) or len(getattr(source, "shape", ())) == 2 for source in expression
    )
    for k, source in enumerate(expression if is_several else [expression]):
        origin = f"`expression[{k}]`" if is_several else "`expression`"
        call.expression.append(source if is_path(source) else held_matrix(source, origin, call.arguments))


def gene_names(genes: Any, name: str) -> list[str]:
    if isinstance(genes, pd.DataFrame) or not pd.api.types.is_list_like(genes):
        raise TypeError(f"{name} must be a list of genes, not {type(genes).__name__}")
    return as_texts(genes)


def table_of(value: Any, name: str) -> TextColumns:
    """With the index as a column, unless it only numbers the rows."""
    if isinstance(value, Mapping | pd.Series) and name == "annotation":
        value = pd.Series(value).rename("symbol").rename_axis("id").reset_index()
    if not isinstance(value, pd.DataFrame):
        raise TypeError(f"{name} must be a path or a DataFrame, not {type(value).__name__}")
    is_numbered = value.index.name is None and value.index.dtype.kind == "i"
    return text_columns(value if is_numbered else value.reset_index(allow_duplicates=True))


def shown(value: object) -> str:
    if isinstance(value, os.PathLike):
        return repr(os.fspath(value))
    is_plain = isinstance(value, str | int | float | list | tuple)
    return repr(value) if is_plain and len(repr(value)) < 200 else f"<{type(value).__name__}>"


def make_call(function: str, expression: Matrix, options: Mapping[str, Any], known: Collection[str]) -> Call:
    given = given_options(function, options, known)
    words = [shown(expression), *(f"{'lambda_' if n == 'lambda' else n}={shown(value)}" for n, value in given.items())]
    call = Call(command=f"rewired.{function}({', '.join(words)})")
    data = ("samples", "genes", "regulators", "gene_sets", "omics", "prior", "annotation")
    held = {name: as_pandas(value) for name, value in given.items() if name in data and not is_path(value)}
    call.arguments = {name: as_words(value) for name, value in given.items() if name not in held}
    for name, value in held.items():
        if name == "samples":
            add_samples(call, value)
        elif name in ("prior", "annotation") or (name != "omics" and isinstance(value, pd.DataFrame)):
            call.tables[name] = table_of(value, name)
        elif name in ("genes", "regulators"):
            setattr(call, name, gene_names(value, name))
        elif not isinstance(value, Mapping):
            raise TypeError(f"{name} must be a dict by name, not {type(value).__name__}")
        elif name == "omics":
            add_omics(call, value)
        else:
            call.gene_sets = [(as_text(key), gene_names(genes, f"gene set {key!r}")) for key, genes in value.items()]
    if expression is not None:
        add_expression(call, expression)
    return call


def document_options(function: Any, keywords: list[_core.Keyword]) -> None:
    """Ends a function's docstring with the library's description of its options."""
    lines = ["", "Other Parameters", "----------------"]
    for keyword in keywords:
        lines += ["lambda_" if keyword.name == "lambda" else keyword.name]
        lines += textwrap.wrap(keyword.help + ".", 100, initial_indent="    ", subsequent_indent="    ")
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", *lines])
