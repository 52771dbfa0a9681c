"""Playing many games, storing them, and measuring them. Start with `help(compare)`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BalanceResult",
    "CompareResult",
    "DecisionsResult",
    "DesignResult",
    "ExplainResult",
    "HistoryResult",
    "PatchResult",
    "ReportResult",
    "Result",
    "SweepResult",
    "TacticsResult",
    "TuneResult",
    "balance",
    "compare",
    "decisions",
    "design",
    "explain",
    "history",
    "patch",
    "query",
    "report",
    "simulate",
    "sweep",
    "tactics",
    "tune",
]

if TYPE_CHECKING:
    from pipelines.features.balance.result import BalanceResult, balance
    from pipelines.features.compare.result import CompareResult, compare
    from pipelines.features.data.result import query, simulate
    from pipelines.features.decisions.result import DecisionsResult, decisions
    from pipelines.features.editions.result import DesignResult, design
    from pipelines.features.explain.result import ExplainResult, explain
    from pipelines.features.history.result import HistoryResult, history
    from pipelines.features.patch.result import PatchResult, patch
    from pipelines.features.report.result import ReportResult, report
    from pipelines.features.result import Result
    from pipelines.features.sweep.result import SweepResult, sweep
    from pipelines.features.tactics.result import TacticsResult, tactics
    from pipelines.features.tune.result import TuneResult, tune
else:
    # Every page and command imports this file, so each name is loaded only when it is asked for.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        asked = name.removesuffix("Result").lower()
        home = {"design": "editions", "query": "data", "simulate": "data"}.get(asked, asked)
        if not home:
            return import_module("pipelines.features.result").Result
        return getattr(import_module(f"pipelines.features.{home}.result"), name)

    def __dir__() -> list[str]:
        return __all__
