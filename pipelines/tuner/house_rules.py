"""The house rules that the tuner may try, given what a family has and wants."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from engine import Rules, RulesError
from engine.rules.cards import deck, ranks
from engine.rules.choices import RANK_ORDER
from engine.rules.effects import has_chance
from engine.rules.seats import seats
from engine.rules.settings import SETTINGS
from pipelines.tuner.question import Question

Changes = dict[str, Any]

LONGEST_RACE = 99
PILES = ("under", "reserve", "reshuffle", "aside")
SIMPLE_PILES = ("under", "aside")
# One change to a family, however many settings it takes.
HABITS = {
    "deck": ("lowest", "highest", "suits", "decks"),
    "jokers": ("jokers",),
    "stakes": ("war_down",),
    "small wars": ("small_wars",),
    "pile": ("won_cards",),
    "race": ("wars_to_win",),
    "extra cards": ("head_start",),
    "best cards": ("head_start_best",),
}


@dataclass(frozen=True)
class HouseRules:
    question: Question

    @cached_property
    def start(self) -> Rules:
        """The game they know, as far as their cards and wishes allow."""
        asked, known = self.question, self.question.base.rules
        settings: Changes = {"players": asked.players, "turn_limit": 0}
        settings |= {"give_up_after": SETTINGS.defaults["give_up_after"]}
        settings |= {"head_start": 0, "head_start_best": 0}
        wanted_decks = max(known.decks, asked.players - 1 if known.mad else 1)
        settings |= {
            "decks": min(wanted_decks, asked.decks),
            "jokers": min(known.jokers, asked.jokers),
        }
        if asked.numbers_only:
            settings |= {"ace": "high", "lowest": "2", "highest": "10", "jokers": 0}
        if asked.simple:
            pile = known.won_cards if known.won_cards in SIMPLE_PILES else "under"
            settings |= {"small_wars": False, "underdog": False, "won_cards": pile}
            settings |= {"pickup": "random"}
        return dealt_somehow(known, settings)

    def changes(self, rules: Rules) -> list[str]:
        return [
            habit
            for habit, keys in HABITS.items()
            if any(getattr(rules, key) != getattr(self.start, key) for key in keys)
        ]

    def changed(self, rules: Rules, **settings: Any) -> list[Rules]:
        """The rules with those changes, if they can be played."""
        try:
            changed = dealt_somehow(rules, settings)
        except RulesError:
            return []
        # Without chance a game may loop, too rarely for a search to notice.
        may_loop = not has_chance(changed) and changed.won_cards != "aside"
        if may_loop and self.changes(changed) not in ([], ["race"]):
            return [changed.change(pickup="random")]
        return [changed]

    def run_of(self, size: int) -> Changes:
        """Small children keep the small numbers; everyone else keeps the pictures."""
        order = ranks(self.start) if self.question.numbers_only else RANK_ORDER[self.start.ace]
        if self.question.numbers_only:
            kept = order[: max(size, 2)]
        else:
            top = max(order.index(self.start.highest) + 1, min(size, len(order)))
            kept = order[:top][-max(size, 2) :]
        return {"lowest": kept[0], "highest": kept[-1]}

    @property
    def piles(self) -> tuple[str, ...]:
        return SIMPLE_PILES if self.question.simple else PILES

    def shapes(self) -> list[Rules]:
        """A coarse grid over everything but the ending and the head start."""
        decks: list[Changes] = [{}, *(self.run_of(size) for size in (13, 10, 8, 6, 4, 3))]
        decks += [self.run_of(size) | {"suits": 2} for size in (9, 5, 3)]
        decks += [{"decks": owned} for owned in range(2, self.question.decks + 1)]
        small_wars = [False] if self.question.simple else [False, True]
        piles = dict.fromkeys([self.start.won_cards, "under", "aside"])
        shapes = [self.start, self.start.change(pickup="random")]
        for cards, staked, small, pile in product(decks, range(4), small_wars, piles):
            wars = {"war_down": staked, "small_wars": small, "won_cards": pile, "wars_to_win": 0}
            shapes += self.changed(self.start, **cards, **wars)
        return list(dict.fromkeys(shapes))

    def races(self, rules: Rules, around: int) -> list[Rules]:
        step = max(1, around // 6)
        targets = {around + steps * step for steps in (-1, 0, 1)} & set(range(1, LONGEST_RACE + 1))
        return [each for n in sorted(targets) for each in self.changed(rules, wars_to_win=n)]

    def neighbours(self, rules: Rules) -> Iterator[Rules]:
        for settings in self.small_steps(rules):
            yield from self.changed(rules, **settings)

    def small_steps(self, rules: Rules) -> Iterator[Changes]:
        race, asked = rules.wars_to_win, self.question
        for step in (-1, 1):
            yield self.run_of(len(ranks(rules)) + step)
            yield {"war_down": rules.war_down + step}
            for stride in (1, max(2, race // 5)) if race else ():
                yield {"wars_to_win": min(race + step * stride, LONGEST_RACE)}
            if asked.favour is not None:
                first = seats(rules)[0]
                yield from ({"head_start": first.head_start + step * n} for n in (1, 2, 4))
                yield {"head_start_best": first.best_cards + step}
        yield from ({"won_cards": pile} for pile in self.piles)
        yield from ({"jokers": n} for n in (0, asked.jokers) if not asked.numbers_only)
        for habit in self.changes(rules):
            yield {key: getattr(self.start, key) for key in HABITS[habit]}

    def head_starts(self, rules: Rules) -> list[int]:
        """From 0, those that can be dealt, in steps that leave no more cards over."""
        most = min(40, len(deck(rules)) - 2 * rules.players)
        steps = range(rules.players, most + 1, rules.players)
        return [0, *(cards for cards in steps if self.changed(rules, head_start=cards))]


def dealt_somehow(rules: Rules, settings: Changes) -> Rules:
    """Cards that can't be shared out alike are shuffled and dealt instead."""
    try:
        return rules.change(**settings)
    except RulesError as error:
        if "deal" not in error.remedy:
            raise
        return rules.change(**settings | error.remedy)
