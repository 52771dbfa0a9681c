"""Rule card: any variant, to play from with real cards."""

from dashboard.pages.card.scorecard import CARD, scorecard
from dashboard.state.params import FOCUS
from dashboard.widgets import display
from dashboard.widgets.focus import focus, focus_control, offer_the_card
from engine.rules.seats import seats
from engine.words import series
from pipelines.features.tune.card import how_to_play
from pipelines.render import web
from pipelines.render.document import Document, Steps, Text, Ticks

PARAMS = (FOCUS,)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        focus_control(slot)
    with answer:
        display.answer("Rule card", "Play with real cards, time the game, and log who won.")
        offer_the_card(variant)
    with detail:
        players = f"For {series(seat.name for seat in seats(variant.rules))}."
        front, back = sides_of(Document(variant.name, players, how_to_play(variant.rules)))
        scorecard(variant)
        display.show(front)
        display.show(back)


def sides_of(card: Document) -> tuple[str, str]:
    """On a screen, the words are its front and the pictures its back. Its boxes are apart."""
    words = [web.block(each) for each in card.blocks if isinstance(each, Steps)]
    small_print = [web.block(each) for each in card.blocks if isinstance(each, Text)]
    pictures = [web.block(b) for b in card.blocks if not isinstance(b, Steps | Text | Ticks)]
    return CARD.front(card, words, small_print), CARD.back(pictures)
