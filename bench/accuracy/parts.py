"""What each part of the default method earns, measured on its NumPy version."""

from functools import cache

import numpy as np
from numpy.random import Generator

from accuracy.edges import SCENARIOS
from accuracy.reference import Fit, Model, scores_and_spreads
from accuracy.scenarios import Scenario
from accuracy.tables import FDR, print_row


def second_probes(rng: Generator) -> Scenario:
    """Ten genes gain a regulator, and every gene was measured twice."""
    case, control = rng.normal(size=(2, 100, 50))
    case[:, 10:20] += 1.2 * case[:, :10]
    case, control = (np.tile(group, 2) + rng.normal(0, 0.2, (100, 100)) for group in (case, control))
    return Scenario(case, control, {(k + a, k + 10 + b) for k in range(10) for a in (0, 50) for b in (0, 50)})


def noisy_regulators(rng: Generator) -> Scenario:
    """Ten genes gain a regulator that is measured badly, and a second gene follows each regulator as weakly."""
    values, activity = rng.normal(size=(2, 6000, 40)), rng.normal(size=(2, 6000, 10))
    values[:, :, :10] += 0.45 * activity
    values[:, :, 10:20] += 0.3 * activity
    values[0, :, 20:30] += 0.6 * activity[0]
    return Scenario(values[0], values[1], {(k, 20 + k) for k in range(10)})


PARTS = {
    "hidden causes": "hidden_batch",
    "relatedness": "lost_edges",
    "inflation": "uneven_samples",
    "attenuation": "other_platform",
    "neighbours": "lost_edges",
    "stand-ins": "cascade",
    "near copies": "second_probes",
    "stronger edges": "noisy_measurements",
    "noisy rivals": "noisy_regulators",
    "leak": "2,000 + 2,000 samples",
    "small modules": "stress_response",
    "spread and noise": "regulator_spread",
    "hubs": "cascade",
    "giving back": "brain_spiked",
    "kinds": "sign_flips",
    "doubts": "noisy_measurements",
    "many changes": "cascade",
    "local rate": "regulator_spread",
}


@cache
def figures(name: str, seeds: range, *without: str) -> np.ndarray:
    """Mean AUPR, false share and power. Each data set is permuted once, and they share those permutations."""
    runs, permuted = [], []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        scenario = (SCENARIOS | {"second_probes": second_probes, "noisy_regulators": noisy_regulators})[name](rng)
        model = Model(scenario.control, scenario.case, without)
        runs.append((scenario.rewired, model, Fit(model)))
        dealt = np.split(rng.permutation(np.vstack(model.groups)), [len(scenario.control)])
        shuffled = Fit(model, [scores_and_spreads(group)[0] for group in dealt])
        permuted += [model.score(change.total()) for change in shuffled.changes]
    rows = []
    for rewired, model, fit in runs:
        scores = np.array([model.score(change.total()) for change in fit.changes])
        order, rank = np.argsort(-scores), np.arange(1, len(scores) + 1)
        true = np.array([change.pair in rewired or change.pair[::-1] in rewired for change in fit.changes])[order]
        by_chance = (len(permuted) - np.searchsorted(np.sort(permuted), scores[order])) / len(seeds)
        false = by_chance + np.cumsum(np.array(fit.doubts())[order])
        selected = rank[false / rank <= FDR].max(initial=0)
        if "local rate" not in without:
            selected = min(selected, np.argmax(np.r_[0, rank * FDR ** (1 / 3) - false]))
        hits = true[:selected].sum()
        area = (np.cumsum(true) / rank)[true].sum()
        rows.append([area / len(rewired), (selected - hits) / max(selected, 1), hits / len(rewired)])
    return np.mean(rows, axis=0)


def parts(seeds: range, _options: list[str]) -> None:
    print_row(["Left out", "Scenario", "AUPR", "False share", "Power"], True)
    for part, name in PARTS.items():
        both = zip(figures(name, seeds), figures(name, seeds, part), strict=True)
        print_row([part, name, *(f"{whole:.2f} → {less:.2f}" for whole, less in both)])
