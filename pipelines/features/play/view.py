"""What the people at a sitting may see of it, and its question in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine import Event, Rules
from engine.game import card_names
from engine.orders import LAUNCHES, OFFER, PICK, Decision
from engine.reading.cards import a_card
from engine.rulebook.effects import sentence
from engine.rulebook.nukes import radiation
from engine.rules.seats import seats
from engine.words import capital, count, series, times
from pipelines.features.play.sitting import NO, Question, Sitting
from pipelines.features.replay.result import QUESTIONS, Turn, commentary, effect_name
from pipelines.stats.comparison import seat_name

KAMIKAZE = "Declare a Kamikaze War? Its winner steals a nuke, and nobody gets the cards."
# What is asked, and what no and yes are called.
WORDING = {
    Decision.LAUNCH_AT_BATTLE: (
        "You lost this battle. Launch, to keep your card and destroy the rest?",
        "Pass",
        "Launch",
    ),
    Decision.LAUNCH_AT_WAR: (
        "A war is starting. Fight it, or launch and destroy the whole table?",
        "Fight",
        "Launch",
    ),
    Decision.LAUNCH_AFTER_WAR: (
        "You lost the war. Launch, to keep {saved} and destroy the rest?",
        "Pass",
        "Launch",
    ),
    Decision.STEAL: (
        "You won the war. Take the table, or steal a nuke and give its owner the table?",
        "Take the table",
        "Steal from {other}",
    ),
    Decision.NEGATE: ("Negate this launch? It is spent either way.", "Allow it", "Negate"),
    Decision.KAMIKAZE_HAVING_LOST: (KAMIKAZE, "Pass", "Kamikaze on {other}"),
    Decision.KAMIKAZE_UNBEATEN: (KAMIKAZE, "Pass", "Kamikaze on {other}"),
    Decision.NAME_A_LOWER_RANK: ("Name the rank that your wild counts as.", "", ""),
    PICK: ("Pick a card to play.", "", ""),
    OFFER: ("Use {effect}?", "Don't use it", "Use it"),
}


class Option(NamedTuple):
    answer: int
    label: str
    card: str = ""  # if that is how it is shown


def prompt(rules: Rules, question: Question) -> str:
    return WORDING[min(question.kind, OFFER)][0].format(
        saved="your cards" if rules.nuke_returns == "all" else "your last card",
        effect=effect_name(rules, offered(question)) if offered(question) else "",
    )


def offered(question: Question) -> int:
    """The effect, from 1, or 0 if the question is of another kind."""
    return max(0, question.kind - OFFER + 1)


def option(rules: Rules, question: Question, answer: int) -> Option:
    if question.kind in (PICK, Decision.NAME_A_LOWER_RANK):
        card = card_names(rules)[answer - (question.kind != PICK)]
        return Option(answer, a_card(card), card)
    _, no, yes = WORDING[min(question.kind, OFFER)]
    return Option(answer, no if answer == NO else yes.format(other=seat_name(rules, answer)))


@dataclass(frozen=True)
class View:
    """Its words and its table are public. `since` is the turn that was on show before a leap."""

    sitting: Sitting
    since: int | None = None

    @cached_property
    def turn(self) -> Turn:
        """Up to the question, with a card that has been picked but not yet shown face down."""
        sitting, question = self.sitting, self.sitting.question
        if not question:
            return sitting.turns[sitting.turn]
        events = sitting.before(question)
        turn = sitting.turns[question.turn - 1].followed_by(question.turn, events)
        if question.kind == Decision.NAME_A_LOWER_RANK:  # whoever names one sees the others first
            later = sitting.turns[question.turn].events[question.place :]
            events.append(next(event for event in later if event.kind == "compare"))
        elif question.kind == PICK:
            events = with_picks(events, face_up=sitting.rules.showing == "in_turn")
        return replace(turn, events=events)

    @property
    def last_turn(self) -> Turn | None:
        """If this one has followed it unasked, so that it is still news."""
        sitting, question = self.sitting, self.sitting.question
        return sitting.turns[sitting.turn - 1] if question and sitting.opens(question) else None

    @property
    def options(self) -> list[Option]:
        rules, question = self.sitting.rules, self.sitting.question
        return [option(rules, question, each) for each in question.options] if question else []

    @property
    def order(self) -> str:
        """In the turn on show, unless it is as usual."""
        is_reversed = any(event.kind == "reversed" for event in self.turn.events)
        if self.sitting.rules.lowest_wins != is_reversed:
            return "Lowest wins"
        return "Highest wins" if is_reversed else ""

    @property
    def uses_left(self) -> str:
        """Words to follow the offer of an effect that has a limit."""
        sitting, question = self.sitting, self.sitting.question
        number = offered(question) if question else 0
        if not (question and number and (uses := sitting.rules.effects[number - 1].uses)):
            return ""
        asked = zip(sitting.questions, sitting.answers, strict=False)
        used = sum(yes for q, yes in asked if (q.seat, q.kind) == (question.seat, question.kind))
        return f" {capital(count(uses - used, 'use'))} left."

    @property
    def told(self) -> list[Turn]:
        return [self.last_turn, self.turn] if self.last_turn else [self.turn]

    @property
    def rules_in_play(self) -> list[str]:
        """The rule that the question turns on, or else those that just fired, the latest first."""
        rules, question = self.sitting.rules, self.sitting.question
        if question and offered(question):
            return [sentence(rules, rules.effects[offered(question) - 1])]
        fired = [e.effect for turn in self.told for e in turn.events if e.kind == "fire"]
        said = [sentence(rules, rules.effects[n - 1]) for n in dict.fromkeys(fired[::-1]) if n]
        if question and question.kind in LAUNCHES and (poison := list(radiation(rules))):
            safe_level = count(seats(rules)[question.seat - 1].safe_level, "nuke")
            said.append(f"Your safe level is {safe_level}. {poison[1]}")
        return said

    def story(self, *, with_the_cards: bool) -> Iterator[str]:
        """The cards that were laid, and their order, need no words for those who can see them."""
        sitting = self.sitting
        if self.since is not None and (gone := sitting.turns[self.since + 1 : self.told[0].number]):
            yield meanwhile(sitting.rules, gone)
        untold = {*QUESTIONS, "draw_up", *(() if with_the_cards else ["lay", "reversed"])}
        for turn in self.told:
            events = [e for e in turn.events if e.kind not in untold and e.card != ""]
            yield from commentary(sitting.rules, replace(turn, events=events), with_deeds=False)


def with_picks(events: Sequence[Event], *, face_up: bool) -> list[Event]:
    """Those since the last comparison are shown as if they had been compared, or not at all."""
    start = max((n for n, event in enumerate(events) if event.kind == "compare"), default=0)
    picks = {n: e.seat for n, e in enumerate(events) if n >= start and e.kind == "choose"}
    if face_up:
        return [*events, Event(0, "compare", seats=tuple(filter(None, picks.values())))]
    hidden = {*picks, *(place + 1 for place in picks)}  # each is laid next
    return [replace(e, card="") if place in hidden else e for place, e in enumerate(events)]


def meanwhile(rules: Rules, turns: Sequence[Turn]) -> str:
    events = [event for turn in turns for event in turn.events]
    wins = Counter(event.seat for event in events if event.kind == "win" and event.seat)
    fired = Counter(event.effect for event in events if event.kind == "fire" and event.effect)
    wars, launches = sum(len(t.chain) for t in turns), sum(t.has_launch for t in turns)
    news = [f"{seat_name(rules, seat)} won {won:,}" for seat, won in wins.most_common(3)]
    news += [f"{effect_name(rules, effect)} fired {times(n)}" for effect, n in fired.items()]
    news += [f"{seat_name(rules, e.seat)} went out" for e in events if e.kind == "out" and e.seat]
    also = [count(wars, "war")] if wars else []
    also += [count(launches, "launch", "launches")] if launches else []
    went_by = f"{count(len(turns), 'turn')} went by" + (f", with {series(also)}" if also else "")
    return f"{went_by}: {series(news)}. Now:" if news else f"{went_by}. Now:"
