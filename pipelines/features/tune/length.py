"""Filling the time asked for: turn limits that do, and what to say of rules that fall short."""

import math

from engine import Rules
from engine.batch import play_batch
from engine.rules.cards import deck
from engine.rules.variant import in_words
from engine.words import count
from pipelines.features.tune.house_rules import LONGEST_RACE, HouseRules
from pipelines.features.tune.question import DECK_RUN, LEAST_LONG, LEAST_TYPICAL, Question
from pipelines.search.routine import private_seed
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.measuring import sample_of
from pipelines.stats.summary import Sample
from pipelines.stats.units import duration, exact_duration

MOST_TURNS_TICKED = 200  # on a card
PILOT = 300
# Of the turns that would fill the time in a long game.
TURN_SHARES = (1, 0.96, 0.92, 0.85, 0.7)


def turn_limits(space: HouseRules, rules: Rules) -> list[Rules]:
    """Around as many turns as fit. A count of turns is the one ending whose time hardly varies."""
    asked = space.question
    most = min(MOST_TURNS_TICKED, math.ceil(60 * asked.minutes / asked.pace.turn))
    limited = (space.changed(rules, turn_limit=most) or [rules])[0]
    pilot = sample_of([play_batch(limited, private_seed(asked.seed), range(PILOT))], asked.pace)
    fitting = pilot.turns.quantile(LONG).value * asked.minutes / pilot.minutes.quantile(LONG).value
    if not math.isfinite(fitting):
        return [limited]
    limits = (max(1, int(min(most, fitting * share))) for share in TURN_SHARES)
    rounded = dict.fromkeys(turns - turns % 5 if turns > 40 else turns for turns in limits)
    return [each for turns in rounded for each in space.changed(rules, turn_limit=turns)]


ENDINGS = ("wars_to_win", "turn_limit", "stop_at_first_out")


def typical(run: Sample) -> float:
    return run.minutes.quantile(TYPICAL).value


def is_short(run: Sample, asked: Question) -> bool:
    return (
        typical(run) < LEAST_TYPICAL * asked.minutes
        or run.minutes.quantile(LONG).value < LEAST_LONG * asked.minutes
    )


def name_for(run: Sample, asked: Question) -> str:
    """After the time asked for only if it fills that, and otherwise after a typical game."""
    if not is_short(run, asked):
        return f"{asked.minutes:g}-minute War"
    return f"{round(typical(run))}-minute War" if typical(run) >= 0.75 else "Quick War"


def shortness(run: Sample, asked: Question) -> str:
    return (
        f"A typical game fills only {duration(typical(run))} of your "
        f"{exact_duration(asked.minutes)}."
    )


def own_limits(run: Sample, asked: Question) -> list[str]:
    """The family's own rules that end a game early, in words. Failing those, their small deck."""
    rules = run.rules
    endings = {key for key in ENDINGS if getattr(rules, key)}
    endings |= {"won_cards"} if rules.won_cards == "aside" else set()
    cards = {key for key in DECK_RUN if getattr(rules, key) != getattr(Rules(), key)}
    keys = endings & asked.own or cards & asked.own
    return in_words({key: value for key, value in rules if key in keys})


def hindrance(run: Sample, asked: Question) -> str:
    if own := own_limits(run, asked):
        return f"What holds it back is your own game, which was kept. {'; '.join(own)}."
    if run.rules.turn_limit == MOST_TURNS_TICKED:
        return f"What holds it back: a card has boxes for at most {MOST_TURNS_TICKED} turns."
    if run.rules.wars_to_win == LONGEST_RACE:
        return f"What holds it back: no race longer than {LONGEST_RACE} wars is tried."
    wishes = " and simple rules only" if asked.simple else ""
    return (
        f"What holds it back: with {count(len(deck(run.rules)), 'card')} for {asked.players} "
        f"players{wishes}, no longer rules were found that are as fair and as sure to end in time."
    )


def rounds(run: Sample, asked: Question) -> str:
    fitting = max(2, round(asked.minutes / run.minutes.average))
    return (
        f"To fill {exact_duration(asked.minutes)}, play several rounds: about {fitting} fit, or "
        "fewer with the dealing. Whoever wins the most rounds is the champion."
        + (" The win chances are for each round." if asked.chances else "")
    )
