"""Whether decisions matter: the expert's edge over the best way to play without thinking."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

from engine import Rules, progress
from engine.learning import Weights, habits_in
from engine.learnt import expert_for
from engine.rules.choices import STYLE
from engine.rules.comparing import has_odd_ties
from engine.rules.effects import in_force
from engine.rules.seats import choosers
from pipelines.search.halving import Round, Search, private_seed
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import Estimate
from pipelines.stats.strategies import EXPERT, RANDOM, Arena, Habit, Strategy, offers_at
from pipelines.stats.units import PER_GAME, ROUGH_SHARE

FIXED_STYLES = [style for style in STYLE.labels if style != EXPERT]
EDGE_GAMES = 4000
SCREENING = ((0.04, 3), (0.3, 1))  # shares of the games, and the rivals kept after each
ENOUGH = 0.55  # against each rival. Between this and 45%, two players are level.
OFTEN_STALLED, OFTEN_DRAWN = 0.01, 0.1  # shares of games that are worth a mention
VERDICTS = {
    "skill": "Decisions matter, and take real skill",
    "obvious": "There is an obvious move",
    "no_skill": "Decisions take no skill",
    "beaten": "The expert isn't the best player here",
    "unclear": "These games can't tell whether decisions matter",
}


@dataclass(frozen=True)
class Edge:
    """Of one expert, at tables where everyone else has one fixed style and one habit."""

    players: int
    style: str  # the expert's own, if there are no nukes
    share: Estimate  # of the wins
    launches: Estimate  # the expert's own, in a game
    habit: Habit | None = None  # if there are held cards or optional effects
    stalled: float = 0  # the share of games that don't end
    drawn: float = 0
    is_luck: bool = False  # even careless play holds it level
    two_lines: "Edge | None" = None  # against the best pair of habits, for battles and for wars

    @property
    def rival(self) -> Strategy:
        return Strategy(self.style, self.habit)

    @property
    def head_to_head(self) -> Estimate:
        return head_to_head(self.share, self.players)

    @property
    def is_beaten(self) -> bool:
        """Decisions then do matter, and it makes the wrong ones."""
        return self.head_to_head.high < 1 - ENOUGH

    @property
    def is_slight(self) -> bool:
        return self.head_to_head.high < ENOUGH

    @property
    def is_clear(self) -> bool:
        return self.head_to_head.low > ENOUGH

    @property
    def trick(self) -> "Edge | None":
        """The rule of two lines, if it does better than any habit."""
        rule, habit = self.two_lines, self.share
        is_better = rule and rule.share.value < habit.value and rule.share.differs_from(habit)
        return rule if is_better else None

    def is_less_than(self, other: "Edge") -> bool:
        """Too little, where the other is enough, and by more than noise."""
        ours, theirs = self.head_to_head, other.head_to_head
        is_less = ours.value < ENOUGH <= theirs.value and ours.differs_from(theirs)
        return is_less and not self.is_beaten

    @property
    def kind(self) -> str:
        """A key of `VERDICTS`. Sharing games that never end is not being held level."""
        if self.is_clear or self.is_beaten:
            return "skill" if self.is_clear else "beaten"
        if not self.is_slight or self.head_to_head.value < 1 - ENOUGH or self.stalled > 0.5:
            return "unclear"
        return "no_skill" if self.is_luck else "obvious"

    def verdict(self) -> str:
        if not self.share.is_finite or self.stalled + self.drawn == 1:
            too_few = "Too few games are won to tell whether decisions matter"
            return "; ".join([too_few, *self.caveats()]) + "."
        if (trick := self.trick) and trick.is_slight:
            return f"Decisions matter, but come down to one trick: {trick.holding()}."
        return f"{VERDICTS[self.kind]}: {self.describe('it' if self.is_beaten else 'the expert')}."

    def describe(self, who: str = "the expert") -> str:
        wins, style = f"{ROUGH_SHARE.say(self.share.value)} of the wins", STYLE.say(self.style)
        even = f", where {ROUGH_SHARE.say(1 / self.players)} is even" if self.players > 2 else ""
        if self.habit is None:
            launches = f"launches {PER_GAME.say(self.launches.value)} times a game"
            said = f"{who} takes {wins} against the best fixed style, {style}{even}, and {launches}"
        else:
            habit = self.habit.words + ("" if self.style == EXPERT else f", in the {style} style")
            said = f"{who} takes {wins} against the best habit, {habit}{even}"
        return "; ".join([said, *self.caveats()])

    def holding(self) -> str:
        assert self.habit
        return f"{self.habit.words} holds the expert to {ROUGH_SHARE.say(self.share.value)}"

    def caveats(self) -> Iterator[str]:
        if self.kind == "no_skill" and self.habit != Habit(RANDOM):
            yield f"{'random play' if self.habit else 'every other style'} holds it level too"
        if self.stalled >= OFTEN_STALLED:
            yield f"{ROUGH_SHARE.say(self.stalled)} of games don't end, and count as shared"
        if self.drawn >= OFTEN_DRAWN:
            yield f"{ROUGH_SHARE.say(self.drawn)} of games are drawn"


def has_decisions(rules: Rules) -> bool:
    return rules.mad or bool(choosers(rules))


def is_unlearnt(rules: Rules) -> bool:
    """Whether they have nukes, and something that no game had in which the expert learnt those."""
    has_another_aim = rules.lowest_wins or rules.goal != "cards" or rules.cards_to_win > 0
    has_more = bool(in_force(rules.effects)) or rules.choose_from > 1
    return rules.mad and (has_another_aim or has_odd_ties(rules) or has_more)


def head_to_head(share: Estimate, players: int) -> Estimate:
    """One player's share of the wins, as its share of those that it or any one rival takes."""
    ends = (share.value, share.low, share.high)
    return Estimate(*(each / (each + (1 - each) / (players - 1)) for each in ends))


def picks_under(rules: Rules) -> list[str]:
    return [each for each in habits_in(rules) if each != RANDOM and rules.choose_from > 1]


def habits_at(tables: Sequence[Rules]) -> list[Habit]:
    """Those that differ under these rules, from random play on."""
    picks, offers = picks_under(tables[0]), offers_at(tables)
    if not picks and not offers:
        return []
    fixed = (
        Habit(each, accepted=accepted, declined=declined)
        for each in picks or [""]
        for accepted, declined in ((offers, ()), ((), offers))
    )
    return [Habit(RANDOM), *dict.fromkeys(fixed)]


def rivals_at(tables: Sequence[Rules]) -> list[Strategy]:
    styles = FIXED_STYLES if tables[0].mad else [EXPERT]
    habits: Sequence[Habit | None] = habits_at(tables)
    return [Strategy(style, habit) for habit in habits or [None] for style in styles]


def with_one_answer_changed(rival: Strategy) -> Iterator[Strategy]:
    """To take one effect always, and another never, needs no more thought than to take both."""
    if habit := rival.habit:
        offers = sorted(habit.accepted + habit.declined)
        for offer in offers:
            declined = tuple(sorted({*habit.declined} ^ {offer}))
            accepted = tuple(each for each in offers if each not in declined)
            yield replace(rival, habit=replace(habit, accepted=accepted, declined=declined))


def best_of(rivals: Sequence[Strategy], arena: Arena) -> Strategy:
    """Against the expert, on other deals than the arena's own."""
    screening = replace(arena, seed=private_seed(arena.seed, "styles"))

    def experts_share(rival: Strategy, games: int) -> float:
        share = replace(screening, games=games).match(Strategy(), rival).share
        return share.value if share.is_finite else 1

    search = Search[Strategy, float](experts_share, 1)
    rounds = [Round(math.ceil(share * arena.games), kept) for share, kept in SCREENING]
    offers, tossing = offers_at(arena.tables), [r for r in rivals if r.habit == Habit(RANDOM)]
    with progress.step(1 / (1 + len(offers))):
        best = search.halve((each for each in rivals if each not in tossing), rounds, [float])
    best = search.climb(best, with_one_answer_changed, len(offers), rounds[-1:], [float])
    return search.halve([*best, *tossing], rounds[-1:], [float])[0]


def expert_against(rival: Strategy, arena: Arena) -> Edge:
    match = arena.match(Strategy(), rival)
    launches = Distribution.of(match.launches, len(match.launches)).mean()
    stalled, drawn = float(match.is_stalled.mean()), float(match.is_drawn.mean())
    return Edge(arena.players, rival.style, match.share, launches, rival.habit, stalled, drawn)


def against_two_lines(edge: Edge, arena: Arena) -> Edge | None:
    """Skill that fits in two lines is soon learnt. It is otherwise as the best rival is."""
    if not (edge.habit and edge.is_clear and (picks := picks_under(arena.tables[0]))):
        return None
    habits = (replace(edge.habit, picks=one, in_war=other) for one, other in permutations(picks, 2))
    with progress.step(0.5):
        best = best_of([Strategy(edge.style, habit) for habit in habits], arena)
    return expert_against(best, arena)


def experts_edge(
    tables: Sequence[Rules], seed: int, games: int = EDGE_GAMES, expert: Weights | None = None
) -> Edge:
    """Of rules that have decisions. `expert` stands in for the one that would learn them."""
    if expert is None and habits_at(tables):
        expert = expert_for(tables[0])
    arena, rivals = Arena(tables, seed, games, expert), rivals_at(tables)
    against = cache(lambda rival: expert_against(rival, arena))
    with progress.step(0.2 if habits_at(tables) else 0.5):
        best = best_of(rivals, arena)
    with progress.step(0.6 if picks_under(tables[0]) else 1):
        edge = against(best)
    # Nukes have no random style, so with them every style must do.
    careless = (each for each in rivals if each.habit in (None, Habit(RANDOM)))
    is_luck = edge.is_slight and all(against(rival).is_slight for rival in careless)
    return replace(edge, is_luck=is_luck, two_lines=against_two_lines(edge, arena))
