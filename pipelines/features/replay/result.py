"""How one game came out; and if it never ends, its loop and the way out of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine import Game, Rules
from engine.game import MEANINGS, only_game, play_one
from engine.limits import MOST_TURNS
from engine.reading.chains import chain_name
from engine.rulebook.playing import pickup_in_words
from engine.rules.deals import Deal
from engine.words import capital, count
from pipelines.features.replay.charts import held_chart
from pipelines.features.replay.commentary import commentary, effect_name, scene
from pipelines.features.replay.replay import QUESTIONS, Replay, Turn
from pipelines.features.result import Answer
from pipelines.render.charts.model import Lines
from pipelines.render.document import Bullets, Scene
from pipelines.stats.comparison import seat_name
from pipelines.stats.goals import LEADS, points_in_words
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import lead_changes_column
from pipelines.stats.units import COUNT, duration

# Play tells a game as a replay does.
__all__ = ["QUESTIONS", "Replay", "ReplayResult", "Turn", "commentary", "effect_name"]

IN_THE_ORDER_TYPED = "In the order typed, "
WINS_BY = {
    "wars_to_win": "by winning the race in wars",
    "turn_limit": "with the most cards at the turn limit",
    "cards_to_win": "by reaching the number of cards to win",
    "radiation": "as radiation takes the last rival card",
    "nuke": "with a nuke deciding it",
    "war": "with a war deciding it",
    "kamikaze": "with a Kamikaze War deciding it",
}
# From the smallest change of habit to the greatest.
OTHER_PICKUPS = ("winner_first", "loser_first", "high_first", "low_first", "newest_first", "random")


def patient(rules: Rules) -> Rules:
    """So that a long loop is proven, and not given up on."""
    return rules.change(give_up_after=MOST_TURNS // 3)


def outcome_in_words(rules: Rules, game: Game, noun: str = "turn", condition: str = "") -> str:
    turns = count(game.turns, noun)
    if game.winner:
        how = f", {way}" if (way := way_of_winning(rules, game, game.winner)) else ""
        return f"{condition}{seat_name(rules, game.winner)} wins after {turns}{how}."
    outcome = {
        "draw": f"the game is a draw after {turns}.",
        "endless": f"this game never ends: by turn {game.turns:,} the cards are in a loop.",
        "unfinished": f"the game was still going after {turns}, and was given up.",
    }[game.outcome]
    return capital(condition + outcome)


def way_of_winning(rules: Rules, game: Game, winner: int) -> str:
    if rules.goal == "points":
        rival = COUNT.number(sorted(game.points)[-2])
        return f"with {points_in_words(game.points[winner - 1])} to {rival}"
    if rules.goal == "no_cards":
        return "with the fewest cards" if game.cards[winner - 1] else "with no cards left"
    if rules.stop_at_first_out and rules.players > 2 and game.ending in ("battle", "war"):
        return "with the most cards when someone runs out"
    return WINS_BY.get(game.ending, "")


@dataclass(frozen=True, eq=False)
class ReplayResult(Answer):
    rules: Rules
    seed: int = 1
    number: int = 0
    deal: Deal | None = None
    pace: Pace = CASUAL
    condition: str = ""  # opens the headline, as `IN_THE_ORDER_TYPED` does

    @cached_property
    def game(self) -> Game:
        return only_game(play_one(self.rules, self.seed, self.number, self.deal))

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.rules, self.seed, self.number, self.deal)

    @property
    def minutes(self) -> float:
        return self.pace.minutes_of(self.rules, self.game)

    def answer(self) -> list[str]:
        return [self.outcome(), self.particulars(), *self.on_the_loop]

    def data(self) -> dict[str, Any]:
        fields = {name: getattr(self.game, name) for name in MEANINGS}
        return {"game": self.number, **fields, "minutes": self.minutes}

    def turn_by_turn(self) -> Iterator[tuple[Scene, Bullets]]:
        for turn in self.replay.each_turn():
            yield scene(self.rules, turn), Bullets(list(commentary(self.rules, turn)))

    def chart(self) -> Lines:
        return held_chart(self.replay)

    def outcome(self, noun: str = "turn") -> str:
        return outcome_in_words(self.rules, self.game, noun, self.condition)

    def particulars(self) -> str:
        game, chain = self.game, self.game.longest_chain
        wars = game.small_wars + game.big_wars + game.kamikaze_wars
        longest = f" The longest chain: {chain_name(chain)}." if len(chain) > 1 else ""
        lead_changes = getattr(game, lead_changes_column(self.rules))
        return (
            f"About {duration(self.minutes)} of play, with {count(wars, 'war')} and "
            f"{count(lead_changes, 'lead change')}.{longest}"
        )

    @cached_property
    def on_the_loop(self) -> list[str]:
        if self.game.outcome != "endless":
            return []
        before, length = self.loop()
        proof = (
            f"From turn {before + 1:,} on, the same {count(length, 'turn')} are played over and "
            "over. Every card comes back to where it lay, and nothing is left to chance."
        )
        return [proof, self.way_out()]

    def loop(self) -> tuple[int, int]:
        """The turns before the loop, and the turns in it.

        The kernel saw a position repeat within the game's turns, so the loop is no longer than
        that, and the turns that follow are enough to find its length.
        """
        seen, most = self.game.turns, min(3 * self.game.turns, MOST_TURNS)
        longer = self.rules.change(turn_limit=most, give_up_after=most)
        turns = play_one(longer, self.seed, self.number, self.deal, record=True).recorded_turns()
        letters: dict[bytes, str] = {}
        story = "".join(letters.setdefault(turn, chr(len(letters))) for turn in turns)
        stretch = (most - seen) // 2
        length = seen - story.rfind(story[seen : seen + stretch], 0, seen + stretch - 1)
        earlier = range(seen - length, 0, -1)
        return next((n for n in earlier if story[n - 1] != story[n - 1 + length]), 0), length

    def way_out(self) -> str:
        for pickup in OTHER_PICKUPS:
            other = replace(self, rules=patient(self.rules.change(pickup=pickup)), condition="")
            if other.game.outcome in ("won", "draw"):
                then = "Chance then breaks the loop." if pickup == "random" else other.outcome()
                how = pickup_in_words(self.rules, pickup)
                return f"Pick up won cards another way: {how}. {then}"
        lead = LEADS[self.rules.goal]
        return f"No way of picking up ends it. Agree on a number of turns, and let {lead} win."
