"""Writes the files that come from the library's own descriptions. `make python-stubs` runs it."""

import re
from pathlib import Path

from rewired import _core

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by `make python-stubs`; do not edit."

PYTHON_TYPES = {"flag": "bool", "integer": "int", "number": "float", "text": "str", "texts": "str | Sequence[str]"}
#: Options that take more in Python than on the command line.
WIDER_TYPES = {
    "case": "str | int",
    "control": "str | int",
    "genes": "GeneList",
    "regulators": "GeneList",
    "gene_sets": "GeneSets",
    "prior": "Table",
    "annotation": "Table",
    "omics": "Mapping[str, Matrix]",
    "out": "FilePath",
}


def typed_fields(keywords: list[_core.Keyword]) -> str:
    return "".join(
        f"    {'lambda_' if keyword.name == 'lambda' else keyword.name}: "
        f"{WIDER_TYPES.get(keyword.name, PYTHON_TYPES[keyword.type])} | None\n"
        for keyword in keywords
        if keyword.name not in ("samples", "shard")
    )


def options_stub() -> str:
    return f"""# {NOTICE}
from collections.abc import Mapping, Sequence
from typing import TypedDict

from ._arguments import FilePath, GeneList, GeneSets, Matrix, Table

class RunOptions(TypedDict, total=False):
{typed_fields(_core.run_keywords())}
class SimulationOptions(RunOptions, total=False):
{typed_fields(_core.simulation_keywords())}"""


def described_items(keywords: list[_core.Keyword]) -> str:
    def markup(text: str) -> str:
        return re.sub("`(.+?)`", r"\\code{\1}", text.replace("%", r"\%"))

    items = "".join(f"  \\item{{\\code{{{keyword.name}}}}}{{{markup(keyword.help)}.}}\n" for keyword in keywords)
    return f"\\describe{{\n{items}}}"


def r_help_page() -> str:
    return rf"""% {NOTICE}
\name{{rewired_options}}
\alias{{rewired_options}}
\title{{Options of a Run and of a Simulation}}
\description{{
The named arguments of \code{{\link{{rewired}}}} and \code{{\link{{simulate_rewired}}}}. They are those of the command
line, with \code{{_}} for \code{{-}}. Defaults are in square brackets, and \code{{NULL}} means the default.
}}
\section{{A run}}{{
{described_items(_core.run_keywords())}
}}
\section{{A simulation}}{{
{described_items(_core.simulation_keywords())}
}}
"""


def manual_page() -> str:
    def flag(name: str) -> str:
        return f"`--{name.replace('_', '-')}`"

    def meaning(keyword: _core.Keyword) -> str:
        if keyword.name == "out":
            return "The results folder [`results`; none in Python and R]"
        return re.sub("`(.+?)`", lambda other: flag(other[1]), keyword.help)

    rows = "".join(f"| {flag(each.name)} | {each.type} | {meaning(each)} |\n" for each in _core.run_keywords())
    return f"""<!-- {NOTICE} -->
# Options of `rewired run`

Python and R take the same names, with `_` for `-`. Defaults are in square brackets. An option that none of the
chosen methods reads gets a note, and `run.json` leaves it at its default.

| Option | Value | Meaning |
| --- | --- | --- |
{rows}"""


def generated_files() -> dict[Path, str]:
    return {
        ROOT / "python/rewired/_options.pyi": options_stub(),
        ROOT / "docs/options.md": manual_page(),
        ROOT / "r/man/rewired_options.Rd": r_help_page(),
    }


if __name__ == "__main__":
    for file, text in generated_files().items():
        file.write_text(text)
