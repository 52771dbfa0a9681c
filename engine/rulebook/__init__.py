"""Any rules in plain words, with the readings that they depend on."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.rulebook import effects, ending, holding, nukes, playing, setting_up
from engine.rulebook.countries import countries as countries_in_words
from engine.rulebook.readings import Reading, readings
from engine.rules.rules import Rules

__all__ = ["Reading", "Section", "readings", "rulebook"]


@dataclass(frozen=True)
class Section:
    title: str
    sentences: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def rulebook(rules: Rules, countries: Sequence[str] = ()) -> list[Section]:
    """In the order that players need them. `countries` are explained even without a seat."""
    crowd = rules.players > 2
    parts = {
        "The cards": setting_up.cards(rules),
        "The deal": setting_up.deal(rules),
        "Your hand": holding.drawing_up(rules),
        "A turn": playing.turn(rules, crowd),
        "War": playing.wars(rules, crowd),
        "Running short": playing.running_short(rules, crowd),
        "Special rules": effects.special_rules(rules),
        "How special rules work": effects.how_they_work(rules),
        "Rescue": playing.going_out(rules, crowd) if rules.rescue else (),
        "Nukes": nukes.nukes(rules),
        "Radiation": nukes.radiation(rules),
        "Countries": countries_in_words(rules, countries),
        "The end": ending.ending(rules),
    }
    sections = (Section(title, list(sentences)) for title, sentences in parts.items())
    return [section for section in sections if section.sentences]
