"""A change from the Design page, set against the rules before it and nothing else."""

from dashboard.state import params
from dashboard.state.params import BASELINE, OPEN, SEED
from dashboard.state.session import session
from dashboard.state.variant_set import SLOTS, VariantSet
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.controls import action
from dashboard.widgets.downloads import made_from
from dashboard.widgets.jobs import stoppable
from engine import Variant
from engine.rules.seats import countries_of
from pipelines.lineups import at_a_table_of
from pipelines.render.standings import change_chart, on_the_change
from pipelines.stats.standings import GAMES_A_PAIRING, Standings, play_standings
from pipelines.store.shards import checked_workers

AFTER = params.number("after", 0, 0, len(SLOTS))  # its slot, or 0 to compare every variant


def compared_set() -> VariantSet:
    """The other variants wait. Opening the card of any brings them all back."""
    every, pair = session().variant_set, (BASELINE.value, AFTER.value)
    if OPEN.value in pair and len(every.drafts.keys() & set(pair)) == 2:
        return VariantSet({slot: every.drafts[slot] for slot in pair})
    AFTER.set(0)
    return every


def offer_the_others() -> None:
    if AFTER.value and (total := len(session().variant_set.drafts)) > 2:
        action(f"Compare all {total}", "stacks", AFTER.set, 0, type="tertiary")


def show_the_countries(answer: Container) -> None:
    """Compare's other figures are of one table, which says little of how even the countries are."""
    if not AFTER.value:
        return
    old, new = compared_set().variants().values()
    kinds = {(each.mad, each.players, countries_of(each)) for each in (old.rules, new.rules)}
    if len(kinds) > 1 or not new.rules.mad:
        return
    with display.explaining():
        if (before := standings_of(old, "before")) and (after := standings_of(new, "after")):
            with answer:
                display.note(on_the_change(before, after))
            made = made_from(f"{GAMES_A_PAIRING:,} games a pairing", old, new)
            colours = (BASELINE.value - 1, AFTER.value - 1)
            display.blocks([change_chart(before, after, colours)], made)


def standings_of(variant: Variant, when: str) -> Standings | None:
    asked = ("standings", at_a_table_of(variant, variant.rules.players).rules, SEED.value)
    played = (variant, GAMES_A_PAIRING, SEED.value, checked_workers(None))
    return stoppable(f"Playing the countries {when}", asked, lambda: play_standings(*played))
