"""The countries, read from `countries.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

from engine.rules.kinds import Choice

NO_COUNTRY = "none"


@dataclass(frozen=True)
class Country:
    name: str
    powers: Mapping[str, int | str]  # an amount, or the setting that holds it
    other_names: Sequence[str] = ()


TABLE = tomllib.loads(files(__package__).joinpath("countries.toml").read_text("utf-8"))
COUNTRIES = {key: Country(**about) for key, about in TABLE.items()}
COUNTRY = Choice(
    {key: country.name for key, country in COUNTRIES.items()},
    {name: key for key, country in COUNTRIES.items() for name in country.other_names},
)
COUNTRY_OR_NONE = Choice({NO_COUNTRY: "No country", **COUNTRY.labels}, COUNTRY.other_names)
# Each setting that holds one country's power: whose, and which.
POWER_SETTINGS = {
    amount: (key, power)
    for key, country in COUNTRIES.items()
    for power, amount in country.powers.items()
    if isinstance(amount, str)
}


def holders(power: str) -> list[str]:
    return [key for key, country in COUNTRIES.items() if power in country.powers]


def own_amounts(power: str) -> dict[str, int]:
    """Of the countries that have it as a number."""
    amounts = {key: COUNTRIES[key].powers[power] for key in holders(power)}
    return {key: amount for key, amount in amounts.items() if isinstance(amount, int)}
