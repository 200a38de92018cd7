"""The layout that docs/architecture.md describes."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parent.parent
LAYERS = [
    "base",
    "numeric",
    "study",
    "methods",
    "inference",
    "results",
    "analysis",
    "simulation",
    "io",
    "output",
    "binding",
]
SOURCES = [file for file in (ROOT / "src").rglob("*") if file.is_file()]


def test_a_layer_uses_only_those_before_it():
    upwards = [
        (str(file.relative_to(ROOT)), used)
        for file in SOURCES
        for used in re.findall(r'#include "(?!rewired/|hwy/)(\w+)/', file.read_text())
        if LAYERS.index(used) > LAYERS.index(file.relative_to(ROOT / "src").parts[0])
    ]
    assert upwards == []


def test_no_folder_has_over_thirty_files():
    assert [folder for folder, count in Counter(file.parent for file in SOURCES).items() if count > 30] == []


def test_a_method_with_an_option_takes_a_file_and_a_line(write_study, read_table, tmp_path):
    case, control = np.random.default_rng(1).normal(size=(2, 60, 8))
    case[:, 1] += 2 * case[:, 0]
    run = [ROOT / "build" / "rewired_with_example", "run", *write_study(case, control), "--method", "soft-threshold"]
    assert "--power X" in subprocess.run([*run, "--help"], capture_output=True, text=True, check=True).stdout
    subprocess.run([*run, "--out", tmp_path / "usual"], check=True)
    subprocess.run([*run, "--out", tmp_path / "cubed", "--power", "3"], check=True)
    usual, cubed = (read_table(tmp_path / name).iloc[0] for name in ("usual", "cubed"))
    assert (cubed.source, cubed.target, cubed.selected) == ("g0", "g1", True)
    assert cubed.case == pytest.approx(usual.case**3, rel=1e-4)
    assert json.loads((tmp_path / "cubed" / "run.json").read_text())["options"]["power"] == 3
    assert subprocess.run([*run, "--power", "99"], capture_output=True).returncode == 2
