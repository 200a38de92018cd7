"""Nulls, the gene test, intervals and the stated power."""

import tempfile
from pathlib import Path

import numpy as np
from harness import PROGRAM, measure
from sklearn.metrics import average_precision_score

from accuracy.kinds import lost_edges
from accuracy.modules import LEVELS, selected
from accuracy.scenarios import DATA, NULL, hub_knockout
from accuracy.tables import analysed, print_row, record, table


def nulls(seeds: range, options: list[str]) -> None:
    print_row(["Null", "Any finding", "Any gene", "Global p <= 0.05", "Gene p <= 0.05", "Set p <= 0.05"], True)
    with tempfile.NamedTemporaryFile("w", suffix=".gmt") as sets:
        sets.writelines(f"set{k}\t\t" + "\t".join(f"g{g}" for g in range(k, 139, 10)) + "\n" for k in range(10))
        sets.flush()
        for number, (name, make) in enumerate(NULL.items()):
            runs = []
            for seed in range(seeds.start, seeds.start + 3 * len(seeds)):
                null = make(np.random.default_rng([seed, number]))
                with analysed(null.case, null.control, "--gene-sets", sets.name, "--top", 1, *options) as out:
                    genes = table(out, "genes")
                    runs.append(
                        [
                            any(len(selected(out, level)) for level in LEVELS if (out / f"{level}.tsv").exists()),
                            (genes.q_value <= 0.1).any(),
                            record(out)["global_p_value"] <= 0.05,
                            (genes.p_value <= 0.05).mean(),
                            (table(out, "pathways").rewiring_p_value <= 0.05).mean(),
                        ]
                    )
            print_row([name, *np.mean(runs, axis=0)])


def hubs(seeds: range, options: list[str]) -> None:
    print_row(["Samples a group", "Hub ranked first", "Hub's q <= 0.1", "Its partners, over 20"], True)
    for samples in (120, 30):
        runs = []
        for seed in seeds:
            data = hub_knockout(np.random.default_rng(seed))
            with analysed(data.case[:samples], data.control[:samples], "--top", 1, *options) as out:
                genes = table(out, "genes").set_index("gene")
                runs.append([genes.index[0] == "g0", genes.q_value["g0"] <= 0.1, genes.degree["g0"] / 20])
        print_row([samples, *np.mean(runs, axis=0)])


def intervals(seeds: range, options: list[str]) -> None:
    print_row(["Samples a group", "Selected edges", "case", "control", "difference"], True)
    for samples in (120, 50):
        covered = []
        for seed in seeds:
            kind = lost_edges(np.random.default_rng(seed), samples)
            with analysed(kind.case, kind.control, "--top", 1, *options) as out:
                for edge in table(out, "edges").query("selected").to_dict("records"):
                    case, control = (r[int(edge["source"][1:]), int(edge["target"][1:])] for r in kind.correlations)
                    truths = {"case": case, "control": control, "difference": case - control}
                    covered.append([edge[f"{k}_low"] <= v <= edge[f"{k}_high"] for k, v in truths.items()])
        print_row([samples, len(covered), *np.mean(covered, axis=0)])


def detectable(seeds: range, options: list[str]) -> None:
    print_row(["Samples a group", "Stated correlation", "Found when planted"], True)
    for samples in (30, 100):
        runs = []
        for seed in seeds:
            case, control = np.random.default_rng(seed).normal(size=(2, samples, 100))
            with analysed(case, control, "--top", 1, *options) as out:
                stated = record(out)["detectable_change"]
            case[:, 1] = stated * case[:, 0] + np.sqrt(1 - stated**2) * case[:, 1]
            with analysed(case, control, "--top", 1, *options) as out:
                found = table(out, "edges").query("selected")
                runs.append([stated, (found.source + found.target).isin(["g0g1", "g1g0"]).any()])
        print_row([samples, *np.mean(runs, axis=0)])


def dcanr(_seeds: range, _options: list[str]) -> None:
    data = DATA / "dcanr_sim102"
    truth = {frozenset(pair) for pair in table(data, "truth_UME6").to_numpy()}
    print_row(["Method", "AUPR, normal scores", "AUPR, --transform none"], True)
    for method in ("consensus", "fisher"):
        areas = []
        for transform in ("normal", "none"):
            with tempfile.TemporaryDirectory() as out:
                files = [data / "expression.tsv.gz", "--samples", data / "samples.tsv", "--out", out]
                choices = ["--genes", data / "genes_UME6.txt", "--method", method, "--transform", transform]
                measure(PROGRAM, "run", *files, *choices, "--case", "knockdown", "--permutations", 0, "--quiet")
                ranked = table(Path(out), "edges")
            is_true = [frozenset(pair) in truth for pair in zip(ranked.source, ranked.target, strict=True)]
            areas.append(float(average_precision_score(is_true, ranked.score)))
        print_row([method, *areas])
