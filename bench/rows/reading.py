"""Reading a 200 MB table on one thread, against data.table::fread (r-cran-data.table).

Our time is the whole program's, with its start and the file's checksum. The peer's is the call of fread alone.
Each is the least processor time of three runs, with the file in the page cache.
"""

import tempfile
from pathlib import Path

import numpy as np
from harness import PROGRAM, Row, measure, r_numbers

SAMPLES = 1000
BYTES = 200_000_000
RUNS = 3


def write_table(file: Path, values: np.ndarray, number: str) -> None:
    """Repeats the rows under new names, since formatting every number anew would take longer than the benchmark."""
    lines = [("\t" + number) * SAMPLES % tuple(row) + "\n" for row in values]
    with open(file, "w") as table:
        size = table.write("gene" + "".join(f"\ts{k}" for k in range(SAMPLES)) + "\n")
        gene = 0
        while size < BYTES:
            size += table.write(f"g{gene}{lines[gene % len(lines)]}")
            gene += 1


def compare(work: str, file: Path) -> Row:
    command = [PROGRAM, "inspect", file, "--threads", 1, "--quiet"]
    ours = min(measure(*command).cpu_seconds for _ in range(RUNS))
    peer = r_numbers(
        f"library(data.table); for (k in 1:{RUNS}) cat(sum(system.time(fread('{file}', nThread = 1))[1:2]), '')"
    )
    return Row(f"Reading a 200 MB table of {work}", "data.table::fread", ours, min(peer))


def rows() -> list[Row]:
    random = np.random.default_rng(1)
    shape = (1000, SAMPLES)
    counts = random.poisson(random.lognormal(3, 2.5, (shape[0], 1)) * random.gamma(3, 1 / 3, shape))
    tables = {
        "counts": (counts, "%d"),
        "counts that are 90% zeros": (random.poisson(0.1, shape), "%d"),
        "6-digit numbers": (random.normal(8, 2, shape), "%.6g"),
        "15-digit numbers": (random.normal(0, 1, shape), "%.15g"),
    }
    results = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "expression.tsv"
        for work, (values, number) in tables.items():
            write_table(file, values, number)
            results.append(compare(work, file))
    return results
