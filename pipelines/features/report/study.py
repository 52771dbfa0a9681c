"""All that a report finds out, a step at a time, so that a page can show each as it comes."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from engine import InputError, Rules, RulesError, Variant, progress
from engine.learnt import needs_an_expert
from engine.reading.spelling import fold
from engine.rulebook.countries import has_every_country
from engine.rules.changes import Changes
from engine.rules.effects import EFFECTS
from engine.rules.parameters import Parameter
from pipelines.features.balance.result import BalanceResult, rank_countries
from pipelines.features.compare.result import CompareResult
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.patch.result import PatchResult
from pipelines.features.report.remedies import Adviser, Problem, scaled
from pipelines.render.cover import Cover
from pipelines.render.document import Block
from pipelines.search.space import locked_by
from pipelines.stats.attribution import Asked
from pipelines.stats.problems import Evidence, Symptom, symptoms
from pipelines.stats.standings import FEWEST_GAMES, GAMES_A_PAIRING
from pipelines.stats.summary import Summary
from pipelines.store.saved import History, history_in, namesake
from pipelines.store.store import Store

Memory = Callable[[Hashable, Callable[[], Any]], Any]  # does some work, unless it has its answer

MOST_EXPLAINED, EXPLAINING = 6, 256_000  # changes, and games for all their mixes


def afresh(key: Hashable, work: Callable[[], Any]) -> Any:
    return work()


@dataclass(frozen=True)
class Study:
    """What is of one variant is kept by that variant's place."""

    compared: CompareResult
    cover: Cover = field(default_factory=Cover)
    locks: Sequence[str] = ()  # what no remedy may change
    patches: Mapping[int, PatchResult] = field(default_factory=dict)
    rankings: Mapping[int, BalanceResult] = field(default_factory=dict)
    unranked: Sequence[str] = ()  # why some variants have no ranking
    problems: Sequence[Problem] = ()  # the heaviest first
    explanations: Mapping[int, ExplainResult] = field(default_factory=dict)  # see `origins`
    sections: Sequence[Block] = ()  # Compare's, some of which take games of their own

    @property
    def runs(self) -> Sequence[Summary]:
        return self.compared.comparison.summaries

    @cached_property
    def versions(self) -> dict[int, tuple[History, int]]:
        """For each variant that is a saved version, its history and its number."""
        found = ((place, saved_as(run.variant)) for place, run in enumerate(self.runs))
        return {place: version for place, version in found if version}

    def origins(self, place: int) -> list[Variant]:
        """What a variant is set against: the baseline, or its preset or else its last version."""
        variant, baseline = self.runs[place].variant, self.compared.comparison.baseline
        if place != baseline:
            return [self.runs[baseline].variant]
        history, number = self.versions.get(place, (None, 1))
        earlier = [history.variant(number - 1)] if history and number > 1 else []
        return [Variant.preset(variant.base), *earlier]

    def symptoms(self, place: int) -> list[Symptom]:
        run, ranking = self.runs[place], self.rankings.get(place)
        return symptoms(Evidence(run, ranking.standings if ranking else None, run.edge))

    def ranked(self, remember: Memory = afresh) -> "Study":
        """Plays the countries of every variant that has them all, or a patch for them."""
        rankings, unranked = {}, []
        for place, run in enumerate(progress.steps(self.runs)):
            games = max(FEWEST_GAMES, min(run.games, GAMES_A_PAIRING))
            asked = (run.variant, games, run.seed, run.pace)
            try:
                if run.rules.mad and (has_every_country(run.variant) or place in self.patches):
                    rank = partial(rank_countries, *asked)
                    rankings[place] = remember(("ranking", *asked), rank)
            except RulesError as error:
                unranked.append(f"The countries of {run.name} aren't ranked. {error.problem}")
        return replace(self, rankings=rankings, unranked=unranked)

    def advised(self, remember: Memory = afresh) -> "Study":
        problems: list[Problem] = []
        for place, run in enumerate(progress.steps(self.runs)):
            locked, found = locked_in(run.rules, self.locks), self.patches
            patch = (found[place].variant.rules, (*found[place].notes,)) if place in found else None
            adviser = Adviser(run, self.symptoms(place), locked, patch)
            key = ("problems", run.variant, run.games, run.seed, run.pace, locked, patch)
            problems += remember(key, adviser.problems)
        return replace(self, problems=sorted(problems, key=lambda each: -each.symptom.weight))

    def detailed(self, remember: Memory = afresh) -> "Study":
        """With all that follows page 1."""
        comparison = self.compared.comparison
        runs = [
            (colour, run.variant, run.games, run.seed, run.pace, run.comeback_threshold)
            for colour, run in comparison.coloured
        ]
        key = ("sections", *runs, comparison.baseline, self.compared.unit)
        with progress.step(0.4):
            sections = remember(key, lambda: list(self.compared.sections()))
        return replace(self, sections=sections, explanations=self.explained(remember))

    def explained(self, remember: Memory) -> dict[int, ExplainResult]:
        """For each variant whose changes aren't too many. A comparison shows what just one did."""
        comparison, is_alone = self.compared.comparison, len(self.runs) == 1
        old_colour, first = comparison.coloured[comparison.baseline]
        found: dict[int, ExplainResult] = {}
        for place, (colour, new) in enumerate(progress.steps(comparison.coloured)):
            for old in self.origins(place) if is_alone or new is not first else ():
                # Where an expert chooses cards, it takes seconds to learn each mix of the rules.
                least, most = (1, 3) if is_alone else (2, 2)
                if not (needs_an_expert(old.rules) or needs_an_expert(new.rules)):
                    most = MOST_EXPLAINED
                if least <= (changes := len(Changes.between(old, new.variant))) <= most:
                    games = min(scaled(each, EXPLAINING / 2**changes) for each in (first, new))
                    asked = Asked(min(new.games, games), new.seed, new.pace, new.comeback_threshold)
                    work = partial(explained, old, new.variant, asked)
                    result = remember(("explained", old, new.variant, asked), work)
                    colours = (int(not colour) if is_alone else old_colour, colour)
                    found[place] = replace(result, unit=self.compared.unit, colours=colours)
                    break
        return found


def saved_as(variant: Variant) -> tuple[History, int] | None:
    with suppress(InputError):  # a list that can't be read, which History explains
        if path := namesake(Store().home, variant.name):
            history = history_in(path)
            return (history, number) if (number := history.number_of(variant)) else None
    return None


def locks_for(rules: Rules, locks: Iterable[str]) -> list[str]:
    """The others may name another variant's own countries or rules."""
    found = []
    for lock in locks:
        with suppress(InputError):
            locked_by([lock], rules)
            found.append(lock)
    return found


def locked_in(rules: Rules, locks: Sequence[str]) -> frozenset[Parameter]:
    """A lock on all the invented rules keeps their wording too, and not only their amounts."""
    whole = {Parameter(EFFECTS) for lock in locks if fold(lock) == EFFECTS}
    return locked_by(locks_for(rules, locks), rules) | whole


def checked_locks(locks: Iterable[str], variants: Sequence[Variant]) -> list[str]:
    """Refuses one that no variant has."""
    for lock in (locks := list(locks)):
        if not any(locks_for(each.rules, [lock]) for each in variants):
            locked_by([lock], variants[0].rules)
    return locks
