"""Fixtures for the tests of the readers."""

import pandas as pd
import pytest


@pytest.fixture
def reads_as(rewired, tmp_path):
    """Checks the matrix as read, and gives the summary."""

    def check(file, expected, *options):
        summary = rewired("inspect", file, *options, "--write", tmp_path / "read.tsv", cwd=tmp_path).stdout
        read = pd.read_csv(tmp_path / "read.tsv", sep="\t", index_col=0)
        pd.testing.assert_frame_equal(read, expected, check_dtype=False, check_names=False)
        return summary

    return check
