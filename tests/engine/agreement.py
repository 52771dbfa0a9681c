"""Playing a game in both the kernel and the reference, and insisting that they agree."""

from dataclasses import asdict

import numba
import pytest

from engine import play
from engine.batch import has_an_expert
from tests import reference

# The kernel is sure to prove a cycle only if it may play this many times as long as the reference.
BRENT_DELAY = 3


def play_both(rules, **deal):
    """Returns the kernel's game."""
    game = play(rules, **deal)
    events = play(rules, **deal, record=True).events if has_an_expert(rules) else ()
    if numba.config.BOUNDSCHECK:  # test_bounds.py looks for overruns; the usual run has compared
        return game
    expected = reference.play(rules, **deal, events=events)
    if expected.outcome == "endless":
        may_give_up = rules.give_up_after < BRENT_DELAY * expected.turns
        assert game.outcome in (("endless", "unfinished") if may_give_up else ("endless",))
        return game
    fields = asdict(expected)
    fields["lowest_share"] = pytest.approx(expected.lowest_share)
    assert {name: getattr(game, name) for name in fields} == fields
    return game
