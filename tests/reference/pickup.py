"""Turning cards on the table into a packet, first card uppermost."""

from tests.reference.cards import rank


def pick_up(game, receiver, cards_laid):
    if cards_laid:
        game.receive(receiver, packet(game, receiver, cards_laid))


def habits(rules):
    """One order alone is everyone's."""
    return rules.pickup if isinstance(rules.pickup, tuple) else (rules.pickup,) * rules.players


def packet(game, receiver, cards_laid):
    rules, habit = game.rules, habits(game.rules)[receiver.number - 1]
    others = game.seats_after(receiver)
    winner_first = [receiver, *others]
    # Sorting is stable, so a seat's cards stay in the order laid.
    order = {
        "random": lambda laid: laid.seat.number,
        "seat_order": lambda laid: laid.seat.number,
        "winner_first": lambda laid: winner_first.index(laid.seat),
        "loser_first": lambda laid: [*others, receiver].index(laid.seat),
        "newest_first": lambda laid: (-laid.war, winner_first.index(laid.seat)),
        "high_first": lambda laid: (-rank(rules, laid.card), laid.seat.number),
        "low_first": lambda laid: (rank(rules, laid.card), laid.seat.number),
    }[habit]
    cards = [laid.card for laid in sorted(cards_laid, key=order)]
    return game.chance.shuffled(cards) if habit == "random" else cards
