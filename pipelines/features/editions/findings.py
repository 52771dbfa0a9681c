"""What a design came to, in sentences and as plain data."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from engine.rules.seats import choosers
from engine.words import count, series
from pipelines.features.editions.edition import (
    AS_IT_STANDS,
    GOALS,
    Edition,
    changes_in_all,
    verdicts,
)
from pipelines.features.editions.figures import Figures
from pipelines.features.editions.question import Goals, Question, write_range
from pipelines.features.editions.storage import Design
from pipelines.stats.figures import edge_data, estimate_data
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.units import ROUGH_SHARE, duration, span

OPTIONS = {
    "countries_within": "--within",
    "countries_within_a_crowd": "--crowd-within",
    "seats_within": "--seats-within",
    "expert_wins": "--expert-wins",
    "powers_win": "--powers-win",
}


def for_tables(sizes: Sequence[int]) -> str:
    return f"{series(map(str, sizes))} players"


def headline(edition: Edition, question: Question) -> str:
    found = verdicts(edition, question)
    goals, missed = {v.goal for v in found}, {v.goal for v in found if v.miss}
    lengths = [table.typical.value for table in edition.tables]
    takes = f"takes {span(duration, lengths)}" if max(lengths) < math.inf else "often has no end"
    met = f"{len(goals - missed)} of the {len(goals)} goals" if missed else "every goal"
    changes = changes_in_all(edition, question)
    in_all = " in all" if len(edition.tables) > 1 else ""
    subject = f"With {count(changes, 'change')}{in_all}, “{edition.title}”"
    if edition.title == AS_IT_STANDS:
        subject = f"{AS_IT_STANDS}, {question.variant.name}"
    sizes = for_tables([table.players for table in edition.tables])
    game = "A typical game with countries" if question.variant.rules.mad else "A typical game"
    return f"{subject} meets {met} for {sizes}. {game} {takes}."


def about(design: Design) -> str:
    question = design.question
    state = "searching" if design.is_searching else "finished" if design.is_finished else "stopped"
    remarks = [f"{count(len(question.locks), 'lock')}"] if question.locks else []
    if question.effort == "quick":
        remarks.append("quick")
    when = time.strftime("%d %b %Y, %H:%M", time.localtime(design.saved))
    asked = ", ".join([aims(question)["length"], for_tables(question.tables), *remarks])
    return f"{question.variant.name}: {asked} ({state}, {when})."


def misses(edition: Edition, question: Question) -> list[str]:
    """One sentence for each goal."""
    by_goal: dict[str, dict[str, list[int]]] = {}
    for verdict in verdicts(edition, question):
        if verdict.miss:
            ways = by_goal.setdefault(verdict.goal, {})
            ways.setdefault(verdict.miss, []).append(verdict.players)
    return [
        f"Misses “{GOALS[goal]}”: "
        + "; ".join(f"for {for_tables(sizes)}, {miss}" for miss, sizes in ways.items())
        + "."
        for goal, ways in by_goal.items()
    ]


def gist(edition: Edition, question: Question) -> str:
    """Without any name that a user gave."""
    missed = dict.fromkeys(f"“{GOALS[v.goal]}”" for v in verdicts(edition, question) if v.miss)
    outcome = f"Misses {series(missed)}." if missed else "Meets every goal."
    gaps = [
        abs(each.value - 1 / t.players) for t in edition.tables for each in t.countries.values()
    ]
    is_known = gaps and all(map(math.isfinite, gaps))
    evenness = f", countries within {100 * max(gaps):.1f} points of even" if is_known else ""
    return f"{count(changes_in_all(edition, question), 'change')}{evenness}. {outcome}"


def aims(question: Question) -> dict[str, str]:
    goals = question.goals
    gaps = dict.fromkeys(f"{100 * goals.within(players):g}" for players in question.tables)
    within = f"{', or '.join(gaps)} points" + (" with more than two" if len(gaps) > 1 else "")
    expert, powers = map(ROUGH_SHARE.say, (goals.expert_wins, goals.powers_win))
    rival = "any habit" if choosers(question.variant.rules) else "a fixed style"
    return {
        "length": "{:g} to {:g} minutes".format(*goals.minutes),
        "countries": f"even to within {within}",
        "seats": f"even to within {100 * goals.seats_within:g} points",
        "decisions": f"the expert wins {expert} head to head against {rival}",
        "powers": f"each country wins {powers} head to head against none",
        "playable": f"up to {goals.most_changes} changes"
        + (", no long count, no heap of cards" if question.variant.rules.mad else ""),
    }


def method(edition: Edition, question: Question) -> str:
    games = span("{:,.0f}".format, (table.games for table in edition.tables))
    with_countries = (
        " Experts play all lineups of the countries. A share head to head is of the games won by "
        "that player or one given rival, so 50% is even at any table."
    )
    return (
        f"Measured on {games} games at each table that the search never saw, at "
        f"{question.pace.describe(question.variant.rules)}. Intervals are 95%."
        + (with_countries if question.variant.rules.mad else "")
    )


def command(question: Question) -> str:
    line, usual = question.variant.to_line(), asdict(Goals())
    words = ["warlab design", f'"{line}"' if "?" in line else line]
    words += [f"--minutes {write_range(question.goals.minutes)}"]
    words += [f"--players {','.join(map(str, question.tables))}"]
    for key, value in asdict(question.goals).items():
        if key in OPTIONS and value != usual[key]:
            words.append(f"{OPTIONS[key]} {100 * value:g}")
    most = question.goals.most_changes
    if most != usual["most_changes"]:
        words.append(f"--most-changes {most}")
    words += [f'--lock "{name}"' if " " in name else f"--lock {name}" for name in question.locks]
    if question.pace.name != "casual":
        words.append(f"--pace {question.pace.name}")
    if question.seed != 1:
        words.append(f"--seed {question.seed}")
    if question.effort == "quick":
        words.append("--quick")
    return " ".join(words)


def edition_data(edition: Edition, question: Question) -> dict[str, Any]:
    found = verdicts(edition, question)
    tables = [
        figures_data(table, edition.measures(table))
        | {"meets": {v.goal: not v.miss for v in found if v.players == table.players}}
        | {"rules": edition.rules_for(table.players).model_dump(mode="json")}
        for table in edition.tables
    ]
    return {
        "title": edition.title,
        "changes": changes_in_all(edition, question),
        "misses": misses(edition, question),
        "tables": tables,
        "rules_file": edition.rules_file,
    }


def figures_data(table: Figures, measures: Mapping[str, Estimate]) -> dict[str, Any]:
    return {
        "players": table.players,
        "games": table.games,
        "typical_minutes": estimate_data(table.typical),
        "without_countries": table.without_countries and estimate_data(table.without_countries),
        "long_minutes": estimate_data(table.long),
        "comebacks": estimate_data(measures.get("comebacks", UNKNOWN)),
        "race_comebacks": estimate_data(measures.get("race_comebacks", UNKNOWN)),
        "seats": list(map(estimate_data, table.seats)),
        "countries": {name: estimate_data(share) for name, share in table.countries.items()},
        "against_no_country": {name: estimate_data(share) for name, share in table.worth.items()},
        "decisions": table.edge and edge_data(table.edge),
    }
