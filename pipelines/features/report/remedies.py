"""A small change against a problem: found on private seeds, and then measured on the report's."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from urllib.parse import parse_qsl

from engine import Rules, RulesError, Variant, progress
from engine.rulebook.changes import rules_changed
from engine.rules.catalogue import Values
from engine.rules.effects import EFFECTS, in_force
from engine.rules.idle import why_idle
from engine.rules.parameters import Parameter, with_part
from engine.rules.seats import choosers
from engine.rules.settings import SETTINGS
from engine.rules.vocabulary import CONDITIONS
from pipelines.experts import expert_of
from pipelines.lineups import at_a_table_of
from pipelines.search import space
from pipelines.search.halving import Round, Search, private_seed
from pipelines.search.levelling import Leveller
from pipelines.search.loadouts import Loadouts, changes_of
from pipelines.stats.decisions import EDGE_GAMES, experts_edge, has_decisions
from pipelines.stats.problems import Evidence, Key, Symptom, symptoms
from pipelines.stats.standings import FEWEST_GAMES, Standings, play_standings, play_tables
from pipelines.stats.summary import FAIR_WITHIN, Summary
from pipelines.store.shards import DEFAULT_GAMES

# What may be changed against each problem: settings, over their ranges or to the values given.
# `effects` are invented rules' amounts, and switching one off.
DECK, NUKES = "lowest highest suits decks", "nukes radiation_every radiation_below"
LENGTH = f"{DECK} {NUKES} war_down small_wars points_to_win turn_limit effects"
RESCUES = "rescue=5&wars_to_win=10 rescue=5&turn_limit=200"
LEVERS = {
    "no_end": "pickup=random won_cards=reshuffle ties=war wars_to_win turn_limit effects",
    "too_long": f"{LENGTH} wars_to_win",
    "too_short": f"{LENGTH} wars_to_win won_cards=under",
    "seats": "pickup=random ask_order=round head_start=0 head_start_best=0 effects",
    "draws": f"{DECK} war_down short_war=last_card short_war=lose ties=war turn_limit effects",
    "watching": f"stop_at_first_out {RESCUES} wars_to_win turn_limit decks {NUKES} war_down",
    "obvious_move": f"{NUKES} radiation nuke_returns effects",
    "idle_rule": "lowest highest suits jokers ties=war",
    "target": "points_to_win cards_to_win decks effects",
}
ROUNDS = (Round(250, 5), Round(1500, 2))
MOST_CHANGES, MOST_LESSONS = 2, 3
SURVEY, LOOKS, PRICE = 16_000, 8, 30  # for countries: games, rounds, and the misfit worth a change
USUAL_TURNS, MOST_TURNS = 250, 5000  # in a game: longer ones get fewer trials, and are given up
ENOUGH_TO_TRY = 200  # games in the report: fewer could confirm little
A_PAIRING = 2000  # games, to confirm what a change does to the countries
# A search's loss is 1 for the problem as it is. These add to it.
A_CHANGE, A_NEW_LENGTH, A_NEW_PROBLEM, A_SIDE_EFFECT = 0.04, 0.03, 0.2, 0.4
ROOM = 0.15  # under a limit, or half of it, so that fresh games bear the search out
WORSE = 0.02  # in weight, for a problem to be called so


@dataclass(frozen=True)
class Remedy:
    variant: Variant
    changes: Sequence[str]
    against: Symptom  # the problem that it was found for
    after: Mapping[Key, Symptom]
    makes: Sequence[tuple[Symptom | None, Symptom]]  # worse or new problems, before and after

    def mends(self, symptom: Symptom) -> bool:
        now = self.after.get(symptom.key)
        return now is not None and not now.is_over and is_less(now, symptom)


@dataclass(frozen=True)
class Problem:
    variant: Variant
    symptom: Symptom
    remedy: Remedy | None
    tried: int = 1  # sets of rules

    @property
    def after(self) -> Symptom | None:
        return self.remedy.after[self.symptom.key] if self.remedy else None


@dataclass(frozen=True)
class Adviser:
    """For one variant. `before` is all that the checks read of it."""

    run: Summary
    before: Sequence[Symptom]
    locked: frozenset[Parameter]
    patch: tuple[Rules, Sequence[str]] | None  # from a longer search, with its notes

    def problems(self) -> list[Problem]:
        """The heaviest first. One that an earlier remedy mends needs no other."""
        found: list[Problem] = []
        for symptom in progress.steps([each for each in self.before if each.is_a_problem]):
            mending = [each.remedy for each in found if each.remedy and each.remedy.mends(symptom)]
            remedy, tried = (mending[0], 1) if mending else self.remedy_for(symptom)
            found.append(Problem(self.run.variant, symptom, remedy, tried))
        return found

    def remedy_for(self, symptom: Symptom) -> tuple[Remedy | None, int]:
        start = self.run.rules
        if self.run.games < ENOUGH_TO_TRY:
            return None, 0
        with progress.step(0.7):
            if symptom.check.key != "countries":
                rules, tried = self.search(symptom)
                notes: Sequence[str] = list(rules_changed(start, rules))
            elif self.patch:
                (rules, notes), tried = self.patch, 1
            else:
                changes, tried = self.level_the_countries(), LOOKS
                rules, notes = space.patched(start, changes), space.patch_notes(start, changes)
        return self.confirmed(symptom, rules, notes) if notes else None, tried

    def level_the_countries(self) -> space.Changes:
        """A patch's search for a crowd, with fewer games and about one change to a country."""
        rules = at_a_table_of(self.run.variant, self.run.players).rules
        loadouts = Loadouts.of_each_country(rules, self.locked)
        table = Leveller(loadouts, FAIR_WITHIN, private_seed(self.run.seed), expert_of(rules))
        costs = [PRICE * (own.lengths**2 + 0.1 * own.distances) for own in loadouts]
        games = scaled(self.run, SURVEY / (rules.players - 1))
        with progress.step(0.3):
            table.survey(games, weight=0.1)
        table.refine(costs, [games // 2] * LOOKS)
        return changes_of(loadouts, table.best(costs).picks)

    def search(self, symptom: Symptom) -> tuple[Rules, int]:
        """The best rules, and how many others than the variant's it tried."""
        run, start, is_of_skill = self.run, self.run.rules, symptom.check.key == "obvious_move"
        seed = private_seed(run.seed, "remedies")
        rarity = min(10, max(1, 0.05 / symptom.share.value))  # a rare problem takes more games
        rounds = [Round(scaled(run, rarity * games), kept) for games, kept in ROUNDS]
        # An expert takes seconds to learn new rules, so it does only where skill is in question.
        learns = is_of_skill and bool(choosers(start))
        expert = None if learns else expert_of(start)

        def trial(rules: Rules, games: int) -> float:
            rules = rules.change(give_up_after=min(rules.give_up_after, MOST_TURNS))
            seen = Evidence(play_tables([rules], games, seed, run.pace, 1, expert).sample)
            if is_of_skill:
                seen = seen._replace(edge=experts_edge([rules], seed, games))
            # Only finalists play the countries' lineups, and a crowd has too many even for them.
            if games > rounds[0].games and rules.players == 2 and expert is None and not learns:
                seen = seen._replace(standings=self.standings(rules, games // 10, seed))
            return self.loss(symptom, seen) + cost(start, rules)

        def neighbours(rules: Rules) -> Iterator[Rules]:
            options = self.allowed(
                rules, harder_choices(rules) if learns else moves(symptom, rules)
            )
            return islice(options, MOST_LESSONS if learns else None)

        search = Search(trial)
        best, *_ = search.climb([start], neighbours, 1 if learns else MOST_CHANGES, rounds, [float])
        return best, len({rules for rules, _ in search.trials} - {start})

    def allowed(self, rules: Rules, options: Iterable[Values]) -> Iterator[Rules]:
        start = self.run.rules
        for changes in options:
            with suppress(RulesError):
                new = rules.change(**changes)
                is_free = all(each.value_in(new) == each.value_in(start) for each in self.locked)
                if is_free and new != rules and not space.spoils_own_rules(start, new):
                    yield new

    def loss(self, symptom: Symptom, seen: Evidence) -> float:
        """What is left of the problem, what is added to others, and how far the length moves."""
        after = {each.key: each for each in symptoms(seen)}
        if not (own := after.pop(symptom.key, None)):
            return math.inf
        aim = symptom.check.limit - min(ROOM, symptom.check.limit / 2)
        loss = max(0, own.share.value - aim) / (symptom.share.value - aim)
        was = {each.key: each.weight for each in self.before if each.is_over}
        for other in (each for each in after.values() if each.is_a_problem):
            loss += A_SIDE_EFFECT * max(0, other.weight - was.get(other.key, 0)) / symptom.weight
            loss += 0 if other.key in was else A_NEW_PROBLEM
        stretch = (seen.sample.turns.average + 1) / (self.run.turns.average + 1)
        return loss + A_NEW_LENGTH * abs(math.log(stretch))

    def confirmed(self, symptom: Symptom, rules: Rules, notes: Sequence[str]) -> Remedy | None:
        """None unless games that the search never saw show it to be better."""
        run = self.run
        games = min(run.games, max(EDGE_GAMES, scaled(run, DEFAULT_GAMES)))
        with progress.step(0.3):
            sample = play_tables([rules], games, run.seed, run.pace).sample
        with progress.step(0.5):
            standings = self.standings(rules, scaled(run, A_PAIRING), run.seed)
        has_edge = run.edge and has_decisions(rules)
        edge = experts_edge([rules], run.seed, min(games, EDGE_GAMES)) if has_edge else None
        after = {each.key: each for each in symptoms(Evidence(sample, standings, edge))}
        if not (symptom.key in after and is_less(after[symptom.key], symptom)):
            return None
        was = {each.key: each for each in self.before if each.is_a_problem}
        makes = [
            (was.get(key), now)
            for key, now in after.items()
            if now.is_a_problem and (key not in was or is_less(was[key], now, WORSE))
        ]
        variant = run.variant.with_rules(rules, "changed")
        variant = variant if run.variant.is_named else variant.called("")
        return Remedy(variant, notes, symptom, after, makes)

    def standings(self, rules: Rules, games: int, seed: int) -> Standings | None:
        """If the report ranks the countries, and every lineup can still be dealt."""
        if any(each.check.key == "countries" for each in self.before):
            with suppress(RulesError):
                return play_standings(self.run.variant.with_rules(rules, "changed"), games, seed, 1)
        return None


def scaled(run: Summary, games: float) -> int:
    """Fewer if the run's games are long, or if it has few itself."""
    turns = run.turns.sum + run.count("unfinished") * min(run.rules.give_up_after, MOST_TURNS)
    effort = min(1, USUAL_TURNS * run.games / max(turns, 1), run.games / ROUNDS[-1].games)
    return max(FEWEST_GAMES, round(effort * games))


def is_less(one: Symptom, other: Symptom, by: float = 0) -> bool:
    return one.weight + by < other.weight and one.share.differs_from(other.share)


def cost(start: Rules, rules: Rules) -> float:
    """Of learning the changes. One to a setting that the designer has already set costs least."""
    changed = SETTINGS.difference(dict(start), dict(rules))
    new = (key for key in changed if SETTINGS.is_default(key, getattr(start, key)))
    learnt = sum(Parameter(key).range.cost for key in new)
    return A_CHANGE * (len([*rules_changed(start, rules)]) + learnt) / 2


def moves(symptom: Symptom, rules: Rules) -> Iterator[Values]:
    for lever in LEVERS[symptom.check.key].split():
        yield from [dict(parse_qsl(lever))] if "=" in lever else values_of(rules, lever)
    if symptom.check.key == "seats" and rules.mad:
        for own in Loadouts.of_each_country(rules, frozenset()):
            for each in own.parameters if own.country in rules.countries else ():
                yield from (each.turned(rules, amount) for amount in own.choices(each))
    if symptom.rule:
        parts = CONDITIONS.keys() & rules.effects[symptom.rule - 1].parts.keys()
        yield from (with_part(rules, symptom.rule, part, None) for part in sorted(parts))


def harder_choices(rules: Rules) -> Iterator[Values]:
    """A few that make a choice depend on what is to come."""
    optional = (n for n, effect in in_force(rules.effects).items() if effect.optional)
    yield from (with_part(rules, number, "uses", 3) for number in optional)
    if rules.choose_from > 1:
        yield from ({"refill": "when_empty"}, {"showing": "in_turn"}, {"choose_from": 5})


def values_of(rules: Rules, key: str) -> Iterator[Values]:
    if why_idle(rules, key) or (key == "wars_to_win" and not space.can_race(rules)):
        return
    for each in (each for each in space.every_parameter(rules) if each.setting == key):
        values = each.range.values or each.range.coarse or each.every_value()
        yield from (each.turned(rules, value) for value in values)
    if key == EFFECTS:
        yield from (with_part(rules, n, "enabled", False) for n in in_force(rules.effects))
