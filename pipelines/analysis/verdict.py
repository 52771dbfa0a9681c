"""What a comparison shows, in plain sentences. Nothing is called different within noise."""

from collections.abc import Iterator, Sequence

from engine.rules.deals import deal_for
from engine.words import capital, count, series
from pipelines.analysis.comparison import Comparison, Row, seat_name
from pipelines.analysis.measures import MEASURES, Measure
from pipelines.analysis.pairing import PairedRuns
from pipelines.analysis.quantities import WATCHED
from pipelines.analysis.summary import Summary, comeback_share
from pipelines.analysis.units import ROUGH_SHARE, SHARE, duration, span

TOO_LONG = 60  # minutes, for a long game
TOO_MANY_DRAWS = TOO_MANY_WAITS = 0.1
LONGEST_NAME_IN_A_SENTENCE = 60
TYPICAL, LONG, COMEBACKS = (
    MEASURES[key] for key in ("typical_minutes", "long_minutes", "comebacks")
)
WAYS_TO_DIFFER = {
    "typical_minutes": ("a shorter typical game", "a longer typical game"),
    "long_minutes": ("an earlier finish for 9 games in 10", "a later finish for 9 games in 10"),
    "comebacks": ("fewer comebacks", "more comebacks"),
    "lead_changes": ("fewer lead changes", "more lead changes"),
    "wars": ("fewer wars", "more wars"),
    "draws": ("fewer draws", "more draws"),
}


def short_name(run: Summary) -> str:
    name, most = run.name, LONGEST_NAME_IN_A_SENTENCE
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def headline(comparison: Comparison) -> str:
    runs = comparison.summaries
    if len(runs) == 1:
        return on_one_variant(runs[0])
    return f"{on_length(runs)} {on_comebacks(runs)}"


def on_one_variant(run: Summary) -> str:
    typical, long = TYPICAL.of(run), LONG.of(run)
    if not typical.is_finite:
        return f"Most games of {short_name(run)} don't end."
    most = f", and 9 in 10 are over within {duration(long.value)}" if long.is_finite else ""
    return (
        f"A typical game of {short_name(run)} takes {duration(typical.value)}{most}. "
        f"{ROUGH_SHARE.say(COMEBACKS.of(run).value)} of games are comebacks."
    )


def extremes(runs: Sequence[Summary], measure: Measure) -> tuple[list[Summary], list[Summary]]:
    """Those that can't be told from the least, and those that can't be told from the most."""
    ordered = sorted(runs, key=lambda run: measure.of(run).value)
    return (
        [run for run in ordered if not PairedRuns(run, ordered[0]).differ_in(measure)],
        [run for run in reversed(ordered) if not PairedRuns(run, ordered[-1]).differ_in(measure)],
    )


def names(runs: Sequence[Summary]) -> str:
    return series(map(short_name, runs))


def typical_length(runs: Sequence[Summary]) -> str:
    return span(duration, (each.value for each in map(TYPICAL.of, runs) if each.is_finite))


def on_length(runs: Sequence[Summary]) -> str:
    quickest, slowest = extremes(runs, TYPICAL)
    if not TYPICAL.of(quickest[0]).is_finite:
        return "In every variant, most games don't end."
    takes = f"a typical game takes {typical_length(quickest)}"
    if len(quickest) == len(runs):
        return f"There is no clear difference in length: {takes}."
    slowest = [run for run in runs if run not in quickest and run in slowest] or slowest[:1]
    lead = f"{names(quickest)} {'is' if len(quickest) == 1 else 'are'} quickest: {takes}"
    if stuck := [run for run in slowest if not TYPICAL.of(run).is_finite]:
        return f"{lead}, while most games of {names(stuck)} don't end."
    if typical_length(slowest) == typical_length(quickest):
        return f"{lead}, a little less than in {names(slowest)}."
    return f"{lead}, against {typical_length(slowest)} for {names(slowest)}."


def on_comebacks(runs: Sequence[Summary]) -> str:
    _, most = extremes(runs, COMEBACKS)
    share = span(ROUGH_SHARE.say, (COMEBACKS.of(run).value for run in most))
    if share == span(ROUGH_SHARE.say, (COMEBACKS.of(run).value for run in runs)):
        return f"No variant has clearly more comebacks: {share} of games."
    verb = "has" if len(most) == 1 else "have"
    return f"{names(most)} {verb} the most comebacks, {share} of games."


def concerns(comparison: Comparison) -> list[str]:
    """What never ends, runs too long or is unfair."""
    checks = (without_an_end, too_long, often_drawn, left_watching, unfair)
    faults = [found for check in checks for run in comparison.summaries for found in check(run)]
    return [*faults, *idle_decisions(comparison)]


def idle_decisions(comparison: Comparison) -> Iterator[str]:
    """Set against a variant in which they do matter: the baseline, if it is one."""
    runs = [comparison.summaries[comparison.baseline], *comparison.summaries]
    edges = {run: run.edge for run in runs if run.edge}
    for run, edge in edges.items():
        elsewhere = [
            f" In {short_name(other)} it takes {ROUGH_SHARE.say(theirs.share.value)}."
            for other, theirs in edges.items()
            if other.players == run.players and edge.is_less_than(theirs)
        ]
        if edge.is_slight or elsewhere:
            said = f"In {short_name(run)}, decisions hardly matter: {edge.describe()}."
            yield "".join([said, *elsewhere[:1]])


def without_an_end(run: Summary) -> Iterator[str]:
    if run.count("endless"):
        share = SHARE.say(run.rate("endless").value)
        yield f"In {short_name(run)}, {share} of games never end: the cards go round in a loop."
    if run.count("unfinished"):
        yield (
            f"In {short_name(run)}, {SHARE.say(run.rate('unfinished').value)} of games were still "
            f"going after {count(run.variant.rules.give_up_after, 'turn')}."
        )


def too_long(run: Summary) -> Iterator[str]:
    long = LONG.of(run)
    if long.is_finite and long.low > TOO_LONG:
        yield f"{short_name(run)} runs long: 1 game in 10 takes more than {duration(long.value)}."


def often_drawn(run: Summary) -> Iterator[str]:
    if (draws := run.rate("draw")).low > TOO_MANY_DRAWS:
        yield f"In {short_name(run)}, {ROUGH_SHARE.say(draws.value)} of games end in a draw."


def left_watching(run: Summary) -> Iterator[str]:
    if (waits := run.left_watching()).low > TOO_MANY_WAITS:
        yield (
            f"In {short_name(run)}, someone is left watching: in {ROUGH_SHARE.say(waits.value)} of "
            "games a player sits out more than a quarter of the turns, and the first one out "
            f"misses {ROUGH_SHARE.say(run.of(WATCHED).average)} of an average game."
        )


def unfair(run: Summary) -> Iterator[str]:
    if not (seat := run.favoured_seat):
        return
    said = (
        f"{short_name(run)} favours {seat_name(run.variant.rules, seat)}, who takes "
        f"{ROUGH_SHARE.say(run.share_of_wins(seat).value)} of the wins, where "
        f"{ROUGH_SHARE.say(1 / run.players)} is even."
    )
    if run.asked_round:
        said += (
            " That comes of who is asked first whether to launch: asking round the table "
            f"(ask_order=round) makes it {ROUGH_SHARE.say(run.asked_round.value)}."
        )
    yield said


def differences(comparison: Comparison) -> list[str]:
    """Each variant against the baseline."""
    rows = [comparison.row(MEASURES[key]) for key in WAYS_TO_DIFFER]
    baseline = short_name(comparison.summaries[comparison.baseline])
    sentences = []
    for place, run in enumerate(comparison.summaries):
        ways = [way_it_differs(row, place) for row in rows if row.cells[place].differs]
        if place != comparison.baseline:
            found = series(ways) or "no difference beyond noise in length, comebacks or wars"
            sentences.append(capital(f"against {baseline}, {short_name(run)} has {found}."))
    return sentences


def way_it_differs(row: Row, place: int) -> str:
    cell = row.cells[place]
    is_more = cell.baseline is not None and cell.estimate.value > cell.baseline.value
    way = WAYS_TO_DIFFER[row.measure.key][is_more]
    return f"{way} ({cell.change})" if cell.difference.is_finite else way


def on_threshold(comparison: Comparison) -> str:
    """What the comeback threshold means in cards, for the baseline."""
    run = comparison.summaries[comparison.baseline]
    in_play = sum(deal_for(run.variant.rules).hand_sizes)
    cards = int(in_play * comeback_share(run.players, run.comeback_threshold))
    return (
        f"A comeback is a win from {ROUGH_SHARE.say(run.comeback_threshold)} of an even share or "
        f"less: in {short_name(run)}, from {cards} of the {in_play} cards."
    )
