"""Any rules in plain words, with the readings that they depend on."""

from dataclasses import dataclass

from engine.rulebook import basics, nukes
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
        "The cards": basics.cards(rules),
        "The deal": basics.deal(rules),
        "A turn": basics.turn(rules),
        "War": basics.wars(rules),
        "Running short": basics.running_short(rules),
        "Nukes": nukes.nukes(rules),
        "Radiation": nukes.radiation(rules),
        "Countries": nukes.countries(rules),
        "The end": basics.ending(rules),
    }
    sections = (Section(title, list(sentences)) for title, sentences in parts.items())
    return [section for section in sections if section.sentences]
