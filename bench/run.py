"""Prints the comparisons of docs/performance.md, from the files in bench/rows."""

import argparse
import importlib
import os
from pathlib import Path

LEADING = ["transcriptome", "default_run", "bindings", "reading", "kendall", "ldgm", "dtrace"]


def main() -> None:
    files = sorted(path.stem for path in (Path(__file__).parent / "rows").glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help=f"some of: {', '.join(files)}")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORDS", help="the rows whose names hold any of these")
    asked = parser.parse_args()
    if unknown := set(asked.files) - set(files):
        parser.error(f"bench/rows has no {', '.join(sorted(unknown))}")
    # Before numpy loads, so that the peers run on one thread as we do.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="1")
    harness = importlib.import_module("harness")
    harness.WANTED_WORDS.extend(asked.only)
    print("| Work | Peer | Ours (s) | Peer (s) | Ratio |\n| --- | --- | --- | --- | --- |")
    for name in asked.files or dict.fromkeys([*LEADING, *files]):
        for row in importlib.import_module(f"rows.{name}").rows():
            if harness.wanted(row.work):
                figures = (row.our_seconds, row.peer_seconds, row.peer_seconds / row.our_seconds)
                cells = [row.work, row.peer, *(f"{float(f'{figure:.3g}'):,g}" for figure in figures)]
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
