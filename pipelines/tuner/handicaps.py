"""Head starts that lean a game towards the win chances asked for."""

from collections.abc import Iterator, Sequence

from engine import Rules
from engine.rules.seats import seats
from pipelines.tuner.starting import Changes


def leanings(wanted: Sequence[float]) -> list[float]:
    """How much help each seat needs, from none to 1."""
    least, reach = min(wanted), max(wanted) - min(wanted)
    return [round((share - least) / reach, 6) if reach > 1e-9 else 0 for share in wanted]


def tilt(wins: Sequence[float], wanted: Sequence[float]) -> float:
    """It grows as wins go to the seats that need help."""
    return sum(won * lean for won, lean in zip(wins, leanings(wanted), strict=True))


def shared_out(cards: int, wanted: Sequence[float]) -> tuple[int, ...]:
    """That many to the seat that needs most help, and to the others in proportion."""
    return tuple(round(cards * lean) for lean in leanings(wanted))


def nudges(rules: Rules, wanted: Sequence[float]) -> Iterator[Changes]:
    """Seats that want the same get extra cards together. Best cards differ, so go one by one."""
    extras = [seat.head_start for seat in seats(rules)]
    best = [seat.best_cards for seat in seats(rules)]
    for share in sorted(set(wanted))[len(set(wanted)) == 2 :]:
        for step in (-4, -2, -1, 1, 2, 4):
            moved = [n + step * (own == share) for n, own in zip(extras, wanted, strict=True)]
            yield {"head_start": tuple(cards - min(moved) for cards in moved)}
    for place, lean in enumerate(leanings(wanted)):
        for step in (-1, 1) if lean else ():
            yield {"head_start_best": (*best[:place], best[place] + step, *best[place + 1 :])}
