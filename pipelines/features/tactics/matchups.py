"""Pick-up habits played against each other: one player with a habit, the rest with another."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations, permutations

from engine import Rules
from engine.batch import LARGEST_SEED, Watch, checked
from engine.rules.choices import PICKUP
from engine.rules.effects import why_outlasted
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import CASUAL
from pipelines.store.shards import checked_games, checked_workers, plan_shards, play_shard
from pipelines.store.workers import Progress, in_order

# Seat order is a whole table's custom: it means something else in each seat.
HABITS = tuple(order for order in PICKUP.labels if order != "seat_order")
GAMES_A_MATCHUP = 4000
NO_WINNER = ("draw", "endless", "unfinished")
HabitPair = tuple[str, str]


@dataclass(frozen=True)
class HabitMatchup:
    """The games of the one player with `habit`, who took every seat equally often."""

    habit: str
    against: str
    players: int
    won: int
    lost: int
    draw: int
    endless: int
    unfinished: int

    @property
    def games(self) -> int:
        return self.won + self.lost + self.undecided

    @property
    def undecided(self) -> int:
        return self.draw + self.endless + self.unfinished

    @property
    def wins(self) -> Estimate:
        return self.share(self.won)

    @property
    def rival_wins(self) -> Estimate:
        """Of each of the other players, on average."""
        return self.share(self.lost).times(1 / (self.players - 1))

    @property
    def lead(self) -> float:
        return self.wins.value - self.rival_wins.value

    @property
    def verdict(self) -> str:
        """`better`, `worse` or `unclear`. Games that nobody won favour neither habit."""
        decided = self.won + self.lost
        if not decided or not intervals.share(self.won, decided).excludes(1 / self.players):
            return "unclear"
        return "better" if self.lead > 0 else "worse"

    def share(self, games: int) -> Estimate:
        return intervals.share(games, self.games)

    def mirrored(self) -> "HabitMatchup":
        """The same games of two players, from the other side of the table."""
        undecided = (self.draw, self.endless, self.unfinished)
        return HabitMatchup(self.against, self.habit, self.players, self.lost, self.won, *undecided)


@dataclass(frozen=True)
class Tactics:
    rules: Rules
    seed: int
    matchups: dict[HabitPair, HabitMatchup]  # by habit and the habit it is against
    idle: str = ""  # why the order can't matter, if it can't; nothing is played then

    @property
    def games(self) -> int:
        """In each matchup."""
        return next((each.games for each in self.matchups.values()), 0)

    def with_verdict(self, verdict: str) -> list[HabitMatchup]:
        """The widest gap first."""
        found = (each for each in self.matchups.values() if each.verdict == verdict)
        return sorted(found, key=lambda each: -abs(each.lead))


def play_tactics(
    rules: Rules, games: int, seed: int, workers: int | None, progress: Progress
) -> Tactics:
    """Every pick-up habit against every other. `games` is for each matchup."""
    games, workers = checked_games(games), checked_workers(workers)
    seed = checked("seed", seed, 0, LARGEST_SEED)
    if reason := why_order_is_idle(rules):
        return Tactics(rules, seed, {}, reason)
    is_a_duel = rules.players == 2
    pairs = list(combinations(HABITS, 2) if is_a_duel else permutations(HABITS, 2))
    found = play_matchups(rules, pairs, games, seed, workers, progress)
    found += [each.mirrored() for each in found if is_a_duel]
    by_pair = {(each.habit, each.against): each for each in found}
    return Tactics(rules, seed, {pair: by_pair[pair] for pair in permutations(HABITS, 2)})


def why_order_is_idle(rules: Rules) -> str:
    if rules.won_cards == "reshuffle":
        return "won cards are shuffled before they are played again"
    return why_outlasted(rules, "pickup")


def play_matchups(
    rules: Rules,
    pairs: Sequence[HabitPair],
    games: int,
    seed: int,
    workers: int,
    progress: Progress,
) -> list[HabitMatchup]:
    """Each seating has game numbers of its own, so that all the games are independent."""
    seatings = [(pair, seat) for pair in pairs for seat in range(1, rules.players + 1)]
    each = -(-games // rules.players)

    def play(shard: range, watch: Watch) -> tuple[HabitPair, Counter[str]]:
        pair, seat = seatings[shard.start // each]
        return pair, results_of(seat, seated_at(rules, pair, seat), seed, shard, watch)

    stretches = (range(place * each, (place + 1) * each) for place in range(len(seatings)))
    shards = [shard for stretch in stretches for shard in plan_shards(stretch, 1)]
    totals = {pair: Counter[str]() for pair in pairs}
    with closing(in_order(play, shards, workers, progress)) as results:
        for pair, counts in results:
            totals[pair].update(counts)
    return [HabitMatchup(a, b, rules.players, **counts) for (a, b), counts in totals.items()]


def seated_at(rules: Rules, pair: HabitPair, seat: int) -> Rules:
    """Head starts, countries and styles stay with their seats."""
    habit, against = pair
    return rules.change(
        pickup=tuple(habit if each == seat else against for each in range(1, rules.players + 1))
    )


def results_of(seat: int, rules: Rules, seed: int, games: range, watch: Watch) -> Counter[str]:
    sample = sample_of(play_shard(rules, seed, games, watch), CASUAL)
    won, undecided = sample.winner.count_of(seat), {end: sample.count(end) for end in NO_WINNER}
    return Counter(won=won, lost=sample.count("won") - won, **undecided)
