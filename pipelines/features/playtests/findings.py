"""What a playtest found, in words and as data."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from engine.words import count, series
from pipelines.features.playtests.fitting import SETTLED, ChoiceFit, luck
from pipelines.features.playtests.playtest import LEVEL, Playtest
from pipelines.features.playtests.winners import DRAWS, Winners
from pipelines.stats.distribution import Distribution
from pipelines.stats.figures import estimate_data
from pipelines.stats.measures import TYPICAL
from pipelines.stats.pace import PACES, Pace
from pipelines.stats.timing import QUICKEST, SLOWEST
from pipelines.stats.units import MINUTES, ROUGH_SHARE, TURNS, Rounding, Unit, span

SECONDS = Unit("seconds", " s", " s")
MIDDLE = (0.1, 0.9)
OTHER_RULES = "Were they played by other rules?"
# Standard errors at which a test at our level notices a difference 8 times in 10.
NOTICED = NormalDist().inv_cdf(1 - LEVEL / 2) + NormalDist().inv_cdf(0.8)
LONGER_BY, EDGE = 0.25, 0.1  # the differences worth settling: in turns, and in a share of wins


def pace_rounding(found: Playtest) -> Rounding:
    pace = found.fit.pace
    is_fine = pace.high - pace.low < 0.5 or pace.value < QUICKEST
    return Rounding(SECONDS, 1 + is_fine)


def pace_shown(found: Playtest) -> float:
    """The one to play at is the one that was read out."""
    return float(pace_rounding(found).rounded(found.fit.pace.value))


def fitted(found: Playtest) -> str:
    pace, rounding = found.fit.pace, pace_rounding(found)
    return f"a pace of {rounding.number(pace.value)} seconds a turn ({rounding.interval(pace)})"


def first_flaws(found: Playtest, most: int) -> list[str]:
    if (rest := len(found.flaws) - most) <= 1:
        return list(map(str, found.flaws))
    return [*map(str, found.flaws[:most]), f"{rest:,} more are listed below."]


def headline(found: Playtest) -> str:
    """It names the rules, since the same times fit another pace under others."""
    of = f" of {next(iter(found.variants))}" if len(found.variants) == 1 else ""
    games = f"Your game{of} fits" if found.games == 1 else f"Your {found.games:,} games{of} fit"
    return f"{games} {fitted(found)}{verdict(found)}."


def on_the_usual_pace(found: Playtest, usual: Pace) -> str:
    """Whether the minutes that have been shown so far were right for this table."""
    pace, shown = found.fit.pace, f"Warlab now says, at {usual.turn:g} seconds a turn"
    ratio, may_be_luck = pace.value / usual.turn, pace.low <= usual.turn <= pace.high
    if may_be_luck and found.lengths_agree is False:
        return f"That doesn't rule out Warlab's present pace, {usual.turn:g} seconds a turn."
    if may_be_luck and abs(ratio - 1) < SETTLED:
        return f"Within luck, these games take as long as {shown}."
    way = f"{abs(ratio - 1):.0%} {'longer' if ratio > 1 else 'less time'} than"
    about = way if ratio < 2 else f"{ratio:.1f} times as long as"
    return f"These games take about {about} {shown}." + (
        " That could still be luck." if may_be_luck else ""
    )


def on_choosing(found: Playtest, fit: ChoiceFit | None) -> str:
    in_step = Pace.of_turn(pace_shown(found)).choice
    said = f"That pace allows {in_step:.1f} seconds more for each choice."
    if not fit:
        return f"{said} The log doesn't show the time of a choice apart from the rest."
    rest = "goes, as in your other games," if fit.is_all_fitted else "is"
    rounding = Rounding(SECONDS, 1)
    return (
        f"{said} If the rest of play {rest} at {fit.rest.turn:g} seconds a turn, a choice takes "
        f"{rounding.number(fit.seconds.value)} seconds ({rounding.interval(fit.seconds)})."
    )


def verdict(found: Playtest) -> str:
    """Agreement is left to the remarks: here it would read as if the usual pace were right."""
    tests = {"lengths": found.lengths_agree, "winners": found.winners_agree}
    if not found.is_believable:
        return ", which can't be real play of these rules"
    if failed := [name for name, agrees in tests.items() if agrees is False]:
        return f", but the {series(failed)} don't agree with the simulation"
    return ""


def remarks(found: Playtest) -> list[str]:
    return [*length_remarks(found), *([winners_remark(found.winners)] if found.winners else [])]


def length_remarks(found: Playtest) -> Iterator[str]:
    if not found.is_believable:
        yield (
            f"Real play takes {QUICKEST} to {SLOWEST} seconds a turn. Check the unit of the "
            "times, and that the games were played by these rules."
        )
    elif found.fit.pace.low > 2 * (child := PACES["child"].turn):
        yield f"That is over twice as slow as a child's {child:g} seconds. {OTHER_RULES}"
    doubted, by_turns, by_times = not found.lengths_agree, found.p_of_turns, found.p_of_times
    if found.turns and by_turns and doubted and by_turns <= LEVEL:
        figures = f"{typical_turns(*found.turns)}, and {most_games(*found.turns, TURNS)}"
        yield f"Lengths differ: {figures}. {OTHER_RULES}"
    if by_times and doubted and by_times <= LEVEL:
        yield f"Times are spread differently: {most_games(*found.minutes, MINUTES)}. {OTHER_RULES}"
    if not doubted and found.turns:
        yield f"Lengths agree, within luck: {typical_turns(*found.turns)}."
    elif not doubted:
        yield f"The spread of times agrees, within luck: {most_games(*found.minutes, MINUTES)}."


def logged_quantile(real: Distribution, fraction: float) -> float:
    """Between the games either side, as the log's own spreadsheet would have it."""
    return float(np.quantile(real.values, fraction))


def typical_turns(real: Distribution, simulated: Distribution) -> str:
    took, expected = logged_quantile(real, TYPICAL), simulated.quantile(TYPICAL).value
    return f"a typical game took {TURNS.say(took)}, against {TURNS.number(expected)} simulated"


def most_games(real: Distribution, simulated: Distribution, unit: Unit) -> str:
    took = span(unit.say, (logged_quantile(real, fraction) for fraction in MIDDLE))
    expected = span(unit.number, (simulated.quantile(fraction).value for fraction in MIDDLE))
    return f"most took {took}, against {expected} simulated"


def winners_remark(winners: Winners) -> str:
    """Of the side that is furthest ahead of what was expected."""
    side = max(winners.sides, key=lambda each: each.residual)
    games = f"{side.wins:,} of {count(side.games, 'game')}"
    took = f"{games} ended in a draw" if side.name == DRAWS else f"{side.name} won {games}"
    lead = "Winners agree, within luck" if winners.p_value > LEVEL else "Winners differ"
    return f"{lead}: {took}, against {ROUGH_SHARE.say(side.expected.value)} simulated."


def limits(found: Playtest) -> list[str]:
    """What so few games can and can't show, and how many more would settle it."""
    return [pace_limit(found), length_limit(found), winners_limit(found), *endless_limit(found)]


def pace_limit(found: Playtest) -> str:
    fit, rounding = found.fit, pace_rounding(found)
    counting, timing = fit.more_games(counting=True), fit.more_games(counting=False)
    if not counting:
        return f"The pace is settled: it is known to within {ROUGH_SHARE.say(fit.margin)}."
    known = (
        f"The pace could be from {span(rounding.number, (fit.pace.low, fit.pace.high))} seconds."
    )
    goal = f"To know it to within {SETTLED:.0%}"
    if fit.timed and timing > counting:
        return (
            f"{known} {goal}, time about {more(timing)}, or {counting:,} with their turns counted."
        )
    ask = f"time about {more(timing)}" if fit.timed else f"log about {more(counting)}"
    return f"{known} {goal}, {ask}."


def more(games: int) -> str:
    return count(games, "more game")


def turns_scatter(found: Playtest) -> float:
    return luck(found.pairs, lambda like: like.log_turns)


def more_for_lengths(found: Playtest) -> int:
    """With their turns counted."""
    needed = math.ceil((NOTICED * turns_scatter(found) / math.log1p(LONGER_BY)) ** 2)
    return max(0, max(1, needed) - found.fit.counted)


def length_limit(found: Playtest) -> str:
    counted, needed = found.fit.counted, more_for_lengths(found)
    if not counted:
        return (
            "Times alone can't tell long games from slow play, so other rules may pass for "
            f"another pace. About {count(needed, 'game')} with their turns counted would show "
            f"if the simulation were {LONGER_BY:.0%} out on length."
        )
    games = f"With the turns of {count(counted, 'game')}"
    if not needed:
        return f"{games}, it would show if the simulation were {LONGER_BY:.0%} out on length."
    factor = math.exp(NOTICED * turns_scatter(found) / math.sqrt(counted))
    error = f"by a factor of {factor:.1f}" if factor >= 2 else f"by {factor - 1:.0%}"
    return (
        f"{games}, the simulation could be out on length {error} before that is likely to show. "
        f"To catch {LONGER_BY:.0%}, count the turns of about {more(needed)}."
    )


def fewest_results(found: Playtest) -> int:
    """Of any side."""
    return min(side.games for side in found.winners.sides) if found.winners else 0


def more_for_winners(found: Playtest) -> int:
    """For an even chance, which takes most."""
    return max(0, math.ceil((NOTICED * 0.5 / EDGE) ** 2) - fewest_results(found))


def winners_limit(found: Playtest) -> str:
    played, needed = fewest_results(found), more_for_winners(found)
    worth = f"if a game that should be even were {odds(EDGE)}"
    if not found.winners:
        return f"Fairness needs each game's winning seat. About {needed:,} would show {worth}."
    each = " for a side" if played < found.winners.games else ""
    games, gap = count(played, "result") + each, NOTICED * 0.5 / math.sqrt(played)
    if not needed:
        return f"{games} would show {worth}."
    unseen = "almost any unfairness" if gap > 0.4 else f"anything short of {odds(gap)}"
    return (
        f"With {games}, {unseen} could pass for luck. To catch {odds(EDGE)}, log about "
        f"{more(needed)}{each}."
    )


def odds(edge: float) -> str:
    points = round(100 * edge)
    return f"{50 + points}:{50 - points}"


def endless_limit(found: Playtest) -> Iterator[str]:
    rates = {like: like.sample.rate("endless", "unfinished").value for _, like in found.pairs}
    if (share := float(np.mean([rates[like] for _, like in found.pairs]))) >= 0.01:
        yield (
            f"{ROUGH_SHARE.say(share)} of simulated games never end. The log is compared with "
            "those that do."
        )


def what_was_read(found: Playtest) -> list[str]:
    games = [f"{count(games, 'game')} of {name}" for name, games in found.variants.most_common()]
    games = games if len(games) <= 6 else [f"{found.games:,} games of {len(games)} set-ups"]
    return [f"It has {series(games)}.", *found.readings]


def playtest_data(found: Playtest) -> dict[str, Any]:
    fit, winners = found.fit, found.winners
    sides = [
        {"name": s.name, "wins": s.wins, "games": s.games, "simulated": estimate_data(s.expected)}
        for s in (winners.sides if winners else ())
    ]
    return {
        "games": found.games,
        "rows": [
            {"row": g.row, "minutes": g.seconds / 60, "winner": g.winner or None, "turns": g.turns}
            for g in found.log.games
        ],
        "pace": estimate_data(fit.pace),
        "headline": headline(found),
        "agrees": False not in (found.lengths_agree, found.winners_agree),
        "lengths": {
            "agree": found.lengths_agree,
            "p": found.p_of_lengths,
            "games_with_turns": fit.counted,
        },
        "winners": {"agree": found.winners_agree, "p": winners and winners.p_value, "sides": sides},
        "more_games": {
            "pace": fit.more_games(counting=not fit.timed),
            "pace_with_turns": fit.more_games(counting=True),
            "lengths": more_for_lengths(found),
            "winners": more_for_winners(found),
        },
        "variants": dict(found.variants),
        "remarks": remarks(found),
        "limits": limits(found),
        "read_as": list(found.readings),
        "problems": [
            {"row": flaw.row, "left_out": flaw.is_left_out, "problem": flaw.problem}
            for flaw in found.flaws
        ],
    }
