"""Everything that the kernel knows, in one record."""

from typing import Annotated

import numpy as np

from engine.kernel.codes import CardFeature, Decision, OfferFeature, Situation, When
from engine.kernel.compiler.structs import Byte, Constant, Float32, Int16, Int32, Struct, UInt64
from engine.limits import (
    MOST_ANSWERS,
    MOST_CARDS,
    MOST_EFFECTS,
    MOST_HELD,
    MOST_MAD_SEATS,
    MOST_RESCUED,
    MOST_SEATS,
    MOST_USES,
    REPERTOIRE,
)

CARD_ROOM = 256
assert MOST_CARDS < CARD_ROOM  # a count of cards must fit a byte
# A card that leaves a hand may bring a reshuffle or a call-up, be named, and start a war that is
# declared, staked and compared. A launch that is negated is two events, and the turn goes on.
EVENTS_A_CARD, EVENTS_A_SEAT = 8, 10 + MOST_RESCUED
MOST_NEGATIONS = MOST_MAD_SEATS * (MOST_MAD_SEATS - 1) * MOST_USES
# Every effect may be offered and fire for every seat at each comparison or war, with four events
# for each target. Meanwhile any card may be drawn up and given up, and a person asked questions.
EVENTS_OF_EFFECTS = MOST_EFFECTS * MOST_SEATS * (4 + 4 * (MOST_SEATS - 1))
EVENTS_OF_CHOICES = 2 * CARD_ROOM + 4 * MOST_HELD
EVENTS_OF_CARDS = (EVENTS_A_CARD + EVENTS_OF_EFFECTS + EVENTS_OF_CHOICES) * CARD_ROOM
MOST_EVENTS_A_TURN = EVENTS_OF_CARDS + 2 * MOST_NEGATIONS + EVENTS_A_SEAT * MOST_SEATS
FACES = 16  # room for thirteen ranks, the joker and the wild
NO_TIE = FACES - 1  # in place of a tied rank
RANK_BITS, SUIT_BITS = FACES - 1, 3 * FACES  # of a card. Its suit is 0 unless a rule asks about it.
CARD_CODES = 4 * FACES  # so a set of cards is one number, with a bit for each
ANY_CARD = NO_CARD = NOT_ASKED = -1
WHOLE = 360_360  # which every worth divides, so that a fraction of it is exact

# Copying a fixed number of cards is quicker than copying the right number, so lists have room to
# spare, and piles have it at both ends.
BLOCK = 16  # enough for most stacks
BIG_BLOCK = 64  # and for most piles
HAND_START, HAND_ROOM = BLOCK, 2048
WON_END = BLOCK + CARD_ROOM

Cards = Annotated[list[Byte], CARD_ROOM + BIG_BLOCK]
LONGEST_DUEL, MARGINS_AT_ONCE = 768, 64  # turns at one go
Margins = Annotated[list[Int16], LONGEST_DUEL + 2 * MARGINS_AT_ONCE]
FEATURES, FIRST_NEURONS, SECOND_NEURONS = 64, 64, 32
Features = Annotated[list[Float32], FEATURES]
FirstLayer = Annotated[list[Float32], FIRST_NEURONS]
SecondLayer = Annotated[list[Float32], SECOND_NEURONS]
LogOdds = Annotated[list[Float32], 1]
NoAndYes = Annotated[list[Int32], 2]
AnswerCounts = Annotated[list[Annotated[list[NoAndYes], 2 ** len(Situation)]], len(Decision)]
Seats = int  # a set of seats, one bit each


class EncodedEffect(Struct):
    seats: Seats  # that may own it
    against: int  # a set of cards, as is the next
    staked: int
    same_suit: bool
    asks_more: bool  # than `seats` and `card`
    in_war: int
    standing: int
    margin: int
    every: int
    is_limited: bool
    is_optional: bool
    action: int
    target: int
    amount: int
    scores_the_table: bool


class EncodedRules(Constant):
    """`Rules`, in numbers. What differs from seat to seat is in `Player`."""

    recording: bool  # no rule, but as constant
    players: int
    top_rank: int
    highest_rank: int
    wild: int  # the card, one above the joker
    war_lengths: Annotated[list[Annotated[list[Byte], FACES]], 3]  # by war, and the rank that tied
    small_wars: bool
    underdog: bool
    upset_by: Annotated[list[Int16], FACES]  # for each rank, those that upset it: a bit each
    war_ranks: int  # a bit each
    odd_ranks: int  # with which the highest card may not simply win
    upsetting_ranks: int
    has_special_cards: bool  # whose worth in the hand isn't just their rank
    lowest_value: int  # of the lowest rank
    lowest_wins: bool
    choose_from: int
    refills_each_turn: bool
    shows_in_turn: bool
    maths: int
    cards_up: int
    ties: int
    war_size: int
    has_odd_ties: bool  # that `war_lengths` doesn't settle
    earlier_big_wars: int  # than the position that games start from
    goal: int
    to_win: int  # the points, or cards, that end the game
    everyone_joins: bool
    short_war: int
    won_cards: int
    turn_limit: int
    wars_to_win: int
    stop_at_first_out: bool
    rescue: int
    can_loop: bool  # no chance and no clock, so the cards may go round for ever
    can_repeat: bool  # and no decisions either, so a repeated position proves that they will
    mad: bool
    radiation: int
    radiation_below: int
    radiation_every: int
    dose_rate: float  # doses a turn
    returns_last_only: bool
    asks_round: bool
    effect_count: int
    effects_at: Annotated[list[int], len(When)]  # a bit for each that is switched on
    effects_by_card: Annotated[list[Int16], CARD_CODES]  # and for each whose `card` it matches
    effects: Annotated[list[EncodedEffect], MOST_EFFECTS]
    worths: Annotated[list[Byte], CARD_CODES]
    worths_in_answers: Annotated[list[Int16], CARD_CODES]  # of Maths War, after its effects


class Arsenal(Struct):
    nukes: Int32
    launches_below_safe: Int32  # nukes spent that left it below its own safe level
    launches_below_usual: Int32  # and below the usual one, which a power may lower
    free_strikes: Byte
    kamikazes: Byte
    negations: Annotated[list[Byte], MOST_MAD_SEATS]  # left, against each enemy


CardWeights = Annotated[list[Int16], CardFeature.FIRES + MOST_EFFECTS]
OfferWeights = Annotated[list[Int16], len(OfferFeature)]


class Policy(Struct):
    """A weight for each feature. The card with the greatest sum is picked; 0 or more accepts."""

    cards: Annotated[list[Annotated[list[CardWeights], 2]], 2]  # in a war? with a card to see?
    offers: Annotated[list[OfferWeights], MOST_EFFECTS]


class Player(Struct):
    """What a seat starts every game with."""

    from_stock: int
    promised: Cards
    promised_count: int
    won_count: int  # of its cards, the last so many are a won pile
    pickup: int
    style: int
    arsenal: Arsenal
    safe_level: int
    nuke_every: int
    nuke_wars: int
    wilds: int
    names_wilds: bool
    policy: Policy


class Piles(Struct):
    hand: Annotated[list[Byte], HAND_ROOM + BIG_BLOCK]  # from `top` up to `end`
    top: int
    end: int
    won: Annotated[list[Byte], WON_END + BIG_BLOCK]  # grows backwards, to read top card first
    won_count: int
    held_count: int
    held: Annotated[list[Byte], MOST_HELD]  # oldest first


class Landmark(Struct):
    """A seat's part of a position, kept for finding cycles."""

    hand: Cards
    in_hand: int
    won: Cards
    won_count: int
    wars_won: int


class Rest(Struct):
    """The turns between which an expert lets battles pass."""

    since: int
    until: int


class SeatState(Struct):
    piles: Piles
    stack: Cards  # what it laid this turn
    laid_before: Cards  # how much of that came before each of the turn's wars
    laid: int
    newest: int  # of those cards, until it is compared: then `NO_CARD`
    card: int  # that it last compared
    shown: int  # the rank that it was played as
    value: int  # its number after any effects, or its answer in Maths War
    card_class: int
    strength: int  # class and value together, the greatest being best
    arsenal: Arsenal
    lowest_share: int
    race_deficit: int
    landmark: Landmark
    after_losing: Rest
    after_winning: Rest


class SeatTally(Struct):
    cards: Int16
    top_cards: Int16
    wars_won: Int32
    sat_out: Int32  # until the game ends, the turns played before it was out


class NukeTally(Struct):
    nukes: Int32
    launches: Int32
    steals: Int32
    irradiated: Int32
    power_uses: Int32


class Tally(Struct):
    """What a game reports. Chains are nodes of the chain tree."""

    outcome: Int32
    ending: Int32
    winner: Int32
    turns: Int32
    flips: Int32
    staked: Int32
    reshuffles: Int32
    small_wars: Int32
    big_wars: Int32
    kamikaze_wars: Int32
    longest_chain: Int32
    last_chain: Int32
    biggest_pot: Int32
    lead_changes: Int32
    lowest_cards: Int32
    lowest_total: Int32
    race_lead_changes: Int32
    race_deficit: Int32
    graveyard: Int32
    choices: Int32
    seats: Annotated[list[SeatTally], MOST_SEATS]
    armed: Annotated[list[NukeTally], MOST_MAD_SEATS]


class EffectTally(Struct):
    """What a game with effects reports as well. Other games are spared copying it."""

    points: Annotated[list[int], MOST_SEATS]
    fired: Annotated[list[int], MOST_EFFECTS]


class EffectCounts(Struct):
    tally: EffectTally
    uses_left: Annotated[list[Annotated[list[Byte], MOST_SEATS]], MOST_EFFECTS]
    reversed_turns: int  # still to come


class EventCode(Struct):
    event_kind: Byte
    seat: Annotated[int, np.int8]
    value: Int16


class TurnScore(Struct):
    """How a game stands after a turn, or after the deal. Its counts are of the game so far."""

    cards: Annotated[list[Byte], MOST_SEATS]
    leader: Annotated[int, np.int8]  # in a race or under another goal, by that
    had_action: Byte  # a war or a launch, in that turn
    flips: Int32
    staked: Int32
    reshuffles: Int32
    choices: Int32


class Sightings(Struct):
    """A chain to look for inside every turn's chain, and the games that have it."""

    chain: Cards
    length: int
    games: int
    first_game: int
    latest_game: int


class Battle(Struct):
    """What two cards decide when they are the only two."""

    packets: Annotated[list[Annotated[list[Byte], 2]], 2]  # won, by the toss of a coin
    war: Byte
    outcome: Byte  # the winner, or the cards of the war
    gains: Annotated[list[Byte], 2]  # the cards that each seat picks up


class Network(Struct):
    """From an expert's features, through two layers, to its log-odds of winning."""

    first_weights: Annotated[list[FirstLayer], FEATURES]
    first_biases: FirstLayer
    second_weights: Annotated[list[SecondLayer], FIRST_NEURONS]
    second_biases: SecondLayer
    last_weights: Annotated[list[LogOdds], SECOND_NEURONS]
    last_biases: LogOdds


class Judgement(Struct):
    position: UInt64
    chance: float


class Precedents(Struct):
    """Answers to questions that differ only in how the cards are split: a bit for each split."""

    question: UInt64
    known: Int32
    yes: Int32


class TrainingSample(Struct):
    """A position that a seat was in."""

    features: Features
    game: Int32
    seat: Int32


class Training(Struct):
    explores_until: int  # the turn; 0 except when fitting
    turns_a_sample: int  # of those without a war or a launch
    samples: int  # taken so far


class Orders(Constant):
    """Answers that overrule a seat's own way of playing: see `orders.py`."""

    seats: Seats  # that have any
    always: Annotated[list[int], MOST_SEATS]  # a bit for each kind of question
    never: Annotated[list[int], MOST_SEATS]
    people: Seats  # who gave the `answers`, in this game
    game: int
    answered: int
    fork_turn: int  # the turn, or else the question, at which rollouts leave that game
    fork_question: int
    fork_seat: int  # from whose place they are seen, or NOBODY
    fork_answer: int  # that it then tries
    answers: Annotated[list[Byte], MOST_ANSWERS]


class Signals(Struct):
    """Shared with the thread that waits for a batch."""

    stop: bool
    next_game: int


class GameState(Struct):
    # Set once for a batch of games.
    network: Network
    orders: Orders
    rules: EncodedRules
    players: Annotated[list[Player], MOST_SEATS]
    stock: Cards
    stock_count: int
    deal_in_order: bool
    resumes: bool  # from a position part-way through a game
    takes_fast_paths: bool
    duel_is_open: bool
    melee_is_open: bool
    battles: Annotated[list[Battle], FACES * FACES]
    all_seats: Seats
    expert_seats: Seats
    learnt_seats: Seats  # those that take a policy from the `repertoire`
    kamikaze_seats: Seats
    launching_seats: Seats  # those whose styles ever launch
    building_seats: Seats  # those that gain nukes
    by_war_seats: Seats  # those that pick up war by war
    seed: UInt64
    give_up_after: int  # cut short when people are asked what they haven't answered

    # The game in progress.
    number: int
    rng: UInt64
    seats: Annotated[list[SeatState], MOST_SEATS]
    seats_in: Seats
    leader: int
    race_leader: int
    last_winner: int
    asked: int  # questions put to people, or `NOT_ASKED` once they have left
    answer_to_try: int
    longest_chain_length: int
    has_landmark: bool
    next_landmark: int  # the turn at which the next one is set
    tally: Tally
    blank_tally: Tally
    so_far: EffectCounts
    at_the_start: EffectCounts

    # The turn in progress.
    at_table: Seats
    contestants: Seats
    first_contestants: Seats
    compared: Seats  # in the latest comparison
    seen: Seats  # whose chosen cards are on show, while others are choosing
    lowest_wins: bool
    is_war_called: bool  # by an effect
    stake: int  # of the Big War that the latest verdict started, if it has its own
    opening_war: int
    tied_rank: int  # in the latest verdict
    chain: Cards
    chain_length: int
    earners: Seats  # whose war has won them a nuke, until it is built
    nuked: bool
    drawn: bool
    packet: Cards
    event_count: int

    # The duel in progress.
    war_lengths: Cards  # of the turn's chain
    card_margins: Margins
    race_margins: Margins

    # The batch in progress.
    hunt: Sightings
    answers: Annotated[list[AnswerCounts], MOST_MAD_SEATS]
    training: Training
    chain_nodes: int
    events_kept: int
    scores_kept: int
    out_of_room: bool
    memory_mask: int  # the part of each memory that is in use
    twins: Annotated[list[Byte], MOST_MAD_SEATS]  # the first seat that the expert sees as alike

    # Last, since these are large and need no blank start: see `SCRATCH`.
    repertoire: Annotated[list[Policy], REPERTOIRE]
    precedents: Annotated[list[Precedents], 2**14]
    judgements: Annotated[list[Judgement], 2**15]
    events: Annotated[list[EventCode], MOST_EVENTS_A_TURN]


SCRATCH = ("repertoire", "precedents", "judgements", "events")
