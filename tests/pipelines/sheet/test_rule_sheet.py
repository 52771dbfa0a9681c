"""The sheet says all that a table needs, and `test_one_figure.py` holds its figures."""

import io
import json
import re

import numpy as np
import pytest
from hypothesis import given
from markdown_it import MarkdownIt
from pypdf import PdfReader

from engine import Rules, Variant
from engine.rulebook.changes import changes_since
from engine.rulebook.tables import Clause, clauses, players_in_words, tables_of
from engine.rules.deals import deal_for
from engine.rules.settings import SETTINGS
from pipelines.features.sheet.changes import method, revision_tables
from pipelines.features.sheet.result import rule_sheet
from pipelines.features.sheet.revision import try_revision
from pipelines.render.document import Pair, Ticks
from pipelines.render.markdown import write_markdown
from pipelines.render.pdf import write_pdf
from pipelines.render.table import Table
from pipelines.stats import intervals
from tests.engine.strategies import any_rules, examples
from tests.engine.test_rulebook import NOT_RULES, variations

MAD = Variant.preset("mad")
SEVEN = ["USA", "USSR", "Britain", "France", "Germany", "Japan", "Italy"]
MARKUP = "*a* _b_ `c` [d](e) <b>f</b> #g $h$ @i ~~j~~ &amp; k|l \\ www.m.org"


def markdown(variant):
    return write_markdown(rule_sheet(variant)).decode()


def the(kind, variant):
    (block,) = (each for each in rule_sheet(variant).blocks if isinstance(each, kind))
    return block


def set_up(variant):
    table = the(Table, variant)
    return {row[0].text: [each.text for each in row[1:]] for row in (table.header, *table.rows)}


def pages(sheet):
    return [page.extract_text() for page in PdfReader(io.BytesIO(write_pdf(sheet))).pages]


def test_the_set_up_for_each_size_of_table():
    assert set_up(MAD) == {
        "Players": ["2", "3", "4"],
        "Decks, without jokers": ["1", "2", "3"],
        "Cards in the deck": ["52", "104", "156"],
        "Cards each": ["26", "34", "39"],
        "Left over": ["0", "2", "0"],
        "With Germany: its cards, and each enemy's": ["31 and 21", "41 and 31", "46 and 36"],
        "Nukes each": ["3", "3", "3"],
        "Safe level": ["3", "3", "3"],
    }


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        ("classic", "2 to 8 players"),
        ("20xx", "2 players"),
        ("20xx?jokers=4", "2 or 4 players"),
        ("classic?players=3&names=A,B,C", "3 players"),
        ("classic?head_start=4", "2 players"),
    ],
)
def test_it_covers_the_tables_that_can_be_played(line, sizes):
    assert players_in_words(tables_of(Variant.from_line(line))) == sizes


@examples(25)
@given(any_rules)
def test_any_rules_have_a_sheet_whose_deal_is_the_games(rules):
    variant = Variant("", "classic", rules)
    table = set_up(variant)
    assert str(rules.players) in table["Players"]
    for size, dealt in zip(table["Players"], table["Cards each"], strict=True):
        hands = deal_for(tables_of(variant)[int(size)]).hand_sizes
        assert dealt == ", ".join(map(str, hands if len(set(hands)) > 1 else hands[:1]))
    text = markdown(Variant("Ours", "classic", rules.change(names=[""] * rules.players)))
    assert not set("{}\\") & set(re.sub(r"\\[<>#]", "", text))  # in a country's or a rule's name


@pytest.mark.parametrize("key", sorted(SETTINGS.keys() - NOT_RULES - {"players"}))
def test_every_value_of_every_setting_has_another_sheet_and_is_listed_as_a_change(key):
    def are_told_apart(found):
        first, *others = variants = [Variant("Ours", "classic", rules) for rules in found[:3]]
        is_listed = all(changes_since(first, other) for other in others)
        return is_listed and len(set(map(markdown, variants))) == len(variants)

    assert any(are_told_apart(found) for found in variations(key) if len(found) > 1)


def test_a_sentence_for_some_tables_says_which():
    said = {2: ["a", "b", "z"], 3: ["a", "c", "z"], 4: ["a", "c", "d", "z"]}
    tables = {size: Rules(players=size) for size in said}
    assert clauses(tables, lambda rules: said[rules.players]) == [
        Clause("a"),
        Clause("b", "2 players"),
        Clause("c", "3 or 4 players"),
        Clause("d", "4 players"),
        Clause("z"),
    ]


def test_each_tables_own_set_up_is_in_the_table_the_rules_the_cards_and_the_changes():
    line = "mad?with_players.3.nukes=5&with_players.4.war_down=1&with_players.4.britain_strikes=2"
    variant = Variant.from_line(line, players=3)
    table, text = set_up(variant), markdown(variant)
    assert table["Nukes each"] == ["3", "5", "3"]
    assert table["Cards staked in a war"] == ["3", "3", "1"]
    assert "*With 2 or 4 players:* Everyone starts with 3 nukes" in text
    assert "*With 4 players:* Free strikes: ☐ ☐\n" in text
    assert Clause("Starting nukes: 3 → 5", "3 players") in changes_since(MAD, variant)


def test_a_set_up_that_cant_be_played_is_said_to_be():
    text = markdown(Variant.from_line("20xx?with_players.3.war_down=1"))
    assert "The set-up for 3 players can't be played. This deal gives" in text


def test_every_country_has_a_card_with_a_box_for_each_use():
    ours = MAD.change(japan_kamikazes=3, ussr_negations=2, countries="japan,none")
    cards = the(Pair, ours).blocks
    boxes = {
        card.title: [
            each.boxes for each in card.blocks if isinstance(each, Ticks) for _ in each.rows
        ]
        for card in cards
    }
    none = {name: [] for name in ("USA", "France", "Germany", "Italy")}
    assert boxes == none | {"USSR": [2, 2, 2], "Britain": [1], "Japan": [3]}
    assert {card.title: card.remark for card in cards if card.remark} == {
        "Japan": "Played by Player 1"
    }


def test_changes_are_in_words():
    new = MAD.change(nukes=4, usa_every=30, extra_cards={"germany": 0}, extra_nukes={"italy": 1})
    assert [each.text for each in changes_since(MAD, new)] == [
        "Starting nukes: 3 → 4",
        "USA: a nuke every 20 turns → a nuke every 30 turns",
        "Germany: 10 extra cards → no power",
        "Italy: a safe level of 2 → a safe level of 2 and 1 extra nuke",
    ]
    assert changes_since(MAD, MAD.change(players=4)) == []


def test_a_changed_power_shows_over_all_lineups_and_not_where_nobody_is_seated():
    old = MAD.change(styles="hawk", names="Ann,Bo")
    new = old.change(extra_nukes={"france": 5})
    figures, pooled, countries = revision_tables(try_revision(old, new, 2100))
    assert {row[1].change for row in figures.rows} == {"≈ same"}
    assert (pooled.rows[-1][0].text, pooled.rows[-1][1].strong) == ("Countries' spread", True)
    assert (countries.rows[0][0].text, countries.rows[0][1].strong) == ("France", True)


@pytest.mark.parametrize(
    ("line", "countries"),
    [
        ("classic?mad=true", []),
        ("classic?mad=true&countries=japan,none", ["Japan"]),
        ("classic?mad=true&usa_every=10", SEVEN),
        ("classic?mad=true&with_players.3.usa_every=10", SEVEN),
        ("mad?nukes=2", SEVEN),
    ],
)
def test_nukes_alone_bring_no_countries_to_a_sheet_or_a_report(warlab, tmp_path, line, countries):
    line += "&styles=hawk"
    sheet = warlab("rules", line, "--since", "classic", "--players", 2, "--games", 100).out
    warlab("report", line, "--games", 20, "--out", "r.json")
    (reported,) = json.loads((tmp_path / "r.json").read_bytes())["variants"]
    words = json.dumps([reported["rules_in_words"], reported["readings"]])
    assert [name for name in SEVEN if name in sheet] == countries
    assert [name for name in SEVEN if name in words] == countries
    assert ("country's card" in sheet) == bool(countries)
    assert ("all lineups" in sheet) == bool(reported["balance"]) == (countries == SEVEN)


def test_the_set_up_has_the_extras_of_ones_own_country():
    own = "new_countries=canada.extra_cards:4,canada.extra_nukes:1"
    table = set_up(Variant.from_line(f"mad?{own}&with_players.3.extra_cards=germany:6"))
    both = [f"Germany {cards}, Canada 4" for cards in (10, 6, 10)]
    assert (table["Extra cards"], table["Extra nukes"]) == (both, ["Canada 1"] * 3)
    assert set_up(Variant.from_line(f"mad?{own}"))["Extra cards"] == [both[0]] * 3


def test_a_country_that_cant_be_dealt_is_said_to_be():
    old = Variant.preset("20xx")
    new = old.change(mad=True, styles="dove", usa_every=10)
    assert "It can't be played." in markdown(new).partition("### Germany")[2].partition("###")[0]
    assert "no figures for the countries" in " ".join(method(try_revision(old, new, 100)))


@pytest.mark.parametrize("rates", [[0.5] * 7, [0.3, 0.5, 0.5, 0.5, 0.5, 0.55, 0.55]])
def test_the_spreads_interval_holds_the_truth_even_when_there_is_none(rates):
    wins = np.random.default_rng(1).binomial(500, rates, (400, 7))
    found = [intervals.spread([intervals.share(n, 500) for n in row]) for row in wins]
    assert sum(each.low <= max(rates) - min(rates) <= each.high for each in found) >= 0.95 * 400


@pytest.mark.parametrize("player", ["*a* <b>", "- a", "1. a", "# a", "> a", "[a](b)"])
def test_names_stay_text_in_markdown(player):
    variant = Variant(MARKUP, "20xx", Rules.preset("20xx", names=[player, "Bo"]))
    reader = MarkdownIt().enable(["table", "strikethrough"])
    tokens = reader.parse(markdown(variant))
    plain = reader.parse(markdown(Variant("Ours", "20xx", variant.rules.change(names="Al,Bo"))))
    assert [each.type for each in tokens] == [each.type for each in plain]
    words = [part.content for each in tokens for part in each.children or ()]
    assert words[0] == MARKUP
    assert any(f"{player} has seat 1" in each for each in words)


def test_the_pdf_is_a_page_of_rules_and_a_page_of_cards_and_names_stay_text():
    name = '#panic("x") *a* $b$'
    rules, cards = pages(rule_sheet(Variant(name, "mad", MAD.rules)))
    assert rules.startswith(name)
    assert "Who wins" in rules
    assert all(country in cards for country in ("USA", "Japan", "Italy"))


def test_the_command_sets_only_the_new_rules(warlab, tmp_path):
    done = warlab("rules", "20xx", "--set", "war_down=1", "--since", "20xx", "--games", 200)
    assert (done.code, done.err) == (0, "")
    assert "- Cards staked in a war: 2 → 1\n" in done.out
    assert re.search(r"\| Typical game \| [\d.]+ min → [\d.]+ min \(", done.out)
    assert warlab("rules", "mad", "--out", "rules.PDF").code == 0
    assert (tmp_path / "rules.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "rules.doc"], "Use .pdf, .md or .markdown"),
        (["--out", "nowhere/rules.md"], "there is no folder"),
        (["--since", "mda"], "no preset, file or saved variant"),
        (["--since", "mad", "--games", "5"], "games"),
    ],
)
def test_bad_input_is_refused(warlab, arguments, cause):
    done = warlab("rules", "mad", *arguments)
    assert (done.code, done.out) == (2, "")
    assert cause in done.err


def test_a_patched_games_report_explains_every_power(warlab, tmp_path):
    warlab("report", "mad?usa_every=35&styles=dove", "--games", 20, "--out", "report.html")
    rules = (tmp_path / "report.html").read_text("utf-8").rpartition("<strong>Countries")[2]
    assert "USA gains a nuke after every 35th turn. USSR may cancel" in rules


@pytest.mark.slow
def test_a_sheet_keeps_to_the_tables_that_are_asked_for(warlab):
    out = warlab("rules", "mad2", "--players", "2,3", "--since", "mad", "--games", 100).out
    assert "Rules for 2 or 3 players" in out
    assert "4 players" not in out
    assert warlab("rules", "mad", "--players", "5").code == 2


def test_a_safe_level_of_0_is_no_radiation(warlab):
    out = warlab("rules", "mad", "--set", "italy_below=0").out
    assert "Suffers no radiation." in out
    assert "below 0" not in out
