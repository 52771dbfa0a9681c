"""What the changes did, in sentences. Nothing is said of a part that is within noise."""

from collections.abc import Iterator
from itertools import combinations

from engine.rules.countries import COUNTRY
from engine.words import count, series
from pipelines.render.charts.model import Waterfall
from pipelines.stats.attribution import OF_A_COUNTRY, SPREAD, Attribution
from pipelines.stats.decisions import has_decisions
from pipelines.stats.felt import feelings
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import EXPERTS_EDGE
from pipelines.stats.shapley import MOST_EXACT, PAIRS

# The least change that is felt: in points for a share, or else in percent.
NOTICEABLE = {each.measure.key: each.noticeable for each in feelings("minutes")} | {
    "long_minutes": 10,
    "unfinished": 3,
    "watching": 5,
    SPREAD.key: 3,
    EXPERTS_EDGE.key: 3,
}
OTHERWISE = 5  # for any other measure
NEXT_TO_NOTHING = 0.2  # of what a change does beside its partner, or before it is cancelled


def least_felt(found: Attribution, key: str) -> float:
    level = min((end.value for end in found.ends(key) if end.is_finite), default=0)
    is_a_share = found.measures[key].unit.scale == 100
    return NOTICEABLE.get(key, OTHERWISE) / 100 * (1 if is_a_share else level)


def is_felt(found: Attribution, key: str, part: Estimate) -> bool:
    return part.excludes(0) and abs(part.value) >= least_felt(found, key)


def felt_keys(found: Attribution) -> list[str]:
    return [key for key in found.measures if key in NOTICEABLE or key.startswith(OF_A_COUNTRY)]


def weight(found: Attribution, place: int) -> float:
    """A change's greatest part in anything that players feel, in noticeable changes."""
    keys = (key for key in felt_keys(found) if key in found.parts and least_felt(found, key))
    return max(abs(found.parts[key][place].value) / least_felt(found, key) for key in keys)


def most_telling(found: Attribution, unit: str) -> str:
    """The first of these measures to which some change is felt."""
    wanted = [SPREAD.key, EXPERTS_EDGE.key, f"typical_{unit}", "endless", "unfinished", *NOTICEABLE]
    keys = [key for key in wanted if key in found.parts and found.measures[key].suits(unit)]
    felt = (key for key in keys if any(is_felt(found, key, part) for part in found.parts[key]))
    return next(felt, keys[0])


def by_size(found: Attribution, key: str) -> list[int]:
    """The changes' places, from the greatest part down."""
    return sorted(found.changes.every, key=lambda place: -abs(found.parts[key][place].value))


def named(found: Attribution, *places: int) -> str:
    return series(f"“{found.changes.each[place].label}”" for place in places)


def headline(found: Attribution, key: str, chart: Waterfall) -> str:
    if not found.changes:
        return "Nothing has changed: the two play by the same rules."
    old, *steps, new = (bar.figure for bar in chart.bars)
    whole = f"{found.measures[key].label}: {old} → {new}."
    places, parts = by_size(found, key), found.parts[key]
    if not any(part.excludes(0) for part in parts):
        return f"{whole} No change's part in that is beyond noise."
    if len(places) == 1:
        return f"{whole} That is all from the one change, {named(found, 0)}."
    if not (first := parts[places[0]]).excludes(0):
        return f"{whole} It would take more games to tell which change did most."
    level = [
        f"{named(found, place)} ({step})"
        for place, step in zip(places, steps, strict=True)
        if abs(first.value) - abs(parts[place].value) <= first.margin and parts[place].excludes(0)
    ]
    return f"{whole} {series(level)} did most{', about equally' if level[1:] else ''}."


def is_unmeasured(found: Attribution, place: int) -> bool:
    """A power of a country that has no seat, when the countries weren't played."""
    change, (old, new) = found.changes.each[place], (found.changes.old, found.changes.new)
    is_seated = change.country in ("", *old.rules.countries, *new.rules.countries)
    return new.rules.mad and not is_seated and SPREAD.key not in found.parts


def is_spare(found: Attribution, place: int) -> bool:
    """Only if its whole interval is too small to feel: on average, and in the new rules."""

    def is_slight(key: str) -> bool:
        parts = [found.values[key].if_last(place), *found.parts.get(key, [])[place : place + 1]]
        return all(max(-each.low, each.high) <= least_felt(found, key) for each in parts)

    of_the_new = (key for key in felt_keys(found) if found.ends(key)[1].is_finite)
    new, without = found.changes.new.rules, found.runs[found.changes.every - {place}].rules
    is_a_choice = has_decisions(new) != has_decisions(without)  # felt, whatever comes of it
    return all(map(is_slight, of_the_new)) and not (is_a_choice or is_unmeasured(found, place))


def could_be_dropped(found: Attribution) -> Iterator[str]:
    places = sorted(found.changes.every)
    if spare := [place for place in places if is_spare(found, place)]:
        which = "any one of them" if spare[2:] else "either" if spare[1:] else "it"
        said = f"{named(found, *spare)} did nothing that a player would feel"
        yield f"{said}, so {which} could be dropped."
    if unseated := [found.changes.each[n].country for n in places if is_unmeasured(found, n)]:
        countries = series(map(COUNTRY.say, dict.fromkeys(unseated)), "or")
        yield f"Nobody plays {countries} here: such changes show in the countries' evenness."


def pairs(found: Attribution, key: str) -> Iterator[str]:
    """The pair that matters most among those that need each other, and among those that cancel."""
    values, parts = found.values[key], found.parts[key]

    def needs(place: int, other: int) -> bool:
        beside, without = (values.given(place, other, is_made) for is_made in (True, False))
        return is_felt(found, key, beside) and abs(without.value) < NEXT_TO_NOTHING * abs(
            beside.value
        )

    def cancel(one: Estimate, other: Estimate) -> bool:
        are_felt = is_felt(found, key, one) and is_felt(found, key, other)
        return are_felt and abs(one.value + other.value) < NEXT_TO_NOTHING * abs(one.value)

    every = list(combinations(by_size(found, key), 2))
    if partners := next(((a, b) for a, b in every if needs(a, b) and needs(b, a)), None):
        yield f"{named(found, *partners)} only work together."
    if opposed := next(((a, b) for a, b in every if cancel(parts[a], parts[b])), None):
        yield f"{named(found, *opposed)} all but cancel out."


def method(found: Attribution, key: str) -> Iterator[str]:
    changes, asked, values = found.changes, found.asked, found.values[key]
    orders = "every order" if len(changes) <= MOST_EXACT else f"{2 * PAIRS} random orders"
    yield (
        f"A change's part is what it adds, on average over {orders} of making the changes (its "
        "Shapley value), so the parts add up to the whole. Each mix of rules played the same "
        f"{count(asked.games, 'deal')}, from seed {asked.seed}. Minutes assume "
        f"{asked.pace.describe(changes.old.rules, changes.new.rules)}."
    )
    if left_out := len(values.orders) - len(values.usable):
        yield (
            f"“{found.measures[key].label}” leaves out {left_out} of the {len(values.orders)} "
            "orders, which pass through rules that have no such figure, as when games don't end."
        )
    if unsplit := [each.label for k, each in found.measures.items() if k not in found.parts]:
        yield (
            "Not split, since the two variants, or the rules between them, have no figures that "
            f"can be compared: {series(dict.fromkeys(unsplit))}."
        )
