"""What a search may vary, what its locks keep, and what is too much to play with.

The values to try are each parameter's own `range`.
"""

from collections.abc import Collection, Iterable, Mapping
from urllib.parse import unquote

from engine import Rules
from engine.reading.spelling import fold
from engine.rules.catalogue import Group
from engine.rules.countries import COUNTRY
from engine.rules.parameters import Parameter, parameters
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


def table_parameters(rules: Rules) -> list[Parameter]:
    """What an edition may change for everyone."""
    of_nukes = [key for key, setting in SETTINGS.items() if setting.group is Group.NUKES]
    left_out = NOT_WITH_NUKES if rules.mad else of_nukes
    every = dict.fromkeys([*map(Parameter, RANGES), *parameters(rules)])
    return [p for p in every if p.range.values and not p.country and p.setting not in left_out]


def country_parameters(rules: Rules) -> dict[str, list[Parameter]]:
    """What an edition may change for each country: its own powers, and extra cards and nukes."""
    every = parameters(rules)
    return {
        country: [p for p in every if p.country == country and p.power in powers]
        for country in (countries_of(rules) if rules.mad else ())
        for powers in [(*own_powers(rules, country), *FOR_ANY_COUNTRY)]
    }


def patch_parameters(rules: Rules) -> list[Parameter]:
    """The countries', without the optional powers that are off."""
    every = (parameter for own in country_parameters(rules).values() for parameter in own)
    return [p for p in every if p.value_in(rules) or not POWERS[p.power].is_optional]


def locked_by(names: Iterable[str], rules: Rules) -> frozenset[Parameter]:
    """A name is a setting, one country's entry in it, or a country for all of its settings."""
    every, locked = parameters(rules), set[Parameter]()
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
    parameter = Parameter.named(name)
    parameter = parameter.within(rules) if parameter.part else parameter
    is_an_extra = parameter.new_power in FOR_ANY_COUNTRY
    return Parameter(parameter.power, parameter.part) if is_an_extra else parameter


def patched(rules: Rules, changes: Changes) -> Rules:
    return rules.change(**{parameter.key: value for parameter, value in changes})


def patch_notes(rules: Rules, changes: Changes) -> list[str]:
    return [
        f"{COUNTRY.say(parameter.country)}: {POWERS[parameter.power].amount(now)}, "
        f"was {parameter.say(was) if (was := parameter.value_in(rules)) else 'none'}"
        for parameter, now in changes
    ]


def has_a_power_of_its_own(own: Iterable[Parameter]) -> bool:
    return any(POWERS[parameter.power].uses for parameter in own)


def most_playable(parameter: Parameter, own: Collection[Parameter]) -> int:
    """`own` are all of its country's. Patches and editions are both held to this."""
    is_beside_a_power = parameter.power == "extra_cards" and has_a_power_of_its_own(own)
    return A_FEW_CARDS if is_beside_a_power else parameter.range.most


def burdens(amounts: Mapping[Parameter, int]) -> list[str]:
    """Of one country's parameters, each to follow its name."""
    too_many = (each for each in amounts if amounts[each] > most_playable(each, amounts))
    return [each.range.too_much.format(amounts[each]) for each in too_many]
