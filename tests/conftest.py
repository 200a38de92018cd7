"""Fixtures for the tests that drive the finished program."""

import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parent.parent


class Program:
    path = Path(os.environ.get("REWIRED_PROGRAM", ROOT / "build" / "rewired")).resolve()

    def __call__(self, *arguments, status=0, **options):
        """Runs the program and checks its exit status."""
        done = subprocess.run([self.path, *map(str, arguments)], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        return done


@pytest.fixture(scope="session")
def rewired():
    return Program()


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("REWIRED_SHARED", ROOT.parent / "shared"))
    if not folder.exists():
        assert "REWIRED_SHARED" not in os.environ, f"REWIRED_SHARED names {folder}, which is absent"
        pytest.skip(f"needs the reference data in {folder}")
    return folder


@pytest.fixture
def write_study(tmp_path):
    """Writes two matrices of samples by genes, and gives the arguments of `run` that read them."""

    def write(case, control, genes=None, name="study", **sample_columns):
        folder = tmp_path / name
        folder.mkdir()
        values = pd.concat([pd.DataFrame(case), pd.DataFrame(control)]).T
        values.index = genes or [f"g{k}" for k in range(len(values))]
        values.columns = [f"s{k}" for k in range(values.shape[1])]
        values.to_csv(folder / "expression.tsv", sep="\t", index_label="gene", na_rep="NA")
        groups = ["case"] * len(case) + ["control"] * len(control)
        samples = pd.DataFrame({"sample": values.columns, "group": groups, **sample_columns})
        samples.to_csv(folder / "samples.tsv", sep="\t", index=False)
        return [folder / "expression.tsv", "--samples", folder / "samples.tsv", "--case", "case"]

    return write


@pytest.fixture(scope="session")
def read_table():
    def read(folder, name="edges"):
        return pd.read_csv(Path(folder) / f"{name}.tsv", sep="\t", keep_default_na=False, na_values=["NA"])

    return read
