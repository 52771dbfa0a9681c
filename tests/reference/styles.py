"""How a seat decides. A style is asked only about what the rules let it do.

To add one, subclass `Dove` and list it in `STYLES`.
"""

from enum import Enum, auto

from tests.reference.cards import LOWEST_RANK, top_rank


class Moment(Enum):
    OPENING_LOST = auto()
    WAR_DECLARED = auto()
    WAR_LOST = auto()


class Dove:
    def launches(self, game, seat, moment):
        return False

    def victim(self, game, seat, enemies):
        """Who gets the table and loses a nuke; nobody, if this seat keeps the table.

        `enemies` are those it may choose, round the table from this seat.
        """

    def negates(self, game, seat, launcher):
        return False

    def declares_having_lost(self, game, seat, target):
        return False

    def declares_having_won_or_tied(self, game, seat, target):
        return False

    def name_wild(self, game, seat, other_cards):
        return LOWEST_RANK if game.lowest_wins else top_rank(game.rules)


class Raider(Dove):
    def victim(self, game, seat, enemies):
        if not game.playable(seat):
            return None
        return next((enemy for enemy in enemies if game.playable(enemy)), None)

    def negates(self, game, seat, launcher):
        return True


class Hawk(Raider):
    def launches(self, game, seat, moment):
        return moment in (Moment.OPENING_LOST, Moment.WAR_LOST)

    def declares_having_lost(self, game, seat, target):
        return game.playable(seat) > game.rules.war_down


class Doomsday(Raider):
    def launches(self, game, seat, moment):
        return moment is Moment.WAR_DECLARED


class Thrifty(Raider):
    def launches(self, game, seat, moment):
        is_free = seat.free_strikes or seat.nukes > seat.safe_level or game.rules.radiation == "off"
        return moment is Moment.WAR_LOST and bool(is_free)


STYLES = {
    "dove": Dove(),
    "raider": Raider(),
    "hawk": Hawk(),
    "doomsday": Doomsday(),
    "thrifty": Thrifty(),
}
