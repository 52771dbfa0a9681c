"""The card says all that its figures depend on, and its pictures show the rules."""

import io
import random
import re
from collections import Counter

import pytest
from hypothesis import given
from pypdf import PdfReader

from engine import Rules, Variant, play
from engine.rules.suits import cards_to_deal
from pipelines.features.tune.card import rule_card
from pipelines.features.tune.card_pictures import scenes
from pipelines.features.tune.option import Option
from pipelines.features.tune.question import Question
from pipelines.render import web
from pipelines.render.pdf import write_pdf
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from tests.engine.strategies import any_rules, examples
from tests.pipelines.tune.card_reader import Wording, play_from_words, sections_of

GAMES = 1000
# Of the kinds that the tuner finds.
TUNED = {
    "a race with rescue": "players=4&wars_to_win=5&small_wars=yes&rescue=5&won_cards=reshuffle"
    "&head_start=4,2,0,0&head_start_best=2,1,0,0&missing=A,7",
    "first out": "players=3&lowest=6&war_down=1&stop_at_first_out=yes&wars_to_win=3",
    "a race with a turn limit": "players=4&wars_to_win=4&turn_limit=60&rescue=5",
    "once through": "players=5&won_cards=aside&war_down=2",
    "sums": "players=3&maths=sum&ace=low&turn_limit=30&rescue=5",
    "to the last card": "players=3&lowest=10&suits=2&war_down=0",
}


def card_for(store, variant, games=500, **asked):
    run = summarise(store.run(variant, games), variant, PACES["child"])
    return rule_card(Option("", run, Question(1, players=run.players, **asked), 0))


def html_of(card):
    return "".join(map(web.block, card.blocks))


def footnote_of(card):
    return card.blocks[-1].text


def assert_words_give_figures(card, games):
    text = " ".join([card.subtitle, *sections_of(card).values(), footnote_of(card)])
    words, chance = Wording(text), random.Random(1)
    winners, minutes, watched = zip(
        *(play_from_words(words, chance) for _ in range(games)), strict=True
    )

    def agrees(hits, share):
        return abs(hits / games - share) <= 4 * (max(share * (1 - share), 0.002) / games) ** 0.5

    for seat in range(1, words.players + 1):
        assert agrees(winners.count(seat), float(words.said(rf"Player {seat} ([\d.]+)%")) / 100)
    stalled = minutes.count(float("inf"))
    assert agrees(stalled, float(words.said(r"([\d.]+)% of games would never") or 0) / 100)
    assert agrees(winners.count(None) - stalled, float(words.said(r"draws ([\d.]+)%") or 0) / 100)
    assert agrees(sum(watched), float(words.said(r"turns in ([\d.]+)%") or 0) / 100)
    # The typical game is printed to a tenth of a minute.
    typical, noise = float(words.said(r"typical game takes ([\d.]+)")), 2 / games**0.5
    assert sum(each < typical - 0.051 for each in minutes) / games <= 0.5 + noise
    assert sum(each <= typical + 0.051 for each in minutes) / games >= 0.5 - noise
    promised = words.number(r"finish within (\d+)")
    assert sum(each <= promised for each in minutes) / games >= 0.9 - 0.6 * noise


@pytest.mark.slow
@pytest.mark.parametrize("kind", TUNED)
def test_a_simulator_written_from_the_words_gets_the_figures(store, kind):
    card = card_for(store, Variant.from_line(f"classic?{TUNED[kind]}"), 20_000)
    assert_words_give_figures(card, GAMES)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"small_wars": True, "war_down": 0},
        {"lowest": "J", "underdog": True},
        {"upsets": "5>9", "war_cards": "8"},
        {"upsets": "2>A", "small_wars": True, "war_size": "rank_down", "missing": "7,7,A"},
        {"won_cards": "reserve", "small_wars": True, "jokers": 2, "underdog": True},
        {"war_size": "rank_in_all", "lowest": "4"},
        *({"maths": kind, "ace": "low"} for kind in ("sum", "product", "difference", "fraction")),
    ],
    ids=str,
)
def test_the_pictured_turn_and_war_are_won_as_drawn(settings):
    rules = Rules(turn_limit=1, **settings)
    for scene in scenes(rules):
        wars = "war" in scene.title.lower()
        hands = [[card.label or rules.highest for card in stack.cards] for stack in scene.stacks]
        game = play(rules, hands=hands)
        assert "takes all" in scene.stacks[game.winner - 1].remark
        assert (game.flips, max(game.cards)) == (1 + wars, sum(map(len, hands)))
    titles = " ".join(scene.title for scene in scenes(rules))
    assert "A turn" in titles
    assert " match" in titles
    assert ("Small War" in titles) == rules.small_wars
    assert ("An upset" in titles) == bool(rules.upsets or rules.underdog)


def test_stakes_are_pictured_face_up_or_down_as_the_words_say():
    def stakes(rules):
        war = next(scene for scene in scenes(rules) if " match" in scene.title)
        return {(card.kind, bool(card.label)) for card in war.stacks[0].cards[1:-1]}

    assert stakes(Rules()) == {("staked", True)}
    assert stakes(Rules.preset("20xx")) == {("down", False)}


@examples(100)
@given(any_rules)
def test_no_picture_has_a_card_that_the_deck_lacks(rules):
    for scene in scenes(rules):
        shown = Counter(card.label for stack in scene.stacks for card in stack.cards if card.label)
        assert shown <= Counter(cards_to_deal(rules))


def test_an_upset_has_a_plain_sentence_and_a_rescue_its_own_heading(store):
    rules = {"players": 3, "upsets": "2>A", "rescue": 5, "wars_to_win": 3}
    card = card_for(store, Variant.preset("classic", **rules))
    said = sections_of(card)
    assert "if the highest card up is an ace, a 2 beats it and all the rest." in said["A turn"]
    assert "gives you their top 5 cards" in said["Rescue"]
    assert "gives you" not in said["Running short"]
    assert "played to the end" not in footnote_of(card)


def test_a_race_has_a_box_for_each_point_and_names_stay_text(store):
    card = card_for(store, Variant.preset("classic", wars_to_win=7, names=["#Mia*", "<b>Leo"]))
    html = html_of(card)
    (page,) = PdfReader(io.BytesIO(write_pdf(card))).pages
    assert html.count('class="wl-tick"') == 2 * 7
    assert "<b>Leo" not in html
    assert re.search(r"#Mia\*1234567<b>Leo1234567", "".join(page.extract_text().split()))


WORDIEST = {
    "players": 4,
    "countries": "japan,france,ussr,germany",
    "small_wars": True,
    "underdog": True,
}
WORDIEST |= {
    "won_cards": "reserve",
    "pickup": "newest_first",
    "head_start_best": 7,
    "wars_to_win": 9,
}


@pytest.mark.parametrize(
    "variant", [Variant.preset("classic", lowest="6"), Variant.preset("mad", **WORDIEST)]
)
def test_a_rule_card_is_one_page_with_every_rule(store, variant):
    card = card_for(store, variant)
    (page,) = PdfReader(io.BytesIO(write_pdf(card))).pages
    printed = "".join(page.extract_text().split())
    for said in (card.subtitle, "If time runs out", *sections_of(card).values()):
        assert "".join(said.split()) in printed
    assert html_of(card).count("wl-face-out") == (5 if variant.base == "classic" else 1)


def test_a_card_says_who_the_child_is_and_how_a_race_is_cut_short(store):
    card = card_for(store, Variant.preset("classic", wars_to_win=4, head_start_best=2), favour=0.6)
    assert card.subtitle.startswith("For 2 players: the child is Player 1.")
    assert sections_of(card)["The end"].endswith(
        "If time runs out, most points wins. Between players level on points, whoever has the most "
        "cards wins. A tie for most is a draw."
    )
