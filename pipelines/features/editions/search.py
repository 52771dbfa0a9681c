"""The search for editions: settings for each size of table, any powers, and their confirming."""

from collections.abc import Callable, Mapping
from functools import partial

from engine import Rules, Variant, progress
from pipelines.features.editions.edition import AS_IT_STANDS, Edition, standing
from pipelines.features.editions.figures import Figures, measure
from pipelines.features.editions.planner import FEWEST, OBJECTIVES, Plan, Planner, set_ups_of
from pipelines.features.editions.question import Question
from pipelines.features.editions.settings import Goal, SettingsSearch, SetUps, carried_to

# Told what is being done now, and the best editions so far if they are new.
Report = Callable[[str, list[Edition]], None]

PLAIN_OBJECTIVES: Mapping[str, Goal] = {
    FEWEST.title: lambda evaluation: 0,
    "Steadiest length": lambda evaluation: 5 * evaluation.spread,
    "Most comebacks": lambda evaluation: -20 * evaluation.comebacks,
}
A_DRAFT = 0.06  # of the games that confirm an edition
SEARCHING = 0.85  # of the time; the rest goes on confirming


class Designer:
    def __init__(self, question: Question, report: Report) -> None:
        self.question, self.report = question, report

    def editions(self) -> list[Edition]:
        """The one that misses least comes first."""
        seek = self.with_countries if self.question.variant.rules.mad else self.without_countries
        with progress.step(SEARCHING):
            found = seek()
        titles = {tuple(set_ups.values()): title for title, set_ups in reversed(found.items())}
        kept = [title for title in found if title in titles.values()]
        editions: list[Edition] = []
        known: dict[Rules, Figures] = {}
        # Games without nukes are quick, so they are always the very games that Compare plays.
        effort = self.question.share_of_games if self.question.variant.rules.mad else 1
        for title in progress.steps(kept):
            self.report(f"Confirming “{title}” on fresh games", editions)
            edition = self.confirmed(title, found[title], effort, known)
            editions = [*editions, edition]
        return sorted(editions, key=lambda edition: standing(edition, self.question))

    def confirmed(
        self, title: str, set_ups: SetUps, effort: float, known: dict[Rules, Figures]
    ) -> Edition:
        question, old = self.question, self.question.variant
        for rules in progress.steps(set_ups.values()):
            if rules not in known:
                known[rules] = measure(rules, effort, question.seed, question.pace)
        name = old.with_rules(old.rules, title.lower()).name
        variant = Variant.of_tables(name, old.base, set_ups)
        return Edition(title, variant.to_toml(), [known[rules] for rules in set_ups.values()])

    def draft(self, doing: str, set_ups: SetUps) -> None:
        effort = max(A_DRAFT * self.question.share_of_games, 0.02)
        with progress.step(0):
            self.report(doing, [self.confirmed("Best so far", set_ups, effort, {})])

    def without_countries(self) -> dict[str, SetUps]:
        found: dict[str, SetUps] = {title: {} for title in PLAIN_OBJECTIVES}
        jobs = [(players, title) for players in self.question.tables for title in found]
        for players, title in progress.steps(jobs):
            self.report(f"Seeking rules for {players} players", [])
            start = carried_to(players, found[title], self.question)
            seeker = SettingsSearch(self.question, start)
            goal = partial(seeker.loss, objective=PLAIN_OBJECTIVES[title])
            found[title][players] = seeker.best([goal], 1)[0]
            if title == FEWEST.title:
                self.draft(f"Seeking rules for {players} players", found[title])
        return found

    def with_countries(self) -> dict[str, SetUps]:
        planner = Planner(self.question)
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
            bases = planner.first_bases()
        self.draft("Trying the powers under each", {bases[0].players: bases[0]})
        with progress.step(0.15):
            plans = planner.begun(bases)
        for players in progress.steps(self.question.tables):
            self.report(doing := f"Evening the countries for {players} players", [])
            plans = planner.extended(plans, players)
            self.draft(doing, set_ups_of(plans[0]))
        return plans[0]


def as_it_stands(question: Question) -> Edition:
    designer = Designer(question, lambda doing, editions: None)
    set_ups = {players: question.rules_for(players) for players in question.tables}
    return designer.confirmed(AS_IT_STANDS, set_ups, A_DRAFT, {})
