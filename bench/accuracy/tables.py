"""What every table of docs/accuracy.md needs: a run of the program, and rows of Markdown."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import SHARED, measure, write_study

FDR = 0.1


def print_row(cells: Iterable[object], header: bool = False) -> None:
    words = [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("\n" * header + "| " + " | ".join(words) + " |", flush=True)
    if header:
        print("|" + " --- |" * len(words))


@contextmanager
def unless_data_are_absent(name: str) -> Iterator[None]:
    """Rows on real data are left out in a clone that lacks them."""
    try:
        yield
    except FileNotFoundError as absent:
        if not Path(absent.filename or "").is_relative_to(SHARED) or SHARED.exists():
            raise
        print_row([name, f"needs {Path(absent.filename).relative_to(SHARED)} in REWIRED_SHARED"])


@contextmanager
def analysed(case: np.ndarray, control: np.ndarray, *options: object) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        measure(*write_study(Path(folder), case, control), *options)
        yield Path(folder) / "out"


def table(folder: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(folder / f"{name}.tsv", sep="\t", low_memory=False)


def record(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "run.json").read_text())
