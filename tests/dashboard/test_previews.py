"""The deck's stops, and the tasks that preview them."""

import gc
from functools import partial

import pytest
from starlette.requests import Request

from dashboard.results import ahead_of_need, putting_off
from dashboard.server import prefetch
from dashboard.widgets.cards import DeckSize, deck_sizes
from engine import Rules, progress
from engine.rules.cards import deck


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


def ask(token, place=0):
    asked = {"token": token, "place": place, "text": "7"}
    answer = prefetch.serve(Request({"type": "http", "path_params": asked}))
    return answer.status_code, answer.body


def test_a_task_is_run_only_while_it_is_on_offer():
    offer = prefetch.Offer()
    offer.add(lambda text: f"[{text}]")
    assert ask(token := offer.token) == (200, b"[7]")
    assert ask(token, 1) == ask("guess") == (200, b"null")
    del offer
    gc.collect()
    assert ask(token) == (200, b"null")


def test_a_page_that_begins_to_run_puts_off_work_ahead_of_need():
    def task(_, is_interrupted):
        with ahead_of_need():
            if is_interrupted:
                putting_off.set()
            progress.report(1, 2)
            return "[1]"

    offer = prefetch.Offer()
    for is_interrupted in (True, False):
        offer.add(partial(task, is_interrupted=is_interrupted))
    assert [ask(offer.token, place) for place in (0, 1)] == [(204, b""), (200, b"[1]")]
