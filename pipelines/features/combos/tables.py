"""The tables of chains, and of the claims that are made about them."""

from engine.reading.chains import WAR_NAMES, chain_name
from pipelines.features.combos.claims import Claim
from pipelines.features.combos.following import what_follows
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.intervals import Estimate
from pipelines.stats.summary import Summary
from pipelines.stats.units import SHARE

MOST_ROWS = 8


def follows_table(run: Summary) -> Table:
    following = what_follows(run)
    kinds = next(iter(following.values()), {})
    rows = [
        [Entry(WAR_NAMES[war]), *(Entry.of(chance, SHARE) for chance in chances.values())]
        for war, chances in following.items()
    ]
    header = labels("After a", *(WAR_NAMES.get(kind, "Chain ends") for kind in kinds))
    return Table("What follows what", "", header, rows or [labels("No game had a war.")])


def last_chains_table(shares: dict[str, Estimate]) -> Table:
    rows = [
        [Entry(chain_name(chain) or "No war"), Entry.of(share, SHARE)]
        for chain, share in list(shares.items())[:MOST_ROWS]
    ]
    return Table("What the last turn holds", "", labels("Chain", "Share of games"), rows)


def claims_table(found: list[Claim]) -> Table:
    rows = []
    for game in dict.fromkeys(claim.game for claim in found):
        rows += [labels(game), *(labels(c.said, c.found) for c in found if c.game == game)]
    return Table(
        "The authors' claims", "", labels("The author says", "Play shows"), rows, prose=True
    )
