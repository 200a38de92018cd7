"""The LDGM paper's part of the page."""

from collections.abc import Iterable

import pandas as pd
from drawing import COLOURS, draw_mean_curves, items, panels, paragraph, save, table
from ldgm_paper import DENSITIES, OTHERS, LdgmResults
from tuning import RIVALS, Contest

DIRECT = ["ldgm", "constrained-l1"]
COLUMNS = [*DIRECT, *RIVALS, *OTHERS]
PAPER_GTEX = {"ldgm": "0.762 / 0.178", "glasso": "0.593 / 0.044", "jgl": "0.617 / 0.048", "cnjgl": "0.637 / 0.049"}


def cell(contest: Contest, method: str, area: str) -> str:
    traced = f" ({contest.traced(method, area):.2f})" if method in RIVALS else ""
    return f"{contest.best(method, area):.2f}{traced}"


def wins(contests: Iterable[Contest], area: str, traced: bool) -> int:
    """In how many contests LDGM is ahead of all three of the paper's rivals."""
    rival = Contest.traced if traced else Contest.best
    return sum(each.best("ldgm", area) > max(rival(each, method, area) for method in RIVALS) for each in contests)


def curve_figure(contests: dict[str, Contest], name: str, description: str) -> str:
    figure, axes = panels(2, len(contests))
    for column, (title, contest) in enumerate(contests.items()):
        for method in [*DIRECT, *RIVALS]:
            draw_mean_curves(axes[0, column], axes[1, column], contest.best_curves(method), method)
        axes[0, column].set_title(title)
    return save(figure, name, description)


def simulation_section(simulations: dict[tuple[float, float], Contest]) -> list[str]:
    contests, count = simulations.values(), len(simulations)
    by_density = {f"Density {density:g}": simulations[density, 0.1] for density in DENSITIES}
    rows = ([name, *(cell(each, method, "aupr") for method in COLUMNS)] for name, each in by_density.items())
    return [
        "## LDGM: simulation (Figures 2 and 3)",
        paragraph(
            """AUPR with a tenth of the edges rewired. The paper traces a rival's curve through the pairs whose
            estimates differ at each λ; that area is in brackets. `rewired` ranks pairs by the size of the difference
            at one λ; that area comes first, and is what the figures draw."""
        ),
        table(["", *COLUMNS], rows),
        curve_figure(by_density, "ldgm-simulation", "Mean curves with a tenth of the edges rewired"),
        items(
            f"""The paper finds that LDGM always has the largest AUPR. Over all densities and shares of rewired edges,
            it leads its three rivals in {wins(contests, "aupr", True)} of {count} settings when scored that way.
            **Ranked by size, it leads in {wins(contests, "aupr", False)}.** Two lassos almost never give an edge the
            same value, so the paper's way counts every shared edge as a false discovery of Glasso and CNJGL.""",
            """With few repeats, and as few as 14 rewired edges in each, differences below about 0.05 mean little.""",
        ),
    ]


def gtex_section(gtex: dict[tuple[float, float], Contest]) -> list[str]:
    header = [f"{brain}, {blood} ({each.runs['true_edges'].iloc[0]} edges)" for (brain, blood), each in gtex.items()]
    rows = (
        [method, PAPER_GTEX.get(method, "")]
        + [" / ".join(cell(contest, method, area) for area in ("auroc", "aupr")) for contest in gtex.values()]
        for method in COLUMNS
    )
    titled = {f"Thresholds {brain}, {blood}": contest for (brain, blood), contest in gtex.items()}
    return [
        "## LDGM: brain against blood in GTEx (Figure 4)",
        paragraph(
            """The true edges are those of one tissue's DNase network whose correlation differs between the tissues by
            more than a threshold, one for brain edges and one for blood edges. Cells are AUROC / AUPR, with the
            paper's way of scoring in brackets. The penalised methods start from Kendall's correlations."""
        ),
        table(["Method", "Paper, at 0.8, 0.7", *header], rows),
        curve_figure(titled, "ldgm-gtex", "Curves on the GTEx benchmark at three pairs of thresholds"),
        paragraph(
            """Unlike the paper, we repair and shrink the correlation matrices, and do not treat values below 1 RPKM
            as missing. The true edges were chosen by differences in correlation in these samples, which favours
            `fisher`."""
        ),
    ]


def esr1_section(esr1: pd.DataFrame) -> list[str]:
    figure, axes = panels(1, 2)
    for method in ["ldgm", *RIVALS]:
        path = esr1[esr1["method"] == method]
        linked = path[path["degree"] > 0]
        axes[0, 0].plot(path["edges"], path["degree"], ".-", color=COLOURS[method], label=method)
        axes[0, 1].plot(linked["edges"], linked["rank"], ".-", color=COLOURS[method])
    axes[0, 0].set(xscale="log", xlabel="Edges", ylabel="Degree of ESR1")
    axes[0, 1].set(xscale="log", xlabel="Edges", ylabel="Rank of ESR1", yinverted=True)
    sparse = esr1[esr1["edges"] <= 100]
    ours, rivals = sparse[sparse["method"] == "ldgm"], sparse[(sparse["method"] != "ldgm") & (sparse["degree"] > 0)]
    return [
        "## LDGM: ESR1 in breast cancer (Figure 5)",
        paragraph(
            """Luminal A against Basal-like tumours. The genes are KEGG's breast cancer pathway, where the paper has
            oestrogen signalling, so only the pattern can carry over. The rivals are at their default λ₂."""
        ),
        save(figure, "ldgm-esr1", "The degree and rank of ESR1 along each method's path"),
        paragraph(
            f"""The paper finds ESR1 among the top hubs of LDGM's sparse networks, and outside the top 20 of the others.
            Up to 100 edges, its worst rank in LDGM is {ours["rank"].max()}, and its best in any rival is
            {rivals["rank"].min()}. At 100 edges, {ours["luminal"].iloc[-1]} of its {ours["degree"].iloc[-1]} edges in
            LDGM are stronger in Luminal A; the paper has 9 of 11."""
        ),
    ]


def ldgm_sections(results: LdgmResults) -> list[str]:
    return [*simulation_section(results.simulations), *gtex_section(results.gtex), *esr1_section(results.esr1)]
