"""The matrix of pick-up habits."""

from string import ascii_uppercase

from engine.rules.choices import PICKUP
from pipelines.analysis.units import ROUGH_SHARE, SHARE
from pipelines.charts.model import Heatmap, Tile
from pipelines.explore.tactics import HABITS, HabitMatchup, Tactics
from pipelines.explore.tactics_findings import NOTICEABLE, no_winner, often_has_no_winner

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
    stars = f" * marks where {ROUGH_SHARE.say(NOTICEABLE)} or more have no winner." * has_stars
    return (
        f"The games that the row wins against the column, in %. ≈ marks a statistical tie.{stars}"
    )


def habit_tile(matchup: HabitMatchup | None) -> Tile:
    if matchup is None:
        return Tile(None, "", "")
    tie, star = "≈" * (matchup.verdict == "unclear"), "*" * often_has_no_winner(matchup)
    lines = [
        f"{PICKUP.say(matchup.habit)}: {SHARE.with_interval(matchup.wins)}",
        f"{PICKUP.say(matchup.against)}: {SHARE.with_interval(matchup.rival_wins)}"
        + " each" * (matchup.players > 2),
        no_winner(matchup),
    ]
    text = tie + ROUGH_SHARE.number(matchup.wins.value) + star
    return Tile(matchup.lead, text, "\n".join(filter(None, lines)))
