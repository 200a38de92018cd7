"""Repeats the experiments of both papers through the program, and writes docs/papers.md and its figures."""

import argparse
import os
import sys
from dataclasses import replace

import diffgrn_paper
import ldgm_paper
from diffgrn_page import diffgrn_sections
from drawing import items, paragraph
from grids import FULL, SHORT, Grid
from ldgm_page import ldgm_sections
from program import DATA, ROOT, Program


def introduction(grid: Grid, cpu_seconds: float) -> list[str]:
    def listed(values: tuple[float, ...]) -> str:
        return ", ".join(f"{value:g}" for value in sorted(values))

    cut = f"""The LDGM paper has 30 repeats and six values of λ₂ from 0.0001 to 10. `python bench/papers/run.py --full`
        runs that grid, with {len(FULL.lambdas)} values of λ and deeper paths."""
    return [
        "# The papers' experiments",
        paragraph(
            f"""`make papers` repeats the experiments of the DiffGRN paper (Kim and others, 2018) and the LDGM paper
            (Tian, Gu and Ma, 2016) with `rewired simulate`, `run` and `evaluate`, and writes this page. Its runs took
            {cpu_seconds / 60:.0f} CPU minutes. AUPR is average precision."""
        ),
        items(
            f"""The DiffGRN simulation has {grid.dag_repeats} repeats, as in the paper. Each LDGM simulation has
            {grid.scale_free_repeats}, at 100 genes and 300 + 300 samples. {cut if grid != FULL else ""}""",
            f"""The rivals are tuned against the truth, over λ = {listed(grid.lambdas)}, and λ₂ =
            {listed(grid.jgl_lambda2s)} for JGL and {listed(grid.cnjgl_lambda2s)} for CNJGL; GTEx adds larger values.
            No user can tune so, which flatters them. The other methods are not tuned.""",
            f"""LDGM's path is followed past {grid.ldgm_edges:,} edges and that of constrained L1 past
            {grid.constrained_edges:,}, or fewer on GTEx. Later pairs tie, which lowers their AUROC.""",
            "The LDGM paper's ChIP-seq check is left out, as we lack its data.",
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="the LDGM paper's whole grid, which takes hours")
    parser.add_argument("--repeats", type=int, help="data sets for each setting of the LDGM simulation")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="runs at a time")
    parser.add_argument("--redraw", action="store_true", help="keep the runs that an older build of the program made")
    arguments = parser.parse_args()
    if not DATA.exists():
        sys.exit(f"The papers' data are not in {DATA}. Set REWIRED_SHARED to the folder that holds data/.")
    program, grid = Program(arguments.jobs, arguments.redraw), FULL if arguments.full else SHORT
    grid = replace(grid, scale_free_repeats=arguments.repeats or grid.scale_free_repeats)

    print("Repeating the DiffGRN paper's experiments", file=sys.stderr)
    diffgrn = diffgrn_paper.run(program, grid)
    print("Repeating the LDGM paper's experiments", file=sys.stderr)
    ldgm = ldgm_paper.run(program, grid)
    blocks = [
        *introduction(grid, sum(program.cpu_seconds.values())),
        *diffgrn_sections(diffgrn),
        *ldgm_sections(ldgm),
    ]
    (ROOT / "docs" / "papers.md").write_text("\n\n".join(blocks) + "\n")
    print("Wrote docs/papers.md", file=sys.stderr)


if __name__ == "__main__":
    main()
