"""The sentences about one set of house rules: how they differ, what they promise, what fails."""

import math
from collections.abc import Callable, Iterator, Sequence

from engine import Rules
from engine.rulebook.setting_up import counted_cards
from engine.rules.cards import deck, ranks
from engine.rules.seats import seats
from engine.rules.set_ups import changes_from_preset
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from engine.words import capital, count, series
from pipelines.features.tune.habits import Habit, by_name
from pipelines.features.tune.house_rules import LONGEST_RACE
from pipelines.features.tune.question import DECK_RUN, MOST_BOXES, Question
from pipelines.features.tune.starting import has_negatives
from pipelines.stats.goals import LEADS
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.summary import Sample, Summary
from pipelines.stats.units import SHARE, duration, exact_duration

ENDINGS = ("wars_to_win", "turn_limit", "stop_at_first_out", "points_to_win", "cards_to_win")
WATCHING = "someone sits out more than a quarter of the turns"


def changes_in_a_line(known: Rules, rules: Rules) -> str:
    """Without the comma, "first to win 5 wars and Small Wars" would read as one rule."""
    changes = series(differences(known, rules), serial_comma=True)
    return f"{capital(changes)}." if changes else ""


def differences(known: Rules, rules: Rules) -> Iterator[str]:
    if rules.maths != known.maths:
        yield SETTINGS["maths"].say(rules.maths).lower()
    if rules.cards_up != known.cards_up:
        yield f"{rules.cards_up} cards in an answer"
    if has_negatives(rules) and not has_negatives(known):
        yield "red cards negative"
    if rules.wars_to_win != known.wars_to_win:
        race = count(rules.wars_to_win, "war")
        yield f"first to win {race}" if rules.wars_to_win else "play to the last card"
    yield from new_play(known, rules)
    yield from new_endings(known, rules)
    helped = [seat.name for seat in seats(rules) if seat.head_start or seat.best_cards]
    if helped and rules.goal != "cards":  # it may be a help or a burden
        yield "an uneven deal"
    elif helped:
        yield f"a head start for {series(helped)}" if len(helped) <= 3 else "head starts"


def new_play(known: Rules, rules: Rules) -> Iterator[str]:
    if (set(ranks(rules)), rules.suits, rules.decks) != (
        set(ranks(known)),
        known.suits,
        known.decks,
    ):
        yield f"a deck of {len(deck(rules))}"
    if rules.jokers != known.jokers:
        yield count(rules.jokers, "joker") if rules.jokers else "no jokers"
    if rules.deal != known.deal:
        yield "a shuffled deal"
    if rules.small_wars != known.small_wars:
        yield "Small Wars" if rules.small_wars else "no Small Wars"
    if rules.war_down != known.war_down:
        yield f"{count(rules.war_down, 'card') if rules.war_down else 'no cards'} staked in a war"
    if rules.won_cards != known.won_cards:
        yield f"won cards {SETTINGS['won_cards'].say(rules.won_cards).lower()}"
    if rules.underdog != known.underdog:
        yield "no underdog"


def new_endings(known: Rules, rules: Rules) -> Iterator[str]:
    if rules.turn_limit and rules.turn_limit != known.turn_limit:
        yield f"{LEADS[rules.goal]} after {count(rules.turn_limit, 'turn')}"
    if rules.rescue != known.rescue:
        gift = f"{count(rules.rescue, 'card')} for anyone who runs out"
        yield gift if rules.rescue else "no rescue"
    if rules.stop_at_first_out != known.stop_at_first_out:
        yield f"{'stop' if rules.stop_at_first_out else 'play on'} when anyone runs out"


def promise(run: Summary, habits: Sequence[Habit]) -> str:
    """It is the slowest habit's."""
    usual = run.minutes.quantile(LONG).value
    long = max([usual, *(habit.long_game for habit in habits)])
    if not math.isfinite(long):
        return "More than 1 game in 10 may never end, so keep an eye on the clock."
    slowest = ", however you pick up" if math.ceil(long) > math.ceil(usual) else ""
    return f"9 games in 10 finish within {count(math.ceil(long), 'minute')}{slowest}."


def outcomes(run: Summary, asked: Question, say: Callable[[Estimate], str]) -> Iterator[str]:
    """Who wins, who only watches, and what never ends. `say` puts a share into words."""
    wins = [f"{seat.name} {say(run.wins(seat.number))}" for seat in seats(run.rules)]
    draws = [f"draws {say(run.rate('draw'))}"] if run.count("draw") else []
    yield f"Wins: {series([*wins, *draws])}."
    if run.players > 2:
        yield f"{capital(WATCHING)} in {say(run.left_watching())} of games."
    if (never := run.rate("endless", "unfinished")).value:
        late = SHARE.say(1 - run.minutes.share_up_to(asked.minutes).value)
        yield (
            f"{say(never)} of games would never end by themselves. They are part of the {late} not "
            f"over within {exact_duration(asked.minutes)}."
        )


def what_was_kept(rules: Rules, asked: Question) -> Iterator[str]:
    """Of the family's own rules. Lost cards that aren't those of their game are said apart."""
    known, lost = asked.base.rules, asked.lost_cards
    has_lost_others = sorted(lost) != sorted(known.missing)
    theirs = asked.keep | changes_from_preset("classic", dict(known)).keys()
    own = (theirs & asked.own) - {"players", "names", "missing", "give_up_after"}
    kept = {key: value for key, value in rules if key in own and value == getattr(known, key)}
    if rules.missing and not has_lost_others:
        kept["missing"] = rules.missing
    if said := in_words(kept):
        yield f"Kept as you play it. {by_name('; '.join(said), rules)}."
    if has_lost_others:
        now = f"without {counted_cards(lost)}" if lost else "with no cards missing"
        was = f", where your game was without {counted_cards(known.missing)}"
        yield f"Played {now}{was if known.missing else ''}."


def typical(run: Sample) -> float:
    return run.minutes.quantile(TYPICAL).value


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
    if run.rules.turn_limit == MOST_BOXES:
        return f"What holds it back: a card has boxes for at most {MOST_BOXES} turns."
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
