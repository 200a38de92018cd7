"""Prints the tables of docs/accuracy.md. Rows on real data need those data in the folder REWIRED_SHARED."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from accuracy import designs, edges, inference, modules, parts, replication
from accuracy.tables import unless_data_are_absent

TABLES = [
    edges.edges,
    parts.parts,
    modules.genes,
    modules.levels,
    replication.replication,
    inference.nulls,
    inference.hubs,
    inference.intervals,
    inference.detectable,
    inference.dcanr,
    designs.designs,
    designs.design_gains,
]


def main() -> None:
    tables = {each.__name__: each for each in TABLES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(tables), default=list(tables))
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--options", type=str.split, default=[], help="more options for `rewired run`")
    arguments = parser.parse_args()
    for name in arguments.only:
        with unless_data_are_absent(name):
            tables[name](range(arguments.seed, arguments.seed + arguments.repeats), arguments.options)


if __name__ == "__main__":
    main()
