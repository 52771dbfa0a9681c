"""Writing a rule on a variant's card."""

import json
from urllib.parse import urlencode

import pytest
from streamlit.runtime.scriptrunner import StopException

from dashboard.pages.compare import each_change
from dashboard.widgets import rule_sentence
from engine import Rules, Variant
from engine.rulebook.changes import the_one_change
from engine.rules.building import GALLERY
from engine.rules.effects import Effect
from engine.rules.vocabulary import ACTIONS, CONDITIONS, PARTS

PICKPOCKET = {"when": "won", "card": "7", "then": "take", "amount": 2}
TRUMPS = {"name": "Trumps", "when": "shown", "card": "hearts", "then": "wins"}
SCORE = {"when": "won", "then": "points"}


def link(*effects, base="classic", **settings):
    settings |= {"effects": json.dumps(effects)} if effects else {}
    own = {f"v1.{key}": value for key, value in settings.items()}
    return "?" + urlencode({"v1": base, "games": 100} | own)


def rules(user):
    draft = user.session.variant_set.drafts[1]
    assert not draft.problem
    return draft.rules


def written(user):
    return [effect.parts for effect in rules(user).effects]


def test_a_7_steals_two_cards_and_the_chart_moves(visit):
    user = visit(link())
    before = user.traces("main-chart")
    user.press("Add a rule")
    user.select("with: ranks", "7")
    user.select("how many", "2 cards")
    assert written(user) == [PICKPOCKET]
    said = "When you win a turn, if your card is a 7, take 2 cards from your rival."
    assert user.texts("wl-printed") == [said]
    assert user.traces("main-chart") != before
    assert user.texts("wl-name") == ["Classic War (1 invented rule)"]
    assert "Rule 1 changed" in user.text_in("last-move")
    user.reload()
    assert written(user) == [PICKPOCKET]
    user.go_to("replay")
    user.go_to("?games=100")
    assert written(user) == [PICKPOCKET]


def test_undo_takes_back_one_blank_at_a_time(visit):
    user = visit(link())
    user.press("Add a rule")
    user.select("with: ranks", "7")
    user.select("how many", "3 cards")
    user.select("how many", "2 cards")
    user.press("Undo")
    assert written(user) == [{"when": "won", "card": "7", "then": "take"}]
    user.press("Undo")
    user.press("Undo")
    assert written(user) == []
    assert not user.has("editor-1")


def test_an_amount_is_played_ahead(visit):
    user = visit(link(PICKPOCKET))
    user.press("1. When")
    _, figure = user.preview("rule-0-amount", "3 cards")
    user.select("how many", "3 cards")
    assert json.loads(figure)["data"] == json.loads(user.chart("main-chart")["figure"])["data"]


def test_only_what_can_be_played_is_offered(visit):
    user = visit(link(PICKPOCKET, lowest=7))
    user.press("1. When")
    assert not {"retreat", "gain nukes", "forfeit the won cards"} & set(user.options("then"))
    assert user.options("from") == ["my rival", "each other player"]
    assert user.options("with: ranks")[0] == "7"
    user.select("When", "a turn ends")
    assert "Having laid a certain card" not in user.options("Add a condition")

    user = visit(link(PICKPOCKET, maths="sum"))
    user.press("1. When")
    user.select("When", "my card is compared")
    assert user.options("then")[:-1] == [each.label for each in ACTIONS.values() if each.in_maths]
    assert "Add a condition" not in user.labels()


def test_actions_that_arent_on_offer_say_what_they_need(visit):
    user = visit(link(PICKPOCKET))
    user.press("1. When")
    user.select("then", "something else")
    assert "After a change of “Won cards go”: forfeit the won cards." in user.notices
    assert "When I go to war: retreat." in user.notices
    assert user.chosen("then") == "take cards"


@pytest.mark.parametrize(
    ("effects", "move", "name"),
    [
        ([PICKPOCKET, TRUMPS, PICKPOCKET], "Rule 3 added", "3 invented rules"),
        ([TRUMPS, PICKPOCKET], "Rules reordered", "2 invented rules"),
        ([TRUMPS], "Rule 1 removed", "Trumps"),
        ([PICKPOCKET, TRUMPS | {"card": "red"}], "“Trumps” changed", "2 invented rules"),
        ([PICKPOCKET | {"enabled": False}, TRUMPS], "Rule 1 switched off", "Trumps"),
        ([TRUMPS | {"enabled": False}], "", "house rules"),
    ],
)
def test_the_last_move_and_the_variant_are_named_after_their_rules(effects, move, name):
    before = Variant.preset("classic", effects=[PICKPOCKET, TRUMPS])
    after = before.change(effects=effects)
    assert the_one_change(before, after) == move
    assert after.name == f"Classic War ({name})"


def test_every_action_can_be_chosen(visit):
    user = visit(link(PICKPOCKET, base="mad", won_cards="reserve", styles="dove"))
    user.press("1. When")
    found = set()
    for moment in user.options("When"):
        user.select("When", moment)
        found |= set(user.options("then")[:-1])
    assert found == {action.label for action in ACTIONS.values()}


def test_every_condition_can_be_added_and_dropped(visit):
    user = visit(link(PICKPOCKET))
    user.press("1. When")
    wish, *others = user.options("Add a condition")
    for offer in others:
        user.select("Add a condition", offer)
    user.select("against: kinds", "the same suit")
    user.select("against: cards", "A♠")
    user.select("having laid: ranks", "6")
    user.select("on a turn", "with no war yet")
    user.select("with values", "the same")
    user.select("at most", "twice a game")
    user.select("Add a condition", wish)  # last in and first out, so that the expert learns once
    [effect] = written(user)
    assert effect.keys() >= {*CONDITIONS, "uses", "optional"}
    assert effect["against"] == ("same_suit", "AS")
    assert (effect["in_war"], effect["margin"], effect["uses"]) == (False, 0, 2)
    for part in reversed(rule_sentence.EXTRAS):
        user.press(f"Drop “{PARTS[part].offer}”")
    assert written(user) == [PICKPOCKET]


def test_a_rule_is_named_copied_moved_switched_off_and_removed(visit):
    user = visit(link(PICKPOCKET, TRUMPS))
    user.press("1. When")
    name = "<b>*Dip*</b> :red[x]"
    user.enter("The rule's name", name)
    assert user.texts("wl-printed")[0].startswith(f"{name}: when")
    assert user.texts("wl-name") == [f"Classic War ({name}, Trumps)"]
    user.press("Duplicate this rule")
    user.press("Move down")
    user.toggle("Play rule 3")
    named = {"name": name} | PICKPOCKET
    assert written(user) == (three := [named, TRUMPS, named | {"enabled": False}])
    assert "switched off" in user.text_in("last-move")
    user.press("Remove this rule")
    assert written(user) == three[:2]
    assert any(label.startswith(f"1. {name}: when") for label in user.labels())
    user.press("Undo", within="notices")
    assert written(user) == three


def test_an_undo_goes_at_the_next_change_though_the_page_never_finished(visit, monkeypatch):
    user = visit(link())
    user.press("Add a rule")
    monkeypatch.setattr(each_change, "show", cut_short)
    user.press("Remove this rule")
    assert "is removed" in user.notices
    user.press("Add a rule")
    assert not user.has("undo-of-the-visitor")


def cut_short(*_):
    raise StopException


def test_there_is_no_room_for_a_thirteenth(visit):
    user = visit(link(*[PICKPOCKET] * 12))
    user.press("12. When")
    assert "Add a rule" not in user.labels()
    assert user.control("Duplicate this rule").disabled


def test_nothing_is_worked_out_for_closed_rules(visit, monkeypatch):
    monkeypatch.setattr(rule_sentence, "offers", None)
    assert written(visit(link(PICKPOCKET))) == [PICKPOCKET]


def test_the_gallery_gives_sources_and_says_what_else_a_rule_needs(visit):
    user = visit(link(underdog="true"))
    user.open_panel("Ready-made")
    assert all(ready.source in user.text for ready in GALLERY.values())
    assert "It also sets Jokers: 2." in user.text
    assert user.control("Upside down").disabled
    user.press("The fool")
    assert (rules(user).jokers, rules(user).effects) == (2, GALLERY["the_fool"].effects)
    user.press("Undo")
    assert rules(user) == Rules(underdog=True)


def test_a_rule_that_other_settings_rule_out_is_named_and_can_be_switched_off(visit):
    user = visit(link(TRUMPS))
    user.open_question("What wins a turn?")
    user.select("Maths War", "Addition")
    assert "Rule 1 (“Trumps”): “then”" in user.errors
    assert "Back to the rules that worked" in user.labels()
    user.press("1. Trumps")
    assert "call a war" not in user.options("then")
    user.toggle("Play rule 1")
    assert rules(user).maths == "sum"


def test_a_bad_rule_in_a_link_doesnt_cost_the_others(visit):
    user = visit(link(PICKPOCKET, TRUMPS, SCORE | {"amount": 500}, maths="sum"))
    assert "dropped. Rule 3: “amount” must be" in user.notices
    assert "switched off. Rule 2 (“Trumps”): “then”" in user.notices
    assert written(user) == [PICKPOCKET, TRUMPS | {"enabled": False}]


def test_rules_are_saved_with_their_variant(visit):
    user = visit(link(TRUMPS))
    user.open_panel("Edit")
    user.press("Save")
    other = visit(link())
    other.open_panel("Add a variant")
    other.press("Add")
    assert other.session.variant_set.drafts[2].rules == rules(user)


def test_a_game_for_points_is_reached_from_the_goal_or_from_the_rule(visit):
    user = visit(link())
    user.open_question("How does it end?")
    user.select("Goal", "Score points")
    user.press("Add the rule “A point a win”")
    user.enter("Points to win", 10)
    assert (rules(user).goal, rules(user).points_to_win) == ("points", 10)
    assert not {"Cards to win", "Wars to win"} & set(user.labels())

    user = visit(link(SCORE))
    user.press("1. When")
    user.select("how many", "the table's worth")
    user.press("Play for points")
    assert rules(user) == Rules(goal="points", effects=[SCORE | {"amount": "table"}])


def test_the_cards_tapped_out_are_the_ones_missing_once_suits_matter(visit):
    user = visit(link())
    user.open_question("Which cards do we use?")
    user.select("Missing cards", "7♥")
    assert rules(user).missing == ("7",)
    user.open_panel("Ready-made")
    user.press("Hearts are trumps")
    user.open_question("Which cards do we use?")
    user.select("Missing cards", "A♣")
    user.reload()
    assert rules(user).missing == ("7H", "AC")

    user = visit(link(TRUMPS, missing="7,AH"))
    user.open_question("Which cards do we use?")
    assert {card[:2] for card in user.chosen("Missing cards")} == {"7♦", "A♥"}


SHOWN = ("select", "When", "my card is compared")
ADD = ("press", "Add a rule")
SUIT_WAR = [
    ADD,
    SHOWN,
    ("select", "then", "call a war"),
    ("select", "Add a condition", "Against a certain card"),
    ("select", "against: kinds", "the same suit"),
]
SAME_CARDS = [("open_question", "Who is playing"), ("select", "Deal", "Same cards")]
ASIDE = [("open_question", "What happens to won cards?"), ("select", "Won cards go", "Aside")]
DECK, TURN = ("open_question", "Which cards do we use?"), ("open_question", "What wins a turn?")
WARS = ("open_question", "How is a war fought?")
SAME_SUIT = Effect(when="shown", against="same_suit", then="war")
# fmt: off
WHOLE_GAMES = {
    "short wars of suits": (
        [*SUIT_WAR, ("select", "how many", "1 card")], {"effects": [SAME_SUIT.change(amount=1)]}),
    "wars of suits": (
        [*SUIT_WAR, ("enter", "Jokers", 2), WARS, ("enter", "Cards staked in a war", 2)],
        {"effects": [SAME_SUIT], "jokers": 2, "war_down": 2}),
    "casualties": (
        [ADD, ("select", "When", "I lose"), ("select", "then", "burn the cards laid"),
         ("select", "Add a condition", "In a war"), *SAME_CARDS],
        {"effects": [{"when": "lost", "in_war": True, "then": "burn"}], "deal": "by_suit"}),
    "integer addition": (
        [ADD, SHOWN, ("select", "with: kinds", "a red card"),
         ("select", "then", "make the card negative"), DECK, ("select", "Aces", "Low"), TURN,
         ("select", "Maths War", "Addition"), *ASIDE],
        {"effects": [{"when": "shown", "card": "red", "then": "negative"}], "maths": "sum",
         "ace": "low", "won_cards": "aside"}),
    "least difference": (
        [TURN, ("select", "Maths War", "Subtraction"), ("toggle", "Lowest wins")],
        {"maths": "difference", "lowest_wins": True}),
    "bankrupt": (
        [("enter", "Jokers", 2), WARS, ("enter", "Cards staked in a war", 0), *ASIDE, ADD, SHOWN,
         ("select", "with: ranks", "Joker"), ("select", "then", "forfeit the won cards")],
        {"effects": [{"when": "shown", "card": "JK", "then": "forfeit"}], "jokers": 2,
         "war_down": 0, "won_cards": "aside"}),
    "trumps": (
        [ADD, SHOWN, ("select", "with: kinds", "a heart"),
         ("select", "then", "make the card a trump"), WARS,
         ("select", "In a tie", "Everyone keeps"), *ASIDE],
        {"effects": [TRUMPS | {"name": ""}], "ties": "keep", "won_cards": "aside"}),
    "a point a win": (
        [ADD, ("select", "then", "score points"), ("press", "Play for points"), DECK,
         ("enter", "Suits", 2), *SAME_CARDS, WARS, ("select", "In a tie", "The cards leave"),
         *ASIDE],
        {"effects": [SCORE], "goal": "points", "ties": "discard", "suits": 2, "deal": "by_suit",
         "won_cards": "aside"}),
}
# fmt: on


@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_games_that_people_invented_can_be_entered_whole(visit, game):
    user, (steps, settings) = visit(link()), WHOLE_GAMES[game]
    for act, *arguments in steps:
        getattr(user, act)(*arguments)
        assert not user.errors
    assert rules(user) == Rules.preset("classic", **settings)


def test_the_conditions_that_make_a_power_come_first(visit):
    user = visit(link())
    user.press("Add a rule")
    assert user.options("Add a condition")[:2] == ["Only if I wish", "A few times a game"]
