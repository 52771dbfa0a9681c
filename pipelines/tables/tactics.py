"""The tables of pick-up habits."""

from engine.rulebook.playing import pickup_in_words
from engine.rules.choices import PICKUP
from engine.words import capital
from pipelines.analysis.units import SHARE
from pipelines.charts.tactics import habit_matrix, matrix_key
from pipelines.explore.tactics import HABITS, HabitMatchup, Tactics
from pipelines.tables.model import Entry, Table, labels

VERDICTS = {"better": "Beats it", "worse": "Beaten", "unclear": "Can't tell"}
END_TITLES = {"draw": "Draws", "endless": "Never end", "unfinished": "Given up"}


def matrix_table(found: Tactics) -> Table:
    """For a terminal."""
    matrix = habit_matrix(found)
    rows = [
        labels(name, *(tile.text for tile in tiles))
        for name, tiles in zip(matrix.rows, matrix.tiles, strict=True)
    ]
    return Table(matrix.title, matrix_key(found), labels("", *matrix.columns), rows)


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
