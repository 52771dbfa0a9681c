"""What can be wrong with a game. Each check reads a share of the games, and has a limit for it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.columns import ENDINGS
from engine.rules.countries import COUNTRY
from engine.rules.effects import title
from engine.rules.seats import owners
from engine.words import capital, count
from pipelines.stats import intervals
from pipelines.stats.comparison import seat_name
from pipelines.stats.decisions import ENOUGH, Edge, is_unlearnt
from pipelines.stats.firings import firings
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import TYPICAL
from pipelines.stats.quantities import ENDING, WATCHED
from pipelines.stats.standings import Standings
from pipelines.stats.summary import FAIR_WITHIN, ROUT_MINUTES, Sample
from pipelines.stats.units import ROUGH_SHARE, SHARE, duration

Key = tuple[str, int]  # a check's, and the number of the invented rule that it read, or 0

TOO_LONG = 60  # minutes
TOO_OFTEN = 0.1  # of games, for what a player would forgive now and then


class Evidence(NamedTuple):
    sample: Sample
    standings: Standings | None = None
    edge: Edge | None = None


class Reading(NamedTuple):
    share: Estimate
    title: str
    said: str
    rule: int = 0


@dataclass(frozen=True)
class Check:
    key: str
    measure: str
    limit: float
    harm: float  # how much of a game it spoils, from 0 to 1
    read: Callable[[Evidence], Iterator[Reading]]


@dataclass(frozen=True)
class Symptom:
    """What a check read, whether or not that is a problem."""

    check: Check
    share: Estimate
    title: str
    said: str
    rule: int

    @property
    def key(self) -> Key:
        return self.check.key, self.rule

    @property
    def is_over(self) -> bool:
        return self.share.value > self.check.limit

    @property
    def is_a_problem(self) -> bool:
        return self.share.low > self.check.limit

    @property
    def weight(self) -> float:
        """The share of all play that it spoils."""
        return self.check.harm * self.share.value


def of_games(share: Estimate) -> str:
    return f"{SHARE.say(share.value)} of games"


def rest_of(share: Estimate) -> Estimate:
    return Estimate(1 - share.value, 1 - share.high, 1 - share.low)


def typical_game(run: Sample) -> str:
    typical = run.minutes.quantile(TYPICAL)
    return f"A typical game takes {duration(typical.value)}." if typical.is_finite else ""


def no_end(of: Evidence) -> Iterator[Reading]:
    run, turns = of.sample, count(of.sample.rules.give_up_after, "turn")
    fates = {
        "endless": "are endless: they go round in a loop",
        "unfinished": f"are given up, still going after {turns}",
    }
    said = [f"{of_games(run.rate(key))} {fate}." for key, fate in fates.items() if run.count(key)]
    said = said or [f"All {count(run.games, 'game')} end."]
    yield Reading(run.rate(*fates), "Games that don't finish", " ".join(said))


def too_long(of: Evidence) -> Iterator[Reading]:
    minutes = of.sample.minutes
    share = intervals.share(minutes.counted - int(minutes.count_up_to(TOO_LONG)), minutes.total)
    said = f"{of_games(share)} end only after {TOO_LONG} minutes or more. {typical_game(of.sample)}"
    yield Reading(share, "Too long", said.strip())


def too_short(of: Evidence) -> Iterator[Reading]:
    share = of.sample.routs()
    said = f"{of_games(share)} are over within {ROUT_MINUTES} minutes. {typical_game(of.sample)}"
    yield Reading(share, "Too short", said.strip())


def drawn(of: Evidence) -> Iterator[Reading]:
    share = of.sample.rate("draw")
    yield Reading(share, "Too many draws", f"{of_games(share)} end without a winner.")


def left_watching(of: Evidence) -> Iterator[Reading]:
    if (run := of.sample).players > 2:
        said = (
            f"In {of_games(run.left_watching())}, someone sits out over a quarter of the turns. "
            f"The first one out misses {ROUGH_SHARE.say(run.of(WATCHED).average)} of a game."
        )
        said = said if run.of(WATCHED).average else "Nobody sits out."
        yield Reading(run.left_watching(), "A player is left watching", said)


def lead_of_the_best(wins: Mapping[str, Estimate], title: str, words: str) -> Iterator[Reading]:
    """If that share of games were handed to it, and the rest were fair, it would lead so far."""
    if known := [name for name in wins if wins[name].is_finite]:
        best, worst = (pick(known, key=lambda name: wins[name].value) for pick in (max, min))
        most, least = (SHARE.say(wins[name].value) for name in (best, worst))
        said = words.format(best=best, most=most, worst=worst, least=least)
        yield Reading(intervals.spread([*wins.values()]), title.format(best=best), said)


def unfair_seats(of: Evidence) -> Iterator[Reading]:
    run = of.sample
    wins = {seat_name(run.rules, seat): run.wins(seat) for seat in range(1, run.players + 1)}
    words = "At this table {best} wins {most} of games, and {worst} {least}."
    return lead_of_the_best(wins, "{best} wins too often", words)


def unfair_countries(of: Evidence) -> Iterator[Reading]:
    if standings := of.standings:
        wins = {COUNTRY.say(country): rate for country, rate in standings.win_rates.items()}
        words = "Over all lineups, {best} takes {most} of the wins and {worst} {least}. "
        yield from lead_of_the_best(wins, "Uneven countries", words + standings.on_sides())


def obvious_move(of: Evidence) -> Iterator[Reading]:
    """An expert that is beaten, never learnt the rules or can't finish a game proves nothing."""
    if not (edge := of.edge) or not edge.share.is_finite or is_unlearnt(of.sample.rules):
        return
    if edge.kind in ("obvious", "no_skill") or not edge.is_slight:
        luck = rest_of(edge.head_to_head).times(2)
        share = Estimate(*(min(1, each) for each in (luck.value, luck.low, luck.high)))
        name = "Choices take no skill" if edge.kind == "no_skill" else "An obvious move"
        yield Reading(share, name, f"{capital(edge.describe())}.")


def idle_rules(of: Evidence) -> Iterator[Reading]:
    """Not those of a country that has no seat."""
    for each in firings(of.sample):
        if owners(of.sample.rules, each.effect) or not isinstance(each.effect.only, str):
            name = title(each.number, each.effect.name)
            said = f"It fires in {of_games(each.games)}."
            how_often = "hardly ever" if each.games.value else "never"
            yield Reading(rest_of(each.games), f"{name} {how_often} fires", said, each.number)


def target_of(run: Sample) -> tuple[str, Estimate] | None:
    """`15 points`, if the game has such a target, and the share of games that reach it."""
    key = {"points": "points_to_win", "cards": "cards_to_win"}.get(run.rules.goal)
    if not (key and (target := getattr(run.rules, key))):
        return None
    return count(target, run.rules.goal[:-1]), run.of(ENDING).share_of(ENDINGS.index(key))


def out_of_reach(of: Evidence) -> Iterator[Reading]:
    if found := target_of(of.sample):
        target, reached = found
        said = f"{of_games(reached)} end with anyone reaching {target}."
        yield Reading(rest_of(reached), "The target is out of reach", said)


# fmt: off
CHECKS = (
    Check("no_end", "Games that are endless or given up", 0.001, 1, no_end),
    Check("too_long", f"Games of over {TOO_LONG} minutes", TOO_OFTEN, 1, too_long),
    Check("seats", "Best seat's lead over the worst", 2 * FAIR_WITHIN, 1, unfair_seats),
    Check("countries", "Best country's lead over the worst", 2 * FAIR_WITHIN, 1,
          unfair_countries),
    Check("draws", "Games that are drawn", TOO_OFTEN, 0.5, drawn),
    Check("too_short", f"Games over within {ROUT_MINUTES} minutes", 0.5, 0.3, too_short),
    Check("watching", "Games with a long wait", TOO_OFTEN, 0.25, left_watching),
    Check("obvious_move", "Games that skill doesn't swing", 2 * (1 - ENOUGH), 0.25, obvious_move),
    Check("idle_rule", "Games that a rule never fires in", 0.99, 0.1, idle_rules),
    Check("target", "Games that end short of the target", 0.5, 0.1, out_of_reach),
)
# fmt: on


def symptoms(of: Evidence) -> list[Symptom]:
    """The heaviest first."""
    found = (Symptom(check, *reading) for check in CHECKS for reading in check.read(of))
    return sorted(found, key=lambda each: -each.weight)
