"""Pick-up habits played against each other: one player with a habit, the rest with another."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from engine import Rules
from engine.batch import Watch, play_batch
from engine.rules.choices import PICKUP
from pipelines.experts import expert_of
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import CASUAL
from pipelines.stats.summary import Sample
from pipelines.store.shards import BATCH, cut, plan_shards
from pipelines.store.workers import in_order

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


def play_matchups(
    rules: Rules,
    pairs: Sequence[HabitPair],
    games: int,
    seed: int,
    workers: int,
) -> list[HabitMatchup]:
    """Each seating has game numbers of its own, so that all the games are independent."""
    seatings = [(pair, seat) for pair in pairs for seat in range(1, rules.players + 1)]
    each, expert = -(-games // rules.players), expert_of(rules)

    def play(shard: range, watch: Watch) -> tuple[HabitPair, Counter[str]]:
        pair, seat = seatings[shard.start // each]
        table = seated_at(rules, pair, seat)
        batches = [
            play_batch(table, seed, n, watch=watch, expert=expert) for n in cut(shard, BATCH)
        ]
        return pair, results_of(seat, sample_of(batches, CASUAL))

    stretches = (range(place * each, (place + 1) * each) for place in range(len(seatings)))
    shards = [shard for stretch in stretches for shard in plan_shards(stretch, 1)]
    totals = {pair: Counter[str]() for pair in pairs}
    with closing(in_order(play, shards, workers)) as results:
        for pair, counts in results:
            totals[pair].update(counts)
    return [HabitMatchup(a, b, rules.players, **counts) for (a, b), counts in totals.items()]


def seated_at(rules: Rules, pair: HabitPair, seat: int) -> Rules:
    """Head starts, countries and styles stay with their seats."""
    habit, against = pair
    return rules.change(
        pickup=tuple(habit if each == seat else against for each in range(1, rules.players + 1))
    )


def results_of(seat: int, sample: Sample) -> Counter[str]:
    won, undecided = sample.winner.count_of(seat), {end: sample.count(end) for end in NO_WINNER}
    return Counter(won=won, lost=sample.count("won") - won, **undecided)


def habit_name(habit: str) -> str:
    return f"“{PICKUP.say(habit)}”"
