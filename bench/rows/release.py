"""Whole default runs of the slower methods against version 0.1.0, on the data of the grid."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from grid import simulated
from harness import Row, measure, release_program, wanted

# The method, the genes and the samples a group.
RUNS = [
    *((method, 500, 150) for method in ("partial", "constrained-l1", "tdjgl", "diffgrn")),
    ("tdjgl", 40, 8),
    *((method, genes, samples) for method in ("ldgm", "dtrace") for genes, samples in ((500, 10), (5000, 150))),
]


def rows() -> Iterator[Row]:
    for method, genes, samples in RUNS:
        work = f"`{method}`, {genes:,} genes, {samples} + {samples} samples"
        if not wanted(work):
            continue
        with tempfile.TemporaryDirectory() as folder:
            program, *arguments = *simulated(genes, samples)(Path(folder)), "--method", method, "--threads", 1
            release = measure(release_program(), *arguments).cpu_seconds
            yield Row(work, "Version 0.1.0", measure(program, *arguments).cpu_seconds, release)
