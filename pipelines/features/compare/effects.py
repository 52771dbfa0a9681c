"""What a comparison shows of invented rules: how often each fires, and what is amiss with one."""

from collections.abc import Iterator

from engine.rules.effects import title
from engine.words import count, series
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import Comparison
from pipelines.stats.firings import firings
from pipelines.stats.problems import target_of
from pipelines.stats.summary import Summary, short_name
from pipelines.stats.units import PER_GAME, SHARE


def firings_tables(comparison: Comparison) -> list[Table]:
    """One, unless no variant has an invented rule."""
    rows = []
    for colour, run in comparison.coloured:
        if (found := firings(run)) and len(comparison.summaries) > 1:
            rows.append([Entry(run.name, colour=colour)])
        rows += [
            [
                Entry(each.effect.name or each.effect.sentence, hint=each.effect.sentence),
                Entry.of(each.a_game, PER_GAME),
                Entry.of(each.games, SHARE),
            ]
            for each in found
        ]
    caption = "For all players together, with 95% intervals. Times are of the games that ended."
    header = labels("Rule", "Times a game", "Games it fires in")
    table = Table("How often each rule fires", caption, header, rows, short_title="Rules fired")
    return [table] if rows else []


def never_fired(run: Summary) -> Iterator[str]:
    for each in firings(run):
        if not each.games.value:
            rule = rule_called(run, each.number)
            never = "was never chosen" if each.effect.optional else "never fired"
            yield f"In {short_name(run)}, {rule} {never} in {count(run.games, 'game')}."


def seldom_reached(run: Summary) -> Iterator[str]:
    """A target that most games end without, such as 15 points in a game that has 26 turns."""
    if (found := target_of(run)) and found[1].high < 0.5:
        target, reached = found
        yield (
            f"In {short_name(run)}, only {SHARE.with_interval(reached)} of games end with "
            f"anyone reaching {target}."
        )


def keeps_games_going(run: Summary) -> Iterator[str]:
    for numbers, stuck, games in run.culprits:
        rules = series(rule_called(run, number) for number in numbers)
        verb, them = ("keep", "them") if numbers[1:] else ("keeps", "it")
        yield (
            f"In {short_name(run)}, {rules} {verb} games from ending: without {them}, "
            f"{f'{games - stuck:,} of' if stuck else 'all'} {count(games, 'game')} ended."
        )


def rule_called(run: Summary, number: int) -> str:
    return title(number, run.rules.effects[number - 1].name).replace("Rule", "rule", 1)
