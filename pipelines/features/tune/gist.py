"""How the tuner's rules differ from the game that the players know, in a line."""

from collections.abc import Iterator

from engine import Rules
from engine.rules.cards import deck, ranks
from engine.rules.seats import seats
from engine.rules.settings import SETTINGS
from engine.words import capital, count, series


def gist_of(known: Rules, rules: Rules) -> str:
    """Without the comma, "first to win 5 wars and Small Wars" would read as one rule."""
    changes = series(differences(known, rules), serial_comma=True)
    return f"{capital(changes)}." if changes else ""


def differences(known: Rules, rules: Rules) -> Iterator[str]:
    if rules.maths != known.maths:
        yield SETTINGS["maths"].say(rules.maths).lower()
    if rules.wars_to_win != known.wars_to_win:
        race = count(rules.wars_to_win, "war")
        yield f"first to win {race}" if rules.wars_to_win else "play to the last card"
    yield from new_play(known, rules)
    yield from new_endings(known, rules)
    helped = [seat.name for seat in seats(rules) if seat.head_start or seat.best_cards]
    if helped:
        yield f"a head start for {series(helped)}" if len(helped) <= 3 else "head starts"


def new_play(known: Rules, rules: Rules) -> Iterator[str]:
    if (set(ranks(rules)), rules.suits, rules.decks) != (
        set(ranks(known)),
        known.suits,
        known.decks,
    ):
        yield f"a deck of {len(deck(rules))}"
    if rules.jokers != known.jokers:
        yield count(rules.jokers, "joker") if rules.jokers else "no jokers"
    if rules.deal != known.deal:
        yield "a shuffled deal"
    if rules.small_wars != known.small_wars:
        yield "Small Wars" if rules.small_wars else "no Small Wars"
    if rules.war_down != known.war_down:
        yield f"{count(rules.war_down, 'card') if rules.war_down else 'no cards'} staked in a war"
    if rules.won_cards != known.won_cards:
        yield f"won cards {SETTINGS['won_cards'].say(rules.won_cards).lower()}"
    if rules.underdog != known.underdog:
        yield "no underdog"


def new_endings(known: Rules, rules: Rules) -> Iterator[str]:
    if rules.turn_limit and rules.turn_limit != known.turn_limit:
        yield f"most cards after {count(rules.turn_limit, 'turn')}"
    if rules.rescue != known.rescue:
        gift = f"{count(rules.rescue, 'card')} for anyone who runs out"
        yield gift if rules.rescue else "no rescue"
    if rules.stop_at_first_out != known.stop_at_first_out:
        yield f"{'stop' if rules.stop_at_first_out else 'play on'} when anyone runs out"
