"""What the expert does with held cards and optional effects, as seen in its recorded games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from engine import Rules, progress
from engine.batch import play_batch, play_for_scores
from engine.game import Event, read_events
from engine.reading.cards import rank_of
from engine.rules.cards import WILD, faces, ranks
from engine.rules.seats import choosers
from engine.words import capital
from pipelines.stats.strategies import offers_at

MOST_EVENTS = 120_000
LONGEST = 1000  # turns of any one game
FEWEST = 30  # decisions, to say anything of them
NEARLY_ALL = 0.95
CLOSE = 3  # ranks
PLAYS = ("its weakest card", "its strongest card", "just enough to win", "a card that ties")
OTHER = "a card in between"

Facts = frozenset[str]


class Pick(NamedTuple):
    moment: str
    sight: str  # what it had seen, where cards are shown in turn
    plays: Facts  # each that describes the card


class Tendency(NamedTuple):
    situation: str
    deed: str
    times: int
    chances: int

    @property
    def share(self) -> float:
        return self.times / self.chances


@dataclass
class Watcher:
    """Follows the events as someone standing behind each player would. Cards are their ranks."""

    rules: Rules
    held: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    laid: dict[int, int] = field(default_factory=dict)  # each seat's latest, in this turn
    chosen: list[int] = field(default_factory=list)  # since the last comparison
    at_war: bool = False
    is_reversed: bool = False
    turn: int = 0
    picks: list[Pick] = field(default_factory=list)
    answers: defaultdict[int, list[tuple[Facts, bool]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def watch(self, events: Iterable[Event], leaders: Sequence[int]) -> None:
        """One game, and who led before each of its turns."""
        self.held.clear()
        places = {face: rank for rank, face in enumerate(faces(self.rules))}
        for event in events:
            if event.turn != self.turn:
                self.turn, self.at_war, self.is_reversed = event.turn, False, False
                self.laid, self.chosen = {}, []
            if event.effect:
                own = [*self.circumstances(event.seat or 0, leaders[event.turn - 1])]
                facts = frozenset([*own, *map(" and ".join, combinations(own, 2))])
                self.answers[event.effect].append((facts, event.kind == "fire"))
            else:
                self.follow(event, event.seat or 0, places[rank_of(event.card or WILD)])

    def follow(self, event: Event, seat: int, rank: int) -> None:
        match event.kind:
            case "draw_up":
                self.held[seat].append(rank)
            case "choose":
                self.note_a_pick(self.held[seat], rank)
                self.held[seat].remove(rank)
            case "give_up":
                self.held[seat].remove(rank)
            case "swap":
                (other,) = event.seats
                self.held[seat], self.held[other] = self.held[other], self.held[seat]
            case "lay":
                self.laid[seat] = rank
            case "compare":
                self.laid, self.chosen = (
                    {n: r for n, r in self.laid.items() if n in event.seats},
                    [],
                )
            case "small_war" | "big_war" | "kamikaze_war":
                self.at_war = True
            case "reversed":
                self.is_reversed = True

    def strength(self, rank: int) -> int:
        return -rank if self.rules.lowest_wins != self.is_reversed else rank

    def note_a_pick(self, hand: Sequence[int], rank: int) -> None:
        """Not if it had no choice, or held a wild, which has no one strength."""
        held, card = sorted(map(self.strength, hand)), self.strength(rank)
        plays, sight = [card == held[0], card == held[-1], False, False], ""
        if self.rules.showing == "in_turn" and self.chosen:
            better = [each for each in held if each > max(self.chosen)]
            plays[2:] = better[:1] == [card], card == max(self.chosen)
            sight = f", when it {'can' if better else 'cannot'} beat what is on show"
        elif self.rules.showing == "in_turn":
            sight = ", when it shows first"
        self.chosen.append(card)
        if held[0] != held[-1] and faces(self.rules).index(WILD) not in hand:
            fitting = frozenset(play for play, fits in zip(PLAYS, plays, strict=True) if fits)
            moment = "in a war" if self.at_war else "in a battle"
            self.picks.append(Pick(moment, sight, fitting or frozenset([OTHER])))

    def circumstances(self, seat: int, leader: int) -> Iterator[str]:
        yield "there is a war" if self.at_war else "there is no war"
        yield "it is ahead" if leader == seat else "it isn't ahead"
        others = [self.strength(rank) for other, rank in self.laid.items() if other != seat]
        if seat in self.laid and others:
            gap = self.strength(self.laid[seat]) - max(others)
            part = 3 * self.laid[seat] // len(ranks(self.rules))
            yield f"its card is {('low', 'middling', 'high')[min(part, 2)]}"
            yield f"it is {'winning' if gap > 0 else 'losing' if gap else 'tied'}"
            if abs(gap) <= CLOSE:
                yield f"the cards are within {CLOSE} ranks"
            if -CLOSE <= gap <= 0:
                yield f"it is tied or losing by up to {CLOSE} ranks"


def tendencies_in(
    experts: Rules, seed: int, most_games: int, but_for: Collection[str]
) -> list[Tendency]:
    """From the start of each game, for as many as give enough events.

    `but_for` names the effects that take no skill, where any pattern in its answers is noise.
    """
    if not choosers(experts):
        return []
    watcher, seen = Watcher(experts), 0
    brief = experts.change(give_up_after=min(experts.give_up_after, LONGEST))
    for game in range(most_games):
        games = range(game, game + 1)
        batch = play_batch(brief, seed, games, record=True)
        leaders = play_for_scores(brief, seed, games, LONGEST)["leader"]
        watcher.watch(read_events(batch), leaders.tolist())
        progress.report(1)
        if (seen := seen + len(batch.events)) > MOST_EVENTS:
            break
    found = [*usual_picks(watcher.picks)]
    for offer in offers_at([experts]):
        if offer.name not in but_for:
            found += usual_answers(f"uses {offer.name}", watcher.answers[offer.number])
    return [each for each in found if each.chances >= FEWEST]


def usual_picks(picks: Sequence[Pick]) -> Iterator[Tendency]:
    """What it had seen is told only where one play doesn't do for all."""
    for moment in sorted({pick.moment for pick in picks}):
        own = [pick for pick in picks if pick.moment == moment]
        if (whole := next(usual_plays(moment, own))).share >= NEARLY_ALL:
            yield whole
            continue
        for sight in sorted({pick.sight for pick in own}):
            yield from usual_plays(moment + sight, [pick for pick in own if pick.sight == sight])


def usual_plays(situation: str, picks: Sequence[Pick]) -> Iterator[Tendency]:
    """The commonest, and the commonest of the rest if that leaves many unexplained."""
    left = picks
    for _ in range(2):
        if len(left) > len(picks) / 4:
            counts = Counter(play for pick in left for play in pick.plays)
            play = max((*PLAYS, OTHER), key=counts.__getitem__)
            yield Tendency(situation, f"plays {play}", counts[play], len(picks))
            left = [pick for pick in left if play not in pick.plays]


def usual_answers(deed: str, answers: Sequence[tuple[Facts, bool]]) -> list[Tendency]:
    """Split by the circumstance that explains the most, if any does much. The shortest first."""
    whole = Tendency("given the chance", deed, sum(yes for _, yes in answers), len(answers))
    chances = Counter(fact for facts, _ in answers for fact in facts)
    times = Counter(fact for facts, yes in answers if yes for fact in facts)
    splits = [(0.0, [whole])]
    for fact, count in sorted(chances.items(), key=lambda each: (len(each[0]), each[0])):
        inside = Tendency(f"when {fact}", deed, times[fact], count)
        outside = Tendency("otherwise", deed, whole.times - inside.times, whole.chances - count)
        if min(count, outside.chances) >= FEWEST and is_a_contrast(inside.share, outside.share):
            explained = count * outside.chances * (inside.share - outside.share) ** 2
            splits.append((explained, [inside, outside]))
    return max(splits, key=lambda split: split[0])[1]


def is_a_contrast(more: float, less: float) -> bool:
    """Worth telling. A rule with few uses is mostly declined even at its best moments."""
    return more - less >= 0.3 or more >= max(0.1, 10 * less)


def in_words(tendencies: Sequence[Tendency]) -> list[str]:
    """A sentence for each situation, with whatever it does otherwise."""
    sentences: list[str] = []
    for before, each in zip([None, *tendencies], tendencies, strict=False):
        often = how_often(each.share)
        if each.situation == "otherwise":
            sentences[-1] += f", and otherwise {often}"
        elif before and before.situation == each.situation and each.deed.startswith("plays"):
            sentences[-1] += f", and {each.deed.removeprefix('plays ')} {often}"
        else:
            deed = f"{each.deed} {often}" if often.endswith("10") else f"{often} {each.deed}"
            sentences.append(f"{capital(each.situation)}, it {deed}")
    return [f"{sentence}." for sentence in sentences]


def how_often(share: float) -> str:
    tenths = round(10 * share)
    if tenths in (0, 10):
        return ("" if share in (0, 1) else "almost ") + ("always" if tenths else "never")
    return f"{'once' if tenths == 1 else f'{tenths} times'} in 10"
