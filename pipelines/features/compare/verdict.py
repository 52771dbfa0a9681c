"""What a comparison shows, in plain sentences. Nothing is called different within noise."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engine.rulebook.changes import the_one_change
from engine.rules.deals import deal_for
from engine.words import capital, count, series
from pipelines.features.compare.effects import keeps_games_going, never_fired, seldom_reached
from pipelines.stats.comparison import TOPICS, Cell, Comparison, seat_name
from pipelines.stats.course import games_followed
from pipelines.stats.decisions import is_unlearnt
from pipelines.stats.felt import Felt, felt_differences, rate, real_differences
from pipelines.stats.goals import LEADS, behind_in_words, far_behind, goes_by_cards_held
from pipelines.stats.measures import COMPARED, Measure, war_rate_in
from pipelines.stats.pairing import PairedRuns
from pipelines.stats.problems import TOO_LONG, TOO_OFTEN
from pipelines.stats.quantities import WATCHED
from pipelines.stats.summary import Summary, comeback_share, short_name
from pipelines.stats.units import ROUGH_SHARE, SHARE, length_in_words, span

LONGEST_MOVE = 42  # characters; with its effects, a longer one would take a third line on a phone
MOST_CLAUSES = 3  # in a headline
NO_CONCERNS = (
    "No variant favours a seat, runs past an hour 1 time in 10, or has games that never end."
)
STANDING = (
    "The winner's standing is its share of the cards. For points or no cards, it is an even share "
    "when level, and 100% at the widest lead that the game saw."
)
LONG, COMEBACKS = COMPARED["long_minutes"], COMPARED["comebacks"]
WAYS_TO_DIFFER = {
    "typical_{unit}": ("a shorter typical game", "a longer typical game"),
    "long_{unit}": ("an earlier finish for 9 games in 10", "a later finish for 9 games in 10"),
    "wars_a_minute": ("fewer wars a minute", "more wars a minute"),
    "wars_in_100_turns": ("fewer wars in 100 turns", "more wars in 100 turns"),
    "dull_{unit}": ("shorter dull stretches", "longer dull stretches"),
    "settled": ("games that are settled earlier", "games that are settled later"),
    "comebacks": ("fewer comebacks", "more comebacks"),
    "lead_changes": ("fewer lead changes", "more lead changes"),
    "draws": ("fewer draws", "more draws"),
}


def headline(comparison: Comparison, unit: str = "minutes") -> str:
    """What a player would feel, against the baseline."""
    runs, baseline = comparison.summaries, comparison.summaries[comparison.baseline]
    if len(runs) == 1:
        return on_one_variant(baseline, unit)
    others = (place for place in range(len(runs)) if place != comparison.baseline)
    felt = {place: felt_differences(comparison.pairing(place), unit) for place in others}
    if not any(felt.values()):
        return f"A player would feel no difference. {on_length(runs, unit)}"
    clauses = [f"{short_name(runs[place])} {series(words)}" for place, words in strongest(felt)]
    alike = [runs[place] for place, found in felt.items() if not found]
    if alike and len(clauses) < MOST_CLAUSES:
        verb = "plays" if len(alike) == 1 else "play"
        clauses.append(f"{series(map(short_name, alike))} {verb} much the same")
    first, *rest = clauses
    return " ".join([f"Against {short_name(baseline)}, {first}.", *(f"{each}." for each in rest)])


def strongest(felt: Mapping[int, Sequence[Felt]]) -> list[tuple[int, list[str]]]:
    """Each variant's strongest difference is told before any variant's second."""
    ranked = sorted(
        (rank, -each.strength, place, each.words)
        for place, found in felt.items()
        for rank, each in enumerate(found)
    )
    told = ranked[: min(MOST_CLAUSES, max(2, len(felt)))]
    places = sorted({place for _, _, place, _ in told})
    return [(place, [words for _, _, of, words in told if of == place]) for place in places]


def on_one_variant(run: Summary, unit: str) -> str:
    typical, long = (COMPARED[f"{kind}_{unit}"].of(run) for kind in ("typical", "long"))
    if not typical.is_finite:
        return f"Most games of {short_name(run)} don't end."
    say = partial(length_in_words, unit=unit)
    most = f", and 9 in 10 are over within {say(long.value)}" if long.is_finite else ""
    wars = war_rate_in(unit)
    return (
        f"A typical game of {short_name(run)} takes {say(typical.value)}{most}. It has "
        f"{rate(wars.of(run).value)} wars {wars.unit.name}, and "
        f"{ROUGH_SHARE.say(COMEBACKS.of(run).value)} of games are comebacks."
    )


def on_length(runs: Sequence[Summary], unit: str) -> str:
    lengths = [each.value for each in map(COMPARED[f"typical_{unit}"].of, runs) if each.is_finite]
    if not lengths:
        return "In every variant, most games don't end."
    return f"A typical game takes {span(partial(length_in_words, unit=unit), lengths)}."


def last_move(comparison: Comparison, unit: str, topic: str = "length") -> str:
    """Its greatest effect on the topic, and its greatest other one, if they are beyond noise."""
    if not comparison.before:
        return ""
    ((place, before),) = comparison.before.items()
    pair = PairedRuns(comparison.summaries[place], before)
    found = sorted(real_differences(pair, unit), key=lambda each: -each.strength)
    # A limit on long games moves nothing that a typical game would show.
    tails = filter(pair.differ_in, (COMPARED[f"{kind}_{unit}"] for kind in ("long", "mean")))
    moved = [*(each.measure for each in found), *tails]
    first = [each for each in moved if each.key in TOPICS[topic]][:1]
    other = [each for each in moved if each.key not in TOPICS[topic]][:1]
    told = list(dict.fromkeys(first + other + moved))[:2]
    effects = ", ".join(before_and_after(each, pair) for each in told)
    move = the_one_change(before.variant, pair.one.variant).replace(": ", " ")
    named = f" · {move}" if 0 < len(move) <= LONGEST_MOVE else ""
    return f"Last move{named}: {effects or 'no difference beyond noise'}."


def before_and_after(measure: Measure, pair: PairedRuns) -> str:
    now, was = measure.of(pair.one), measure.of(pair.other)
    rounding = measure.unit.fit(now, baseline=was, real=[now])
    say_first = rounding.number if was.is_finite and now.is_finite else rounding.say
    return f"{measure.label.lower()} {say_first(was.value)} → {rounding.say(now.value)}"


def concerns(comparison: Comparison, unit: str = "minutes") -> list[str]:
    """What never ends, runs too long or is unfair."""
    checks = (
        *(without_an_end, keeps_games_going, never_fired, seldom_reached),
        *(partial(too_long, unit=unit), often_drawn, left_watching, unfair, doubtful_expert),
    )
    faults = [found for check in checks for run in comparison.summaries for found in check(run)]
    return [*faults, *idle_decisions(comparison)]


def is_doubtful(run: Summary) -> bool:
    return bool(run.edge and (run.edge.is_beaten or is_unlearnt(run.rules)))


def doubtful_expert(run: Summary) -> Iterator[str]:
    """It says nothing of whether decisions matter, since a better player might find more."""
    if run.edge and run.edge.share.is_finite and is_doubtful(run):
        faults = ["learnt its nukes under other rules"] if is_unlearnt(run.rules) else []
        faults += ["isn't the best player"] if run.edge.is_beaten else []
        yield f"In {short_name(run)}, the expert {series(faults)}: {run.edge.describe('it')}."


def idle_decisions(comparison: Comparison) -> Iterator[str]:
    """Set against a variant in which they do matter: the baseline, if it is one."""
    runs = [comparison.summaries[comparison.baseline], *comparison.summaries]
    edges = {run: run.edge for run in runs if run.edge and not is_doubtful(run)}
    for run, edge in edges.items():
        elsewhere = [
            f" In {short_name(other)} it takes {ROUGH_SHARE.say(theirs.share.value)}."
            for other, theirs in edges.items()
            if other.players == run.players and edge.is_less_than(theirs)
        ]
        if edge.kind in ("obvious", "no_skill") or elsewhere:
            yield "".join([on_decisions(run), *elsewhere[:1]])


def on_decisions(run: Summary) -> str:
    assert run.edge
    verdict = run.edge.verdict()
    return f"In {short_name(run)}, {verdict[0].lower()}{verdict[1:]}"


def without_an_end(run: Summary) -> Iterator[str]:
    if run.count("endless"):
        share = SHARE.say(run.rate("endless").value)
        yield f"In {short_name(run)}, {share} of games never end: the cards go round in a loop."
    if run.count("unfinished"):
        yield (
            f"In {short_name(run)}, {SHARE.say(run.rate('unfinished').value)} of games were still "
            f"going after {count(run.variant.rules.give_up_after, 'turn')}."
        )


def too_long(run: Summary, unit: str) -> Iterator[str]:
    """It is judged in minutes, whichever unit it is told in."""
    long = LONG.of(run)
    if long.is_finite and long.low > TOO_LONG:
        length = length_in_words(COMPARED[f"long_{unit}"].of(run).value, unit)
        yield f"{short_name(run)} runs long: 1 game in 10 takes more than {length}."


def often_drawn(run: Summary) -> Iterator[str]:
    if (draws := run.rate("draw")).low > TOO_OFTEN:
        yield f"In {short_name(run)}, {ROUGH_SHARE.say(draws.value)} of games end in a draw."


def left_watching(run: Summary) -> Iterator[str]:
    if (waits := run.left_watching()).low > TOO_OFTEN:
        yield (
            f"In {short_name(run)}, someone is left watching: in {ROUGH_SHARE.say(waits.value)} of "
            "games a player sits out more than a quarter of the turns, and the first one out "
            f"misses {ROUGH_SHARE.say(run.of(WATCHED).average)} of an average game."
        )


def unfair(run: Summary) -> Iterator[str]:
    if not (seat := run.favoured_seat):
        return
    # The table's own figures, which are of all games: so it is set against a rival, not “even”.
    rival = min((n for n in range(1, run.players + 1) if n != seat), key=run.winner.count_of)
    (name, wins), (other, theirs) = (
        (seat_name(run.variant.rules, n), SHARE.say(run.wins(n).value)) for n in (seat, rival)
    )
    said = f"{short_name(run)} favours {name}, who wins {wins} of games to {theirs} for {other}."
    if run.asked_round:
        said += (
            " That comes of who is asked first whether to launch: asking round the table "
            f"(ask_order=round) makes it about {ROUGH_SHARE.say(run.asked_round.value)}."
        )
    yield said


def differences(comparison: Comparison, unit: str = "minutes") -> list[str]:
    """Each variant against the baseline."""
    words = {key.format(unit=unit): ways for key, ways in WAYS_TO_DIFFER.items()}
    rows = [comparison.row(COMPARED[key]) for key in words if COMPARED[key].suits(unit)]
    baseline = short_name(comparison.summaries[comparison.baseline])
    sentences = []
    for place, run in enumerate(comparison.summaries):
        cells = ((row.cells[place], words[row.measure.key]) for row in rows)
        ways = [way_it_differs(cell, phrases) for cell, phrases in cells if cell.differs]
        if place != comparison.baseline:
            found = series(ways) or "no difference beyond noise in length, comebacks or wars"
            sentences.append(capital(f"against {baseline}, {short_name(run)} has {found}."))
    return sentences


def way_it_differs(cell: Cell, less_and_more: tuple[str, str]) -> str:
    way = less_and_more[cell.baseline is not None and cell.estimate.value > cell.baseline.value]
    return f"{way} ({cell.change})" if cell.difference.is_finite else way


def on_topic(comparison: Comparison, topic: str) -> list[str]:
    match topic:
        case "fun":
            is_by_cards = all(goes_by_cards_held(run.rules) for run in comparison.summaries)
            return [on_the_course(comparison), *([] if is_by_cards else [STANDING])]
        case "comebacks":
            return [*on_threshold(comparison), *on_other_goals(comparison)]
        case "chains":
            return ["A chain, or combo, is all the wars of one turn."]
    return []


def on_other_goals(comparison: Comparison) -> Iterator[str]:
    for run in comparison.summaries:
        if not goes_by_cards_held(run.rules):
            leader = LEADS[run.rules.goal]
            yield (
                f"In {short_name(run)}, whoever has the {leader} leads, and a comeback is a win "
                f"from {behind_in_words(run.rules, far_behind(run.rules))}, or worse."
            )


def on_threshold(comparison: Comparison) -> Iterator[str]:
    """What the comeback threshold means in cards: for the baseline, if it goes by them."""
    runs = [comparison.summaries[comparison.baseline], *comparison.summaries]
    if not (run := next((each for each in runs if goes_by_cards_held(each.rules)), None)):
        return
    in_play = sum(deal_for(run.variant.rules).hand_sizes)
    cards = int(in_play * comeback_share(run.players, run.comeback_threshold))
    yield (
        f"A comeback is a win from {ROUGH_SHARE.say(run.comeback_threshold)} of an even share or "
        f"less: in {short_name(run)}, from {cards} of the {in_play} cards."
    )


def on_the_course(comparison: Comparison) -> str:
    games = count(games_followed(comparison.summaries[0].games), "game")
    return f"Dull stretches, settling and the shape are from the first {games} of each variant."
