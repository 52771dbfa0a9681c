"""The table of a game in progress."""

from engine import Rules
from pipelines.analysis.comparison import seat_name
from pipelines.analysis.measures import LONG, TYPICAL
from pipelines.analysis.summary import Sample
from pipelines.analysis.units import MINUTES, SHARE
from pipelines.tables.model import Entry, Table, labels


def forecast_table(rules: Rules, found: Sample) -> Table:
    seats = range(1, rules.players + 1)
    shares = {f"{seat_name(rules, seat)} wins": found.wins(seat) for seat in seats}
    shares |= {"A draw": found.rate("draw"), "No end": found.rate("endless", "unfinished")}
    rows = [[Entry(label), Entry.of(share, SHARE)] for label, share in shares.items()]
    rows += [
        [Entry(label), Entry.of(found.minutes.quantile(fraction), MINUTES)]
        for label, fraction in (("Typical time left", TYPICAL), ("If it runs long", LONG))
    ]
    caption = f"From {found.minutes.total:,} games played on from here, with 95% intervals."
    return Table("From here", caption, labels("From here", "Estimate"), rows)
