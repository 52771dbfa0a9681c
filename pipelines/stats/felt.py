"""The differences between two variants that a player would feel, the strongest first."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from pipelines.stats.measures import COMPARED, Measure, are_comparable, war_rate_in
from pipelines.stats.pairing import PairedRuns
from pipelines.stats.units import ROUGH_SHARE, SHARE, length_in_words


@dataclass(frozen=True)
class Feeling:
    """`noticeable` is the least change that is felt: in points for a share, or else in percent."""

    measure: Measure
    noticeable: float
    less: str
    more: str
    say: Callable[[float], str]
    figure: str = "{}"

    def strength(self, ours: float, theirs: float) -> float:
        """In noticeable changes."""
        if self.measure.unit == SHARE:
            return 100 * abs(ours - theirs) / self.noticeable
        least, most = sorted((ours, theirs))
        return math.log(most / least, 1 + self.noticeable / 100) if least else math.inf

    def words(self, ours: float, theirs: float) -> str:
        if math.isinf(ours):
            return "mostly doesn't end"
        if math.isinf(theirs):
            return f"mostly ends (in {self.say(ours)}, typically)"
        said, other = self.say(ours), self.say(theirs)
        if said == other:
            said, other = map(self.measure.unit.say, (ours, theirs))
        figure, _, noun = other.partition(" ")
        other = figure if said.endswith(noun) else other
        way = self.more if ours > theirs else self.less
        return f"{way} ({self.figure.format(said)}, not {other})"


@dataclass(frozen=True)
class Felt:
    measure: Measure
    strength: float
    words: str  # to follow the variant's name


def feelings(unit: str) -> list[Feeling]:
    length, share = partial(length_in_words, unit=unit), ROUGH_SHARE.say
    wars = war_rate_in(unit)
    # fmt: off
    return [
        Feeling(COMPARED[f"typical_{unit}"], 10, "is shorter", "is longer", length,
                "typically {}"),
        Feeling(COMPARED["endless"], 3, "loops for ever less", "loops for ever more", share,
                "{} of games"),
        Feeling(wars, 20, "has fewer wars", "has more wars", rate, "{} " + wars.unit.name),
        Feeling(COMPARED[f"dull_{unit}"], 25, "has shorter dull stretches",
                "has longer dull stretches", length),
        Feeling(COMPARED["comebacks"], 5, "has fewer comebacks", "has more comebacks", share,
                "{} of games"),
        Feeling(COMPARED["settled"], 8, "is settled earlier", "stays open longer", share,
                "{} of the way in"),
        Feeling(COMPARED["draws"], 5, "has fewer draws", "has more draws", share, "{} of games"),
        Feeling(COMPARED["wins_1"], 10, "is harder for Player 1", "is easier for Player 1", share,
                "who wins {}"),
    ]
    # fmt: on


def rate(wars: float) -> str:
    return f"{wars:.0f}" if wars >= 10 or not wars else f"{wars:#.2g}"


def real_differences(pair: PairedRuns, unit: str, least: float = 0) -> Iterator[Felt]:
    """Of the first from the second, if of that strength at least."""
    for feeling in feelings(unit):
        if not are_comparable(feeling.measure, pair.one.rules, pair.other.rules):
            continue
        ours, theirs = (feeling.measure.of(run).value for run in (pair.one, pair.other))
        strength = feeling.strength(ours, theirs)
        if not math.isnan(ours + theirs) and strength >= least and pair.differ_in(feeling.measure):
            yield Felt(feeling.measure, strength, feeling.words(ours, theirs))


def felt_differences(pair: PairedRuns, unit: str) -> list[Felt]:
    return sorted(real_differences(pair, unit, least=1), key=lambda each: -each.strength)
