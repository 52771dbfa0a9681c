"""The chart and tables of pick-up habits."""

from string import ascii_uppercase

from engine.rulebook.playing import pickup_in_words
from engine.rules.choices import PICKUP
from engine.words import capital
from pipelines.features.tactics.findings import NOTICEABLE, no_winner, often_has_no_winner
from pipelines.features.tactics.matchups import HABITS, Tactics
from pipelines.render.charts.model import Heatmap, Tile
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.habits import HabitMatchup
from pipelines.stats.units import ROUGH_SHARE, SHARE

LEAST_REACH = 0.3  # a lead of 65% to 35%, so that small ones look pale


def habit_matrix(found: Tactics) -> Heatmap:
    """Coloured by the lead, since two habits can both win under half of their games."""
    tiles = [[habit_tile(found.matchups.get((row, col))) for col in HABITS] for row in HABITS]
    # Six names side by side would have to be slanted.
    letters = list(ascii_uppercase[: len(HABITS)])
    names = [
        f"{PICKUP.say(habit)} ({letter})" for habit, letter in zip(HABITS, letters, strict=True)
    ]
    caption = f"{matrix_key(found)} Blue is where the row is ahead. Columns have the rows' letters."
    return Heatmap(
        "Habit against habit",
        caption,
        "",
        "",
        letters,
        names,
        tiles,
        0,
        LEAST_REACH,
        "The row's lead",
    )


def matrix_key(found: Tactics) -> str:
    has_stars = any(map(often_has_no_winner, found.matchups.values()))
    stars = (
        f" * marks where {ROUGH_SHARE.say(NOTICEABLE)} or more have no winner." if has_stars else ""
    )
    return (
        f"The games that the row wins against the column, in %. ≈ marks a statistical tie.{stars}"
    )


def habit_tile(matchup: HabitMatchup | None) -> Tile:
    if matchup is None:
        return Tile(None, "", "")
    tie, star = (
        "≈" if matchup.verdict == "unclear" else "",
        "*" if often_has_no_winner(matchup) else "",
    )
    lines = [
        f"{PICKUP.say(matchup.habit)}: {SHARE.with_interval(matchup.wins)}",
        f"{PICKUP.say(matchup.against)}: {SHARE.with_interval(matchup.rival_wins)}"
        + (" each" if matchup.players > 2 else ""),
        no_winner(matchup),
    ]
    text = tie + ROUGH_SHARE.number(matchup.wins.value) + star
    return Tile(matchup.lead, text, "\n".join(filter(None, lines)))


VERDICTS = {"better": "Beats it", "worse": "Beaten", "unclear": "Can't tell"}
END_TITLES = {"draw": "Draws", "endless": "Never end", "unfinished": "Given up"}


def matrix_table(found: Tactics) -> Table:
    matrix = habit_matrix(found)
    rows = [
        labels(name, *(tile.text for tile in tiles))
        for name, tiles in zip(matrix.rows, matrix.tiles, strict=True)
    ]
    return Table(matrix.title, matrix_key(found), labels("", *matrix.columns), rows, stands_in=True)


def tactics_table(found: Tactics) -> Table:
    matchups = found.matchups.values()
    ends = [end for end in END_TITLES if any(getattr(each, end) for each in matchups)]
    rows = []
    for habit in HABITS:
        rows.append(labels(f"{PICKUP.say(habit)} against"))
        rows += [matchup_row(each, ends) for each in matchups if each.habit == habit]
    rivals = "Loses" if found.rules.players == 2 else "Each rival wins"
    header = labels("Matchup", "Verdict", "Wins", rivals, *(END_TITLES[end] for end in ends))
    caption = "Shares of all games, with 95% intervals. A verdict needs 99.9%, as there are many."
    return Table("Every matchup", caption, header, rows)


def matchup_row(matchup: HabitMatchup, ends: list[str]) -> list[Entry]:
    rounding = SHARE.fit(matchup.wins, baseline=matchup.rival_wins)
    return [
        *labels(PICKUP.say(matchup.against), VERDICTS[matchup.verdict]),
        *(Entry.rounded(share, rounding) for share in (matchup.wins, matchup.rival_wins)),
        *(Entry.of(matchup.share(getattr(matchup, end)), SHARE) for end in ends),
    ]


def habit_meanings(found: Tactics) -> Table:
    rows = [labels(PICKUP.say(h), capital(pickup_in_words(found.rules, h))) for h in HABITS]
    return Table("The habits", "", labels("Habit", "How you pick up what you win"), rows, True)
