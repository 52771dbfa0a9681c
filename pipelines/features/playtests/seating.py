"""Which seat won each game, from a number, a name or a country."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from engine.reading.spelling import fold
from engine.rules.countries import COUNTRY
from engine.rules.seats import seats
from engine.words import quoted, series
from pipelines.features.playtests.columns import entries
from pipelines.features.playtests.log import Flaw, LoggedGame
from pipelines.features.playtests.notes import DRAWS, THE_WRITER
from pipelines.features.playtests.questions import Ambiguity
from pipelines.features.playtests.simulated import Pair

DRAW = 0
ME = "“me”"  # quoted, so that it reads as a name in a sentence
SEAT = re.compile(r"(?:player|seat|p)?#?([1-8])")
MOST_ORDERS = 6  # to offer


@dataclass
class Seating:
    names: Sequence[str]  # by seat, for the rows that don't name their players
    winners: dict[LoggedGame, int] = field(default_factory=dict)
    flaws: list[Flaw] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    question: Ambiguity | None = None


def seat_winners(pairs: Sequence[Pair], typed_names: str) -> Seating:
    won = [(game, like) for game, like in pairs if game.winner]
    seating = Seating(entries(typed_names))
    found = {game: winning_seat(game, seating.names) for game, _ in won}
    strangers = [game for game, seat in found.items() if seat is None]
    # Beside winners who have seats, a stranger is likelier to be a slip.
    theirs = {game.variant for game in strangers}
    alike = [(game, like) for game, like in won if game.variant in theirs]
    if strangers and not seating.names and not any(found[game] for game, _ in alike):
        seating = seat_strangers(alike, strangers)
    for game, _ in won:
        if (seat := winning_seat(game, seating.names)) is not None:
            seating.winners[game] = seat
        elif not seating.question:
            problem = f"{quoted(game.winner)} isn't one seat, so the game counts without a winner."
            problem += " Write your name." if one_name(game.winner) == ME else ""
            seating.flaws.append(Flaw(game.row, problem, is_left_out=False))
    return seating


def one_name(name: str) -> str:
    """`I won` and `me` are the same person."""
    return ME if fold(name) in THE_WRITER else name


def winning_seat(game: LoggedGame, names: Sequence[str]) -> int | None:
    winner, table = fold(one_name(game.winner)), seats(game.variant.rules)
    country = COUNTRY.spellings.get(winner, winner)
    for known_as, wanted in (
        (game.players or names, winner),
        ([seat.given_name for seat in table], winner),
        ([seat.country for seat in table], fold(country)),
    ):
        seated = map(one_name, known_as[: len(table)])
        places = [n for n, name in enumerate(seated, 1) if fold(name) == wanted]
        if len(places) == 1:
            return places[0]
    if winner in DRAWS:
        return DRAW
    numbered = SEAT.fullmatch(fold(re.sub(r"[.,]0+$", "", one_name(game.winner))))
    return int(numbered[1]) if numbered and int(numbered[1]) <= len(table) else None


def seat_strangers(won: Sequence[Pair], strangers: Sequence[LoggedGame]) -> Seating:
    """Names that the rules don't have. If no seat is favoured, any order will do."""
    spellings = {fold(one_name(game.winner)): one_name(game.winner) for game in reversed(strangers)}
    names, players = (
        sorted(spellings.values(), key=fold),
        min(like.sample.players for _, like in won),
    )
    if len(names) == players + 1 and ME in names:
        names.remove(ME)  # who is one of the others, and whose rows will be named
    if len(names) > players:
        listed = series(map(quoted, names[:8])) + (" and more" if len(names) > 8 else "")
        text = f"Winners aren't compared yet: {listed} are too many for {players} seats."
    elif any(like.sample.favoured_seat for like in {like for _, like in won}):
        text = "Winners aren't compared yet, because the seats' chances differ."
    else:
        said = f"No seat is favoured, so it doesn't matter where {series(names)} sat."
        return Seating(names, readings=[said])
    everyone = names + [f"Other {n}" for n in range(1, players - len(names) + 1)]
    orders = zip(range(MOST_ORDERS), permutations(everyone, players), strict=False)
    options = {",".join(order): ", then ".join(order) for _, order in orders}
    return Seating([], question=Ambiguity("names", f"{text} Who sat where, from seat 1?", options))
