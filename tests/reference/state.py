"""What there is to know about a game in progress, and how cards move between piles."""

from collections import Counter, deque
from dataclasses import dataclass, field

from tests.reference.cards import LOWEST_RANK, WILD, rank, top_rank
from tests.reference.chance import Chance
from tests.reference.powers import power


@dataclass(eq=False)
class Seat:
    number: int
    pile: deque  # top card first
    won: list = field(default_factory=list)  # top card first
    held: list = field(default_factory=list)  # oldest first
    chooser: object = None
    is_in: bool = True
    wars_won: int = 0
    points: int = 0
    uses: Counter = field(default_factory=Counter)  # of each effect, by its place

    # As of its latest comparison.
    card: str = ""
    value: object = 0
    card_class: int = 0

    # The rest is M.A.D. Wars.
    country: str = "none"
    style: object = None
    nukes: int = 0
    safe_level: int = 0
    free_strikes: int = 0
    kamikazes: int = 0
    negated: Counter = field(default_factory=Counter)  # launches it has negated, by enemy
    left_after_launches: list = field(default_factory=list)  # nukes held after each one it spent
    launches: int = 0
    steals: int = 0
    irradiated: int = 0
    power_uses: int = 0

    @property
    def cards(self):
        return len(self.pile) + len(self.won) + len(self.held)


@dataclass(eq=False)
class Laid:
    """A card on the table."""

    seat: Seat
    card: str
    war: int  # 0 for an opening card, 1 for the turn's first war, and so on
    rank: int | None = None  # settled when the card is first compared


@dataclass
class Turn:
    seats: list  # those at the table
    table: list = field(default_factory=list)  # the cards on it, in the order laid
    pot: int = 0  # cards laid
    contestants: list = field(default_factory=list)
    compared: list = field(default_factory=list)  # in the latest comparison
    calls: list = field(default_factory=list)  # for a war, in that: the stake of each, or None
    winner: Seat | None = None
    chain: str = ""
    flips: int = 0
    staked: int = 0
    choices: int = 0
    has_winner: bool = False  # since its latest war was declared
    war_winner: Seat | None = None  # whose `wars_won` it added to
    nuked: bool = False
    drawn: bool = False

    def stack(self, seat):
        return [laid for laid in self.table if laid.seat is seat]

    def take_stack(self, seat):
        stack = self.stack(seat)
        self.table = [laid for laid in self.table if laid not in stack]
        return stack


@dataclass
class Game:
    rules: object
    chance: Chance
    seats: list
    turns: list = field(default_factory=list)
    graveyard: list = field(default_factory=list)
    reshuffles: int = 0
    reversed_until: int = 0  # the last turn
    lowest_wins: bool = False  # in this turn
    shows_first: Seat | None = None  # the last to win a turn or a Kamikaze War

    @property
    def turn(self):
        return self.turns[-1]

    def seats_in(self):
        return [seat for seat in self.seats if seat.is_in]

    def seats_after(self, seat):
        """The other seats, round the table."""
        index = self.seats.index(seat)
        return self.seats[index + 1 :] + self.seats[:index]

    def in_asking_order(self, seats, after=None):
        """`after` is the winner or the launcher, if there is one."""
        if self.rules.ask_order == "seat":
            return seats
        last = after or self.seats[(len(self.turns) - 2) % len(self.seats)]
        return [seat for seat in (*self.seats_after(last), last) if seat in seats]

    def playable(self, seat):
        return seat.cards - (len(seat.won) if self.rules.won_cards == "aside" else 0)

    def has_others_to_play(self, seat):
        """Than those that it holds."""
        return self.playable(seat) > len(seat.held)

    def names_wilds(self, seat):
        return seat.country == "france" or bool(power(self.rules, seat.country, "wilds"))

    def unnamed_rank(self, seat, card):
        """What a card is played as, unless a style names another rank."""
        if card != WILD:
            return rank(self.rules, card)
        worst, best = sorted((LOWEST_RANK, top_rank(self.rules)), reverse=self.lowest_wins)
        return best if self.names_wilds(seat) else worst

    def strength(self, seat, card):
        return self.unnamed_rank(seat, card) * (-1 if self.lowest_wins else 1)

    def weakest(self, seat, cards):
        return min(cards, key=lambda card: self.strength(seat, card))

    def check_who_is_in(self):
        for seat in self.seats_in():
            seat.is_in = self.playable(seat) > 0

    def draw(self, seat):
        if not self.has_others_to_play(seat):
            seat.held.remove(card := self.weakest(seat, seat.held))
            return card
        if self.rules.won_cards == "reshuffle" and not seat.pile:
            seat.pile, seat.won = deque(self.chance.shuffled(seat.won)), []
            self.reshuffles += 1
        card = seat.pile.popleft()
        self.call_up_reserves()
        return card

    def receive(self, seat, packet):
        if self.rules.won_cards == "under":
            seat.pile.extend(packet)
        else:
            seat.won = packet + seat.won
        self.call_up_reserves()

    def call_up_reserves(self):
        if self.rules.won_cards == "reserve" and any(not seat.pile for seat in self.seats_in()):
            for seat in self.seats_in():
                seat.pile.extend(seat.won)
                seat.won = []

    def bury(self, cards_laid):
        self.graveyard.extend(laid.card for laid in cards_laid)
