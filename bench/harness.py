"""What the benchmarks share: a row of the table, and ways to time a program."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("REWIRED_BUILD", ROOT / "build"))
PROGRAM = BUILD / "rewired"
SHARED = Path(os.environ.get("REWIRED_SHARED", ROOT.parent / "shared"))
RELEASE_COMMIT = "4e6721c"
# If there are any, a row is timed only if its name holds one of them.
WANTED_WORDS: list[str] = []


@dataclass
class Row:
    work: str
    peer: str
    our_seconds: float
    peer_seconds: float


def wanted(work: str) -> bool:
    return not WANTED_WORDS or any(words in work for words in WANTED_WORDS)


@dataclass
class Usage:
    wall_seconds: float
    cpu_seconds: float
    output: str


def measure(*command: object) -> Usage:
    """Runs a program to its end, and fails if it does."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        output.seek(0)
        return Usage(wall, usage.ru_utime + usage.ru_stime, output.read())


def seconds_and_mebibytes(*command: object) -> tuple[float, float]:
    """Processor time and peak memory, by GNU time, since our own child would inherit our peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        usage = measure("time", "--format=%M", f"--output={peak.name}", *command)
        return usage.cpu_seconds, int(peak.read()) / 1024


def r_numbers(code: str) -> list[float]:
    """The numbers that this R code prints."""
    return [float(word) for word in measure("Rscript", "-e", code).output.split()]


def write_study(folder: Path, case: np.ndarray, control: np.ndarray) -> list[object]:
    """Writes two matrices of samples by genes, and gives a quiet command that analyses them into `folder/out`."""
    values = np.vstack([case, control]).T
    groups = ["case"] * len(case) + ["control"] * len(control)
    with open(folder / "expression.tsv", "w") as table:
        table.write("\t".join(["gene", *(f"s{k}" for k in range(len(groups)))]) + "\n")
        layout = "g%d" + "\t%.6g" * len(groups) + "\n"
        table.writelines(layout % (gene, *row) for gene, row in enumerate(values))
    (folder / "samples.tsv").write_text("sample\tgroup\n" + "".join(f"s{k}\t{g}\n" for k, g in enumerate(groups)))
    files = [folder / "expression.tsv", "--samples", folder / "samples.tsv", "--out", folder / "out"]
    return [PROGRAM, "run", *files, "--case", "case", "--quiet", "--force"]


@cache
def release_program() -> Path:
    """Version 0.1.0: the program that REWIRED_RELEASE names, or else one built from the repository's history."""
    if named := os.environ.get("REWIRED_RELEASE"):
        return Path(named).resolve()
    source = BUILD / "release"
    if not (source / "CMakeLists.txt").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", RELEASE_COMMIT], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x"], cwd=source, check=True, input=archive.stdout)
    measure("cmake", "-S", source, "-B", source / "build", "-DREWIRED_BY_FOLDER=ON")
    measure("cmake", "--build", source / "build", "--target", "rewired_program")
    return source / "build" / "rewired"


@cache
def cor_fk_seconds() -> float:
    return r_numbers("x <- matrix(rnorm(300 * 500), 300); cat(system.time(pcaPP::cor.fk(x))[['user.self']])")[0]


def scaled(seconds: float) -> float:
    """A published program's time, taken where cor.fk needed 2.4 s for 300 x 500, scaled to this machine."""
    return seconds * cor_fk_seconds() / 2.4
