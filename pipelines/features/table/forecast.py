"""A game in progress at a real table: who will win, how long it has left, and whether it ends."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine import InputError, Rules
from engine.batch import Batch, Watch, play_batch
from engine.rules.cards import JOKER, WILD, card_name
from engine.rules.choices import STYLE
from engine.rules.deals import Deal, cards_in_play, deal_for
from engine.rules.idle import has_chance
from engine.words import count, series
from pipelines.stats.comparison import seat_name
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.measuring import sample_of
from pipelines.stats.names import player_name
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Sample
from pipelines.stats.units import ROUGH_SHARE, duration
from pipelines.store.shards import BATCH, checked_workers, cut
from pipelines.store.simulate import DEFAULT_GAMES
from pipelines.store.workers import in_order


def strong_cards(rules: Rules) -> list[str]:
    """Those that a table is asked to count, since they decide most."""
    return [card for card in (rules.highest, JOKER, WILD) if cards_in_play(rules)[card]]


def deal_of_counts(
    rules: Rules, cards: Sequence[int], strong: Mapping[str, Sequence[int]], won: Sequence[int] = ()
) -> Deal:
    """Each seat holds `cards` in its hand and `won` in its won pile, the `strong` ones among them.

    The others are drawn at random from the deck.
    """
    deck, won = cards_in_play(rules), tuple(won) or (0,) * len(cards)
    held = [hand + pile for hand, pile in zip(cards, won, strict=True)]
    own = [Counter({card: n[seat] for card, n in strong.items()}) for seat in range(len(cards))]
    others = tuple(card for card in deck.elements() if card not in strong)
    rest = tuple(all_held - known.total() for all_held, known in zip(held, own, strict=True))
    refuse_odd_counts(rules, held, own)
    if (missing := sum(rest) - len(others)) > 0:
        names = series((f"{card_name(card)}{'s' if missing > 1 else ''}" for card in strong), "or")
        raise InputError(f"With {sum(held)} cards in play, someone has {missing} more {names}.")
    return Deal(others, rest, tuple(tuple(known.elements()) for known in own), won=won)


def refuse_odd_counts(rules: Rules, held: list[int], own: list[Counter[str]]) -> None:
    deck = cards_in_play(rules)
    if sum(held) > deck.total():
        raise InputError(f"That is {sum(held)} cards, but the deck has {deck.total()}.")
    for seat, (cards, known) in enumerate(zip(held, own, strict=True), start=1):
        if known.total() > cards:
            strong = series(count(n, card_name(card)) for card, n in known.items() if n)
            who = player_name(rules, seat)
            raise InputError(f"{who} can't have {strong} among {count(cards, 'card')}.")
    for card, copies in sum(own, Counter()).items():
        if copies > deck[card]:
            too_many = count(copies, card_name(card))
            raise InputError(f"That is {too_many}, but the deck has {deck[card]}.")


def cards_left_out(rules: Rules, deal: Deal) -> int:
    """Of those dealt. Only nukes take many out of a game."""
    return 0 if rules.mad else max(0, sum(deal_for(rules).hand_sizes) - sum(deal.hand_sizes))


def provisos(rules: Rules, deal: Deal) -> Iterator[str]:
    """What an answer rests on that the table hasn't said."""
    if missing := cards_left_out(rules, deal):
        piles = " If any are in won piles, enter those too." if rules.won_cards != "under" else ""
        yield f"The other {count(missing, 'card')} of the deck are taken to be out of play.{piles}"
    if rules.mad:
        styles = series(dict.fromkeys(map(STYLE.say, rules.styles)))
        yield f"Players are taken to decide as {styles}. Other choices can change the result."


def condition(rules: Rules, deal: Deal) -> str:
    """To go before a result that is certain only if the `provisos` hold."""
    if rules.mad:
        return "If everyone decides as Warlab would, "
    has_all = not cards_left_out(rules, deal)
    return "" if has_all else f"With just these {count(sum(deal.hand_sizes), 'card')}, "


def forecast(
    rules: Rules,
    deal: Deal,
    seed: int,
    pace: Pace,
    games: int = DEFAULT_GAMES,
) -> Sample:
    def play(batch: range, watch: Watch) -> Batch:
        return play_batch(rules, seed, batch, deal=deal, watch=watch)

    batches = list(cut(range(games), BATCH))
    return sample_of(list(in_order(play, batches, checked_workers(None))), pace)


def is_settled(rules: Rules, deal: Deal) -> bool:
    """Whether the deal alone decides everything."""
    return deal.in_order and not has_chance(rules)


def forecast_headline(rules: Rules, found: Sample) -> str:
    seat, *others = sorted(range(1, rules.players + 1), key=found.winner.count_of, reverse=True)
    wins, rivals = found.wins(seat), map(found.wins, others)
    if all(map(wins.differs_from, rivals)):
        odds = f"{seat_name(rules, seat)} wins {ROUGH_SHARE.say(wins.value)} of the time from here."
    else:
        odds = "It is too close to call."
    typical, long = (found.minutes.quantile(fraction) for fraction in (TYPICAL, LONG))
    if not typical.is_finite:
        return f"{odds} Most such games never end."
    if not long.value:
        return f"{odds} The game is already over."
    most = f", and 9 times in 10 it is over within {duration(long.value)}" if long.is_finite else ""
    return f"{odds} Expect about {duration(typical.value)} more{most}."
