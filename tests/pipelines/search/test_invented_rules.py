"""Sweeps, patches, editions and sheets, of rules that users invent."""

import pytest

from engine import InputError, Rules, Variant
from engine.rulebook.changes import changes_since
from engine.rules.parameters import Parameter
from pipelines import balance, design, sweep
from pipelines.features.editions.edition import changed_parameters
from pipelines.features.editions.loadouts import loadouts_of
from pipelines.features.editions.question import Goals, question_for
from pipelines.features.editions.settings import SettingsSearch
from pipelines.features.sheet.result import rule_sheet
from pipelines.features.sweep.influence import single_changes
from pipelines.render.markdown import write_markdown
from pipelines.search.loadouts import Loadouts
from pipelines.search.space import locked_by, patch_notes, patched, table_parameters

SEVENS = {"name": "Pickpocket", "when": "won", "card": "7", "then": "take", "amount": 2}
WEAKEN = {"when": "shown", "card": "K", "then": "add", "amount": -3}
SCORE = {"when": "won", "then": "points"}
OURS = Variant.preset("classic", effects=[SEVENS, WEAKEN])
CANADA = Variant.preset(
    "mad",
    styles="raider",
    new_countries={"canada": {}},
    effects=[WEAKEN, SEVENS | {"only": "canada", "uses": 3}],
)


def swept(vary, variant=OURS):
    return sweep(variant, vary, games=50, progress=False).grid


class TestSweeps:
    def test_two_parts_of_two_rules(self):
        grid = swept({"effects.1.card": "9..10,red+A", "effects.2.amount": "-1..1"})
        found = [(a.card, b.amount) for c in grid.cells for a, b in [c.run.variant.rules.effects]]
        assert found == [(c, n) for c in (("9",), ("10",), ("A", "red")) for n in (-1, 0, 1)]
        assert grid.warnings() == ["Rule 2: “amount” is 0, so it changes nothing."]

    @pytest.mark.parametrize(
        ("vary", "says"),
        [
            ({"effects.1.amount": "0..2"}, "from 1 to 20"),
            ({"effects.3.uses": "1"}, "no rule 3 among 2"),
            ({"effects.1.card": "red..K"}, "is of ranks"),
        ],
        ids=str,
    )
    def test_bad_values_are_refused(self, vary, says):
        with pytest.raises(InputError, match=says):
            swept(vary)

    def test_a_rule_that_is_off_is_said_to_do_nothing(self):
        off = OURS.change(effects=[SEVENS | {"enabled": False}])
        assert "switched off" in swept({"effects.1.uses": [1]}, off).warnings()[0]

    def test_one_change_covers_each_rule_and_the_new_settings(self):
        changes = dict(single_changes(OURS))
        own = [label.partition(": ")[2] for label in changes if label.startswith("Pickpocket")]
        assert own == ["off", "amount: 1", "amount: 3", "uses: 1", "card: a 6", "card: an 8"]
        assert not changes["Rule 2: off"].rules.effects[1].enabled
        assert {"Rule 2: amount: -4", "Cards to win: 31", "Goal: Lose your cards"} < changes.keys()


class TestEditions:
    def tried(self, variant, locks=()):
        question = question_for(variant, [2], Goals(), locks, effort="quick")
        return list(SettingsSearch(question, question.rules_for(2)).sample())

    def test_amounts_are_tuned_unless_locked_and_no_rule_is_spoilt(self):
        tried = self.tried(OURS, ["effects.1.amount"])
        assert {rules.effects[0] for rules in tried} == {OURS.rules.effects[0]}
        assert {rules.effects[1].amount for rules in tried} == {-1, -2, -3, -4, -5, -6, -8}
        assert {rules.lowest for rules in tried} == {"2", "3", "4", "5", "6", "7"}
        assert {rules.effects for rules in self.tried(OURS, ["effects"])} == {OURS.rules.effects}

    def test_a_game_for_points_is_offered_no_race(self):
        rules = Rules(goal="points", effects=[SCORE])
        assert Parameter("wars_to_win") not in table_parameters(rules)

    def test_a_tuned_amount_is_a_change_and_the_goal_stays(self):
        ours = Variant.preset("classic", goal="points", points_to_win=30, effects=[SCORE])
        locks = ["decks", "lowest", "war_down", "war_size", "small_wars"]
        found = design(ours, minutes=(0.5, 1), players=2, locks=locks, quick=True, progress=False)
        rules = found.variant.rules
        assert (rules.goal, rules.points_to_win) == ("points", 30)
        changed = changed_parameters(dict(ours.rules), rules)
        assert [each.key for each in changed] == ["effects.1.amount"]


class TestACountrysRule:
    def test_a_patch_may_adjust_it_unless_the_country_is_locked(self):
        rules = CANADA.rules
        own = Loadouts.of_each_country(rules, frozenset())[-1]
        amount, uses = own.parameters[-2:]
        changes = ((amount, 4), (uses, 0))
        assert set(changes) < {change for n in range(len(own.values)) for change in own.changes(n)}
        assert patched(rules, changes).effects[1] == rules.effects[1].change(amount=4, uses=0)
        assert patch_notes(rules, changes) == [
            "Canada: Pickpocket (rule 2), amount 4, was 2",
            "Canada: Pickpocket (rule 2), uses no limit, was 3",
        ]
        assert {amount, uses} < locked_by(["canada"], rules)

    def test_an_edition_counts_it_as_a_power(self):
        assert not loadouts_of(CANADA.rules, frozenset())[-1].is_pointless.any()

    @pytest.mark.slow
    def test_why_says_how_often_it_fires(self):
        found = balance(CANADA, games=200, progress=False)
        figures = found.played.figures
        fired = figures["canada"]["fired_2"].value
        assert 0.5 < fired <= 3
        assert figures["canada"]["power_uses"].value == fired
        assert figures["germany"]["fired_2"].value == figures["germany"]["power_uses"].value == 0
        (reason,) = (each for each in found.why()[0].items if "Pickpocket”) fires" in each)
        assert reason.startswith("Canada has a rule of its own")
        assert "The expert learnt its nukes under other rules" in found.answer()[-1]

    def test_its_card_has_it_with_boxes(self):
        card = write_markdown(rule_sheet(CANADA, only=[2])).decode().rpartition("# Canada")[2]
        assert "Pickpocket: when you win a turn, if your card is a 7, take 2 cards" in card
        assert "Uses of “Pickpocket”" in card


def test_a_revision_lists_each_rule_added_dropped_or_changed():
    def since(*effects):
        return [c.text.partition(":")[0] for c in changes_since(OURS, OURS.change(effects=effects))]

    assert since(SEVENS, WEAKEN, SCORE) == ["New rule"]
    assert since(WEAKEN) == ["Rule dropped"]
    assert since(SEVENS | {"amount": 3}, WEAKEN) == ["Rule"]


def test_a_country_whose_only_power_is_a_rule_is_not_said_to_have_none():
    changes = changes_since(CANADA.change(effects=[WEAKEN]), CANADA)
    assert "Canada: no power → a rule of its own" in [change.text for change in changes]
