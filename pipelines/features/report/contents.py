"""A balance report's pages, and its JSON."""

import json
import shlex
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from importlib.metadata import version
from typing import Any

from engine import EXPERT_VERSION, RULES_VERSION, Rules, Variant
from engine.rulebook import readings, rulebook
from engine.rulebook.changes import rules_changed
from engine.rulebook.countries import countries_in_play
from engine.rules.changes import Changes, setting_changed
from engine.rules.choices import PRESET, STYLE
from engine.rules.countries import NO_COUNTRY
from engine.words import count, series
from pipelines.features.explain.result import ExplainResult
from pipelines.features.report import advice
from pipelines.features.report.study import Study
from pipelines.render.document import (
    Block,
    Bullets,
    Document,
    PageBreak,
    Pair,
    Terms,
    Text,
    with_charts,
    with_headings,
)
from pipelines.render.markdown import write_markdown
from pipelines.render.pdf import write_pdf
from pipelines.render.table import Table, labels
from pipelines.render.web import write_html
from pipelines.render.workbook import write_xlsx
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary, short_name

FORMAT = 1
WRITERS: dict[str, Callable[[Document], bytes]] = {
    ".pdf": write_pdf,
    ".html": write_html,
    ".md": write_markdown,
    ".xlsx": write_xlsx,
}
DOCUMENTS = (*WRITERS, ".json")
LONGEST_SUBTITLE = 90  # characters, beyond which the variants are counted and not named


def write(of: Study, extension: str) -> bytes:
    if extension == ".json":
        data = report_data(of, extension)
        return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False).encode()
    return WRITERS[extension](document(of, extension))


def document(of: Study, extension: str) -> Document:
    blocks: list[Block] = [
        *advice.first_page(of),
        PageBreak(),
        *advice.overleaf(of),
        *([advice.problems_table(of)] if of.problems and extension == ".xlsx" else []),
        *([] if of.runs[1:] else what_each_did(of)),
        *versions(of),
        Text("The comparison" if of.runs[1:] else "The figures", "section"),
        Text(of.compared.headline),
        Bullets(conclusions(of)),
        *of.sections,
        *(block for place in of.rankings for block in countries(of, place)),
        *the_rules(of),
        Text("Method", "section"),
        *method(of, extension),
    ]
    names = series(map(short_name, of.runs))
    about = names if len(names) <= LONGEST_SUBTITLE else count(len(of.runs), "variant")
    subtitle = " · ".join(filter(None, [of.cover.byline, about]))
    return Document(of.cover.title or "Balance report", subtitle, blocks)


def what_each_did(of: Study) -> Iterator[Block]:
    """For a variant that is reported by itself."""
    if found := of.explanations.get(0):
        yield Text(f"The changes since {found.found.changes.old.name}", "section")
        yield from (in_short(found), found.waterfall(), found.parts_table())
    elif Changes.between(of.origins(0)[0], of.runs[0].variant):
        yield Text("The command warlab explain tells what each change did.", "note")


def versions(of: Study) -> Iterator[Block]:
    for history in {each.path: each for each, _ in of.versions.values()}.values():
        rows, old = [], Variant.preset(history.versions[0].variant.base)
        for number, each in enumerate(history.versions, start=1):
            said = "; ".join(changed(old.rules, each.variant.rules)) or each.variant.in_brief()
            date, old = f"{each.saved.day} {each.saved:%b %Y}", each.variant
            notes = (f"“{note}”" for note in each.note.splitlines())
            rows.append(labels(f"v{number}", date, " ".join([*notes, said])))
        title = f"The versions of {history.name}"
        header = labels("Version", "Saved", "Note and changes")
        yield Text(title, "section")
        yield Table(title, "", header, rows, prose=True, short_title="Versions")


def conclusions(of: Study) -> list[str]:
    on_countries = [
        f"Over all lineups of {game_of(of.runs[place])}: {ranking.headline}"
        for place, ranking in of.rankings.items()
    ]
    return [*of.compared.conclusions(), *on_countries, *of.unranked]


def countries(of: Study, place: int) -> Iterator[Block]:
    ranking, (colour, run) = of.rankings[place], of.compared.comparison.coloured[place]
    headline, pairings, _ = ranking.answer()  # the table has a figure for the expert already
    yield from (Text(f"The countries of {game_of(run)}", "section"), Text(f"{headline} {pairings}"))
    yield from (*ranking.ranking(colour), Text("Why", "heading"), *with_headings(ranking.why()))
    if patch := of.patches.get(place):
        yield from (Text("The patch", "heading"), Text(patch.headline))
        yield from with_headings(with_charts(patch.details(colour)))


def game_of(run: Summary) -> str:
    """A name that tells who is seated doesn't suit figures of all lineups."""
    variant = run.variant
    unseated = variant if variant.is_named else variant.change(countries=[NO_COUNTRY] * run.players)
    return short_name(replace(run, variant=unseated))


def the_rules(of: Study) -> Iterator[Block]:
    """The baseline's in full, and of the others only what has not been said."""
    first = of.runs[of.compared.comparison.baseline]
    said: set[str] = set()
    yield from (Text("The rules", "section"), Text(first.name, "heading"))
    if changes := first.variant.changes_in_words():
        yield Text(f"{PRESET.say(first.variant.base)}, changed. {changes}.", "note")
    yield from new_words(first.variant, said)
    for place, run in enumerate(of.runs):
        if run is not first:
            yield Text(f"How {run.name} differs", "heading")
            yield from differences(of, first, place)
            yield from new_words(run.variant, said)


def changed(old: Rules, new: Rules) -> list[str]:
    seating = (setting_changed(key, old, new) for key in advice.SEATING)
    return [*filter(None, seating), *rules_changed(old, new)]


def in_short(explained: ExplainResult) -> Text:
    games = count(explained.found.asked.games, "game")
    return Text(f"{' '.join(explained.answer())} This is from {games} of each mix of the rules.")


def differences(of: Study, first: Summary, place: int) -> Iterator[Block]:
    run = of.runs[place]
    rows = [labels(*change.partition(": ")[::2]) for change in changed(first.rules, run.rules)]
    header = labels("Change", f"From {short_name(first)}")
    table = Table(f"How {run.name} differs", "", header, rows, prose=True, short_title="Changes")
    if explained := of.explanations.get(place):
        yield from (in_short(explained), Pair([table, explained.waterfall()]))
    else:
        yield table if rows else Text(f"Its rules are those of {short_name(first)}.")
        if len(rows) > 1:
            yield Text("The command warlab explain tells what each did.", "note")


def new_words(variant: Variant, said: set[str]) -> Iterator[Block]:
    """Adds them to what has been said."""
    in_play = countries_in_play(variant)
    sections = {each.title: each.sentences for each in rulebook(variant.rules, in_play)}
    new = {title: [each for each in own if each not in said] for title, own in sections.items()}
    gaps = [f"{each.topic}: {each.text}" for each in readings(variant.rules, in_play)]
    if terms := [(title, " ".join(sentences)) for title, sentences in new.items() if sentences]:
        if said:
            yield Text("These sentences are new, or replace others.", "aside")
        yield Terms(terms)
    if gaps := [each for each in gaps if each not in said]:
        yield Text("Where the author's text leaves a gap, it was read like this.", "aside")
        yield Bullets(gaps)
    said.update(gaps, *new.values())


def method(of: Study, extension: str) -> Iterator[Block]:
    comparison, first, pace = of.compared.comparison, of.runs[0], of.runs[0].pace
    styles = [
        f"In {short_name(run)}, players decide as "
        f"{series(dict.fromkeys(map(STYLE.say, run.rules.styles)))}."
        for run in of.runs
        if run.variant.rules.mad
    ]
    steps = (
        f"{pace.flip:g} s to turn up and compare cards, {pace.stake:g} s to stake one, "
        f"{pace.gather:g} s to gather the table and {pace.shuffle:g} s to shuffle"
    )
    has_an_expert = any(run.edge for run in of.runs)
    expert = f", expert version {EXPERT_VERSION}" if has_an_expert else ""
    facts = {
        "Games": f"{first.games:,} simulated games of each variant, from seed {first.seed}.",
        "Pace": f"Minutes are an estimate. They assume {comparison.describe_pace()}: {steps}.",
        "Styles": " ".join(styles),
        "Intervals": "All are 95%. Figures are called different only when that is 99.9% sure.",
        "Version": f"Warlab {version('warlab')}, rules version {RULES_VERSION}{expert}.",
    }
    yield Terms([(title, text) for title, text in facts.items() if text])
    yield from with_headings([advice.checks_table()])
    measures = comparison.measures(of.compared.unit)
    meanings = {"A player wins" if m.seat else m.label: m.meaning for m in measures}
    yield from (Text("The measures", "heading"), Terms(list(meanings.items())))
    yield Text("Fine print", "section")
    yield from advice.remedies_to_copy(of)
    yield from (Text("To make this report again", "heading"), Text(command(of, extension), "code"))


def command(of: Study, extension: str) -> str:
    first = of.runs[0]
    lines = [run.variant.to_line() for run in of.runs]
    words = ["warlab report", *(f'"{line}"' if "?" in line else line for line in lines)]
    words += [f"--games {first.games} --seed {first.seed} --pace {first.pace.name}"]
    if of.compared.comparison.baseline:
        words.append(f"--baseline {of.compared.comparison.baseline + 1}")
    if of.compared.unit != "minutes":
        words.append(f"--unit {of.compared.unit}")
    if first.comeback_threshold != COMEBACK_THRESHOLD:
        words += [f"--threshold {round(100 * first.comeback_threshold)}"]
    is_any_chosen = any(not patch.is_recommended for patch in of.patches.values())
    for place, patch in of.patches.items():
        words += [
            f"--patch {place + 1}",
            *([f"--changes {patch.changes}"] if is_any_chosen else []),
        ]
    words += [f"--lock {shlex.quote(lock)}" for lock in of.locks]
    words += [f"--{key} {shlex.quote(text)}" for key, text in asdict(of.cover).items() if text]
    return " ".join([*words, f"--out report{extension}"])


def report_data(of: Study, extension: str) -> dict[str, Any]:
    first = of.runs[0]
    return {
        "format": FORMAT,
        **asdict(of.cover),
        "headline": advice.headline(of),
        "problems": list(map(advice.problem_data, of.problems)),
        "verdict": [of.compared.headline, *conclusions(of)],
        "baseline": of.compared.comparison.baseline,
        "variants": [variant_data(of, place) for place in range(len(of.runs))],
        "method": {
            "games": first.games,
            "seed": first.seed,
            "pace": first.pace.name,
            "comeback_threshold": first.comeback_threshold,
            "version": version("warlab"),
            "rules_version": RULES_VERSION,
            "expert_version": EXPERT_VERSION,
            "command": command(of, extension),
        },
    }


def variant_data(of: Study, place: int) -> dict[str, Any]:
    run, ranking, patch = of.runs[place], of.rankings.get(place), of.patches.get(place)
    rules, in_play = run.variant.rules, countries_in_play(run.variant)
    return of.compared.data()[place] | {
        "chains": [asdict(count) for count in run.chains],
        "rules_in_words": {each.title: each.sentences for each in rulebook(rules, in_play)},
        "readings": [reading.text for reading in readings(rules, in_play)],
        "balance": ranking.data() if ranking else None,
        "patch": patch.data() if patch else None,
        "saved_version": of.versions[place][1] if place in of.versions else None,
        "explanation": of.explanations[place].data() if place in of.explanations else None,
    }
