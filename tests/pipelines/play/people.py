"""People who play a sitting to its end, each question by a rule."""

import random

from engine import Variant
from engine.game import card_names
from engine.orders import OFFER, PICK, Decision
from engine.reading.cards import rank_of
from engine.rules.cards import faces
from pipelines.features.play.sitting import Sitting


def rules_of(preset="classic", **settings):
    return Variant.preset(preset).rules.change(**settings)


def play_out(rules, answer, game=0, people=(1,)):
    sitting = Sitting(rules, 1, game, people)
    while asked := sitting.unanswered:
        sitting = sitting.at(asked.turn).answering(answer(sitting, asked))
    return sitting.run_on()


def by_rank(choose):
    """A habit, which accepts every effect."""

    def answer(sitting, asked):
        names, order = card_names(sitting.rules), faces(sitting.rules)
        if asked.kind >= OFFER:
            return 1
        assert asked.kind == PICK
        return choose(asked.options, key=lambda code: order.index(rank_of(names[code])))

    return answer


def saying_yes_to(*kinds):
    return lambda sitting, asked: asked.options[-1] if asked.kind in kinds else 0


def at_random(seed):
    chance = random.Random(seed)
    return lambda sitting, asked: chance.choice(asked.options)


STYLES = {
    "dove": saying_yes_to(),
    "raider": saying_yes_to(Decision.STEAL, Decision.NEGATE),
    "doomsday": saying_yes_to(Decision.LAUNCH_AT_WAR, Decision.STEAL, Decision.NEGATE),
}
