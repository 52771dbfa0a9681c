"""The search for editions: a frame for each size of table, and then powers that are level in it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from engine import Rules, RulesError, Variant
from engine.columns import Array
from pipelines.balance.editions.brief import EFFORTS, Brief
from pipelines.balance.editions.edition import Edition, standing
from pipelines.balance.editions.figures import Figures, measure
from pipelines.balance.editions.frames import (
    A_MISS,
    NUCLEAR,
    SAME_AT_EVERY_TABLE,
    Framer,
    Glance,
)
from pipelines.balance.editions.powers import EditionKits, kits_of
from pipelines.balance.patch.kits import Picks
from pipelines.balance.patch.levelling import Levelled, Leveller, levelled
from pipelines.runs.shards import checked_workers
from pipelines.runs.workers import Progress, part_of, stretch_of, unwatched
from pipelines.search.routine import Round, Search, held, private_seed

SetUps = dict[int, Rules]  # by players
# Told what is being done now, and the best editions so far if they are new.
Report = Callable[[str, list[Edition]], None]


@dataclass(frozen=True)
class Taste:
    """What it would pay, in evenness, to be spared a change or a burden."""

    title: str
    change: float
    burden: float


BALANCED = Taste("Nearest to every goal", 0.2, 30)
EVEN = Taste("Most even", 0.03, 0.25)
FEWEST = Taste("Fewest changes", 0.9, 30)  # with the same powers at every table
PLAIN_TASTES: Mapping[str, Callable[[Glance], float]] = {
    FEWEST.title: lambda glance: 0,
    "Steadiest length": lambda glance: 5 * glance.spread,
    "Most comebacks": lambda glance: -20 * glance.comebacks,
}
RACE = (Round(24_000, 3), Round(60_000, 1))  # of frames, by how well their powers can be levelled
SURVEY = {2: 20_000, 3: 14_000, 4: 11_000}
LOOK = {2: 14_000, 3: 8400, 4: 5600}
LOOKS = (0.5, 1, 1, 1.5, 2)  # in turn, as multiples of that
GLANCE = 700
A_DRAFT = 0.06  # of the games that confirm an edition
USUAL_TURNS = 350  # in a game, up to which all these are played in full
POWER_MARGIN = 0.15  # in log odds
SEARCHING = 0.62  # of the time; the rest goes on confirming


class Designer:
    def __init__(self, brief: Brief, workers: int, report: Report) -> None:
        self.brief, self.workers, self.report = brief, workers, report
        turns = 30 * sum(brief.goals.minutes) / brief.pace.turn
        self.effort = EFFORTS[brief.effort] * min(1, USUAL_TURNS / turns)
        self.levellers: dict[Rules, Leveller] = {}  # by frame
        wins = brief.goals.powers_win
        self.least = math.log(wins / (1 - wins)) + POWER_MARGIN

    def editions(self, progress: Progress) -> list[Edition]:
        """The one that misses least comes first."""
        seek = self.with_countries if self.brief.variant.rules.mad else self.without_countries
        found = seek(stretch_of(progress, 0, SEARCHING))
        titles = {tuple(set_ups.values()): title for title, set_ups in reversed(found.items())}
        kept = [title for title in found if title in titles.values()]
        editions: list[Edition] = []
        known: dict[Rules, Figures] = {}
        for place, title in enumerate(kept):
            self.report(f"Confirming “{title}” on fresh games", editions)
            watch = part_of(stretch_of(progress, SEARCHING, 1), place, len(kept))
            editions = [*editions, self.confirmed(title, found[title], self.effort, watch, known)]
        return sorted(editions, key=lambda edition: standing(edition, self.brief))

    def confirmed(
        self,
        title: str,
        set_ups: SetUps,
        effort: float,
        progress: Progress,
        known: dict[Rules, Figures],
    ) -> Edition:
        brief, old = self.brief, self.brief.variant
        for place, rules in enumerate(set_ups.values()):
            if rules not in known:
                watch = part_of(progress, place, len(set_ups))
                known[rules] = measure(rules, effort, brief.seed, brief.pace, self.workers, watch)
        name = old.with_rules(old.rules, title.lower()).name
        variant = Variant.of_tables(name, old.base, set_ups)
        return Edition(title, variant.to_toml(), [known[rules] for rules in set_ups.values()])

    def draft(self, doing: str, set_ups: SetUps, progress: Progress) -> None:
        effort = max(A_DRAFT * self.effort, 0.02)
        self.report(doing, [self.confirmed("Best so far", set_ups, effort, held(progress), {})])

    def without_countries(self, progress: Progress) -> dict[str, SetUps]:
        found: dict[str, SetUps] = {title: {} for title in PLAIN_TASTES}
        jobs = [(players, title) for players in self.brief.tables for title in found]
        for place, (players, title) in enumerate(jobs):
            self.report(f"Seeking rules for {players} players", [])
            framer = Framer(self.brief, self.start(players, found[title]), (), self.workers)
            goal = partial(with_taste, framer, PLAIN_TASTES[title])
            watch = part_of(progress, place, len(jobs))
            found[title][players] = framer.best([goal], 1, watch)[0]
            if title == FEWEST.title:
                self.draft(f"Seeking rules for {players} players", found[title], watch)
        return found

    def start(self, players: int, so_far: SetUps) -> Rules:
        """The last table's changes, at this one, if they can be played there."""
        written = self.brief.rules_for(players)
        for size, rules in reversed(so_far.items()):
            was = self.brief.rules_for(size)
            changes = {key: value for key, value in rules if value != getattr(was, key)}
            if "decks" in changes:
                changes["decks"] = max(rules.decks, written.decks)
            try:
                return written.change(**changes)
            except RulesError:
                continue
        return written

    def with_countries(self, progress: Progress) -> dict[str, SetUps]:
        tables, provisional = self.brief.tables, self.race(stretch_of(progress, 0, 0.3))
        chosen: dict[Taste, dict[int, Picks]] = {BALANCED: {}, EVEN: {}}
        levellers: dict[int, Leveller] = {}

        def set_ups(picks: Mapping[int, Picks]) -> SetUps:
            return {size: levellers[size].with_kits(own) for size, own in picks.items()}

        for place, players in enumerate(tables):
            watch = part_of(stretch_of(progress, 0.3, 0.9), place, len(tables))
            self.report(doing := f"Evening the countries for {players} players", [])
            start = self.start(players, set_ups(chosen[BALANCED])) if place else provisional
            levellers[players] = self.framed(start, stretch_of(watch, 0, 0.3))
            for part, (taste, picks) in enumerate(chosen.items()):
                looking = part_of(stretch_of(watch, 0.3, 1), part, len(chosen))
                picks[players] = self.settled([levellers[players]], taste, picks, LOOKS, looking)
            self.draft(doing, set_ups(chosen[BALANCED]), watch)
        self.report("Seeking one set of powers for every table", [])
        shared = self.settled(
            [*levellers.values()], FEWEST, {}, LOOKS[:2], stretch_of(progress, 0.9, 1)
        )
        chosen[FEWEST] = dict.fromkeys(tables, shared)
        return {taste.title: set_ups(picks) for taste, picks in chosen.items()}

    def race(self, progress: Progress) -> Rules:
        """Radiation decides what the powers are worth, so the best frame of each kind is tried."""
        self.report("Seeking rules of the right length", [])
        framer = Framer(self.brief, self.brief.rules_for(self.brief.tables[0]), (), self.workers)
        goals = [partial(with_radiation, framer, kind) for kind in kinds_of_radiation(framer)]
        frames = framer.best(goals, 1, stretch_of(progress, 0, 0.3))
        frames.sort(key=lambda frame: framer.loss(framer.search.trial(frame, GLANCE)))
        self.draft(
            "Trying the powers under each",
            {frames[0].players: frames[0]},
            stretch_of(progress, 0, 0.3),
        )

        def play(frame: Rules, games: int) -> tuple[float, Rules]:
            leveller, scale = self.surveyed(frame, 1, unwatched), games / RACE[0].games
            picks = self.settled([leveller], BALANCED, {}, [0.25 * scale] * 3, unwatched, workers=1)
            rules = leveller.with_kits(picks)
            levelling = self.best([leveller], BALANCED, {}).loss * A_MISS / 3
            return framer.loss(framer.search.trial(rules, GLANCE)) + levelling, rules

        search = Search(play, self.workers)
        (best,) = search.halve(frames, RACE, [lambda trial: trial[0]], stretch_of(progress, 0.3, 1))
        return search.trial(best, RACE[-1].games)[1]

    def framed(self, start: Rules, progress: Progress) -> Leveller:
        """A frame is sought with about the powers that it will have: they change its length."""
        framer = Framer(self.brief, start, SAME_AT_EVERY_TABLE, self.workers)
        found = framer.best([framer.loss], 1, stretch_of(progress, 0, 0.6))[0]
        frame = framer.written.change(**{key: getattr(found, key) for key in NUCLEAR})
        return self.surveyed(frame, self.workers, stretch_of(progress, 0.6, 1))

    def surveyed(self, frame: Rules, workers: int, progress: Progress) -> Leveller:
        if frame not in self.levellers:
            kits, within = kits_of(frame, self.brief.locked), self.brief.goals.within(frame.players)
            leveller = Leveller(kits, within, private_seed(self.brief.seed, "powers"))
            leveller.survey(math.ceil(self.effort * SURVEY[frame.players]), workers, progress)
            self.levellers[frame] = leveller
        return self.levellers[frame]

    def settled(
        self,
        tables: list[Leveller],
        taste: Taste,
        earlier: Mapping[int, Picks],
        looks: Sequence[float],
        progress: Progress,
        workers: int = 0,
    ) -> Picks:
        """Each look at what seems best corrects the strengths that it was chosen by."""
        for step, look in enumerate(looks):
            picks = self.best(tables, taste, earlier).picks
            for place, table in enumerate(tables):
                games = math.ceil(self.effort * look * LOOK[table.players])
                watch = part_of(part_of(progress, step, len(looks)), place, len(tables))
                table.look_at(picks, games, workers or self.workers, watch)
        return self.best(tables, taste, earlier).picks

    def best(self, tables: list[Leveller], taste: Taste, earlier: Mapping[int, Picks]) -> Levelled:
        kits = [own for own in tables[0].kits if isinstance(own, EditionKits)]
        used = [[picks[at] for picks in earlier.values()] for at in range(len(kits))]
        return levelled(tables, list(map(partial(costs, taste), kits, used)), self.least)


def as_it_stands(brief: Brief, progress: Progress) -> Edition:
    designer = Designer(brief, checked_workers(None), lambda doing, editions: None)
    set_ups = {players: brief.rules_for(players) for players in brief.tables}
    return designer.confirmed("As it stands", set_ups, A_DRAFT, progress, {})


def costs(taste: Taste, kits: EditionKits, used: list[int]) -> Array:
    """By kit. At a larger table, what counts most is differing from the last one."""
    changes = kits.lengths.astype(float)
    if used:
        changes = 0.3 * changes + (kits.values != kits.values[used[-1]]).sum(axis=1)
    dear = taste.change * (changes + 0.1 * kits.upheavals) + taste.burden * kits.is_a_burden
    return np.asarray(dear + 100 * kits.is_pointless)


def with_taste(framer: Framer, taste: Callable[[Glance], float], glance: Glance) -> float:
    return framer.loss(glance) + taste(glance)


def kinds_of_radiation(framer: Framer) -> Iterator[tuple[object, ...]]:
    return product(*(framer.stops.get(k, [getattr(framer.start, k)]) for k in SAME_AT_EVERY_TABLE))


def with_radiation(framer: Framer, kind: tuple[object, ...], glance: Glance) -> float:
    is_other = tuple(getattr(glance.rules, key) for key in SAME_AT_EVERY_TABLE) != kind
    return framer.loss(glance) + 3 * A_MISS * is_other
