"""Prints the table of docs/performance.md on how a run grows: each feature at a usual size, and at ten times that."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from harness import PROGRAM, measure, seconds_and_mebibytes, write_study
from rows.default_run import modules

Command = list[object]
TWO_GROUPS = ["--case", "case"]


def study(folder: Path, genes: int = 2000, samples: int = 400, **columns: object) -> Command:
    """A command that does not yet say what to compare. In the cases, 300 genes follow one more cause."""
    rng = np.random.default_rng([genes, samples])
    values = modules(rng, samples, genes)
    values[: samples // 2, :300] += rng.normal(size=(samples // 2, 1))
    command = write_study(folder, *np.split(values, 2))
    table = pd.read_table(folder / "samples.tsv").assign(age=rng.uniform(20, 80, samples), **columns)
    table.to_csv(folder / "samples.tsv", sep="\t", index=False)
    return [word for word in command if word not in TWO_GROUPS]


def groups(folder: Path, count: int) -> Command:
    return [*study(folder, 2000, 800, kind=np.arange(800) % count), "--group", "kind", "--groups", "all"]


def levels(folder: Path, count: int) -> Command:
    return [*study(folder, 1000, 100 * count, kind=np.arange(100 * count) % count), *TWO_GROUPS, "--within", "kind"]


def gene_sets(folder: Path, count: int) -> Command:
    members = np.random.default_rng(0).integers(2000, size=(count, 50))
    lines = (f"set{k}\t\t" + "\t".join(f"g{gene}" for gene in genes) + "\n" for k, genes in enumerate(members))
    (folder / "sets.gmt").write_text("".join(lines))
    return [*study(folder), *TWO_GROUPS, "--gene-sets", folder / "sets.gmt"]


def prior(folder: Path, count: int) -> Command:
    pairs = np.random.default_rng(0).integers([count // 40, 5000], size=(count, 2))
    (folder / "prior.tsv").write_text("tf\ttarget\n" + "".join(f"g{a}\tg{b}\n" for a, b in pairs))
    return [*study(folder, 5000), *TWO_GROUPS, "--prior", folder / "prior.tsv"]


def confirmation(folder: Path, samples: int) -> Command:
    measure(*study(folder), *TWO_GROUPS)
    (second := folder / "second").mkdir()
    return [PROGRAM, "confirm", folder / "out", *study(second, samples=samples)[2:], *TWO_GROUPS]


def counts(samples: int) -> pd.DataFrame:
    values = np.random.default_rng(0).poisson(50, (20_000, samples))
    return pd.DataFrame(values).add_prefix("s").add_prefix("g", axis=0).rename_axis("gene")


def long_table(folder: Path, samples: int) -> Command:
    rows = counts(samples).melt(var_name="sample", value_name="count", ignore_index=False)
    rows.to_csv(folder / "long.csv")
    return [PROGRAM, "inspect", folder / "long.csv", "--quiet"]


def pipeline_folder(folder: Path, samples: int) -> Command:
    for sample, column in counts(samples).items():
        column.to_csv(folder / f"{sample}.counts.txt", sep="\t", header=False)
    return [PROGRAM, "inspect", folder, "--quiet"]


def gene_models(folder: Path, lines: int) -> Command:
    counts(4).to_csv(folder / "counts.csv")
    genes = np.arange(lines) * 20_000 // lines
    line = '1\tx\texon\t{0}1\t{0}9\t.\t+\t.\tgene_id "g{1}"; transcript_id "t{1}"; gene_name "G{1}";\n'
    (folder / "genes.gtf").write_text("".join(line.format(k + 1, gene) for k, gene in enumerate(genes)))
    return [PROGRAM, "inspect", folder / "counts.csv", "--annotation", folder / "genes.gtf", "--quiet"]


RUNS: dict[str, tuple[int, Callable[[Path, int], Command]]] = {
    "genes": (2000, lambda folder, genes: [*study(folder, genes), *TWO_GROUPS]),
    "samples": (400, lambda folder, samples: [*study(folder, samples=samples), *TWO_GROUPS]),
    "samples along a `--trait`": (400, lambda folder, samples: [*study(folder, samples=samples), "--trait", "age"]),
    "`--groups` in 800 samples": (4, groups),
    "levels of `--within`, of 1,000 genes and 100 samples": (4, levels),
    "`--gene-sets` of 50": (2000, gene_sets),
    "edges of a `--prior` among 5,000 genes": (12_000, prior),
    "samples to `confirm` in": (400, confirmation),
    "samples of 20,000 genes, read as a long table": (40, long_table),
    "samples of 20,000 genes, read as a folder": (40, pipeline_folder),
    "lines of a GTF, read": (300_000, gene_models),
}


def main() -> None:
    print("| Size | Seconds | MiB | At ten times that: seconds | MiB |\n| --- | --- | --- | --- | --- |")
    for name, (usual, prepare) in RUNS.items():
        if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
            continue
        cells = [f"{usual:,} {name}"]
        for size in (usual, 10 * usual):
            with tempfile.TemporaryDirectory() as folder:
                seconds, peak = seconds_and_mebibytes(*prepare(Path(folder), size), "--threads", 1)
            cells += [f"{float(f'{seconds:.2g}'):g}", f"{peak:.0f}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
