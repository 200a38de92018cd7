"""Each feature from Python and from R, against the command line. Needs `make python-module r-library`.

The command line reads files. Python and R get the same tables as data frames, and are timed inside a session that has
loaded those and the package. All three write a results folder, after only 20 permutations.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import growth
import pandas as pd
from harness import BUILD, Row, measure, r_numbers, wanted

PYTHON = """
import json, sys, time
import pandas as pd
sys.path.insert(0, "{build}/python")
import rewired
options = json.load(open("{call}"))
for name in options.keys() & {{"expression", "samples", "prior"}}:
    options[name] = pd.read_table(options[name], index_col=0 if options[name].endswith("expression.tsv") else None)
if "gene_sets" in options:
    options["gene_sets"] = {{line.split()[0]: line.split()[1:] for line in open(options["gene_sets"])}}
start = time.process_time()
first = options.pop("first", None)
results = rewired.confirm(rewired.load(first), **options) if first else rewired.run(**options)
for each in results.levels.values() if "within" in options else [results]:
    [each.table(name) for name in each.table_names]
print(time.process_time() - start)
"""
R = """
library(rewired, lib.loc = "{build}/r/library")
options <- jsonlite::read_json("{call}")
for (name in intersect(names(options), c("expression", "samples", "prior"))) {{
  options[[name]] <- data.table::fread(options[[name]], data.table = FALSE, nThread = 1)
}}
if (!is.null(options$gene_sets)) {{
  sets <- strsplit(readLines(options$gene_sets), "[[:space:]]+")
  options$gene_sets <- setNames(lapply(sets, tail, -1), vapply(sets, head, "", 1))
}}
first <- options$first
options <- c(list(options$expression), options[!names(options) %in% c("expression", "first")])
seconds <- system.time(
  if (is.null(first)) do.call(rewired, options) else do.call(confirm, c(list(read_rewired(first)), options))
)
cat(sum(seconds[1:2]))
"""


def long_study(folder: Path, genes: int) -> growth.Command:
    program, verb, wide, *rest = growth.study(folder, genes)
    rows = pd.read_table(Path(str(wide))).melt("gene", var_name="sample", value_name="value")
    rows.to_csv(folder / "long.tsv", sep="\t", index=False)
    return [program, verb, folder / "long.tsv", *rest, *growth.TWO_GROUPS, "--top-variable", 500]


RUNS = {name: run for name, run in growth.RUNS.items() if "read" not in name}
RUNS["genes in a long table, of which 500 are analysed"] = (2000, long_study)


def as_options(command: growth.Command) -> dict[str, object]:
    words = [word if isinstance(word, int) else str(word) for word in command[2:]]
    options: dict[str, object] = {"first": words.pop(0)} if command[1] == "confirm" else {}
    options["expression"] = words.pop(0)
    while words:
        name = str(words.pop(0)).removeprefix("--").replace("-", "_")
        options[name] = True if name in ("quiet", "force") else words.pop(0)
    return options


def rows() -> Iterator[Row]:
    for name, (usual, prepare) in RUNS.items():
        for size in (usual, 10 * usual):
            if not wanted(work := f"{size:,} {name}"):
                continue
            with tempfile.TemporaryDirectory() as folder:
                command = [*prepare(Path(folder), size), "--threads", 1]
                command += ["--permutations", 20] if command[1] == "run" else []
                (call := Path(folder) / "call.json").write_text(json.dumps(as_options(command)))
                program = measure(*command).cpu_seconds
                python = float(measure(sys.executable, "-c", PYTHON.format(build=BUILD, call=call)).output)
                yield Row(f"From Python: {work}", "The command line", python, program)
                yield Row(
                    f"From R: {work}", "The command line", r_numbers(R.format(build=BUILD, call=call))[0], program
                )
