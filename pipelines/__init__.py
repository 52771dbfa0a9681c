"""Playing many games, storing them, and measuring them."""

from pipelines.runs.reading import query
from pipelines.runs.simulate import simulate

__all__ = ["query", "simulate"]
