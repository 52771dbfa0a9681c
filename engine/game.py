"""One game: what it reports, and its events."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from engine.batch import LAST_GAME, Batch, checked, play_batch
from engine.columns import ENDINGS, FIRED, OF_THE_WINNER, PER_SEAT, SINGLE, TEXT
from engine.kernel.codes import NOBODY, EventKind
from engine.kernel.encoding import card_codes
from engine.reading.hands import read_hands
from engine.rules.cards import faces
from engine.rules.countries import COUNTRY, holders
from engine.rules.deals import Deal
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.suits import suits_matter
from engine.rules.variant import Variant, rules_of
from engine.words import series

AT_ONCE = 10_000  # events; the longest game has millions


def kinds(names: str) -> set[EventKind]:
    return {EventKind[name.upper()] for name in names.split()}


OF_A_CARD, OF_A_RANK = kinds("dealt radiation lay draw_up choose give_up"), kinds("name_wild")
OF_A_COUNT = kinds("pick_up bury give rescued stake value hand_over receive discard burn")
OF_A_COUNT |= kinds("points nukes ask option")
OF_AN_EFFECT = kinds("fire decline")
OF_ANOTHER_SEAT = kinds("declare_kamikaze negate steal swap")
OF_CONTESTANTS = kinds("compare small_war big_war kamikaze_war tie")


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a turn. The deal is turn 0."""

    turn: int
    kind: str
    seat: int | None = None  # who did it, or suffered it
    card: str | None = None  # with its suit, if a rule asks about suits
    count: int | None = None  # of cards; or of points or nukes gained, or a card's new value
    seats: tuple[int, ...] = ()  # the contestants, or the seat that it was done to
    effect: int | None = None  # that fired or was declined, from 1


def card_names(rules: Rules) -> dict[int, str]:
    """By their codes in the kernel."""
    named = card_codes(rules).items() if suits_matter(rules) else ()
    return dict(enumerate(faces(rules))) | {code: card for card, code in named}


def read_events(batch: Batch, first_turn: int = 0) -> Iterator[Event]:
    ranks, cards, players = faces(batch.rules), card_names(batch.rules), batch.rules.players
    names, turn, events = [event_kind.name.lower() for event_kind in EventKind], 0, batch.events
    if first_turn:
        starts = (events["event_kind"] == EventKind.TURN).nonzero()[0]
        turn, events = first_turn - 1, events[starts[first_turn - 1] :]
    parts = (events[at : at + AT_ONCE] for at in range(0, len(events), AT_ONCE))
    for event_kind, index, value in (row for part in parts for row in part.tolist()):
        kind, seat = names[event_kind], None if index == NOBODY else index + 1
        if event_kind == EventKind.TURN:
            turn += 1
        elif event_kind in OF_A_CARD:
            yield Event(turn, kind, seat, card=cards[value])
        elif event_kind in OF_A_RANK:
            yield Event(turn, kind, seat, card=ranks[value])
        elif event_kind in OF_AN_EFFECT:
            yield Event(turn, kind, seat, effect=value + 1)
        elif event_kind in OF_A_COUNT:
            yield Event(turn, kind, seat, count=value)
        elif event_kind in OF_ANOTHER_SEAT:
            yield Event(turn, kind, seat, seats=(value + 1,))
        elif event_kind in OF_CONTESTANTS:
            contestants = tuple(each + 1 for each in range(players) if value >> each & 1)
            yield Event(turn, kind, seats=contestants)
        else:
            yield Event(turn, kind, seat)


log = logging.getLogger("warlab")

# A whole deal as it is typed, or each hand in turn or by its label, as text or a list of cards.
Hands = str | Sequence[Iterable[object]] | Mapping[Any, Iterable[object]]

ONE_ORDER_OF_MANY = (
    "Counts such as “3 aces” say nothing of order. The cards were played as they were typed, and "
    "another order may have another winner."
)
POWER_USES = list(
    dict.fromkeys(
        f"{power.uses} ({series(map(COUNTRY.say, holders(key)))})"
        for key, power in POWERS.items()
        if power.uses
    )
)


def about(meaning: str, **options: Any) -> Any:
    return field(metadata={"meaning": meaning}, **options)


@dataclass(frozen=True)
class Game:
    """What a game reports. Seats count from 1. A tuple has an entry for each seat, but
    `fired` has one for each effect.
    """

    outcome: str = about("won, draw, endless (a position provably repeats) or unfinished")
    ending: str = about(f"what ended it: {', '.join(ENDINGS)}")
    winner: int | None = about("the winning seat, if any")
    turns: int = about("turns played")
    flips: int = about("times that cards were compared")
    staked: int = about("steps of laying that no comparison followed")
    reshuffles: int = about("won piles shuffled into a new hand")
    small_wars: int = about("Small Wars declared")
    big_wars: int = about("Big Wars declared")
    kamikaze_wars: int = about("Kamikaze Wars declared")
    longest_chain: str = about("the first of its longest chains, such as SSB, or empty")
    last_chain: str = about("the chain of its last turn, or empty")
    biggest_pot: int = about("the most cards on the table at once")
    lead_changes: int = about("times that another seat became the sole holder of the most cards")
    lowest_share: float | None = about("the winner's smallest share of the cards that seats held")
    race_lead_changes: int = about(
        "times that another seat became the sole leader in wars won, or in a goal other than cards"
    )
    race_deficit: int | None = about(
        "the most wars by which the winner was ever behind, or points or cards under such a goal"
    )
    graveyard: int = about("cards in the graveyard at the end")
    cards: tuple[int, ...] = about("cards held at the end")
    wars_won: tuple[int, ...] = about("turns won after one or more wars")
    top_cards: tuple[int, ...] = about("jokers and cards of the highest rank that it was dealt")
    nukes: tuple[int, ...] = about("nukes held at the end")
    launches: tuple[int, ...] = about("launches, free and negated ones included")
    steals: tuple[int, ...] = about("nukes stolen from others")
    irradiated: tuple[int, ...] = about("cards lost to radiation")
    power_uses: tuple[int, ...] = about(series(POWER_USES, "or"))
    chains: dict[str, int] = about("how many times each chain occurred")  # noqa: RUF009
    events: list[Event] = field(default_factory=list, repr=False, compare=False)
    sat_out: tuple[int, ...] = about("turns played while it was out", default=())
    points: tuple[int, ...] = about("points at the end", default=())
    fired: tuple[int, ...] = about("times that it fired", default=())
    choices: int = about("times that play waited for a held card or an optional rule", default=0)


MEANINGS: dict[str, str] = {f.name: f.metadata["meaning"] for f in fields(Game) if f.metadata}


def play(
    rules: Rules | Variant,
    seed: int = 1,
    game: int = 0,
    hands: Hands | None = None,
    *,
    record: bool = False,
) -> Game:
    """Plays that game of the run with that seed, or the given hands, each top card first.

    A hand with a label that names a seat, as in `"Red: Q 3 9"`, goes to that seat.
    With `record`, the game's `events` tell everything that happened.
    """
    rules = rules_of(rules)
    deal = None if hands is None else given_deal(rules, hands)
    batch = play_one(rules, seed, game, deal, record=record)
    return replace(only_game(batch), events=list(read_events(batch)))


def given_deal(rules: Rules, hands: Hands) -> Deal:
    if isinstance(hands, Mapping):
        hands = [f"{label}: {as_text(hand)}" for label, hand in hands.items()]
    typed = read_hands(rules, hands if isinstance(hands, str) else list(map(as_text, hands)))
    for remark in typed.remarks if typed.in_order else [*typed.remarks, ONE_ORDER_OF_MANY]:
        log.warning("%s", remark)
    return Deal.of_hands(typed.hands)


def as_text(hand: Iterable[object]) -> str:
    return hand if isinstance(hand, str) else ", ".join(map(str, hand))


def play_one(
    rules: Rules, seed: int, game: int, deal: Deal | None, *, record: bool = False
) -> Batch:
    number = checked("game", game, 0, LAST_GAME)
    return play_batch(rules, seed, range(number, number + 1), deal=deal, record=record)


def only_game(batch: Batch) -> Game:
    """Without its events."""
    columns, times = batch.columns, batch.chain_counts("times").tolist()
    report: dict[str, Any] = {name: columns[name].item() for name in SINGLE}
    report |= {name: columns.labels(name)[report[name]] for name in TEXT}
    report |= {} if report["winner"] else dict.fromkeys(OF_THE_WINNER)
    for each in (*PER_SEAT, FIRED):
        report[each] = tuple(columns[name].item() for name in columns.of_seats(each))
    return Game(**report, chains={c: n for c, n in zip(batch.chains, times, strict=True) if n})
