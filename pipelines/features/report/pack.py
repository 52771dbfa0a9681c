"""A playtester pack: what to watch for, a log form, and the rule sheet."""

from collections.abc import Iterable

from engine import Variant
from engine.rulebook.countries import countries_in_play
from engine.rules.countries import COUNTRY
from pipelines.features.report.study import Study
from pipelines.features.sheet.result import rule_sheet
from pipelines.render.document import Block, Document, PageBreak, Text
from pipelines.render.pdf import write_pdf
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.problems import Symptom

GAMES_ON_A_FORM = 20
# What to ask about each check's problem. None gives away what the simulation expects.
QUESTIONS = {
    "no_end": "Did a game seem to go round in circles? When did you stop?",
    "too_long": "Did anyone want to stop before the end? After how long?",
    "seats": "Did any seat seem the better one to have? Which?",
    "countries": "Swap countries between games. Which would you pick, and which avoid?",
    "draws": "If a game was drawn, how did that feel?",
    "too_short": "Did a game end too soon, too late, or at about the right time?",
    "watching": "What did the first player out do until the end?",
    "obvious_move": "Did you ever have to think about a choice? Which?",
    "idle_rule": "Which rules never came into play?",
    "target": "Did anyone come near the target? Did that matter?",
}
ALWAYS_ASKED = (
    "When did you know who would win? Were you right?",
    "Which rule did you have to look up, or argue about?",
    "What was the best moment, and the dullest?",
    "Would you play again? What would you change first?",
)
HOW_TO_TEST = (
    "Thank you for testing. Learn the game from the rules in this pack, without help. Time each "
    "game and log it, and answer these questions afterwards."
)


def write_pack(of: Study, places: Iterable[int]) -> bytes:
    """One after another, for the variants in those places."""
    return write_pdf(*(document for place in places for document in pack(of, place)))


def pack(of: Study, place: int) -> list[Document]:
    """Without the author's notes, which are for the report's reader and would sway a tester."""
    variant, cover = of.runs[place].variant, of.cover
    blocks: list[Block] = [
        Text(HOW_TO_TEST),
        Text("What to watch for", "section"),
        questions(of.symptoms(place)),
        PageBreak(),
        Text(f"The log of {variant.name}", "section"),
        log_form(variant),
    ]
    about = ["Playtester pack", cover.title and variant.name, cover.byline]
    subtitle = " · ".join(filter(None, about))
    return [Document(cover.title or variant.name, subtitle, blocks, "sheet"), rule_sheet(variant)]


def questions(symptoms: Iterable[Symptom]) -> Table:
    """First about this game's own problems, the heaviest at the top."""
    own = dict.fromkeys(QUESTIONS[each.check.key] for each in symptoms if each.is_a_problem)
    rows = [labels(question, "") for question in (*own, *ALWAYS_ASKED)]
    return Table("What to watch for", "", labels("Question", "What you saw"), rows, is_form=True)


def log_form(variant: Variant) -> Table:
    """Its headings are those that Playtests reads without a question. Under each is an example."""
    players = variant.rules.players
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")[:players]
    seated = list(map(COUNTRY.say, countries_in_play(variant)))
    header = [
        Entry("Players", " v ".join(names), strong=True),
        *(Entry("Countries", " v ".join(seated[:players]), strong=True) for _ in seated[:1]),
        Entry("Minutes", "12"),
        Entry("Winner", names[0]),
        Entry("Finished", "yes"),
        Entry("Notes", strong=True),
    ]
    caption = (
        "A row for each game, with the players in the order of their seats. If nobody won, the "
        "winner is “draw”, and if you gave up, write “no” under Finished. To have Warlab check "
        "the games, type them into a spreadsheet under these headings and open it in Playtests."
    )
    rows = [labels(*[""] * len(header))] * GAMES_ON_A_FORM
    return Table("The log", caption, header, rows, is_form=True)
