"""A game that never ends: its loop, and the smallest change of habit that breaks it."""

from engine import Game, Rules
from engine.game import only_game, play_one
from engine.limits import MOST_TURNS
from engine.rulebook.playing import pickup_in_words
from engine.rules.deals import Deal
from engine.words import count
from pipelines.features.replay.commentary import result

# From the smallest change of habit to the greatest.
OTHER_PICKUPS = ("winner_first", "loser_first", "high_first", "low_first", "newest_first", "random")


def played_out(rules: Rules, deal: Deal | None, seed: int = 1, number: int = 0) -> Game:
    """With great patience, so that a long loop is proven and not given up on."""
    patient = rules.change(give_up_after=MOST_TURNS // 3)
    return only_game(play_one(patient, seed, number, deal))


def loop_of(
    rules: Rules, game: Game, deal: Deal | None, seed: int = 1, number: int = 0
) -> tuple[int, int]:
    """The turns before the loop, and the turns in it.

    The kernel saw a position repeat within `game.turns`, so the loop is no longer than that, and
    the turns that follow are enough to find its length.
    """
    seen, most = game.turns, min(3 * game.turns, MOST_TURNS)
    longer = rules.change(turn_limit=most, give_up_after=most)
    turns = play_one(longer, seed, number, deal, record=True).recorded_turns()
    letters: dict[bytes, str] = {}
    story = "".join(letters.setdefault(turn, chr(len(letters))) for turn in turns)
    stretch = (most - seen) // 2
    length = seen - story.rfind(story[seen : seen + stretch], 0, seen + stretch - 1)
    unlike = (
        turn for turn in range(seen - length, 0, -1) if story[turn - 1] != story[turn - 1 + length]
    )
    return next(unlike, 0), length


def proof(rules: Rules, game: Game, deal: Deal | None, seed: int = 1, number: int = 0) -> str:
    before, length = loop_of(rules, game, deal, seed, number)
    return (
        f"From turn {before + 1:,} on, the same {count(length, 'turn')} are played over and over. "
        "Every card comes back to where it lay, and nothing is left to chance."
    )


def way_out(rules: Rules, deal: Deal | None, seed: int = 1, number: int = 0) -> str:
    for pickup in OTHER_PICKUPS:
        changed = rules.change(pickup=pickup)
        game = played_out(changed, deal, seed, number)
        if game.outcome in ("won", "draw"):
            outcome = (
                "Chance then breaks the loop." if pickup == "random" else result(changed, game)
            )
            return f"Pick up won cards another way: {pickup_in_words(rules, pickup)}. {outcome}"
    return "No way of picking up ends it. Agree on a number of turns, and let most cards win."
