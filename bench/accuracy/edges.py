"""Scores the edges of `rewired run` on data whose rewired edges are known, beside the two usual tests."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from accuracy import baselines
from accuracy.kinds import KINDS
from accuracy.lookalikes import LOOKALIKES
from accuracy.nuisances import NUISANCES
from accuracy.scenarios import REWIRED, Scenario
from accuracy.tables import analysed, print_row, table, unless_data_are_absent

SCENARIOS = REWIRED | LOOKALIKES | NUISANCES | KINDS


@dataclass
class Answer:
    """One entry for each pair of genes, in the order of numpy.triu_indices."""

    score: np.ndarray
    selected: np.ndarray
    arrows: set[tuple[int, int]] = field(default_factory=set)


def pairs(matrix: np.ndarray) -> np.ndarray:
    """The larger of each pair's two entries."""
    return np.maximum(matrix, matrix.T)[np.triu_indices(len(matrix), 1)]


def ask_product(scenario: Scenario, options: list[str]) -> Answer:
    with analysed(scenario.case, scenario.control, *options) as out:
        rows = table(out, "edges")
    genes = scenario.case.shape[1]
    source, target = (rows[end].str[1:].astype(int).to_numpy() for end in ("source", "target"))
    score, selected = np.zeros((genes, genes)), np.zeros((genes, genes), bool)
    score[source, target], selected[source, target] = rows.score, rows.selected
    has_arrow = (rows.selected & (rows.direction == "inferred")).to_numpy()
    return Answer(pairs(score), pairs(selected), set(zip(source[has_arrow], target[has_arrow], strict=True)))


def baseline_scores(scenario: Scenario) -> list[np.ndarray]:
    groups = [scenario.case, scenario.control]
    if scenario.counts:
        logs = [np.log(group + 0.5) for group in groups]
        groups = [values - values.mean(axis=1, keepdims=True) for values in logs]
    case, control = map(baselines.normal_scores, groups)
    return [pairs(abs(test(case, control))) for test in (baselines.fisher_z, baselines.partial_z)]


def judge(scenario: Scenario, options: list[str]) -> list[float]:
    answer = ask_product(scenario, options)
    is_rewired = np.zeros((scenario.case.shape[1],) * 2, bool)
    is_rewired[tuple(zip(*scenario.rewired, strict=True))] = True
    truth = pairs(is_rewired)
    found, hits = answer.selected.sum(), (answer.selected & truth).sum()
    right = len(answer.arrows & scenario.rewired)
    oriented = right + len({(b, a) for a, b in answer.arrows} & scenario.rewired)
    return [
        *(average_precision_score(truth, score) for score in (answer.score, *baseline_scores(scenario))),
        (found - hits) / max(found, 1),
        hits / truth.sum(),
        oriented / hits if scenario.directed and hits else np.nan,
        right / oriented if scenario.directed and oriented else np.nan,
    ]


def edges(seeds: range, options: list[str]) -> None:
    print_row(["Scenario", "AUPR", "Fisher z", "Partial z", "False share", "Power", "Oriented", "Right"], True)
    for name, make in SCENARIOS.items():
        with unless_data_are_absent(name):
            means = pd.DataFrame([judge(make(np.random.default_rng(seed)), options) for seed in seeds]).mean()
            print_row([name, *("" if np.isnan(mean) else mean for mean in means)])
