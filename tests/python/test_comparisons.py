"""Levels, a prior and a second study, from Python."""

import pickle

import numpy as np
import pandas as pd
import pytest
import rewired


def study(seed, samples=240):
    """g0 drives g1 in the cases of the type T. Genes 10 to 39 are a module."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(samples, 60))
    values[:, 10:40] += rng.normal(size=(samples, 1))
    table = pd.DataFrame(
        {"group": np.tile(["case", "control"], samples // 2), "type": np.repeat(["T", "B"], samples // 2)}
    )
    values[:, 1] += 2 * values[:, 0] * ((table.group == "case") & (table.type == "T"))
    names = [f"s{k}" for k in range(samples)]
    return pd.DataFrame(values.T, [f"g{k}" for k in range(60)], names), table.set_axis(names)


def test_levels_survive_saving_and_pickling(tmp_path):
    results = rewired.run(*study(1), case="case", within="type", quiet=True)
    results.save(tmp_path / "out")
    for again in (results, rewired.load(tmp_path / "out"), pickle.loads(pickle.dumps(results))):
        assert {name: level.edges.selected.sum() for name, level in again.levels.items()} == {"B": 0, "T": 1}
        assert again.overview.query("kind == 'edge'").found_in.tolist() == ["T"]
        assert again.levels["T"].edges.explanation.isna()[0]
        assert again.levels["T"].modules["size"][0] == pytest.approx(30, abs=3)


def test_confirm_takes_results_and_frames():
    first = rewired.run(*study(2), case="case", within="type", quiet=True).levels["T"]
    rows = rewired.confirm(first, *study(3), case="case", quiet=True).confirmation.query("kind == 'edge'")
    assert ({*rows["first"], *rows.second}, rows.holds.tolist()) == ({"g0", "g1"}, [True])


def test_a_prior_gives_regulons():
    prior = pd.DataFrame({"source": "g0", "target": [f"g{k}" for k in range(1, 7)], "weight": 1})
    results = rewired.run(*study(4), case="case", prior=prior, quiet=True)
    assert results.regulons[["regulator", "targets"]].to_numpy().tolist() == [["g0", 6]]
    assert len(results.edges) == 6
