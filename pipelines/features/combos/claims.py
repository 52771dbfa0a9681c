"""What the games' authors said of them, beside what play shows."""

from dataclasses import dataclass

from engine import Variant
from engine.reading.chains import chain_name
from engine.words import capital
from pipelines import progress
from pipelines.features.combos.following import turns_opening_with
from pipelines.features.combos.hunt import Hunt, hunt
from pipelines.features.combos.pickup_claims import on_luck, on_own_card_first, on_rule_b
from pipelines.features.combos.records import last_chains
from pipelines.stats import intervals
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Summary
from pipelines.stats.units import SHARE
from pipelines.store.store import Store

CLAIM_GAMES = 100_000
SIGHTINGS = {
    "SBSSSBS": "His longest combo was {}.",
    "SSSS": "He once had a {}.",
    "BBBB": "A {} is the grail.",
}
FINAL_CHAIN = "SSBSB"


@dataclass(frozen=True)
class Claim:
    game: str
    said: str
    found: str


def claims(store: Store, seed: int, pace: Pace) -> list[Claim]:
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
    luck = on_luck(classic.rules, seed)
    longer = intervals.Estimate(1 - hour.value, 1 - hour.high, 1 - hour.low)
    return [
        Claim(classic.name, "Games often last over an hour.", f"{SHARE.with_interval(longer)} do."),
        *(Claim(classic.name, said, finding) for said, finding in luck.items()),
        *(Claim(modern.name, said, finding) for said, finding in found.items()),
    ]


def on_length(run: Summary) -> str:
    return (
        f"{SHARE.with_interval(run.routs())} are over within five minutes, and "
        f"{SHARE.with_interval(run.minutes.share_up_to(30))} within half an hour."
    )


def on_small_wars(run: Summary) -> str:
    return f"{SHARE.with_interval(turns_opening_with('S', run))} of turns open with one."
