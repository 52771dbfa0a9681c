"""Any rules in plain words, with the readings that they depend on."""

from dataclasses import dataclass

from engine.rulebook import ending, nukes, playing, setting_up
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


def rulebook(rules: Rules) -> list[Section]:
    """In the order that players need them."""
    parts = {
        "The cards": setting_up.cards(rules),
        "The deal": setting_up.deal(rules),
        "A turn": playing.turn(rules),
        "War": playing.wars(rules),
        "Running short": playing.running_short(rules),
        "Nukes": nukes.nukes(rules),
        "Radiation": nukes.radiation(rules),
        "Countries": nukes.countries(rules),
        "The end": ending.ending(rules),
    }
    sections = (Section(title, list(sentences)) for title, sentences in parts.items())
    return [section for section in sections if section.sentences]
