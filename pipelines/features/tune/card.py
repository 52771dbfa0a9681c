"""The rule card, one page that a grandparent can play from, and the teacher's page.

Neither gives intervals.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from engine import Rules
from engine.rulebook import rulebook
from engine.rulebook.effects import special_rules
from engine.rulebook.ending import out_of_time
from engine.rulebook.setting_up import cards_left_out
from engine.rules.comparing import cards_compared
from engine.rules.effects import keeps_score
from engine.rules.seats import choosers, seats
from engine.words import series
from pipelines.features.tune import findings
from pipelines.features.tune.card_pictures import cards_in_use, scenes, tracks
from pipelines.features.tune.classroom import LessonPlan, game_name
from pipelines.features.tune.option import Option
from pipelines.render.document import Block, Document, Pair, Steps, Text
from pipelines.stats.pace import Pace
from pipelines.stats.units import MINUTES, SHARE


def rule_card(option: Option) -> Document:
    run, rules = option.run, option.rules
    rounds = [findings.rounds(run, option.question)] if option.is_short else []
    small_print = Text(" ".join([*figures(option), timing(rules, run.pace)]), "footnote")
    promise = f"For {who_plays(option)}. {findings.promise(run, option.habits)}"
    return Document(run.name, promise, [*how_to_play(rules, rounds), small_print], "card")


def how_to_play(rules: Rules, rounds: Sequence[str] = ()) -> list[Block]:
    parts = {section.title: section.sentences for section in rulebook(rules)}
    parts["The end"].append(out_of_time(rules))
    if keeps_score(rules.effects):
        parts["The cards"].append("You also need paper, to keep score.")
    parts["Rounds"] = list(rounds)
    return [
        cards_in_use(rules),
        steps(parts.items(), apart=set(special_rules(rules))),
        *([Pair(scenes(rules))] if cards_compared(rules) <= 2 else scenes(rules)),  # or too wide
        *tracks(rules).values(),
    ]


def steps(parts: Iterable[tuple[str, list[str]]], apart: Collection[str] = ()) -> Steps:
    """Sentences run on, but for those `apart`."""

    def paragraphs(said: list[str]) -> list[Text]:
        return list(map(Text, said)) if said[0] in apart else [Text(" ".join(filter(None, said)))]

    return Steps([(title, paragraphs(said)) for title, said in parts if said])


def who_plays(option: Option) -> str:
    rules, asked = option.rules, option.question
    if any(rules.names):
        in_order = ", seated in that order" if rules.players > 2 else ""
        return series(seat.name for seat in seats(rules)) + in_order
    is_for_a_child = len(asked.chances) == 1 and asked.wanted_wins[0] >= 1 / rules.players
    return f"{rules.players} players" + (": the child is Player 1" if is_for_a_child else "")


def figures(option: Option) -> Iterator[str]:
    run, habits = option.run, option.habits
    is_shuffled = habits and any(seat.pickup == "random" for seat in seats(run.rules))
    order = ", with “any order” taken as a random one" if is_shuffled else ""
    yield f"From {run.games:,} games played by Warlab, at {run.pace.describe(run.rules)}{order}."
    yield f"A typical game takes {MINUTES.say(findings.typical(run))}."
    yield from findings.outcomes(run, option.question, lambda share: SHARE.say(share.value))
    if habits:
        yield f"The time at the top also holds under {len(habits)} fixed ways of picking up."


def timing(rules: Rules, pace: Pace) -> str:
    """All that the minutes are made of."""
    thinking = pace.thinking_for(rules)
    times = [
        f"{pace.flip + thinking:.3g} s each time that cards are turned up and compared",
        f"{pace.stake:.3g} s for each other round of cards laid",
        *(
            [f"{pace.choice:.3g} s each time that play waits for a choice"]
            if choosers(rules)
            else []
        ),
        f"{pace.gather:.3g} s to clear the table",
        *(
            [f"{pace.shuffle:.3g} s for each shuffle of a second pile"]
            if rules.won_cards == "reshuffle"
            else []
        ),
    ]
    return f"The minutes allow {series(times)}, and nothing for the deal."


def lesson_cards(plan: LessonPlan) -> list[Document]:
    """The teacher's page, and a numbered card for each table."""
    cards = [card for each in plan.stations for card in [rule_card(each.option)] * each.tables]
    numbered = (replace(c, title=f"Table {n}: {c.title}") for n, c in enumerate(cards, start=1))
    return [teachers_page(plan), *numbered]


def teachers_page(plan: LessonPlan) -> Document:
    rules, pace = plan.options[0].rules, plan.lesson.question.pace
    ready = [plan.seating, plan.spare_decks, "Give each table its numbered card and a pencil."]
    late = "If a table is still playing when time is up, its card says who wins."
    parts = {
        "Setting up": [*ready, *cards_left_out(rules)],
        "The time": [plan.dealing, plan.timing, plan.picking_up, late],
        **dict(tables_by_number(plan)),
        "Watch for": [*plan.misses, *plan.early_finishes],
    }
    return Document(
        f"For the teacher: {game_name(rules)}",
        f"{plan.lesson.children} children, and {plan.minutes} of play.",
        [steps(parts.items()), Text(f"The minutes assume {pace.describe(rules)}.", "footnote")],
        "card",
    )


def tables_by_number(plan: LessonPlan) -> Iterator[tuple[str, list[str]]]:
    last = 0
    for station in plan.stations:
        first, last = last + 1, last + station.tables
        title = f"Tables {first}–{last}" if first < last else f"Table {first}"
        yield title, [f"{station.option.rules.players} children to a table.", station.game]
