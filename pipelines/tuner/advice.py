"""The tuner's options, as measured on fresh games, and what each misses or gives up."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine import Rules, Variant
from engine.rules.cards import deck, ranks
from engine.rules.settings import SETTINGS
from engine.words import capital, count, series
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import LONG, TYPICAL
from pipelines.analysis.summary import Summary, rout_minutes
from pipelines.analysis.units import ROUGH_SHARE, SHARE, duration
from pipelines.tuner.question import IN_TIME, MOST_ROUTS, SEAT_TOLERANCE, Question

EXCITING, FAMILIAR, PREDICTABLE = "Most exciting", "Closest to the original", "Most predictable"
NOTICEABLE = 1.15  # times as much


@dataclass(frozen=True)
class Option:
    title: str
    run: Summary
    question: Question
    changes: int  # to the game that they know

    @property
    def variant(self) -> Variant:
        return self.run.variant

    @property
    def rules(self) -> Rules:
        return self.run.variant.rules

    @property
    def in_time(self) -> Estimate:
        return self.run.minutes.share_up_to(self.question.minutes)

    @property
    def routs(self) -> Estimate:
        return self.run.routs(self.question.minutes)

    @property
    def comebacks(self) -> Estimate:
        return self.run.felt_comebacks()

    @property
    def spread(self) -> float:
        return self.run.minutes.quantile(LONG).value - self.run.minutes.quantile(1 - LONG).value

    @property
    def gist(self) -> str:
        """How it differs from the game they know, in a line."""
        changes = series(differences(self.question.base.rules, self.rules))
        return capital(changes) + "." if changes else f"{self.question.base.name}, just as it is."

    @property
    def misses(self) -> list[str]:
        """Of what is required."""
        return [*self.lateness(), *self.unfairness()]

    def lateness(self) -> Iterator[str]:
        if self.in_time.value < IN_TIME:
            yield (
                f"Only {SHARE.say(self.in_time.value)} of games end within "
                f"{duration(self.question.minutes)}."
            )
        if self.run.count("endless"):
            yield f"{SHARE.say(self.run.rate('endless').value)} of games never end."

    def unfairness(self) -> Iterator[str]:
        for seat, wanted in enumerate(self.question.wanted_wins, start=1):
            if abs((wins := self.run.wins(seat).value) - wanted) > SEAT_TOLERANCE:
                yield f"Player {seat} wins {SHARE.say(wins)} of games, not {wanted:.0%}."
                if seat == 1 and wanted < min(wins, 1 / self.rules.players):
                    yield "A head start helps only Player 1, so let the other player sit there."
                return

    def gives_up(self, others: list["Option"]) -> str:
        costs = series(self.costs(others))
        return f"The price: {costs}." if costs else ""

    def costs(self, others: list["Option"]) -> Iterator[str]:
        if self.routs.value > MOST_ROUTS:
            quick = duration(rout_minutes(self.question.minutes))
            yield f"{ROUGH_SHARE.say(self.routs.value)} of games are over within {quick}"
        if any(other.changes < self.changes for other in others):
            yield f"{count(self.changes, 'change')} to learn"
        if any(o.comebacks.value > NOTICEABLE * self.comebacks.value for o in others):
            yield "fewer comebacks"
        if any(o.run.wars.mean().value > NOTICEABLE * self.run.wars.mean().value for o in others):
            yield "fewer wars"
        if any(NOTICEABLE * other.spread < self.spread for other in others):
            yield "a less certain length"
        if any(typical(other.run) > NOTICEABLE * typical(self.run) for other in others):
            yield "shorter games"


def typical(run: Summary) -> float:
    return run.minutes.quantile(TYPICAL).value


def differences(known: Rules, rules: Rules) -> Iterator[str]:
    if rules.wars_to_win != known.wars_to_win:
        race = count(rules.wars_to_win, "war")
        yield f"first to win {race}" if rules.wars_to_win else "play to the last card"
    if (ranks(rules), rules.suits, rules.decks) != (ranks(known), known.suits, known.decks):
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
    if rules.head_start or rules.head_start_best:
        yield "a head start for Player 1"


def promise(run: Summary) -> str:
    long = run.minutes.quantile(LONG).value
    if not math.isfinite(long):
        return "More than 1 game in 10 never ends, so keep an eye on the clock."
    return f"9 games in 10 finish within {count(math.ceil(long), 'minute')}."


@dataclass(frozen=True)
class Advice:
    options: list[Option]  # the best first

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def fits(self) -> bool:
        return not self.best.misses

    def others(self, option: Option) -> list[Option]:
        return [each for each in self.options if each is not option]

    def headline(self, option: Option) -> str:
        if not self.fits:
            return f"Nothing fits all that you asked. This comes nearest. {option.gist}"
        return f"{option.gist} {promise(option.run)}"


def earns_its_title(option: Option, options: list[Option]) -> bool:
    others = [each for each in options if each is not option]
    if option.title == FAMILIAR:
        return (
            all(option.changes <= o.changes for o in others) and option.changes < others[0].changes
        )
    return all(option.spread < other.spread for other in others)


def advise(options: list[Option]) -> Advice:
    """Those that fresh games bear out, or else the nearest alone."""
    fitting = [option for option in options if not option.misses]
    fitting = fitting[:1] + [each for each in fitting[1:] if earns_its_title(each, fitting)]
    if len(fitting) == 1:
        return Advice([replace(fitting[0], title="Best fit")])
    return Advice(fitting or [replace(options[0], title="Nearest")])
