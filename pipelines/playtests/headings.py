"""What a column holds, by its heading."""

import re

from engine.reading.spelling import unquoted
from pipelines.playtests.times import UNIT_OF

NAMES = {
    "time": "time times duration length took elapsed lasted long playtime gametime stopwatch "
    "timer dauer zeit durée temps duración tiempo",
    "winner": "winner winners won win wins winning result victor outcome sieger gewinner gagnant "
    "ganador",
    "turns": "turns rounds battles tricks runden tours turnos",
    "countries": "countries country nations nation lineup matchup",
    "variant": "variant variants rules ruleset version edition preset mode variante",
    "players": "players player seats seat names p",
    "start": "start started began begin from",
    "end": "end ended finish finished stop stopped to",
}
ROLE_OF = {name: role for role, names in NAMES.items() for name in names.split()}
FILLERS = {
    *("game", "games", "of", "the", "in", "at", "by", "total", "no", "number", "num", "count"),
    *("play", "played", "playing", "taken", "approx", "how", "many", "who", "name", "optional"),
    *("if", "known", "counted", "any", "and", "or", "for", "it", "was"),
}
# The role of a heading with words of two, such as "Length in turns" or "Player 1's country".
OUTRANKS = {
    "time": ("turns", "start", "end"),
    "players": ("countries", "winner"),
    "countries": ("winner",),
}


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b", " ", unquoted(heading))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def role_of(heading: str) -> str:
    """Empty if it has any word that might change its meaning, as in "Time per turn"."""
    words = [word for word in words_of(heading) if word not in FILLERS and not word.isdigit()]
    roles = {ROLE_OF.get(word, "") for word in words if word not in UNIT_OF}
    if words and not roles:
        return "time"
    left = [role for role in roles if not roles.intersection(OUTRANKS.get(role, ()))]
    return left[0] if len(left) == 1 else ""


def seat_in(heading: str) -> int:
    """Of "Player 2" or "Country 2". Otherwise 0."""
    return next((int(word) for word in words_of(heading) if re.fullmatch("[1-8]", word)), 0)
