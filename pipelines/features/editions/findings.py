"""What a design came to, in sentences and as plain data."""

import math
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engine.words import count, series
from pipelines.features.editions.brief import Brief, Goals, write_range
from pipelines.features.editions.edition import GOALS, Edition, changes_in_all, verdicts
from pipelines.features.editions.figures import Figures
from pipelines.features.editions.studio import Design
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


def for_tables(sizes: list[int] | tuple[int, ...]) -> str:
    return f"{series(map(str, sizes))} players"


def headline(edition: Edition, brief: Brief, subject: str = "") -> str:
    found = verdicts(edition, brief)
    goals, missed = {v.goal for v in found}, {v.goal for v in found if v.miss}
    lengths = [table.typical.value for table in edition.tables]
    takes = f"takes {span(duration, lengths)}" if max(lengths) < math.inf else "often has no end"
    met = f"{len(goals - missed)} of the {len(goals)} goals" if missed else "every goal"
    changes = changes_in_all(edition, brief)
    in_all = " in all" if len(edition.tables) > 1 else ""
    subject = subject or f"With {count(changes, 'change')}{in_all}, “{edition.title}”"
    sizes = for_tables([table.players for table in edition.tables])
    game = "A typical game with countries" if brief.variant.rules.mad else "A typical game"
    return f"{subject} meets {met} for {sizes}. {game} {takes}."


def about(design: Design) -> str:
    brief = design.brief
    state = "searching" if design.is_searching else "finished" if design.is_finished else "stopped"
    remarks = [f"{count(len(brief.locks), 'lock')}"] if brief.locks else []
    if brief.effort == "quick":
        remarks.append("quick")
    when = time.strftime("%d %b %Y, %H:%M", time.localtime(design.saved))
    asked = ", ".join([aims(brief)["length"], for_tables(brief.tables), *remarks])
    return f"{brief.variant.name}: {asked} ({state}, {when})."


def misses(edition: Edition, brief: Brief) -> list[str]:
    """One sentence for each goal."""
    by_goal: dict[str, dict[str, list[int]]] = {}
    for verdict in verdicts(edition, brief):
        if verdict.miss:
            by_goal.setdefault(verdict.goal, {}).setdefault(verdict.miss, []).append(
                verdict.players
            )
    return [
        f"Misses “{GOALS[goal]}”: "
        + "; ".join(f"for {for_tables(sizes)}, {miss}" for miss, sizes in ways.items())
        + "."
        for goal, ways in by_goal.items()
    ]


def gist(edition: Edition, brief: Brief) -> str:
    """Without any name that a user gave."""
    missed = dict.fromkeys(f"“{GOALS[v.goal]}”" for v in verdicts(edition, brief) if v.miss)
    outcome = f"Misses {series(missed)}." if missed else "Meets every goal."
    gaps = [
        abs(each.value - 1 / t.players) for t in edition.tables for each in t.countries.values()
    ]
    is_known = gaps and all(map(math.isfinite, gaps))
    evenness = f", countries within {100 * max(gaps):.1f} points of even" if is_known else ""
    return f"{count(changes_in_all(edition, brief), 'change')}{evenness}. {outcome}"


def aims(brief: Brief) -> dict[str, str]:
    goals = brief.goals
    gaps = dict.fromkeys(f"{100 * goals.within(players):g}" for players in brief.tables)
    within = f"{', or '.join(gaps)} points" + (" with more than two" if len(gaps) > 1 else "")
    expert, powers = map(ROUGH_SHARE.say, (goals.expert_wins, goals.powers_win))
    return {
        "length": "{:g} to {:g} minutes".format(*goals.minutes),
        "countries": f"even to within {within}",
        "seats": f"even to within {100 * goals.seats_within:g} points",
        "decisions": f"the expert wins {expert} head to head against a fixed style",
        "powers": f"each country wins {powers} head to head against none",
        "playable": f"up to {goals.most_changes} changes"
        + (", no long count, no heap of cards" if brief.variant.rules.mad else ""),
    }


def method(edition: Edition, brief: Brief) -> str:
    games = span("{:,.0f}".format, (table.games for table in edition.tables))
    with_countries = (
        " Experts play all lineups of the countries. A share head to head is of the games won by "
        "that player or one given rival, so 50% is even at any table."
    )
    return (
        f"Measured on {games} games at each table that the search never saw, at "
        f"{brief.pace.describe(brief.variant.rules)}. Intervals are 95%."
        + with_countries
        * brief.variant.rules.mad
    )


def command(brief: Brief) -> str:
    line, usual = brief.variant.to_line(), asdict(Goals())
    words = ["warlab design", f'"{line}"' if "?" in line else line]
    words += [f"--minutes {write_range(brief.goals.minutes)}"]
    words += [f"--players {','.join(map(str, brief.tables))}"]
    for key, value in asdict(brief.goals).items():
        if key in OPTIONS and value != usual[key]:
            words.append(f"{OPTIONS[key]} {100 * value:g}")
    most = brief.goals.most_changes
    if most != usual["most_changes"]:
        words.append(f"--most-changes {most}")
    words += [f'--lock "{name}"' if " " in name else f"--lock {name}" for name in brief.locks]
    if brief.pace.name != "casual":
        words.append(f"--pace {brief.pace.name}")
    if brief.seed != 1:
        words.append(f"--seed {brief.seed}")
    if brief.effort == "quick":
        words.append("--quick")
    return " ".join(words)


def design_data(design: Design) -> dict[str, Any]:
    return {
        "finished": design.is_finished,
        "goals": asdict(design.brief.goals),
        "command": command(design.brief),
        "editions": [edition_data(edition, design.brief) for edition in design.editions],
    }


def edition_data(edition: Edition, brief: Brief) -> dict[str, Any]:
    found = verdicts(edition, brief)
    tables = [
        figures_data(table, edition.measures(table))
        | {"meets": {v.goal: not v.miss for v in found if v.players == table.players}}
        | {"rules": edition.rules_for(table.players).model_dump(mode="json")}
        for table in edition.tables
    ]
    return {
        "title": edition.title,
        "changes": changes_in_all(edition, brief),
        "misses": misses(edition, brief),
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
