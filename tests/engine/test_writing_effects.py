"""Effects as people type, build, vary, store and read them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Effect, Rules, RulesError, Variant, play
from engine.rulebook.changes import rules_changed
from engine.rulebook.countries import each_power
from engine.rulebook.order_of_play import each_turn
from engine.rulebook.tables import tables_of
from engine.rules.building import GALLERY, offers
from engine.rules.idle import idle_changes
from engine.rules.new_countries import renamed
from engine.rules.parameters import Parameter, effect_parameters
from engine.rules.vocabulary import ACTIONS, MOMENTS, PARTS
from pipelines import simulate
from pipelines.store.manifest import Manifest, run_id
from tests.engine import strategies
from tests.engine.strategies import examples

TAKE = {"when": "won", "card": "7", "then": "take", "amount": 2}
PICKPOCKET = Effect(name="Pickpocket", **TAKE)
SHOWN = {"when": "shown", "then": "negative"}


@pytest.mark.parametrize(
    "typed",
    [
        [TAKE],
        TAKE,
        [Effect(**TAKE)],
        [{"When": "I win", "card": ["seven"], "Then": "Take", "amount": "2", "on": "my rival"}],
        [TAKE | {"card": 7, "uses": "none", "optional": "no", "against": None}],
        '[{when = "won", card = "7", then = "take", amount = 2}]',
        "{when=“won”, card=7, then=“take”, amount=2}",
        '[{"when": "won", "card": "7", "then": "take", "amount": 2}]',
    ],
)
def test_one_effect_however_it_is_given(typed):
    assert Rules.preset("classic", effects=typed).effects == (Effect(**TAKE),)


@pytest.mark.parametrize(
    "text",
    [
        '[[effects]]\nname = "Pickpocket"\nwhen = "won"\ncard = "7"\nthen = "take"\namount = 2\n',
        "[[ Effects ]]\nName: “Pickpocket”\nwhen = won\ncard = 7 # any\nthen = take\namount = 2\n",
    ],
)
def test_a_rules_file_lists_them_in_tables(text):
    variant = Variant.from_bytes(f"jokers = 2\n{text}{text}".encode())
    assert variant.rules == Rules(jokers=2, effects=[PICKPOCKET] * 2)


def test_a_name_keeps_its_accents_and_emoji():
    assert PICKPOCKET.change(name=" Cafe\u0301\n👩\u200d🔧").name == "Café 👩\u200d🔧"


@examples(60)
@given(st.text(max_size=40) | st.text("\"'“”{}[]#,.=\\ ", max_size=40), st.booleans())
def test_a_name_stays_as_it_is_in_a_file_and_a_link(name, is_edited_by_hand):
    effects = [TAKE | {"name": name, "card": ["7", "red"]}, SHOWN | {"enabled": False}]
    variant = Variant("", "classic", Rules(), {3: {"effects": effects[:1]}}).change(effects=effects)
    text = variant.to_toml().replace(
        "mad = false", "mad = No" if is_edited_by_hand else "mad = false"
    )
    assert Variant.from_bytes(text.encode("utf-8-sig")).plays_as(variant)
    assert Variant.from_line(variant.to_line()).plays_as(variant)


@pytest.mark.parametrize(
    ("parts", "settings", "fault"),
    [
        ({"when": None}, {}, "“when” is missing"),
        ({"when": "wonn"}, {}, "“when” must be shown, war, won, lost or turn_ends, not “wonn”"),
        ({"amont": 3}, {}, "no part called “amont”. The nearest is amount"),
        ({"card": "purple"}, {}, "“card” must be a rank, a card such as AS, spades"),
        ({"card": "same_suit"}, {}, "“card” must be"),
        ({"card": "7s"}, {}, "Write 7, or 7S for the spade"),
        ({"amount": 21}, {}, "“amount” must be a whole number from 1 to 20"),
        ({"amount": "table"}, {}, "“amount” must be a whole number"),
        ({"then": "add"}, {}, "“then” can be add only if “when” is shown"),
        ({"then": "keep"}, {}, "“amount” has no place when “then” is keep"),
        ({"on": "me"}, {}, "“on” must be rival or others when “then” is take"),
        ({"then": "swap", "amount": None, "on": "others"}, {}, "“on” must be rival when"),
        ({"then": "reverse", "on": "me"}, {}, "“on” has no place when “then” is reverse"),
        ({"when": "turn_ends", "then": "points", "amount": "table"}, {}, "can't be table"),
        ({"then": "nukes"}, {}, "“then” can't be nukes without “Nukes and countries”"),
        ({"only": "usa"}, {}, "“only” can be a country only with “Nukes and countries”"),
        ({"only": "Peru"}, {"mad": True}, "“only” must be a seat, usa"),
        ({"only": 9}, {}, "“only” must be a whole number from 1 to 8"),
        ({"then": "forfeit", "amount": None}, {}, "there is no won pile"),
        ({"then": "reverse"}, {"underdog": True}, "can't be reverse with “Underdog”"),
        ({"then": "reverse"}, {"upsets": "2>A"}, "can't be reverse with “Upsets”"),
        ({"then": "reverse"}, {"maths": "sum"}, "can't be reverse with “Maths War”"),
        ({"when": "shown"}, {"maths": "sum"}, "“then” must be add, counts or negative"),
        ({"when": "shown", "then": "add", "uses": 1}, {"maths": "sum"}, "“uses” has no place"),
        (
            {"when": "shown", "then": "add"},
            {"maths": "fraction"},
            "can't be shown with “Fractions”",
        ),
    ],
)
def test_a_bad_effect_is_refused_by_its_rule_and_part(parts, settings, fault):
    with pytest.raises(RulesError, match=r"^effects.*: Rule 2 \(“Ours”\): ") as error:
        Rules(effects=[TAKE, TAKE | {"name": "Ours"} | parts], **settings)
    assert fault in error.value.problem


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"effects": [TAKE] * 13}, "effects"),
        ({"effects": "when=won"}, "effects"),
        ({"effects": [7]}, "effects"),
        ({"lowest_wins": True, "underdog": True}, "lowest_wins underdog"),
        ({"lowest_wins": True, "upsets": "2>A"}, "lowest_wins upsets"),
        ({"ties": "keep", "mad": True}, "ties mad"),
        ({"maths": "difference", "cards_up": 3}, "maths cards_up"),
        ({"maths": "digits", "ace": "low", "highest": "10"}, "maths highest ace"),
        ({"maths": "sum", "war_size": "die"}, "maths war_size"),
        ({"goal": "no_cards", "wars_to_win": 3}, "goal wars_to_win"),
        ({"goal": "no_cards", "cards_to_win": 30}, "goal cards_to_win"),
        ({"goal": "no_cards", "rescue": 3, "turn_limit": 9}, "goal rescue"),
        (
            {"goal": "points", "effects": [TAKE | {"then": "points", "enabled": False}]},
            "goal effects",
        ),
        ({"wars_to_win": 3, "ties": "cancel"}, "wars_to_win ties"),
    ],
)
def test_what_cannot_be_played_names_its_settings(settings, named):
    with pytest.raises(RulesError) as error:
        Rules(**settings)
    assert error.value.settings == tuple(named.split())


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"points_to_win": 5}, "the goal isn't points"),
        ({"cards_up": 3}, "this isn't Maths War"),
        ({"cards_to_win": 53}, "there are only 52 cards"),
        ({"choosing": "random"}, "no rule is optional"),
        ({"ties": "keep", "war_size": "die"}, "ties start no wars"),
        ({"war_size": "die", "war_down": 1}, "comes from the die"),
        ({"effects": [TAKE | {"only": 3}]}, "Rule 1: “only” is Player 3, who isn't at the table"),
        ({"effects": [TAKE | {"card": "JK"}]}, "“card” asks for a card that is a joker"),
        ({"effects": [TAKE | {"against": "clubs"}], "suits": 2}, "a card that is a club"),
        ({"effects": [TAKE | {"card": "AS"}], "missing": ("AS",)}, "an ace of spades"),
        ({"effects": [TAKE | {"when": "turn_ends", "staked": "7"}]}, "“staked” never holds"),
        ({"effects": [TAKE | {"when": "war"}], "ties": "keep"}, "“when” waits for a war"),
        ({"effects": [TAKE | {"every": 50}], "turn_limit": 40}, "games stop after 40"),
        ({"effects": [TAKE | {"then": "points"}]}, "which decide nothing"),
    ],
)
def test_what_can_do_nothing_is_a_warning(changes, warning):
    (given,) = idle_changes(Rules(**changes), changes)
    assert warning in given


def test_a_run_is_named_by_what_decides_its_games():
    def identity(*effects):
        return run_id(Rules(effects=effects), 1)

    off = {"enabled": False}
    assert identity(PICKPOCKET) == identity(TAKE | {"on": "rival"}) == "2aa35dcfe1628c69"
    assert (
        identity(TAKE | off, SHOWN) == identity(SHOWN | off, SHOWN) != identity(SHOWN, TAKE | off)
    )


@examples(40)
@given(st.booleans().flatmap(strategies.invented_rules))
def test_a_manifest_opens_as_the_run_that_it_names(rules):
    manifest = Manifest.begin(Variant("", "classic", rules), 1)
    opened = Manifest.model_validate_json(manifest.model_dump_json())
    assert play(opened.played_rules) == play(rules)


def test_points_and_firings_are_columns():
    rules = Rules(effects=[TAKE, {"when": "lost", "then": "points"}], turn_limit=30)
    games = simulate(rules, 50)
    assert (games["points_1"] + games["points_2"] == games["fired_2"]).all()
    assert games["fired_1"].sum() > 0
    assert games["fired_3"].is_null().all()


def test_an_effect_follows_its_country_and_is_switched_off_without_it():
    rules = Rules(mad=True, new_countries="Peru", effects=[TAKE | {"only": "PERU"}])
    assert rules.effects[0].only == "Peru"
    moved = Rules(**renamed(dict(rules), lambda name: name.replace("Peru", "Chile")))
    assert moved.effects[0].only == "Chile"
    gone = Rules(**renamed(dict(rules), lambda name: name.replace("Peru", "none")))
    assert not gone.effects[0].enabled


class TestAddresses:
    RULES = Rules(effects=[SHOWN, PICKPOCKET])

    @pytest.mark.parametrize(
        ("part", "typed"), [("amount", "5"), ("uses", "1"), ("card", "K, red")]
    )
    def test_each_changes_one_part_of_one_effect(self, part, typed):
        parameter = Parameter.named(f"Effects.2.{part}").within(self.RULES)
        changed = self.RULES.change(**parameter.turned(self.RULES, parameter.read(typed)))
        assert changed == Rules(effects=[SHOWN, PICKPOCKET.change(**{part: typed})])
        assert parameter.value_in(changed) == parameter.read(typed)
        assert parameter.label == f"Pickpocket (rule {parameter.part}): {part}"
        assert parameter in effect_parameters(self.RULES)

    @pytest.mark.parametrize(
        ("key", "fault"),
        [
            ("effects", "Name one rule"),
            ("effects.2.when", "amount, uses or card"),
            ("effects.3.uses", "no rule 3 among 2"),
            ("effects.1.amount", "Rule 1 has no amount"),
        ],
    )
    def test_one_that_leads_nowhere_is_refused(self, key, fault):
        with pytest.raises(RulesError, match=fault):
            Parameter.named(key).within(self.RULES)


class TestOffers:
    def test_actions_are_those_of_the_moment_and_the_rules(self):
        offered = offers(Rules(), PICKPOCKET, "then").keys()
        assert offered == {"take", "give", "discard", "swap", "reverse", "keep", "burn", "points"}
        assert list(offers(Rules(), PICKPOCKET, "on")) == ["rival", "others"]

    def test_cards_are_those_of_the_deck(self):
        offered = offers(Rules(lowest="7", suits=2), PICKPOCKET, "card").keys()
        assert {None, "7", "7H", "hearts", "picture"} <= offered
        assert not {"6", "JK", "W", "clubs", "7D", "same_suit"} & offered

    def test_a_new_moment_keeps_what_it_can(self):
        assert offers(Rules(), PICKPOCKET, "when")["lost"] == PICKPOCKET.change(when="lost")
        in_maths = offers(Rules(maths="sum"), PICKPOCKET.change(uses=1), "when")["shown"]
        assert (in_maths.card, in_maths.then, in_maths.uses) == (("7",), "add", 0)

    @pytest.mark.parametrize(
        "rules", [Rules(), Rules(maths="sum"), Rules.preset("mad")], ids=range(3)
    )
    def test_all_that_is_offered_can_be_played(self, rules):
        for start in offers(rules, PICKPOCKET, "when").values():
            for part in PARTS.keys() - {"name", "every", "uses"}:
                for effect in offers(rules, start, part).values():
                    assert rules.change(effects=[effect]).effects == (effect,)


@pytest.mark.parametrize("key", GALLERY)
def test_every_rule_in_the_gallery_can_be_added_to_classic_and_fires(key):
    changes = GALLERY[key].changes_to(Rules(choosing="weakest"))
    rules = Rules(choosing="weakest", **changes)
    assert not idle_changes(rules, changes)
    games = [play(rules.change(give_up_after=200), game=number) for number in range(20)]
    assert all(map(sum, zip(*(game.fired for game in games), strict=True)))


class TestWords:
    @pytest.mark.parametrize(
        ("parts", "sentence"),
        [
            (TAKE, "When you win a turn, if your card is a 7, take 2 cards from your rival."),
            (
                {"name": "Tax", "when": "turn_ends", "every": 5, "then": "points", "amount": -1}
                | {"on": "others", "uses": 2, "optional": True, "only": "usa"},
                "Tax, for USA only: when a turn ends, if the turn's number is a multiple of 5, you "
                "may make each other player lose 1 point (at most twice a game).",
            ),
            (
                {"when": "shown", "against": "AS or red", "then": "war", "amount": 0},
                "When your card is compared, if another player's card is red or an ace of spades, "
                "call a war, with 0 cards staked.",
            ),
        ],
    )
    def test_a_sentence(self, parts, sentence):
        assert Effect(**parts).sentence == sentence

    def test_every_moment_action_and_target_reads_differently(self):
        effects = [
            Effect(when=when, then=then, on=on)
            for then, action in ACTIONS.items()
            for when in action.moments
            for on in action.targets or [None]
        ]
        assert len({effect.sentence for effect in effects}) == len(effects) > len(MOMENTS)

    def test_each_comes_at_its_step_of_the_turn(self):
        tables = tables_of(Variant.preset("classic", effects=[PICKPOCKET, SHOWN]))
        steps = {step.title: step.clauses[-1].text for step in each_turn(tables, False)}
        assert steps["As cards are compared"] == Effect(**SHOWN).sentence
        assert steps["Once a turn is won"] == PICKPOCKET.sentence

    def test_a_countrys_own_is_on_its_card(self):
        rules = Rules.preset("mad", effects=[PICKPOCKET.change(only="italy")])
        assert "Pickpocket: when you win a turn" in each_power(rules, "italy")[-1]
        assert len(each_power(rules, "usa")) == 1

    def test_changes_are_told_rule_by_rule(self):
        def changes(*effects):
            told = rules_changed(Rules(effects=[TAKE, SHOWN]), Rules(effects=effects))
            return [change.partition(" “")[0] for change in told]

        assert changes(TAKE, SHOWN, PICKPOCKET) == ["New rule:"]
        assert changes(TAKE | {"amount": 3}, SHOWN) == ["Rule:"]
        assert changes(TAKE | {"enabled": False}, SHOWN) == ["Rule dropped:"]
        assert changes(SHOWN, TAKE) == ["Invented rules: in another order"]
        assert changes(SHOWN, TAKE | {"amount": 3}) == ["Rule:", "Invented rules: in another order"]
