"""The default run from Python and from R, against the command line. Needs `make python-module r-library`.

Each side reads the same files and writes a results folder. Python and R also build their data frames, and are timed
inside a session that has loaded the package. The figure is the least CPU time of several turns.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import BUILD, Row, measure, r_numbers, write_study

TURNS = 5
PYTHON = """
import sys, time
sys.path.insert(0, "{build}/python")
from rewired import run
start = time.process_time()
results = run("{folder}/expression.tsv", "{folder}/samples.tsv", case="case", threads=1, quiet=True,
              out="{folder}/out", force=True)
results.edges, results.genes
print(time.process_time() - start)
"""
R = """
library(rewired, lib.loc = "{build}/r/library")
seconds <- system.time(rewired("{folder}/expression.tsv", "{folder}/samples.tsv", case = "case", threads = 1,
                               quiet = TRUE, out = "{folder}/out", force = TRUE))
cat(sum(seconds[1:2]))
"""


def rows() -> list[Row]:
    case, control = np.random.default_rng(1).normal(size=(2, 120, 1000))
    with tempfile.TemporaryDirectory() as folder:
        command = write_study(Path(folder), case, control)
        turns = [
            (
                measure(*command, "--threads", 1).cpu_seconds,
                float(measure(sys.executable, "-c", PYTHON.format(build=BUILD, folder=folder)).output),
                r_numbers(R.format(build=BUILD, folder=folder))[0],
            )
            for _ in range(TURNS)
        ]
    program, python, r = np.min(turns, axis=0)
    return [
        Row(f"Default run from {language}, 1,000 genes, 120 + 120 samples", "The command line", ours, program)
        for language, ours in (("Python", python), ("R", r))
    ]
