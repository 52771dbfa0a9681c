"""What a search may vary, what its locks keep, and what is too much to play with.

The values to try are each parameter's own `range`.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from engine import Rules
from engine.reading.spelling import fold
from engine.rules.catalogue import Group
from engine.rules.comparing import has_wars
from engine.rules.countries import COUNTRY
from engine.rules.effects import EFFECTS
from engine.rules.idle import idle_changes
from engine.rules.parameters import EffectParameter, Parameter, effect_parameters, parameters
from engine.rules.powers import FOR_ANY_COUNTRY, POWERS
from engine.rules.ranges import RANGES
from engine.rules.seats import countries_of, own_powers
from engine.rules.settings import SETTINGS

Changes = tuple[tuple[Parameter, int], ...]

NOT_WITH_NUKES = ("lowest", "small_wars", "wars_to_win")
A_FEW_CARDS = 6  # extra ones, beside another power
LIMITS = (
    f"no counting past {POWERS['nuke_every'].range.most} turns, and at most {A_FEW_CARDS} extra "
    f"cards beside another power, or {POWERS['extra_cards'].range.most} alone"
)


def can_race(rules: Rules) -> bool:
    """Whether a search may make it a race for wars. It never replaces a user's own goal."""
    return rules.goal == "cards" and not rules.cards_to_win and has_wars(rules)


def spoils_own_rules(before: Rules, after: Rules) -> bool:
    """As a deck without 7s does a rule for them, or one of 36 cards a goal of 40."""
    own = {key: value for key in (EFFECTS, "cards_to_win") if (value := getattr(before, key))}
    return not set(idle_changes(after, own)) <= set(idle_changes(before, own))


def own_rule_parameters(rules: Rules) -> list[Parameter]:
    """Invented rules' amounts. A country's rule is a power, so its uses may be limited too."""
    return [
        each
        for each in effect_parameters(rules)
        if each.value_in(rules) is not None
        and each.effect_part in (("amount", "uses") if each.country else ("amount",))
    ]


def every_parameter(rules: Rules) -> list[Parameter]:
    return [*parameters(rules), *own_rule_parameters(rules)]


def table_parameters(rules: Rules) -> list[Parameter]:
    """What an edition may change for everyone."""
    of_nukes = [key for key, setting in SETTINGS.items() if setting.group is Group.NUKES]
    left_out = [*(NOT_WITH_NUKES if rules.mad else of_nukes)]
    left_out += [] if rules.wars_to_win or can_race(rules) else ["wars_to_win"]
    every = dict.fromkeys([*map(Parameter, RANGES), *every_parameter(rules)])
    return [p for p in every if p.range.values and not p.country and p.setting not in left_out]


def country_parameters(rules: Rules) -> dict[str, list[Parameter]]:
    """What an edition may change for each country: its powers and rules, and its extras."""
    every = every_parameter(rules)
    return {
        country: [p for p in every if p.country == country and p.power in powers]
        for country in (countries_of(rules) if rules.mad else ())
        for powers in [(*own_powers(rules, country), *FOR_ANY_COUNTRY, EFFECTS)]
    }


def patch_parameters(rules: Rules) -> list[Parameter]:
    """The countries', without the optional powers that are off."""
    every = (parameter for own in country_parameters(rules).values() for parameter in own)
    optional = [key for key, power in POWERS.items() if power.is_optional]
    return [p for p in every if p.value_in(rules) or p.power not in optional]


def locked_by(names: Iterable[str], rules: Rules) -> frozenset[Parameter]:
    """A name is a setting, one country's entry in it, or a country for all of its settings."""
    every, locked = every_parameter(rules), set[Parameter]()
    for name in names:
        if country := COUNTRY.with_new(rules.new_countries).spellings.get(fold(unquote(name))):
            locked |= {each for each in every if each.country == country}
        else:
            named = parameter_named(name, rules)
            locked |= {each for each in every if named in (each, Parameter(each.setting))}
    return frozenset(locked)


def is_of_a_country(lock: str, rules: Rules) -> bool:
    return any(parameter.country for parameter in locked_by([lock], rules))


def parameter_named(name: str, rules: Rules) -> Parameter:
    """Or a whole setting. A new country's extras are moved in their tables."""
    parameter = Parameter(EFFECTS) if fold(name) == EFFECTS else Parameter.named(name)
    parameter = parameter.within(rules) if parameter.part else parameter
    is_an_extra = parameter.new_power in FOR_ANY_COUNTRY
    return Parameter(parameter.power, parameter.part) if is_an_extra else parameter


def patched(rules: Rules, changes: Iterable[tuple[Parameter, Any]]) -> Rules:
    settings: dict[str, Any] = {}
    for parameter, value in changes:
        if isinstance(parameter, EffectParameter):  # all of which are in one setting
            settings |= parameter.turned({EFFECTS: rules.effects} | settings, value)
        else:
            settings[parameter.key] = value
    return rules.change(**settings)


def patch_notes(rules: Rules, changes: Changes) -> list[str]:
    return [
        f"{COUNTRY.say(parameter.country)}: {patch_note(parameter, parameter.value_in(rules), now)}"
        for parameter, now in changes
    ]


def patch_note(parameter: Parameter, was: int, now: int) -> str:
    if isinstance(parameter, EffectParameter):
        part = f"{parameter.rule_name()}, {parameter.effect_part}"
        return f"{part} {parameter.say(now)}, was {parameter.say(was)}"
    return f"{POWERS[parameter.power].amount(now)}, was {parameter.say(was) if was else 'none'}"


def has_a_power_of_its_own(own: Iterable[Parameter]) -> bool:
    return any(each.setting == EFFECTS or POWERS[each.power].uses for each in own)


def most_playable(parameter: Parameter, own: Collection[Parameter]) -> int:
    """`own` are all of its country's. Patches and editions are both held to this."""
    is_beside_a_power = parameter.power == "extra_cards" and has_a_power_of_its_own(own)
    return A_FEW_CARDS if is_beside_a_power else parameter.range.most


def burdens(amounts: Mapping[Parameter, int]) -> list[str]:
    """Of one country's parameters, each to follow its name."""
    too_many = (each for each in amounts if amounts[each] > most_playable(each, amounts))
    return [each.range.too_much.format(amounts[each]) for each in too_many]
