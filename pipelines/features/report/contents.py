"""A balance report: the results of Compare, Balance and Patch, with the rules and the method."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from typing import Any

from engine import EXPERT_VERSION, RULES_VERSION, RulesError, Variant
from engine.rulebook import readings, rulebook
from engine.rulebook.countries import countries_in_play, has_every_country
from engine.rules.choices import PRESET, STYLE
from engine.rules.countries import NO_COUNTRY
from engine.words import series
from pipelines import progress
from pipelines.features.balance.result import BalanceResult, rank_countries
from pipelines.features.compare.result import CompareResult
from pipelines.features.patch.result import PatchResult
from pipelines.render.document import (
    Block,
    Bullets,
    Document,
    Terms,
    Text,
    with_charts,
    with_headings,
)
from pipelines.render.pdf import write_pdf
from pipelines.render.web import write_html
from pipelines.render.workbook import write_xlsx
from pipelines.stats.standings import FEWEST_GAMES, GAMES_A_PAIRING
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary, short_name

FORMAT = 1
WRITERS: dict[str, Callable[[Document], bytes]] = {
    ".pdf": write_pdf,
    ".html": write_html,
    ".xlsx": write_xlsx,
}
DOCUMENTS = (*WRITERS, ".json")


@dataclass(frozen=True)
class Report:
    """The results that it is made of. Rankings and patches are by their variant's place."""

    compared: CompareResult
    rankings: Mapping[int, BalanceResult]
    patches: Mapping[int, PatchResult]
    unranked: Sequence[str]  # why some variants have no ranking

    @property
    def runs(self) -> Sequence[Summary]:
        return self.compared.comparison.summaries


def report_on(
    compared: CompareResult,
    patches: Mapping[int, PatchResult],
    rank: Callable[..., BalanceResult] = rank_countries,
) -> Report:
    """Plays the countries of every variant that has them all, or a patch for them."""
    rankings, unranked = {}, []
    for place, run in enumerate(progress.steps(compared.comparison.summaries)):
        games = max(FEWEST_GAMES, min(run.games, GAMES_A_PAIRING))
        try:
            if run.rules.mad and (has_every_country(run.variant) or place in patches):
                rankings[place] = rank(run.variant, games, run.seed, run.pace)
        except RulesError as error:
            unranked.append(f"The countries of {run.name} aren't ranked. {error.problem}")
    return Report(compared, rankings, patches, unranked)


def write(of: Report, extension: str) -> bytes:
    if extension == ".json":
        data = report_data(of, extension)
        return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False).encode()
    return WRITERS[extension](document(of, extension))


def document(of: Report, extension: str) -> Document:
    blocks: list[Block] = [
        Text("Verdict", "section"),
        Text(of.compared.headline, "lead"),
        Bullets(conclusions(of)),
        *of.compared.sections(),
        *(block for place in of.rankings for block in countries(of, place)),
        Text("The rules", "section"),
        *(block for run in of.runs for block in rules_of(run.variant)),
        Text("Method", "section"),
        *method(of, extension),
    ]
    return Document("Balance report", series(map(short_name, of.runs)), blocks)


def conclusions(of: Report) -> list[str]:
    on_countries = [
        f"Over all lineups of {game_of(of.runs[place])}: {ranking.headline}"
        for place, ranking in of.rankings.items()
    ]
    return [*of.compared.conclusions(), *on_countries, *of.unranked]


def countries(of: Report, place: int) -> Iterator[Block]:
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


def rules_of(variant: Variant) -> Iterator[Block]:
    yield Text(variant.name, "heading")
    if changes := variant.changes_in_words():
        yield Text(f"{PRESET.say(variant.base)}, changed. {changes}.", "note")
    in_play = countries_in_play(variant)
    yield Terms([(each.title, each.text) for each in rulebook(variant.rules, in_play)])
    if found := readings(variant.rules, in_play):
        yield Text("Where the author's text leaves a gap, it was read like this.", "aside")
        yield Bullets([f"{reading.topic}: {reading.text}" for reading in found])


def method(of: Report, extension: str) -> Iterator[Block]:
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
    expert = f", expert version {EXPERT_VERSION}" if any(run.rules.mad for run in of.runs) else ""
    facts = {
        "Games": f"{first.games:,} simulated games of each variant, from seed {first.seed}.",
        "Pace": f"Minutes are an estimate. They assume {comparison.describe_pace()}: {steps}.",
        "Styles": " ".join(styles),
        "Intervals": "All are 95%. Figures are called different only when that is 99.9% sure.",
        "Version": f"Warlab {version('warlab')}, rules version {RULES_VERSION}{expert}.",
    }
    yield Terms([(title, text) for title, text in facts.items() if text])
    measures = comparison.measures(of.compared.unit)
    meanings = {"A player wins" if m.seat else m.label: m.meaning for m in measures}
    yield from (Text("The measures", "heading"), Terms(list(meanings.items())))
    yield from (Text("To make this report again", "heading"), Text(command(of, extension), "code"))


def command(of: Report, extension: str) -> str:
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
            *(f"--lock {key}" for key in patch.locks),
        ]
    return " ".join([*words, f"--out report{extension}"])


def report_data(of: Report, extension: str) -> dict[str, Any]:
    first = of.runs[0]
    return {
        "format": FORMAT,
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


def variant_data(of: Report, place: int) -> dict[str, Any]:
    run, ranking, patch = of.runs[place], of.rankings.get(place), of.patches.get(place)
    rules, in_play = run.variant.rules, countries_in_play(run.variant)
    return of.compared.data()[place] | {
        "chains": [asdict(count) for count in run.chains],
        "rules_in_words": {each.title: each.sentences for each in rulebook(rules, in_play)},
        "readings": [reading.text for reading in readings(rules, in_play)],
        "balance": ranking.data() if ranking else None,
        "patch": patch.data() if patch else None,
    }
