"""The card game War and its variants: the rules, and a compiled kernel that plays them."""

from engine.batch import EXPERT_VERSION, RULES_VERSION
from engine.errors import InputError, RulesError
from engine.game import Event, Game, play
from engine.rules.effects import Effect
from engine.rules.rules import Rules
from engine.rules.variant import Variant

__all__ = [
    "EXPERT_VERSION",
    "RULES_VERSION",
    "Effect",
    "Event",
    "Game",
    "InputError",
    "Rules",
    "RulesError",
    "Variant",
    "play",
]
