"""What a column holds, by its heading."""

import re

from engine.reading.spelling import unquoted
from pipelines.features.playtests.times import UNIT_OF

NAMES = {
    "time": "duration length took take taken elapsed last lasted long playtime gametime stopwatch "
    "timer dauer durée duración",
    "clock": "time times zeit temps tiempo",  # which may be the time of day
    "winner": "winner winners won win winning result victor outcome sieger gewinner gagnant "
    "ganador",
    "turns": "turns rounds battles tricks runden tours turnos",
    "countries": "countries country nations nation lineup matchup",
    "variant": "variant variants rules rule ruleset version ver edition preset mode variante "
    "revision iteration prototype build",
    "players": "players player seats seat names p people person child children kid kids",
    "start": "start started starting began begin from",
    "end": "end ended ending finish to",
    "finished": "finished completed complete done status",
    "abandoned": "abandoned incomplete unfinished dnf aborted quit gave stop stopped early not "
    "cancelled canceled forfeit forfeited interrupted",
    "quantity": "quantity qty",
    "date": "date day datum",
}
ROLE_OF = {name: role for role, names in NAMES.items() for name in names.split()}
FILLERS = {
    *("the", "in", "at", "by", "of", "and", "or", "for", "if", "it", "was", "did", "you", "your"),
    *("how", "many", "much", "who", "which", "what", "total", "count", "counted", "known", "any"),
    *("played", "playing", "approx", "about", "roughly", "optional", "used", "set", "house", "up"),
    *("game", "games", "play", "match", "id", "no", "number", "num", "name", "is"),
}
# The role of a heading that has only fillers, by the first of these that is among them.
BARE = {
    **dict.fromkeys(("game", "play", "match", "id"), "game"),
    **dict.fromkeys(("name", "who"), "players"),
    "games": "quantity",
}
# The role of a heading with words of two, such as "Length in turns" or "Player 1's country".
OUTRANKS = {
    "clock": ("time", "turns", "start", "end", "finished", "abandoned"),
    "time": ("turns",),
    "date": ("start", "end"),
    "finished": ("end", "abandoned"),
    "end": ("abandoned",),
    "players": ("countries", "winner"),
    "countries": ("winner",),
}


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b", " ", unquoted(heading))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def role_of(heading: str) -> str:
    """Empty if it has any word that might change its meaning, as in "Time per turn"."""
    words = words_of(heading)
    telling = [word for word in words if word not in FILLERS and not word.isdigit()]
    if not telling:
        return next((role for word, role in BARE.items() if word in words), "")
    roles = {"time" if word in UNIT_OF else ROLE_OF.get(word, "") for word in telling}
    left = [role for role in roles if not roles.intersection(OUTRANKS.get(role, ()))]
    return left[0] if len(left) == 1 else ""


def seat_in(heading: str) -> int:
    """Of "Player 2" or "Country 2". Otherwise 0."""
    return next((int(word) for word in words_of(heading) if re.fullmatch("[1-8]", word)), 0)
