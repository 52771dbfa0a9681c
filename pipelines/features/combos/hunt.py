"""The combo hunt: how often a chain turns up, and a game that has it."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from engine import Rules, progress, threads
from engine.batch import Watch, play_batch
from engine.reading.chains import chain_name
from engine.rules.cards import deck, ranks
from engine.rules.comparing import shortest_war
from engine.rules.countries import COUNTRY, holders
from engine.rules.deals import deal_for
from engine.rules.effects import in_force
from engine.rules.seats import seats
from engine.words import count, series
from pipelines.experts import expert_of
from pipelines.features.result import Answer
from pipelines.stats import intervals
from pipelines.stats.combos import COMMON
from pipelines.stats.intervals import Estimate
from pipelines.stats.units import ROUGH_SHARE, once_in, once_in_with_interval
from pipelines.store.shards import BATCH, DEFAULT_GAMES, checked_games, cut
from pipelines.store.workers import in_order

ENOUGH = 100  # sightings, for an interval of a fifth either way
LIMIT = 2_000_000
STRETCH = 2 * BATCH


@dataclass(frozen=True)
class Hunt(Answer):
    chain: str
    games: int = 0
    found: int = 0  # games with the chain, alone or inside a longer one
    exact: int = 0  # games with the chain alone
    example: int | None = None
    impossible: str = ""  # why, if it is

    @property
    def per_game(self) -> Estimate:
        return intervals.share(self.found, self.games)

    def __add__(self, later: "Hunt") -> "Hunt":
        example = later.example if self.example is None else self.example
        counts = (self.games + later.games, self.found + later.found, self.exact + later.exact)
        return Hunt(self.chain, *counts, example)

    def headline(self) -> str:
        name = chain_name(self.chain)
        if self.impossible:
            return f"{name} can't happen under these rules: {self.impossible}."
        if not self.found:
            return (
                f"{name} didn't turn up in {count(self.games, 'game')}, so it is {self.rarity(0)}."
            )
        return f"{name} turns up {self.rarity(self.found)}."

    def answer(self) -> list[str]:
        if not self.found:
            return [self.headline()]
        alone = f"turns up {self.rarity(self.exact)}" if self.exact else f"is {self.rarity(0)}"
        return [
            self.headline(),
            f"That counts it inside longer chains too. On its own it {alone}. "
            f"Seen in {self.found:,} of {count(self.games, 'game')}.",
        ]

    def rarity(self, found: int) -> str:
        chance = intervals.share(found, self.games)
        if not found:
            return f"rarer than once in {once_in(chance.high)} games"
        if chance.value >= COMMON:
            rounding = ROUGH_SHARE.fit(chance)
            return f"in {rounding.say(chance.value)} of games ({rounding.interval(chance)}%)"
        games, interval = once_in_with_interval(chance)
        return f"once in {games} games ({interval})"

    def data(self) -> dict[str, Any]:
        """A chain that is possible but wasn't seen has no `per_game`, only an upper bound."""
        unseen = 0 if self.impossible else None
        chance = Estimate(0, 0, 0) if self.impossible else self.per_game
        return {
            "chain": self.chain,
            "name": chain_name(self.chain),
            "games": self.games,
            "found": self.found,
            "per_game": chance.value or unseen,
            "low": chance.low,
            "high": chance.high,
            "exact_per_game": self.exact / self.games if self.exact else unseen,
            "example": self.example,
            "impossible": self.impossible or None,
            "verdict": self.headline(),
        }


def hunt(
    rules: Rules, chain: str, seed: int = 1, games: int = DEFAULT_GAMES, limit: int = LIMIT
) -> Hunt:
    """Plays `games` games, and on towards `limit` while the chain has been seen too seldom."""
    limit = max(checked_games(games), checked_games(limit))
    if reason := why_impossible(rules, chain):
        return Hunt(chain, impossible=reason)
    expert = expert_of(rules)

    def search(stretch: range, watch: Watch) -> Hunt:
        batch = play_batch(rules, seed, stretch, hunted=chain, watch=watch, expert=expert)
        found, example = batch.sightings
        exact = dict(zip(batch.chains, batch.chain_counts("games").tolist(), strict=True))
        return Hunt(chain, len(stretch), found, exact.get(chain, 0), example)

    total = Hunt(chain)
    stretches = [*cut(range(games), STRETCH), *cut(range(games, limit), STRETCH)]
    with closing(in_order(search, stretches, threads.allowed())) as results:
        for found in results:
            total += found
            progress.report(min(total.games / games, total.found / ENOUGH))  # it may end early
            if total.games >= games and total.found >= ENOUGH:
                break
    return total


def why_impossible(rules: Rules, chain: str) -> str:
    """Empty unless the rules plainly forbid it."""
    if "S" in chain and not rules.small_wars:
        return "they have no Small Wars"
    # Without such effects, the ranks on show alone decide what war there is.
    shown = {effect.then for effect in in_force(rules.effects).values() if effect.when == "shown"}
    has_two_ranks = len(ranks(rules)) == 2 and not rules.jokers
    if "S" in chain and rules.underdog and has_two_ranks and not shown:
        return "with two ranks and the underdog rule, no cards are one rank apart"
    if "K" in chain and (reason := why_no_kamikaze(rules, chain)):
        return reason
    if "B" in chain and rules.ties != "war" and not rules.war_cards and "war" not in shown:
        return "ties start no wars"
    is_by_rank = rules.maths == "off" and not shown
    needs_pairs = rules.short_war != "last_card" and not rules.war_cards and is_by_rank
    if needs_pairs and chain.count("B") > (pairs := matching_pairs(rules)):
        return f"each Big War takes a pair of equal cards, and the deck has {pairs or 'none'}"
    in_play = sum(deal_for(rules).hand_sizes)
    if (needed := cards_needed(rules, chain)) > in_play:
        return f"it takes at least {needed} cards on the table, and only {in_play} are in play"
    return ""


def why_no_kamikaze(rules: Rules, chain: str) -> str:
    if "K" in chain[1:]:
        return "a Kamikaze War can only start a chain"
    able = [seat for seat in seats(rules) if seat.power("kamikazes")]
    if not able:
        return (
            f"it takes {series(map(COUNTRY.say, holders('kamikazes')), 'or')}, with Kamikaze Wars"
        )
    if any(seat.style in ("hawk", "expert") for seat in able):
        return ""
    return f"{COUNTRY.say(able[0].country)}'s style of play never declares one"


def matching_pairs(rules: Rules) -> int:
    wilds = sum(hand.count("W") for hand in deal_for(rules).promised)
    return sum(copies // 2 for copies in Counter(deck(rules)).values()) + wilds


def cards_needed(rules: Rules, chain: str) -> int:
    """To declare its last war, two players must have laid all the cards of those before."""
    if rules.short_war in ("last_card", "fewer"):
        return 1 + len(chain)
    return 2 * (1 + sum(shortest_war(rules, war) for war in chain[:-1]))
