"""The rule card: one page that a grandparent can play from."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from engine import Rules
from engine.rulebook import Section, rulebook
from engine.rulebook.ending import out_of_time
from engine.rulebook.setting_up import cards_left_out
from engine.rules.cards import JOKER, ranks
from engine.rules.choices import RANK_ORDER
from engine.rules.seats import seats
from engine.words import series
from pipelines.features.tune.advice import Option, company, odds, promise, stalls
from pipelines.features.tune.card_pictures import Scene, Track, scenes, tracks
from pipelines.features.tune.classroom import LessonPlan, game_name
from pipelines.features.tune.habits import Habit
from pipelines.features.tune.length import rounds
from pipelines.render import markup
from pipelines.render.typeset import typeset
from pipelines.stats.measures import TYPICAL
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Summary
from pipelines.stats.units import MINUTES


@dataclass(frozen=True)
class Face:
    label: str
    is_kept: bool


@dataclass(frozen=True)
class RuleCard:
    title: str
    promise: str
    faces: list[Face]
    sections: list[Section]
    footnote: str
    scenes: list[Scene] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)


def rule_card(run: Summary, *, for_a_child: bool = False, habits: Sequence[Habit] = ()) -> RuleCard:
    """`for_a_child` if Player 1's chances were set for one."""
    rules = run.variant.rules
    faces = [Face(rank, rank in ranks(rules)) for rank in RANK_ORDER[rules.ace]]
    *sections, ending = rulebook(rules)
    ending = Section(ending.title, [*ending.sentences, out_of_time(rules)])
    return RuleCard(
        run.name,
        f"For {who_plays(rules, for_a_child=for_a_child)}. {promise(run, habits)}",
        [*faces, Face(JOKER, rules.jokers > 0)],
        [*sections, ending],
        " ".join(filter(None, [*figures(run, habits), timing(rules, run.pace)])),
        scenes(rules),
        tracks(rules),
    )


def who_plays(rules: Rules, *, for_a_child: bool) -> str:
    if any(rules.names):
        return series(seat.name for seat in seats(rules)) + (
            ", seated in that order" if rules.players > 2 else ""
        )
    return f"{rules.players} players" + (": the child is Player 1" if for_a_child else "")


def figures(run: Summary, habits: Sequence[Habit]) -> list[str]:
    shuffled = any(seat.pickup == "random" for seat in seats(run.rules))
    return [
        f"From {run.games:,} games played by Warlab, at {run.pace.describe(run.rules)}"
        + (", with “any order” taken as a random one" if habits and shuffled else "")
        + ".",
        f"A typical game takes {MINUTES.with_interval(run.minutes.quantile(TYPICAL))}.",
        odds(run),
        company(run),
        stalls(run),
        f"The time at the top also holds under {len(habits)} fixed ways of picking up."
        if habits
        else "",
    ]


def timing(rules: Rules, pace: Pace) -> str:
    """All that the minutes are made of."""
    thinking = pace.sum if rules.maths != "off" else 0
    steps = [
        f"{pace.flip + thinking:.3g} s each time that cards are turned up and compared",
        f"{pace.stake:.3g} s for each other round of cards laid",
        f"{pace.gather:.3g} s to clear the table",
        *(
            [f"{pace.shuffle:.3g} s for each shuffle of a second pile"]
            if rules.won_cards == "reshuffle"
            else []
        ),
    ]
    return f"The minutes allow {series(steps)}, and nothing for the deal."


def card_of(option: Option) -> RuleCard:
    chances = option.question.chances
    is_for_one = len(chances) == 1 and option.question.wanted_wins[0] >= 1 / option.rules.players
    card = rule_card(option.run, for_a_child=is_for_one, habits=option.habits)
    more = [Section("Rounds", [rounds(option.run, option.question)])] if option.is_short else []
    return replace(card, sections=[*card.sections, *more])


def station_cards(plan: LessonPlan) -> list[RuleCard]:
    """One for each table, numbered."""
    cards = [card for each in plan.stations for card in [card_of(each.option)] * each.tables]
    return [
        replace(card, title=f"Table {n}: {card.title}") for n, card in enumerate(cards, start=1)
    ]


def teachers_page(plan: LessonPlan) -> RuleCard:
    rules, pace = plan.advice.best.rules, plan.lesson.question.pace
    ready = [plan.seating, plan.spare_decks, "Give each table its numbered card and a pencil."]
    late = "If a table is still playing when time is up, its card says who wins."
    parts = {
        "Setting up": [*ready, *cards_left_out(rules)],
        "The time": [plan.dealing, plan.timing, plan.picking_up, late],
        **dict(tables_by_number(plan)),
        "Watch for": [*plan.misses, *plan.early_finishes],
    }
    return RuleCard(
        f"For the teacher: {game_name(rules)}",
        f"{plan.lesson.children} children, and {plan.minutes} of play.",
        [],
        [Section(title, list(filter(None, said))) for title, said in parts.items() if said],
        f"The minutes assume {pace.describe(rules)}.",
    )


def tables_by_number(plan: LessonPlan) -> Iterator[tuple[str, list[str]]]:
    last = 0
    for station in plan.stations:
        first, last = last + 1, last + station.tables
        title = f"Tables {first}–{last}" if first < last else f"Table {first}"
        yield title, [f"{station.option.rules.players} children to a table.", station.game]


def lesson_cards(plan: LessonPlan) -> list[RuleCard]:
    return [teachers_page(plan), *station_cards(plan)]


def card_pdf(card: RuleCard, *more: RuleCard) -> bytes:
    """A page for each."""
    return typeset(Path(__file__).with_name("card.typ"), [asdict(each) for each in (card, *more)])


def card_html(card: RuleCard) -> Markup:
    sections = [(each.title, each.text) for each in card.sections]
    return markup.render("card.html", card=card, sections=sections)
