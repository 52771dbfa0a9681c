"""What the games' authors said of them, beside what play shows."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine import Event, Rules, Variant, play, progress, threads
from engine.reading.chains import chain_name
from engine.words import capital
from pipelines.features.combos.following import design_effect, turns_opening_with
from pipelines.features.combos.hunt import Hunt, hunt
from pipelines.features.combos.records import last_chains
from pipelines.render.table import Table, labels
from pipelines.stats import intervals
from pipelines.stats.habits import HabitMatchup, habit_name, play_matchups
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Summary
from pipelines.stats.units import SHARE
from pipelines.store.store import Store

CLAIM_GAMES, HABIT_GAMES = 100_000, 10_000
SIGHTINGS = {
    "SBSSSBS": "His longest combo was {}.",
    "SSSS": "He once had a {}.",
    "BBBB": "A {} is the grail.",
}
FINAL_CHAIN = "SSBSB"
FOLLOWED_GAMES = 40  # of some hundreds of cards each
SOON = 3  # turns
DEALT = 0  # the turn of a card that has not been won yet


def claims(store: Store, seed: int, pace: Pace) -> Table:
    classic, modern = Variant.preset("classic"), Variant.preset("20xx")
    with progress.step(0.3):
        old, new = (
            store.run(each, CLAIM_GAMES, seed) for each in progress.steps([classic, modern])
        )
    hour = summarise(old, classic, pace).minutes.share_up_to(60)
    run, ending = summarise(new, modern, pace), last_chains(new).get(FINAL_CHAIN)
    ended = Hunt(FINAL_CHAIN, CLAIM_GAMES).rarity(
        round(ending.value * CLAIM_GAMES) if ending else 0
    )
    found = {
        "It runs from a five-minute rout to about half an hour.": on_length(run),
        "Small Wars are surprisingly common.": on_small_wars(run),
        f"A game ended on {chain_name(FINAL_CHAIN)}.": f"{capital(ended)}.",
    }
    for chain, said in SIGHTINGS.items():
        with progress.step(0.1):
            seen = hunt(modern.rules, chain, seed, CLAIM_GAMES, CLAIM_GAMES)
        found[said.format(chain_name(chain))] = f"{capital(seen.rarity(seen.found))}."
    found |= on_own_card_first(modern.rules, seed) | on_rule_b(modern.rules, seed)
    longer = Estimate(1 - hour.value, 1 - hour.high, 1 - hour.low)
    of_classic = {"Games often last over an hour.": f"{SHARE.with_interval(longer)} do."}
    of_classic |= on_luck(classic.rules, seed)
    rows = []
    for game, tested in ((classic, of_classic), (modern, found)):
        rows += [labels(game.name), *(labels(*claim) for claim in tested.items())]
    caption = f"Tested on up to {CLAIM_GAMES:,} games of their own rules."
    header = labels("The author says", "Play shows")
    return Table("What the authors say", caption, header, rows, prose=True)


def on_length(run: Summary) -> str:
    return (
        f"{SHARE.with_interval(run.routs())} are over within five minutes, and "
        f"{SHARE.with_interval(run.minutes.share_up_to(30))} within half an hour."
    )


def on_small_wars(run: Summary) -> str:
    return f"{SHARE.with_interval(turns_opening_with('S', run))} of turns open with one."


def on_luck(classic: Rules, seed: int) -> dict[str, str]:
    (sorting,) = against("random", ["high_first"], classic, seed)
    answer = "Not so" if sorting.verdict != "unclear" else "It may be so"
    return {"Luck is all there is, and nobody plays it better.": f"{answer}: {result(sorting)}."}


def on_own_card_first(modern: Rules, seed: int) -> dict[str, str]:
    mixing, sorting = against("winner_first", ["random", "high_first"], modern, seed)
    said = "People take their own card first, and varying that is hardly a tactic."
    more = f"{habit_name(sorting.habit)} wins {SHARE.with_interval(sorting.wins)}"
    return {said: f"{result(mixing)}, and {more}."}


def against(usual: str, habits: list[str], rules: Rules, seed: int) -> list[HabitMatchup]:
    pairs = [(habit, usual) for habit in habits]
    return play_matchups(rules, pairs, HABIT_GAMES, seed, threads.allowed())


def result(matchup: HabitMatchup) -> str:
    return (
        f"{habit_name(matchup.habit)} wins {SHARE.with_interval(matchup.wins)} of games against "
        f"{habit_name(matchup.against)}"
    )


def on_rule_b(modern: Rules, seed: int) -> dict[str, str]:
    """Without a second pile to call up, won cards go straight under the hand."""
    kept, dropped = (circulation(r, seed) for r in (modern, modern.change(won_cards="under")))
    say = SHARE.with_interval
    return {
        "His Rule B, which brings both won piles back at once, holds back a card just won.": (
            f"{effect(kept.back_soon, dropped.back_soon)}, if the pile comes back unturned, newest "
            f"on top. Of won cards that are played again, {say(kept.back_soon)} are within {SOON} "
            f"turns, against {say(dropped.back_soon)} if they go straight under the hand."
        ),
        "Rule B also mixes the leader's cards a little.": (
            f"{say(kept.stirred)} of the won cards that the leader plays come up ahead of one won "
            f"earlier. Straight under the hand, {SHARE.say(dropped.stirred.value)} do."
        ),
    }


def effect(with_it: Estimate, without: Estimate) -> str:
    """Of a rule that is meant to lower a share."""
    if not with_it.differs_from(without):
        return "Not measurably"
    return "It does" if with_it.value < without.value else "The opposite"


class ReturningCard(NamedTuple):
    """A won card, as it is laid again."""

    waited: int  # turns
    is_the_leaders: bool
    overtook: bool  # a card that its owner won earlier, and still holds


@dataclass(frozen=True)
class Circulation:
    back_soon: Estimate  # of the won cards that were laid again
    stirred: Estimate  # of those that the leader laid: the ones that overtook


def circulation(rules: Rules, seed: int) -> Circulation:
    """Recorded games are followed with each card standing for the turn in which it was won.

    For rules without nukes or rescues, whose won cards go under the hand or in reserve.
    """
    recorded = (play(rules, seed, game, record=True).events for game in range(FOLLOWED_GAMES))
    followed = [list(returning_cards(rules, events)) for events in recorded]
    return Circulation(
        share_of_cards([[card.waited <= SOON for card in game] for game in followed]),
        share_of_cards([[c.overtook for c in game if c.is_the_leaders] for game in followed]),
    )


def share_of_cards(games: list[list[bool]]) -> Estimate:
    hits, totals = list(map(sum, games)), list(map(len, games))
    return intervals.clustered_share(sum(hits), sum(totals), design_effect(hits, totals))


def returning_cards(rules: Rules, events: Iterable[Event]) -> Iterator[ReturningCard]:
    seats = range(1, rules.players + 1)
    hands, piles = ({seat: deque[int]() for seat in seats} for _ in range(2))
    turn, leader = DEALT, None
    for event in events:
        if event.turn > turn:
            turn, leader = (
                event.turn,
                sole_leader({s: len(hands[s]) + len(piles[s]) for s in seats}),
            )
        if event.seat is None:
            if event.kind == "call_up_reserves":
                for seat in seats:
                    hands[seat] += piles[seat]
                    piles[seat].clear()
            continue
        hand, pile = hands[event.seat], piles[event.seat]
        if event.kind == "dealt":
            hand.append(DEALT)
        elif event.kind == "pick_up":
            put = pile.extendleft if rules.won_cards == "reserve" else hand.extend
            put([turn] * (event.count or 0))
        elif event.kind == "lay" and (won := hand.popleft()) != DEALT:
            yield ReturningCard(turn - won, event.seat == leader, min(hand, default=won) < won)


def sole_leader(held: dict[int, int]) -> int | None:
    most = max(held.values())
    first, *others = (seat for seat, cards in held.items() if cards == most)
    return None if others else first
