"""The search for editions: a frame for each size of table, and then powers that are level in it."""

from collections.abc import Callable, Mapping
from functools import partial

from engine import Rules, Variant
from pipelines import progress
from pipelines.features.editions.brief import Brief
from pipelines.features.editions.edition import Edition, standing
from pipelines.features.editions.figures import Figures, measure
from pipelines.features.editions.frames import Evaluation, Framer, SetUps, carried_to
from pipelines.features.editions.planner import FEWEST, OBJECTIVES, Plan, Planner, set_ups_of
from pipelines.store.shards import checked_workers

# Told what is being done now, and the best editions so far if they are new.
Report = Callable[[str, list[Edition]], None]

PLAIN_OBJECTIVES: Mapping[str, Callable[[Evaluation], float]] = {
    FEWEST.title: lambda evaluation: 0,
    "Steadiest length": lambda evaluation: 5 * evaluation.spread,
    "Most comebacks": lambda evaluation: -20 * evaluation.comebacks,
}
A_DRAFT = 0.06  # of the games that confirm an edition
SEARCHING = 0.85  # of the time; the rest goes on confirming


class Designer:
    def __init__(self, brief: Brief, workers: int, report: Report) -> None:
        self.brief, self.workers, self.report = brief, workers, report

    def editions(self) -> list[Edition]:
        """The one that misses least comes first."""
        seek = self.with_countries if self.brief.variant.rules.mad else self.without_countries
        with progress.step(SEARCHING):
            found = seek()
        titles = {tuple(set_ups.values()): title for title, set_ups in reversed(found.items())}
        kept = [title for title in found if title in titles.values()]
        editions: list[Edition] = []
        known: dict[Rules, Figures] = {}
        # Games without nukes are quick, so they are always the very games that Compare plays.
        effort = self.brief.share_of_games if self.brief.variant.rules.mad else 1
        for title in progress.steps(kept):
            self.report(f"Confirming “{title}” on fresh games", editions)
            edition = self.confirmed(title, found[title], effort, known)
            editions = [*editions, edition]
        return sorted(editions, key=lambda edition: standing(edition, self.brief))

    def confirmed(
        self,
        title: str,
        set_ups: SetUps,
        effort: float,
        known: dict[Rules, Figures],
    ) -> Edition:
        brief, old = self.brief, self.brief.variant
        for rules in progress.steps(set_ups.values()):
            if rules not in known:
                known[rules] = measure(rules, effort, brief.seed, brief.pace, self.workers)
        name = old.with_rules(old.rules, title.lower()).name
        variant = Variant.of_tables(name, old.base, set_ups)
        return Edition(title, variant.to_toml(), [known[rules] for rules in set_ups.values()])

    def draft(self, doing: str, set_ups: SetUps) -> None:
        effort = max(A_DRAFT * self.brief.share_of_games, 0.02)
        with progress.step(0):
            self.report(doing, [self.confirmed("Best so far", set_ups, effort, {})])

    def without_countries(self) -> dict[str, SetUps]:
        found: dict[str, SetUps] = {title: {} for title in PLAIN_OBJECTIVES}
        jobs = [(players, title) for players in self.brief.tables for title in found]
        for players, title in progress.steps(jobs):
            self.report(f"Seeking rules for {players} players", [])
            start = carried_to(players, found[title], self.brief)
            framer = Framer(self.brief, start, (), self.workers)
            goal = partial(with_objective, framer, PLAIN_OBJECTIVES[title])
            found[title][players] = framer.best([goal], 1)[0]
            if title == FEWEST.title:
                self.draft(f"Seeking rules for {players} players", found[title])
        return found

    def with_countries(self) -> dict[str, SetUps]:
        planner = Planner(self.brief, self.workers)
        with progress.step(0.7):
            plan, found = self.race(planner), {}
        for place, objective in enumerate(progress.steps(OBJECTIVES)):
            self.report(doing := f"Fine-tuning “{objective.title}”", [])
            found[objective.title] = planner.polished(plan, objective)
            if not place:
                self.draft(doing, found[objective.title])
        return found

    def race(self, planner: Planner) -> Plan:
        """Radiation decides what the powers are worth, so each kind of it has a plan of its own."""
        self.report("Seeking rules of the right length", [])
        with progress.step(0.05):
            frames = planner.first_frames()
        self.draft("Trying the powers under each", {frames[0].players: frames[0]})
        with progress.step(0.15):
            plans = planner.begun(frames)
        for players in progress.steps(self.brief.tables):
            self.report(doing := f"Evening the countries for {players} players", [])
            plans = planner.extended(plans, players)
            self.draft(doing, set_ups_of(plans[0]))
        return plans[0]


def as_it_stands(brief: Brief) -> Edition:
    designer = Designer(brief, checked_workers(None), lambda doing, editions: None)
    set_ups = {players: brief.rules_for(players) for players in brief.tables}
    return designer.confirmed("As it stands", set_ups, A_DRAFT, {})


def with_objective(
    framer: Framer, objective: Callable[[Evaluation], float], evaluation: Evaluation
) -> float:
    return framer.loss(evaluation) + objective(evaluation)
