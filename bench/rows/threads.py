"""The default run on two threads against one, by elapsed time."""

import tempfile
from pathlib import Path

from grid import simulated
from harness import Row, measure


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        run = simulated(10_000, 150)(Path(folder))
        one, two = (measure(*run, "--threads", threads).wall_seconds for threads in (1, 2))
    return [Row("Default run, 10,000 genes, two threads", "One thread", two, one)]
