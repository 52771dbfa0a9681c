"""A summary as plain data, for JSON."""

import math
from typing import Any

from engine.columns import OUTCOMES
from pipelines.stats.comparison import Comparison
from pipelines.stats.decisions import Edge
from pipelines.stats.firings import firings
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import COMPARED
from pipelines.stats.strategies import EXPERT, Strategy
from pipelines.stats.summary import Summary

STATISTICS = {"mean": "mean", "median": "typical", "p90": "long"}


def number(value: float) -> float | None:
    """JSON has no infinity, so a length that never comes is null."""
    return float(value) if math.isfinite(value) else None


def estimate_data(estimate: Estimate) -> dict[str, float | None]:
    return {name: number(getattr(estimate, name)) for name in ("value", "low", "high")}


def edge_data(edge: Edge) -> dict[str, Any]:
    figures = {"expert_wins": edge.share, "head_to_head": edge.head_to_head}
    figures["expert_launches"] = edge.launches
    return {
        "verdict": edge.kind,
        **strategy_data(edge.rival),
        **{key: estimate_data(each) for key, each in figures.items()},
        "never_end": edge.stalled,
        "drawn": edge.drawn,
    }


def strategy_data(rival: Strategy) -> dict[str, Any]:
    habit = rival.habit and {
        "choosing": rival.habit.picks or None,
        "in_wars": rival.habit.in_war or None,
        "declines": [offer.number for offer in rival.habit.declined],
    }
    return {"against": None if rival.style == EXPERT else rival.style, "habit": habit}


def summary_data(run: Summary) -> dict[str, Any]:
    measured = {key: measure.of(run) for key, measure in COMPARED.items()}
    for each in firings(run):
        measured |= each.figures
    lengths = {
        unit: {name: number(measured[f"{key}_{unit}"].value) for name, key in STATISTICS.items()}
        for unit in ("turns", "minutes")
    }
    return {
        "name": run.name,
        "run": run.run,
        "games": run.games,
        "seed": run.seed,
        "pace": run.pace.name,
        "outcomes": {outcome: run.count(outcome) for outcome in OUTCOMES},
        "win_rate": [run.wins(seat).value for seat in range(1, run.players + 1)],
        **lengths,
        "comeback_rate": run.comebacks().value,
        "measures": {key: estimate_data(estimate) for key, estimate in measured.items()},
        "decisions": run.edge and edge_data(run.edge),
        "rules": run.variant.rules.model_dump(mode="json"),
    }


def compared_data(comparison: Comparison, place: int) -> dict[str, Any]:
    """One variant's, with its differences from the baseline in every unit."""
    measures = (m for m in COMPARED.values() if any(map(m.matters, comparison.summaries)))
    cells = {measure.key: comparison.row(measure).cells[place] for measure in measures}
    # `beyond_noise` is what reports first called it.
    differences = {
        key: estimate_data(cell.difference)
        | dict.fromkeys(("is_real", "beyond_noise"), cell.differs)
        for key, cell in cells.items()
        if cell.baseline
    }
    return summary_data(comparison.summaries[place]) | {"differences": differences}
