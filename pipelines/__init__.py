"""Playing many games, storing them, and measuring them."""

from pipelines.explore.tactics import tactics
from pipelines.runs.reading import query
from pipelines.runs.simulate import simulate

__all__ = ["query", "simulate", "tactics"]
