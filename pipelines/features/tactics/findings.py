"""What the pick-up habits' games showed, in sentences and as plain data."""

from typing import Any

from engine import Rules
from engine.learnt import needs_an_expert
from engine.rules.effects import in_force
from engine.rules.seats import seats
from engine.words import count, series
from pipelines.features.tactics.matchups import HABITS, Tactics
from pipelines.stats.figures import estimate_data
from pipelines.stats.habits import NO_WINNER, HabitMatchup, habit_name
from pipelines.stats.units import ROUGH_SHARE, SHARE

ENDS = {"draw": "are drawn", "endless": "never end", "unfinished": "are given up"}
NOTICEABLE = 0.01  # of games without a winner: enough to show in whole percents


def own_habit(rules: Rules) -> str | None:
    """The one that everybody has under these rules, if there is one."""
    first, *others = {seat.pickup for seat in seats(rules)}
    return None if others or first not in HABITS else first


def leading_matchup(found: Tactics) -> HabitMatchup | None:
    """The best reply to how these rules pick up. Failing that, the widest real gap."""
    better = found.with_verdict("better")
    replies = [each for each in better if each.against == own_habit(found.rules)]
    return next(iter(replies or better or found.with_verdict("worse")), None)


def tactics_headline(found: Tactics) -> str:
    if found.idle:
        return f"The way you pick up can't matter here, because {found.idle}."
    if leading := leading_matchup(found):
        return f"The way you pick up matters: {in_brief(leading)}."
    if all(each.undecided == each.games for each in found.matchups.values()):
        return "Nobody won a game, however they picked up."
    return f"No way of picking up measurably beats another, in {count(found.games, 'game')} each."


def in_brief(matchup: HabitMatchup) -> str:
    habit, against = habit_name(matchup.habit), habit_name(matchup.against)
    say = ROUGH_SHARE.fit(matchup.wins, baseline=matchup.rival_wins).say
    wins, theirs = say(matchup.wins.value), say(matchup.rival_wins.value)
    if matchup.players > 2:
        rivals = count(matchup.players - 1, "player", in_words=True)
        return (
            f"{habit} wins {wins} of games against {rivals} with {against}, who win {theirs} each"
        )
    rest = f", which wins {theirs}" if often_has_no_winner(matchup) else ""
    return f"{habit} wins {wins} of games against {against}{rest}"


def often_has_no_winner(matchup: HabitMatchup) -> bool:
    return matchup.undecided >= NOTICEABLE * matchup.games


def tactics_remarks(found: Tactics) -> list[str]:
    """What follows the headline."""
    on_the_best = f"{on_the_reply(found)} {on_the_unbeaten(found)}".strip()
    return list(filter(None, [on_the_best, on_no_winner(found)]))


def on_the_reply(found: Tactics) -> str:
    """So that nobody takes the headline's habit for the best when something beats it."""
    leading = leading_matchup(found)
    replies = (e for e in found.with_verdict("better") if leading and e.against == leading.habit)
    return next((f"But {in_brief(reply)}." for reply in replies), "")


def on_the_unbeaten(found: Tactics) -> str:
    better, worse = found.with_verdict("better"), found.with_verdict("worse")
    beaten = {each.against for each in better} | {each.habit for each in worse}
    if not beaten:
        return ""
    names = [habit_name(habit) for habit in HABITS if habit not in beaten]
    return (
        f"Nothing measurably beats {series(names, 'or')}."
        if names
        else "Every habit can be beaten."
    )


def on_no_winner(found: Tactics) -> str:
    worst = max(found.matchups.values(), key=lambda each: each.undecided, default=None)
    if not worst or not often_has_no_winner(worst):
        return ""
    pair = f"{habit_name(worst.habit)} against {habit_name(worst.against)}"
    return f"Games without a winner count too: with {pair}, {no_winner(worst)}."


def no_winner(matchup: HabitMatchup) -> str:
    counts = {words: getattr(matchup, end) for end, words in ENDS.items()}
    return series(f"{SHARE.say(n / matchup.games)} {words}" for words, n in counts.items() if n)


def how_it_was_played(found: Tactics) -> list[str]:
    if found.idle:
        return []
    rules, games = found.rules, count(found.games, "game")
    has_head_start = any(seat.head_start or seat.best_cards for seat in seats(rules))
    has_own_rule = any(isinstance(each.only, int) for each in in_force(rules.effects).values())
    notes = {
        f"Each pair of habits plays {games}, and swaps seats halfway.": rules.players == 2,
        f"One player has the row's habit and everyone else the column's, for {games}. That player "
        f"takes each seat in turn, so an even share is 1 in {rules.players}.": rules.players > 2,
        "Head starts stay with their seats, so each habit has them equally often.": has_head_start,
        "A rule for one seat stays with it, so each habit has it equally often.": has_own_rule,
        "Countries and styles stay with their seats, so each habit plays each equally often. "
        "A habit also orders the cards that a launch or the spoils bring.": rules.mad,
        "One expert chooses for all, as it learnt to with the variant's own way of picking "
        "up.": needs_an_expert(rules),
    }
    return [note for note, applies in notes.items() if applies]


def tactics_data(found: Tactics) -> dict[str, Any]:
    return {
        "verdict": tactics_headline(found),
        "idle": found.idle or None,
        "games": found.games,
        "seed": found.seed,
        "players": found.rules.players,
        "habits": list(HABITS),
        "matchups": list(map(matchup_data, found.matchups.values())),
        "rules": found.rules.model_dump(mode="json"),
    }


def matchup_data(matchup: HabitMatchup) -> dict[str, Any]:
    return {
        "habit": matchup.habit,
        "against": matchup.against,
        "verdict": matchup.verdict,
        "wins": estimate_data(matchup.wins),
        "rival_wins": estimate_data(matchup.rival_wins),
        "outcomes": {end: getattr(matchup, end) for end in ("won", "lost", *NO_WINNER)},
    }
