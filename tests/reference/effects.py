"""Effects: their conditions, their targets and their actions."""

from tests.reference.cards import WILD, matches, number, rank_name, suit, worth
from tests.reference.laying import lay
from tests.reference.pickup import pick_up

CLASSES = {"loses": 0, "plain": 1, "upsetting": 2, "wins": 3}


def switched_on(rules, when=None):
    """With their places."""
    effects = enumerate(rules.effects)
    return [(i, each) for i, each in effects if each.enabled and when in (None, each.when)]


def fire(game, when):
    for index, effect in switched_on(game.rules, when):
        for owner in [seat for seat in owners(game, when) if holds(game, effect, seat)]:
            has_a_use = not effect.uses or owner.uses[index] < effect.uses
            if owner in owners(game, when) and has_a_use and accepts(game, effect, owner):
                owner.uses[index] += 1
                for target in targets(game, effect, owner):
                    ACTIONS[effect.then](game, effect, owner, target)
                if effect.then == "swap":
                    break


def owners(game, when):
    turn = game.turn
    if when in ("shown", "war"):
        return list(turn.contestants)
    if when == "turn_ends":
        return game.seats_in()
    return [seat for seat in turn.seats if (seat is turn.winner) == (when == "won")]


def accepts(game, effect, seat):
    game.turn.choices += effect.optional
    return not effect.optional or seat.chooser.accepts(game, seat)


def holds(game, effect, owner):
    turn = game.turn
    compared = [seat for seat in turn.compared if seat is not owner]
    most = max(seat.cards for seat in game.seats if seat is not owner)
    stack = [] if effect.when == "turn_ends" else turn.stack(owner)
    conditions = {
        "card": lambda pattern: matches(pattern, owner.card),
        "against": lambda pattern: any(is_against(pattern, owner, seat) for seat in compared),
        "staked": lambda pattern: any(matches(pattern, laid.card) for laid in stack),
        "in_war": lambda is_so: is_so == bool(turn.chain),
        "standing": lambda how: owner.cards < most if how == "behind" else owner.cards > most,
        "margin": lambda margin: any(abs(s.value - owner.value) <= margin for s in compared),
        "every": lambda turns: len(game.turns) % turns == 0,
        "only": lambda who: who in (owner.number, owner.country),
    }
    asked = {key: getattr(effect, key) for key in conditions}
    return all(conditions[key](value) for key, value in asked.items() if value is not None)


def is_against(pattern, owner, other):
    is_same_suit = suit(owner.card) and suit(owner.card) == suit(other.card)
    return matches(pattern, other.card) or ("same_suit" in pattern and is_same_suit)


def targets(game, effect, owner):
    if effect.on in ("me", None):
        return [owner]
    present = game.turn.contestants if effect.when in ("shown", "war") else game.seats_in()
    if effect.on == "others":
        return [seat for seat in present if seat is not owner]
    if effect.when == "lost":
        return [game.turn.winner]
    others = [seat for seat in game.seats_after(owner) if seat in present]
    return [max(others, key=lambda seat: seat.cards)] if others else []


def changed(effect, value):
    if effect.then == "negative":
        return -value
    return effect.amount + (value if effect.then == "add" else 0)


def change_value(game, effect, owner, target):
    target.value = changed(effect, target.value)


def add_a_card(game, effect, owner, target):
    if game.playable(target):
        lay(game, [target])
        target.value += number(game.rules, game.unnamed_rank(target, game.turn.table[-1].card))


def give_class(game, effect, owner, target):
    target.card_class = CLASSES[effect.then]


def call_war(game, effect, owner, target):
    game.turn.calls.append(effect.amount)


def retreat(game, effect, owner, target):
    if len(game.turn.contestants) > 1:
        game.turn.contestants = [seat for seat in game.turn.contestants if seat is not target]


def reverse(game, effect, owner, target):
    game.reversed_until = len(game.turns) + effect.amount


def draw_up_to(game, seat, most):
    return [game.draw(seat) for _ in range(min(most, game.playable(seat)))]


def hand_over(game, effect, owner, target):
    giver, taker = (target, owner) if effect.then == "take" else (owner, target)
    if packet := draw_up_to(game, giver, effect.amount):
        game.receive(taker, packet)


def discard(game, effect, owner, target):
    game.graveyard.extend(draw_up_to(game, target, effect.amount))


def forfeit(game, effect, owner, target):
    game.graveyard.extend(target.won)
    target.won = []


def swap(game, effect, owner, target):
    owner.pile, owner.won, target.pile, target.won = target.pile, target.won, owner.pile, owner.won
    owner.held, target.held = target.held, owner.held


def keep(game, effect, owner, target):
    pick_up(game, target, game.turn.take_stack(target))


def burn(game, effect, owner, target):
    game.bury(game.turn.take_stack(target))


def score(game, effect, owner, target):
    cards = (rank_name(laid.card) for laid in game.turn.table if laid.card != WILD)
    on_the_table = (worth(game.rules, card) for card in cards)
    target.points += sum(on_the_table) if effect.amount == "table" else effect.amount


def gain_nukes(game, effect, owner, target):
    target.nukes = max(0, target.nukes + effect.amount)


ACTIONS = {
    **dict.fromkeys(("add", "counts", "negative"), change_value),
    **dict.fromkeys(("wins", "loses"), give_class),
    **dict.fromkeys(("take", "give"), hand_over),
    **{"draw": add_a_card, "war": call_war, "points": score, "nukes": gain_nukes},
    **{each.__name__: each for each in (retreat, reverse, discard, forfeit, swap, keep, burn)},
}
