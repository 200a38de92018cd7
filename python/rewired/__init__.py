"""Finds the gene regulations that differ between two conditions.

>>> results = rewired.run("expression.tsv", "samples.tsv", case="asthma", control="control")
>>> results.edges[results.edges.selected]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._core import InputError, version

if TYPE_CHECKING:
    from ._numerics import GraphicalLassoFit, LdgmFit, graphical_lasso, kendall, ldgm_path
    from ._random_lasso import RandomLasso
    from ._results import Results, load
    from ._run import confirm, merge, run
    from ._simulation import Evaluation, Simulation, evaluate, simulate
else:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that the command and a cluster's workers start without pandas or scikit-learn."""
        if name in __all__:
            for part in ("_run", "_results", "_simulation", "_numerics", "_random_lasso"):
                module = import_module(f"{__name__}.{part}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__version__: str = version()
__all__ = [
    "Evaluation",
    "GraphicalLassoFit",
    "InputError",
    "LdgmFit",
    "RandomLasso",
    "Results",
    "Simulation",
    "confirm",
    "evaluate",
    "graphical_lasso",
    "kendall",
    "ldgm_path",
    "load",
    "merge",
    "run",
    "simulate",
]
