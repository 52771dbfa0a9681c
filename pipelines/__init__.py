"""Playing many games, storing them, and measuring them."""

from pipelines.runs.simulate import simulate

__all__ = ["simulate"]
