"""What a design costs beside the plainest run of the same size."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Row, measure, write_study

from rows.default_run import modules


def seconds_of(samples: int, genes: int, designs: list[list[str]]) -> list[float]:
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        run = write_study(Path(folder), *np.split(modules(rng, samples, genes), 2))
        table = pd.read_csv(Path(folder) / "samples.tsv", sep="\t").assign(
            few=np.arange(samples) % 10,
            many=[f"b{sample % 1000}" for sample in range(samples)],
            subtype=np.arange(samples) % 5,
            age=rng.uniform(20, 80, samples),
        )
        table.to_csv(Path(folder) / "samples.tsv", sep="\t", index=False)
        without_case = [word for word in run if word not in ("--case", "case")]
        return [measure(*without_case, *design, "--threads", 1).cpu_seconds for design in designs]


def rows() -> list[Row]:
    two = ["--case", "case"]
    few, many = seconds_of(4000, 200, [[*two, "--covariates", "few"], [*two, "--covariates", "many"]])
    plain, groups, trait = seconds_of(300, 5000, [two, ["--group", "subtype", "--groups", "all"], ["--trait", "age"]])
    return [
        Row("A covariate of 1,000 levels, 200 genes, 4,000 samples", "one of 10 levels", many, few),
        Row("`--groups` of five, 5,000 genes, 300 samples", "two groups", groups, plain),
        Row("`--trait`, 5,000 genes, 300 samples", "two groups", trait, plain),
    ]
