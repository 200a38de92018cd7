"""D-trace's path, and the constrained L1 estimator. Needs R's pcaPP, by which published times are scaled."""

import numpy as np
from harness import Row, scaled
from penalised import TOLERANCE, difference_gradient, path_problem, path_seconds, solve


def constrained_l1_row() -> Row:
    x, y, penalties = path_problem(50)
    penalty = penalties[0] / 4
    # A run reaches its penalty along a path, so that is what is timed.
    seconds, d = solve("constrained-l1", np.vstack([x, y]), *np.geomspace(penalties[0], penalty, 28))
    if abs(difference_gradient(x, y, d, True)).max() > penalty + TOLERANCE:
        raise RuntimeError("constrained-l1 broke its constraint")
    work = f"Constrained L1, one penalty, 50 genes, {np.count_nonzero(np.triu(d, 1))} edges"
    return Row(work, "dpm (scaled)", seconds, scaled(2.15))


def rows() -> list[Row]:
    ours = path_seconds("dtrace", *path_problem(500))
    return [Row("D-trace, 30 penalties, 500 genes", "Diffnet (scaled)", ours, scaled(19)), constrained_l1_row()]
