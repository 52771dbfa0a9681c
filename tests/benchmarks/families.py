"""How often the tuner misses house rules that exist, for random families with two win chances.

Only where it finds none is the long search run, since rules that fresh games bear out need no
second opinion.
"""

import random
import statistics
import time
from collections import Counter

from engine import Variant
from engine.rules.choices import RANK_ORDER
from engine.rules.seats import seats
from pipelines.features.tune.question import Question
from pipelines.features.tune.tuner import Tuner
from pipelines.search.halving import Round
from pipelines.stats.pace import PACES
from tests.benchmarks.jobs import empty_store

FAMILIES = range(100, 140)  # the search was developed on lower numbers
OWN_RULES = ({}, {}, {"war_down": 1}, {"war_down": 2}, {"underdog": True})
FITS, SHORT, NOTHING = "fits", "fits, but is short", "nothing fits"


def family(number):
    """The first child is favoured. The second may be too, or be held back."""
    rng = random.Random(number)
    players = 3 + number % 4
    twentieths = [20]
    while sum(twentieths) >= 20:
        shares = (rng.uniform(1.15, 1.7), rng.uniform(0.6, 1.4))  # of an even chance
        twentieths = [round(20 * share / players) for share in shares]
    return Question(
        rng.choice((10, 15, 20, 30)),
        Variant.preset("classic", **rng.choice(OWN_RULES)),
        players,
        PACES[rng.choice(("child", "casual"))],
        favour=tuple(each / 20 for each in twentieths),
        missing=tuple(rng.sample(RANK_ORDER["high"], rng.randrange(4))),
    )


class LongSearch(Tuner):
    """Three times the games for three times the survivors, and steps that ignore the model."""

    def rounds(self, *rounds):
        return super().rounds(*(Round(3 * games, 3 * kept) for games, kept in rounds))

    def neighbours(self, rules):
        found = super().neighbours(rules)
        for key, cards, steps in (
            ("head_start", [seat.head_start for seat in seats(rules)], (-3, 3)),
            ("head_start_best", [seat.best_cards for seat in seats(rules)], (-1, 1)),
        ):
            for place in range(rules.players):
                for step in steps:
                    moved = (*cards[:place], cards[place] + step, *cards[place + 1 :])
                    found += self.space.changed(rules, **{key: moved})
        return found


def outcome(search, question):
    """On fresh games, and the seconds of processor time that it took."""
    with empty_store() as store:
        start = time.process_time()
        best, *_ = search(question).options(store, False)
        taken = time.process_time() - start
    return NOTHING if best.misses else SHORT if best.is_short else FITS, taken


def main(numbers=FAMILIES):
    outcomes, times, missed = Counter(), [], 0
    for number in numbers:
        found, taken = outcome(Tuner, family(number))
        outcomes[found] += 1
        times.append(taken)
        print(f"family {number}: {found} ({taken:.1f} s)", flush=True)
        if found != FITS:
            found, taken = outcome(LongSearch, family(number))
            missed += found == FITS
            print(f"  the long search: {found} ({taken:.0f} s)", flush=True)
    print(f"{len(times)} families: {dict(outcomes)}; missed rules that exist for {missed}")
    print(f"processor time: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")
