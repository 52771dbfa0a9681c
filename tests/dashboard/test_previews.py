"""The deck's stops, the tasks that preview them, and the runs that those leave."""

import gc

import pytest

from dashboard.server import prefetch
from dashboard.state.decks import DeckSize, deck_sizes
from engine import Rules, Variant
from engine.rules.cards import deck
from pipelines import progress


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules.preset("20xx"), Rules(decks=2, lowest="9"), Rules(highest="10", suits=2)],
)
def test_each_stop_gives_the_deck_that_it_names(rules):
    values = dict(rules)
    sizes = deck_sizes(values)
    assert rules.change(**DeckSize.of(values).settings(values)) == rules
    assert len({size.label(values) for size in sizes}) == len(sizes)
    assert sizes[-1] == (4, 13)
    for size in sizes:
        cards = len(deck(rules.change(**size.settings(values))))
        assert size.label(values).endswith(f"{cards} cards")


def test_a_task_is_run_only_while_it_is_on_offer():
    offer = prefetch.Offer()
    path = offer.add(lambda: "[1]").removeprefix(".")
    others = (f"/prefetch/{offer.token}/1/", "/task/guess/0/")
    assert [prefetch.run(each) for each in (path, *others)] == ["[1]", None, None]
    del offer
    gc.collect()
    assert prefetch.run(path) is None


def test_a_page_that_begins_to_run_ends_a_task():
    def interrupted():
        prefetch.call_off()
        progress.report(1, 2)
        return "[1]"

    offer = prefetch.Offer()
    addresses = map(offer.add, [interrupted, lambda: progress.report(1, 2) or "[2]"])
    assert [prefetch.run(each.removeprefix(".")) for each in addresses] == [None, "[2]"]


def test_a_run_played_ahead_is_listed_only_once_it_is_asked_for(store):
    classic, other = Variant.preset("classic"), Variant.preset("20xx")
    asked = store.run(classic, 10)
    ahead = [store.run(each, 20, ahead=True) for each in (classic, other)]
    assert [run.id for run in store.runs()] == [asked.id]
    store.run(other, 20)
    assert {run.id for run in store.runs()} == {run.id for run in ahead}
