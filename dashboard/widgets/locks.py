"""Choosing what a search must leave as it is."""

from collections.abc import Collection, Mapping

from dashboard.state.locks import country_of, parameter_of
from dashboard.state.session import Param
from dashboard.widgets.controls import pick, several
from engine.rules.countries import COUNTRY


def locks_control(
    label: str,
    locks: Param[str],
    offered: Mapping[str, str],
    chosen: list[str],
    idle: Collection[str],
    placeholder: str,
) -> None:
    """The `idle` ones do nothing under the present rules. They stay until they are removed."""

    def lock(keys: list[str]) -> None:
        locks.set(",".join(key for key in labels if key in keys))

    labels = dict(offered) | {key: lock_label(key) for key in chosen if key not in offered}
    labels |= {key: f"Not in use: {labels[key]}" for key in idle}
    pick(several, label, locks.key, labels, chosen, lock, placeholder=placeholder)


def lock_label(lock: str) -> str:
    parameter = parameter_of(lock)
    return parameter.label if parameter else f"{COUNTRY.say(country_of(lock) or lock)}: everything"
