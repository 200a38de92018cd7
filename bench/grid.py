"""Prints the grid of docs/performance.md: every method's default run on data of many shapes, and the steps of one.

Runs are on one thread. The steps need the cmake target `benchmarks`.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import BUILD, PROGRAM, SHARED, measure, write_study
from rows.default_run import modules

METHODS = [
    *("consensus", "diffgrn", "fisher", "dcp", "dce", "partial", "dingo"),
    *("ldgm", "dtrace", "constrained-l1", "glasso", "jgl", "cnjgl", "pnjgl", "tdjgl"),
]
GTEX = SHARED / "data" / "gtex_brain_blood"
BAD_INPUT = 2
Command = list[object]


def simulated(genes: int, samples: int) -> Callable[[Path], Command]:
    """Co-expressed modules, in which a twentieth of the genes gain a regulator in the cases."""

    def write(folder: Path) -> Command:
        random = np.random.default_rng([genes, samples])
        values = modules(random, 2 * samples, genes)
        values /= values.std(axis=0)
        values[:samples, ::20] += 0.8 * values[:samples, 1::20]
        return write_study(folder, *np.split(values, 2))

    return write


def gtex(folder: Path) -> Command:
    files = [GTEX / "expression.tsv.gz", "--samples", GTEX / "samples.tsv", "--out", folder / "out"]
    return [PROGRAM, "run", *files, "--case", "brain", "--quiet", "--force"]


DATA = {
    "20 x 5,000": simulated(20, 5000),
    "500 x 10": simulated(500, 10),
    "500 x 150": simulated(500, 150),
    "500 x 5,000": simulated(500, 5000),
    **({"GTEx": gtex} if GTEX.exists() else {}),
    "5,000 x 150": simulated(5000, 150),
}


def rounded(seconds: float) -> str:
    return f"{float(f'{seconds:.2g}'):g}"


def whole_run(command: Command, method: str) -> str:
    """Processor seconds."""
    try:
        return rounded(measure(*command, "--method", method, "--threads", 1).cpu_seconds)
    except subprocess.CalledProcessError as error:
        if error.returncode != BAD_INPUT:
            raise
        return "refused"


def steps(command: Command, folder: Path) -> dict[str, float]:
    """The default method's processor seconds in each step. run.json has elapsed times, which are scaled to those."""
    usage = measure(*command, "--threads", 1)
    elapsed = json.loads((folder / "out" / "run.json").read_text())["seconds"]
    recorded = {step: seconds * usage.cpu_seconds / usage.wall_seconds for step, seconds in elapsed.items()}
    lines = measure(BUILD / "bench" / "saving", folder / "out", folder / "copy").output.splitlines()
    saving = {line.split()[0]: float(line.split()[1]) / 1000 for line in lines}
    return {
        "Starting and reading": measure(PROGRAM, "inspect", command[2], "--threads", 1, "--quiet").cpu_seconds,
        "Preparing": recorded["prepare"],
        "Permuting": recorded["resample"],
        "Fitting": recorded["fit"],
        "Writing": saving["save_results"] - saving["report.html"],
        "The report": saving["report.html"],
    }


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods", nargs="*", default=METHODS, choices=METHODS)
    parser.add_argument("--data", nargs="+", default=list(DATA), choices=DATA)
    parser.add_argument("--steps", action="store_true", help="also time the steps of the default method")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(tempfile.mkdtemp(dir=root)) for _ in asked.data]
        commands = [DATA[name](folder) for name, folder in zip(asked.data, folders, strict=True)]
        print_row("Method", *asked.data)
        print_row(*["---"] * (len(commands) + 1))
        for method in asked.methods:
            print_row(f"`{method}`", *(whole_run(command, method) for command in commands))
        if asked.steps:
            columns = list(map(steps, commands, folders))
            for step in columns[0]:
                print_row(step, *(rounded(column[step]) for column in columns))


if __name__ == "__main__":
    main()
