"""Turn limits that fill the time allowed."""

import math

from engine import Rules
from engine.batch import play_batch
from pipelines.features.tune.house_rules import HouseRules
from pipelines.search.routine import private_seed
from pipelines.stats.measures import LONG
from pipelines.stats.measuring import sample_of

MOST_TURNS_TICKED = 200  # on a card
PILOT = 300
# Of the turns that would fill the time in a long game.
TURN_SHARES = (1, 0.96, 0.92, 0.85, 0.7)


def turn_limits(space: HouseRules, rules: Rules) -> list[Rules]:
    """Around as many turns as fit. A count of turns is the one ending whose time hardly varies."""
    asked = space.question
    most = min(MOST_TURNS_TICKED, math.ceil(60 * asked.minutes / asked.pace.turn))
    limited = (space.changed(rules, turn_limit=most) or [rules])[0]
    pilot = sample_of([play_batch(limited, private_seed(asked.seed), range(PILOT))], asked.pace)
    fitting = pilot.turns.quantile(LONG).value * asked.minutes / pilot.minutes.quantile(LONG).value
    if not math.isfinite(fitting):
        return [limited]
    limits = (max(1, int(min(most, fitting * share))) for share in TURN_SHARES)
    rounded = dict.fromkeys(turns - turns % 5 if turns > 40 else turns for turns in limits)
    return [each for turns in rounded for each in space.changed(rules, turn_limit=turns)]
