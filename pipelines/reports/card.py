"""The rule card: one page that a grandparent can play from."""

from dataclasses import asdict, dataclass

from markupsafe import Markup

from engine.rulebook import Section, rulebook
from engine.rulebook.ending import out_of_time
from engine.rules.cards import JOKER, ranks
from engine.rules.choices import RANK_ORDER
from pipelines.analysis.summary import Summary
from pipelines.analysis.units import ROUGH_SHARE
from pipelines.reports import markup
from pipelines.reports.typeset import typeset
from pipelines.tuner.advice import Option, promise


@dataclass(frozen=True)
class Face:
    label: str
    is_kept: bool


@dataclass(frozen=True)
class RuleCard:
    title: str
    promise: str
    faces: list[Face]
    sections: list[Section]
    footnote: str


def rule_card(run: Summary, *, for_a_child: bool = False) -> RuleCard:
    """`for_a_child` if Player 1's chances were set for one."""
    rules = run.variant.rules
    faces = [Face(rank, rank in ranks(rules)) for rank in RANK_ORDER[rules.ace]]
    *sections, ending = rulebook(rules)
    ending = Section(ending.title, [*ending.sentences, out_of_time(rules)])
    favoured = for_a_child or rules.head_start or rules.head_start_best
    who = ": the child is Player 1" * for_a_child
    odds = f" Player 1 wins {ROUGH_SHARE.say(run.wins(1).value)} of them." if favoured else ""
    return RuleCard(
        run.name,
        f"For {rules.players} players{who}. {promise(run)}",
        [*faces, Face(JOKER, rules.jokers > 0)],
        [*sections, ending],
        f"From {run.games:,} games played by Warlab, at {run.pace.describe()}.{odds}",
    )


def card_of(option: Option) -> RuleCard:
    return rule_card(option.run, for_a_child=option.question.favour is not None)


def card_pdf(card: RuleCard) -> bytes:
    return typeset("card.typ", asdict(card))


def card_html(card: RuleCard) -> Markup:
    sections = [(each.title, each.text) for each in card.sections]
    return markup.render("card.html", card=card, sections=sections)
