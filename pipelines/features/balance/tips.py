"""Tips for players, from what the expert was measured to do under the given rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import InputError, Rules, RulesError
from engine.batch import play_batch
from engine.orders import KAMIKAZES
from engine.rules.countries import COUNTRIES, COUNTRY, holders
from engine.self_play import Decision, Situation
from engine.words import series

PLACES = list(COUNTRIES)
GAMES = 42_000  # between two players; more players take longer, so they play fewer
SITUATIONS = np.arange(2 ** len(Situation))
ENOUGH = 200  # occasions, for a share to be worth quoting
A_REAL_DIFFERENCE = 0.15
USUALLY, SELDOM = 0.65, 0.35
LAUNCHES = {
    Decision.LAUNCH_AFTER_WAR: "after losing a war",
    Decision.LAUNCH_AT_WAR: "as a war is declared",
    Decision.LAUNCH_AT_BATTLE: "after losing a plain battle",
}
# Each situation, and its opposite.
WHEN = {
    Situation.LAUNCH_TO_SPARE: ("with a launch to spare", "with none to spare"),
    Situation.POISONED: ("when poisoned", "when healthy"),
    Situation.AHEAD: ("when ahead on cards", "when not ahead"),
    Situation.NEAR_THE_END: ("when someone is nearly out", "earlier in the game"),
}
SPARE_LAUNCHES = {"nuke_every", "strikes", "safe_level"}  # the powers that give them


@dataclass(frozen=True)
class Answers:
    counts: NDArray[Any]  # of no and yes, by country, question and situation
    games: NDArray[Any]  # that each country played

    def of(self, *countries: str) -> "Answers":
        places = list(map(PLACES.index, countries))
        return Answers(self.counts[places], self.games[places])

    def when(self, situation: Situation, holds: bool = True) -> "Answers":
        matches = (SITUATIONS & situation != 0) == holds
        return Answers(self.counts * matches[:, None], self.games)

    def asked(self, *questions: Decision) -> int:
        return int(self.counts[:, questions].sum())

    def yes(self, *questions: Decision) -> int:
        return int(self.counts[:, questions, :, 1].sum())

    def share(self, *questions: Decision) -> float:
        return self.yes(*questions) / self.asked(*questions)

    def a_game(self, *questions: Decision) -> float:
        return self.yes(*questions) / int(self.games.sum())


def measure_answers(rules: Rules, seed: int) -> Answers:
    """Every set of different countries meets, with the rules' number of players."""
    counts = np.zeros((len(COUNTRIES), len(Decision), len(SITUATIONS), 2), np.int64)
    games, tables = np.zeros(len(COUNTRIES), np.int64), tables_under(rules)
    each = GAMES // (len(tables) * (rules.players - 1) ** 2)
    for number, table in enumerate(tables):
        batch = play_batch(table, seed, range(number * each, (number + 1) * each))
        for seat, country in enumerate(table.countries):
            counts[PLACES.index(country)] += batch.answers[seat]
            games[PLACES.index(country)] += each
    return Answers(counts, games)


def tables_under(rules: Rules) -> list[Rules]:
    """Countries take turns in the first seat. One that the deck can't be dealt to is left out."""
    tables, refusals = [], []
    for number, countries in enumerate(combinations(COUNTRIES, rules.players)):
        first = number % rules.players
        seated = countries[first:] + countries[:first]
        try:
            tables.append(rules.change(countries=seated, styles=["expert"] * rules.players))
        except RulesError as refusal:
            refusals.append(refusal)
    if not tables:
        raise refusals[0]
    return tables


def holders_of(power: str) -> str:
    return series(map(COUNTRY.say, holders(power)))


class Tip(NamedTuple):
    topic: str
    text: str


@dataclass(frozen=True)
class Wording:
    """How to put a choice that the expert usually, sometimes or seldom makes."""

    topic: str
    question: Decision
    usually: str
    sometimes: str
    seldom: str
    measured: str  # with a place for the share


ADVICE = (
    Wording(
        "Losing a war",
        Decision.LAUNCH_AFTER_WAR,
        "Launch when you lose a war",
        "Think before you launch at a lost war",
        "Let a lost war go",
        "the expert launches after {} of the wars it loses while armed",
    ),
    Wording(
        "Winning a war",
        Decision.STEAL,
        "Steal the nuke",
        "Weigh the nuke against the cards",
        "Take the cards, not the nuke",
        "the expert steals {} of the times that it can",
    ),
    Wording(
        "Starting a war",
        Decision.LAUNCH_AT_WAR,
        "Launch as soon as a war is declared",
        "Consider launching before a war is fought",
        "See how a war turns out before you launch",
        "the expert launches at {} of the wars declared while it is armed",
    ),
    Wording(
        holders_of("negations"),
        Decision.NEGATE,
        "Negate the first launch that you can",
        "Choose which launch to negate",
        "Save your negation for the launch that matters",
        "the expert negates {} of the launches that it could",
    ),
    Wording(
        holders_of("wilds"),
        Decision.NAME_A_LOWER_RANK,
        "Don't just play a wild as the top card",
        "Look at the other cards before you name a wild",
        "Play a wild as the top card",
        "the expert names a lower rank for {} of its wilds",
    ),
)


def expert_tips(rules: Rules, seed: int = 1) -> list[Tip]:
    """The rules' own countries and styles don't matter: experts play every country."""
    if not rules.mad:
        raise InputError("Without nukes there is nothing to decide. Start from the mad preset.")
    answers = measure_answers(rules, seed)
    choices = [tip for advice in ADVICE for tip in on_a_choice(answers, advice)]
    return [*on_battles(answers), *choices, *on_spare_launches(answers), *on_kamikazes(answers)]


def on_a_choice(answers: Answers, advice: Wording) -> Iterator[Tip]:
    if answers.asked(advice.question) < ENOUGH:
        return
    share = answers.share(advice.question)
    lead = by_share(share, advice.usually, advice.sometimes, advice.seldom)
    measured = advice.measured.format(percent(share))
    yield Tip(advice.topic, f"{lead}: {measured}.{what_sways_it(answers, advice.question)}")


def what_sways_it(answers: Answers, question: Decision) -> str:
    """A sentence on the situation that makes the most difference, if any makes much."""
    contrasts = [(A_REAL_DIFFERENCE, "")]
    for situation, (holds, fails) in WHEN.items():
        inside, outside = answers.when(situation), answers.when(situation, holds=False)
        if min(inside.asked(question), outside.asked(question)) >= ENOUGH:
            this, that = inside.share(question), outside.share(question)
            sentence = f" That is {percent(this)} {holds}, and {percent(that)} {fails}."
            contrasts.append((abs(this - that), sentence))
    return max(contrasts)[1]


def on_battles(answers: Answers) -> Iterator[Tip]:
    question = Decision.LAUNCH_AT_BATTLE
    if answers.yes(question) < ENOUGH:
        return
    late = answers.when(Situation.NEAR_THE_END).yes(question) / answers.yes(question)
    lead = by_share(
        late,
        "Keep nukes out of plain battles until the end",
        "A plain battle can be worth a nuke",
        "Don't wait for the end to launch at a plain battle",
    )
    yield Tip(
        "Plain battles",
        f"{lead}: the expert makes {answers.a_game(question):.1f} such launches a game, "
        f"{percent(late)} of them when someone is nearly out.",
    )


def on_spare_launches(answers: Answers) -> Iterator[Tip]:
    spares = {key: each.name for key, each in COUNTRIES.items() if SPARE_LAUNCHES & {*each.powers}}
    for country, topic in spares.items():
        spare = answers.of(country).when(Situation.LAUNCH_TO_SPARE)
        if spare.yes(*LAUNCHES) >= ENOUGH:
            moment = max(LAUNCHES, key=spare.yes)
            yield Tip(
                topic,
                f"If a launch won't poison you, use it {LAUNCHES[moment]}: the expert makes "
                f"{spare.a_game(*LAUNCHES):.1f} such launches a game, "
                f"{percent(spare.yes(moment) / spare.yes(*LAUNCHES))} of them at that moment.",
            )


def on_kamikazes(answers: Answers) -> Iterator[Tip]:
    theirs, topic = answers.of(*holders("kamikazes")), holders_of("kamikazes")
    if theirs.asked(*KAMIKAZES) < ENOUGH:
        return
    if theirs.yes(*KAMIKAZES) < ENOUGH:
        yield Tip(topic, "Leave Kamikaze Wars alone: the expert hardly ever declares one.")
        return
    having_lost = theirs.yes(Decision.KAMIKAZE_HAVING_LOST) / theirs.yes(*KAMIKAZES)
    poisoned = theirs.when(Situation.POISONED).yes(*KAMIKAZES) / theirs.yes(*KAMIKAZES)
    lead = by_share(
        poisoned,
        "Save Kamikaze Wars for when you are poisoned",
        "Kamikaze Wars are worth declaring, poisoned or not",
        "Declare Kamikaze Wars while you are healthy",
    )
    yield Tip(
        topic,
        f"{lead}: the expert declares {theirs.a_game(*KAMIKAZES):.1f} a game, {percent(poisoned)} "
        f"of them when poisoned and {percent(having_lost)} having lost the opening cards.",
    )


def by_share(share: float, usually: str, sometimes: str, seldom: str) -> str:
    return usually if share >= USUALLY else seldom if share <= SELDOM else sometimes


def percent(share: float) -> str:
    """Never rounded to all or none."""
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
