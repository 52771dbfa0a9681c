"""The same rules in the hands of players who always pick up their cards the same way."""

from dataclasses import dataclass
from itertools import cycle, islice

from engine import Rules
from engine.batch import play_batch
from engine.rules.choices import PICKUP
from engine.rules.seats import seats
from pipelines.experts import Expert
from pipelines.features.tune.question import Question
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import LONG
from pipelines.stats.measuring import sample_of

FIXED_ORDERS = [order for order in PICKUP.labels if order != "random"]
MIXED = "Highest first and lowest first, in alternate seats"
# Those that most often slow a game or shift its odds, for a quick look.
TELLING = (PICKUP.say("seat_order"), PICKUP.say("high_first"), MIXED)


@dataclass(frozen=True)
class Habit:
    name: str
    in_time: Estimate
    long_game: float  # minutes
    never_ends: Estimate
    left_watching: Estimate
    wins: tuple[Estimate, ...]
    seat_gaps: list[float]


def order_matters(rules: Rules) -> bool:
    """Not where won cards are shuffled, or never played again."""
    return rules.won_cards not in ("aside", "reshuffle")


def by_name(words: str, rules: Rules) -> str:
    """A setting's words know the first seat only by its number."""
    return words.replace("Player 1", seats(rules)[0].name)


def habits_of(rules: Rules, *, quick: bool = False) -> dict[str, Rules]:
    if not order_matters(rules):
        return {}
    mixed = tuple(islice(cycle(("high_first", "low_first")), rules.players))
    orders = {PICKUP.say(order): order for order in FIXED_ORDERS} | {MIXED: mixed}
    return {name: rules.change(pickup=orders[name]) for name in (TELLING if quick else orders)}


def play_habits(
    rules: Rules, question: Question, seed: int, games: int, expert: Expert, *, quick: bool = False
) -> list[Habit]:
    habits = []
    for name, habitual in habits_of(rules, quick=quick).items():
        run = sample_of([play_batch(habitual, seed, range(games), expert=expert)], question.pace)
        # An even game is still a fair one if one player sorts their cards better than another.
        is_skill = name == MIXED and not question.chances
        habits.append(
            Habit(
                name=by_name(name, rules),
                in_time=run.minutes.share_up_to(question.minutes),
                long_game=run.minutes.quantile(LONG).value,
                never_ends=run.rate("endless", "unfinished"),
                left_watching=run.left_watching(),
                wins=tuple(run.wins(seat) for seat in range(1, rules.players + 1)),
                seat_gaps=[0] * rules.players if is_skill else question.seat_gaps(run),
            )
        )
    return habits
