"""Playing many games, storing them, and measuring them. Start with `help(compare)`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BalanceResult",
    "CompareResult",
    "DesignResult",
    "PatchResult",
    "Result",
    "SweepResult",
    "TacticsResult",
    "TuneResult",
    "balance",
    "compare",
    "design",
    "patch",
    "query",
    "simulate",
    "sweep",
    "tactics",
    "tune",
]

if TYPE_CHECKING:
    from pipelines.api.balance import BalanceResult, balance
    from pipelines.api.compare import CompareResult, compare
    from pipelines.api.design import DesignResult, design
    from pipelines.api.patch import PatchResult, patch
    from pipelines.api.query import query
    from pipelines.api.result import Result
    from pipelines.api.simulate import simulate
    from pipelines.api.sweep import SweepResult, sweep
    from pipelines.api.tactics import TacticsResult, tactics
    from pipelines.api.tune import TuneResult, tune
else:
    # Every page and command imports this file, so each name is loaded only when it is asked for.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = (name.removesuffix("Result") or name).lower()
        return getattr(import_module(f"pipelines.api.{module}"), name)

    def __dir__() -> list[str]:
        return __all__
