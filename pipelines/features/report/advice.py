"""A report's first page: what the games are, what is wrong with them, and what to change."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine import Variant
from engine.rulebook.ending import ending
from engine.rules.cards import deck
from engine.rules.choices import PRESET
from engine.rules.variant import in_words
from engine.words import capital, count, series
from pipelines.features.report.remedies import ENOUGH_TO_TRY, Problem, Remedy
from pipelines.features.report.study import Study
from pipelines.render.document import Bar, Block, Finding, Terms, Text
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.figures import estimate_data
from pipelines.stats.intervals import UNKNOWN
from pipelines.stats.problems import CHECKS, typical_game
from pipelines.stats.units import SHARE

# What gives way on page 1, so that it is one page. It is all told in full later on.
MOST_PROBLEMS, MOST_PARAGRAPHS = 4, 4
LONGEST_NAME, LONGEST_NOTES, LONGEST_CHANGES, LONGEST_REMEDY = 60, 500, 130, 330  # characters
SEATING = ("players", "names", "countries")
WAR = "In War, everyone turns up a card and the best takes them all. A tie raises the stakes."
WEIGHTS = (
    "A problem's weight, out of 100, is the share of games that it touches, times the harm that it "
    "does to one."
)
TRIED = (
    "Each change was tried by itself, and then measured on games that the search never saw. "
    "Brackets hold 95% intervals, and the mark on a bar is the limit."
)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def name_of(variant: Variant) -> str:
    """A long one is cut in the middle, since names often differ only at the end."""
    name, end = variant.name, LONGEST_NAME // 4
    return name if len(name) <= LONGEST_NAME else cut(name, LONGEST_NAME - end) + name[-end:]


def points(weight: float) -> str:
    return f"{100 * weight:.0f}" if weight >= 0.01 else "under 1"


def headline(of: Study) -> str:
    faulty = {each.variant.name for each in of.problems}
    sound = series((name_of(run.variant) for run in of.runs if run.name not in faulty), "or")
    if not of.problems:
        which = sound if len(of.runs) < 3 else f"any of the {len(of.runs)} variants"
        return f"Nothing was found wrong with {which}."
    worst, number = of.problems[0], count(len(of.problems), "problem", in_words=True)
    if len(faulty) > 1:
        return f"{capital(number)} were found. The heaviest is {label(of, worst)}."
    link = ". The heaviest is" if of.problems[1:] else ":"
    said = f"{name_of(worst.variant)} has {number}{link} “{worst.symptom.title}”."
    others = sound if len(of.runs) < 4 else "the others"
    return f"{said} Nothing was found wrong with {others}." if sound else said


def first_page(of: Study) -> Iterator[Block]:
    yield Text(headline(of), "lead")
    if own := opening(of.cover.notes):
        first, *rest = (own if own == of.cover.notes else f"{own} (in full overleaf)").splitlines()
        yield Terms([("The author's notes", first)])
        yield from map(Text, rest)
    yield from the_games(of)
    yield from problems(of, of.problems[:MOST_PROBLEMS])


def opening(notes: str) -> str:
    return cut("\n".join(notes.splitlines()[:MOST_PARAGRAPHS]), LONGEST_NOTES)


def overleaf(of: Study) -> Iterator[Block]:
    if opening(of.cover.notes) != of.cover.notes:
        yield from (Text("The author's notes", "section"), *map(Text, of.cover.notes.splitlines()))
    if lighter := of.problems[MOST_PROBLEMS:]:
        yield Text("Lighter problems", "section")
        yield from (finding(of, each) for each in lighter)


def remedies_to_copy(of: Study) -> Iterator[Block]:
    remedies = [e.remedy for e in of.problems if e.remedy and e.remedy.against is e.symptom]
    if remedies:
        yield Text("The changes to try", "heading")
        yield Text("Warlab takes each line below in place of a rules file.")
    for remedy in remedies:
        yield Text(f"Against “{remedy.against.title}”. {in_a_sentence(remedy)}", "aside")
        yield Text(f'"{remedy.variant.to_line()}"', "code")


def the_games(of: Study) -> list[Block]:
    title = "The games" if of.runs[1:] else "The game"
    each = Terms([(name_of(run.variant), about(of, n)) for n, run in enumerate(of.runs)])
    return [Text(title, "section"), Text(WAR), each]


def about(of: Study, place: int) -> str:
    run = of.runs[place]
    rules, variant = run.rules, run.variant
    extras = {"Small Wars": rules.small_wars, "nukes": rules.mad, "sums": rules.maths != "off"}
    with_what = series([count(len(deck(rules)), "card"), *filter(extras.get, extras)])
    said = [f"For {rules.players} players, with {with_what}."]
    if place in of.versions:
        history, number = of.versions[place]
        said += [f"This is version {number} of {len(history.versions)}."]
    own = {key: value for key, value in variant.changes().items() if key not in SEATING}
    if changes := "; ".join(in_words(own)):
        said += [f"It is {PRESET.say(variant.base)}, changed ({cut(changes, LONGEST_CHANGES)})."]
    if len(of.runs) == 1:
        return " ".join([*said, *ending(rules), of.compared.headline])
    found = sum(each.variant == variant for each in of.problems)
    verdict = f"{capital(count(found, 'problem', in_words=True))}."
    return " ".join([*said, typical_game(run) or "Most games don't end.", verdict])


def problems(of: Study, shown: Sequence[Problem]) -> Iterator[Block]:
    every = [each for place in range(len(of.runs)) for each in of.symptoms(place)]
    yield Text("What is wrong, and what to try" if shown else "What was checked", "section")
    yield from (finding(of, each) for each in shown) if shown else [checked_table(of)]
    if left := len(of.problems) - len(shown):
        yield Text(f"{capital(count(left, 'lighter problem', in_words=True))}: see overleaf.")
    if doubts := dict.fromkeys(e.check.measure for e in every if e.is_over and not e.is_a_problem):
        yield Text(f"Too close to call without more games: {'; '.join(doubts).lower()}.")
    each_of = " of each variant" if of.runs[1:] else ""
    played = f"From {count(of.runs[0].games, 'simulated game')}{each_of}."
    pace = f"Minutes assume {of.compared.comparison.describe_pace()}."
    yield Text(" ".join([played, pace, *([WEIGHTS, TRIED] if shown else [])]), "footnote")


def label(of: Study, problem: Problem) -> str:
    return f"“{problem.symptom.title}”" + (
        f", in {name_of(problem.variant)}" if of.runs[1:] else ""
    )


def finding(of: Study, problem: Problem) -> Finding:
    was, now = problem.symptom, problem.after
    figures = {"Before": was, "After": now} if now else {"Now": was}
    # A small share is drawn larger, so that it can be seen.
    whole = min(1, 1.25 * max(each.share.value for each in figures.values()))
    bars = [
        Bar(when, each.share.value / whole, SHARE.with_interval(each.share), not each.is_over)
        for when, each in figures.items()
    ]
    remark = f"{name_of(problem.variant)} · " if of.runs[1:] else ""
    remark += f"weight {points(was.weight)}"
    texts = [Text(was.said), *what_to_try(problem)]
    if was.check.key == "countries" and (now or was).is_over:
        texts.append(Text("A patch or an edition, under Design, is a longer search."))
    return Finding(was.title, remark, texts, was.check.measure, bars, was.check.limit / whole)


def what_to_try(problem: Problem) -> Iterator[Text]:
    remedy, now = problem.remedy, problem.after
    if not (remedy and now):
        tried = f"Nothing that was tried clearly helps ({count(problem.tried, 'set')} of rules)."
        untried = f"Nothing was tried. That needs {ENOUGH_TO_TRY} games, and a setting to vary."
        yield Text(tried if problem.tried else untried, "strong")
        return
    if remedy.against is not problem.symptom:
        yield Text(f"The change against “{remedy.against.title}” mends this too.", "strong")
        yield Text(now.said)
        return
    yield Text(f"Try this. {cut(in_a_sentence(remedy), LONGEST_REMEDY)}", "strong")
    verdict = "That helps, but not enough" if now.is_over else "That mends it"
    yield Text(f"{verdict}: {now.said[0].lower()}{now.said[1:]} {side_effects(remedy)}".strip())


def in_a_sentence(remedy: Remedy) -> str:
    said = "; ".join(remedy.changes)
    return said if said.endswith(".”") else f"{said}."


def side_effects(remedy: Remedy) -> str:
    said = [
        f"worsens “{now.title}” (weight {points(was.weight)} → {points(now.weight)})"
        if was and was.title == now.title
        else f"makes a new problem, “{now.title}” (weight {points(now.weight)})"
        for was, now in remedy.makes
    ]
    return f"But it {series(said)}." if said else ""


def problems_table(of: Study) -> Table:
    """For a workbook, which has no bars."""
    rows = [
        [
            Entry(label(of, each)),
            Entry(points(each.symptom.weight)),
            Entry.of(each.symptom.share, SHARE),
            Entry.of(each.after.share if each.after else UNKNOWN, SHARE),
            Entry(limit_of(each.symptom.check.limit)),
        ]
        for each in of.problems
    ]
    return Table("Problems", "", labels("Problem", "Weight", "Before", "After", "Limit"), rows)


def checked_table(of: Study) -> Table:
    """Each check's worst figure, of any variant."""
    every = [each for place in range(len(of.runs)) for each in of.symptoms(place)]
    worst = {each.check: each for each in sorted(every, key=lambda each: each.share.value)}
    rows = [
        [Entry(check.measure), Entry.of(worst[check].share, SHARE), Entry(limit_of(check.limit))]
        for check in CHECKS
        if check in worst
    ]
    found = "Worst of any variant" if of.runs[1:] else "Found"
    return Table("The checks", "", labels("Check", found, "Limit"), rows)


def limit_of(share: float) -> str:
    return f"{100 * share:.3g}%"


def checks_table() -> Table:
    rows = [labels(each.measure, limit_of(each.limit), f"{each.harm:g}") for each in CHECKS]
    caption = f"It is a problem only if the whole 95% interval is over the limit. {WEIGHTS}"
    return Table("What counts as a problem", caption, labels("Check", "Limit", "Harm"), rows)


def problem_data(problem: Problem) -> dict[str, Any]:
    was, remedy = problem.symptom, problem.remedy
    return {
        "variant": problem.variant.name,
        "check": was.check.key,
        "title": was.title,
        "evidence": was.said,
        "weight": was.weight,
        "limit": was.check.limit,
        "before": estimate_data(was.share),
        "after": problem.after and estimate_data(problem.after.share),
        "remedy": remedy
        and {
            "changes": list(remedy.changes),
            "rules": remedy.variant.to_line(),
            "side_effects": [{"check": e.check.key, "weight": e.weight} for _, e in remedy.makes],
        },
    }
