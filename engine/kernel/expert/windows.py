"""Alpha-beta windows. Outside its window, a chance need only be known to be above or below it."""

from engine.kernel.compiler.functions import inline

Window = tuple[float, float]
ANY_CHANCE = (0.0, 1.0)
SLACK = 1e-9  # far more than rounding can move a chance


@inline
def around(chance: float) -> Window:
    """Enough to compare another chance with this one."""
    return chance - SLACK, chance + SLACK


@inline
def within(window: Window, chance: float) -> float:
    return min(max(chance, window[0]), window[1])
