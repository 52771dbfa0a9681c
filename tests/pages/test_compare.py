import json
import re

import pytest

from dashboard import comparisons
from engine import Variant
from pipelines import compare
from pipelines.stats.units import MINUTES, SHARE
from pipelines.store import executor
from pipelines.store.shards import play_shard

HOSTILE = "<img src=x onerror=alert(1)> ![](x) **=1+1** :red[é] 🃏"
SMALL = "?v1=classic&v2=20xx&games=500"


def test_three_games_stand_side_by_side_with_the_commands_figures(visit, warlab):
    user = visit("?games=2000")
    runs = warlab("compare", "classic", "20xx", "mad", "--games", 2000, "--json").json
    assert user.answer == compare("classic", "20xx", "mad", games=2000).headline
    assert user.row("Typical game") == [MINUTES.say(run["minutes"]["median"]) for run in runs]
    user.open_panel("All the figures")
    for topic, title, row, key in (
        ("Fun", "The shape of a game", "Settled after", "settled"),
        ("Comebacks", "How far behind winners fall", "Comebacks", "comebacks"),
    ):
        user.choose(topic)
        assert title in user.text
        assert user.row(row) == [SHARE.say(run["measures"][key]["value"]) for run in runs]
        assert [each["name"] for each in user.traces("main-chart")] == [r["name"] for r in runs]
    user.choose("Chains")
    assert "Double Small War" in user.text
    assert user.row("Player 1 wins")[0] == SHARE.say(runs[0]["win_rate"][0])
    assert user.row("The expert wins")[-1] == SHARE.say(
        runs[2]["decisions"]["expert_wins"]["value"]
    )


def test_controls_redraw_the_charts_and_the_link_restores_them(visit):
    user = visit("?games=500")
    before = user.traces("second-chart")[0]["y"]
    user.select("Deck", "48 cards")
    assert "Take out the 2s." in user.text
    user.select("Player 1's country", "Germany", user.open_card(3))
    assert "M.A.D. Wars (Germany)" in user.text
    user.open_measuring()
    user.select("Baseline", "War 20XX")
    user.select("Pace", "Child")
    user.choose("Turns")
    assert " turns" in user.answer
    assert user.traces("second-chart")[0]["y"] != before
    friend = visit(user.address)
    assert friend.has(friend.card(3))
    assert friend.texts("wl-table") == user.texts("wl-table")


def test_an_impossible_setting_is_explained_by_its_control_and_can_be_mended(visit):
    user = visit(SMALL)
    typical, card = user.row("Typical game"), user.open_card(2)
    user.select("Players", "3", card)
    assert "can't be shared equally" in user.texts("wl-error", card)[0]
    assert user.row("Typical game") == typical
    user.press("Shuffle and deal", card)
    user.open_panel("All the figures")
    assert "Player 3 wins" in user.text


def test_a_variant_is_edited_renamed_saved_downloaded_and_loaded(visit):
    user = visit("?v1=classic&games=500")
    user.open_question("What happens to won cards?")
    user.select("Pick-up order", "Player 1's cards first")
    assert "of games never end" in user.notices
    user.open_panel("Edit")
    user.enter("Name", HOSTILE)
    assert HOSTILE in user.answer
    rules = Variant.preset("classic", pickup="seat_order").rules
    assert Variant.from_bytes(user.download("Rules file")) == Variant(HOSTILE, "classic", rules)
    user.press("Save")
    assert "Saved as “" in user.notices
    later = visit("?v1=20xx&games=500")
    later.open_panel("Add a variant")
    assert later.texts("wl-saved") == [HOSTILE]
    later.press("Add")
    assert HOSTILE in later.text_in(later.card(2))
    assert not list(later.html().iter("img"))
    later.open_panel("Add a variant")
    later.upload("Or load a rules file", "ours.toml", "Jokers = “4”".encode("utf-16"))
    assert later.control("Jokers", later.card(3)).value == 4


def test_a_link_says_what_it_dropped(visit):
    user = visit("?v1=classic&v1.jokers=99&v1.lowest=Queen&games=lots")
    assert "“v1.jokers=99” was dropped" in user.notices
    assert "“games=lots” was dropped" in user.notices
    assert "Classic War (12 cards)" in user.answer


def test_a_bar_of_the_length_chart_leads_to_such_a_game(visit):
    user = visit("?v1=classic&v2=20xx&v2.lowest=9&games=2000")
    traces = json.loads(user.chart("main-chart")["figure"])["data"]
    [place] = [n for n, each in enumerate(traces) if [0, 20, 25] in each.get("customdata", [])]
    user.click_point("main-chart", place, traces[place]["customdata"].index([0, 20, 25]))
    user.press("Replay a game of 20 to 25 minutes")
    assert re.search("About 2[23] minutes of play", user.text)


def test_steps_of_one_control_are_one_move(visit):
    user = visit(SMALL)
    for cards in (48, 44, 40):
        user.select("Deck", f"{cards} cards")
    assert "Last move · Deck 52 → 40 cards: typical game" in user.text
    assert "Before: Classic War" in [trace.get("name") for trace in user.traces("main-chart")]
    for was, now in ((0, 1), (1, 0)):
        user.enter("Jokers", now)
        assert f"Last move · Jokers {was} → {now}" in user.text
    user.press("Set it against plain Classic War")
    assert user.answer.startswith("Against Classic War, Classic War (40 cards) is shorter")


def test_a_reset_is_a_move_of_its_own_and_so_is_undoing_it(visit):
    user = visit(f"{SMALL}&v1.jokers=2")
    user.enter("Jokers", 3)
    assert "Last move · Jokers 2 → 3" in user.text
    user.open_panel("Edit")
    user.press("Reset to")
    assert "Last move · Jokers 3 → 0" in user.text
    user.press("Undo")
    assert "Last move · Jokers 0 → 3" in user.text


def test_moves_are_undone_one_by_one_across_variants(visit):
    user = visit(SMALL)
    assert "Undo" not in user.labels()
    for jokers in (2, 4):
        user.enter("Jokers", jokers)
    user.enter("Jokers", 6, user.open_card(2))
    assert user.link["v2.jokers"] == "6"
    user.press("Undo")
    assert (user.link["v1.jokers"], user.link.get("v2.jokers")) == ("4", None)
    user.press("Undo")
    assert "v1.jokers" not in user.link
    assert user.control("Jokers", user.card(1)).value == 0
    assert "Undo" not in user.labels()


def shown(user):
    return user.texts("wl-part"), user.chart("main-chart")["figure"]


@pytest.mark.parametrize(
    ("question", "control", "reading", "move"),
    [
        ("", "deck", "44 cards", lambda user: user.select("Deck", "44 cards")),
        ("", "jokers", "1", lambda user: user.enter("Jokers", 1)),
        ("", "players", "6", lambda user: user.select("Players", "6")),
        ("", "show", "Chains", lambda user: user.choose("Chains")),
        ("What wins a turn?", "underdog", "true", lambda user: user.toggle("Underdog")),
        ("Which cards", "missing", "50", lambda user: user.select("Missing cards", "A♣")),
    ],
)
def test_a_preview_is_what_the_page_will_show(visit, question, control, reading, move):
    user = visit(SMALL)
    if question:
        user.open_question(question)
    was, preview = shown(user), user.preview(control, reading)
    move(user)
    assert sorted(preview[0]) == sorted(shown(user)[0])
    assert preview[1] == shown(user)[1] != was[1]


def test_a_typed_number_has_a_preview_unless_it_would_be_refused(visit):
    user = visit(SMALL)
    assert user.preview("jokers", typed="7000") is None
    _, figure = user.preview("jokers", typed="7")
    user.enter("Jokers", 7)
    assert figure == shown(user)[1]


def test_only_the_topics_of_a_large_run_are_previewed(visit):
    assert list(visit("?v1=classic&v1.lowest=Q&games=20001").moves_on_offer()) == ["show"]


def test_only_a_move_that_is_made_is_stored_and_its_games_are_played_once(
    visit, store, monkeypatch
):
    user, played = visit("?v1=classic&games=500"), []

    def play_and_note(rules, seed, games, watch):
        played.append(rules.jokers)
        return play_shard(rules, seed, games, watch)

    comparisons.unstored.results.clear()
    for module in (comparisons, executor):
        monkeypatch.setattr(module, "play_shard", play_and_note)
    user.preview("jokers", "1")
    assert len(list(store.folder.glob("*/manifest.json"))) == 1
    user.enter("Jokers", 2)
    assert sorted(run.variant.rules.jokers for run in store.runs()) == [0, 2]
    assert played == [1, 2]


def test_the_card_is_there_to_change_when_its_games_cannot_be_played(visit, home):
    home.write_text("in the way of the store")
    user = visit("?v1=classic&games=50001")
    assert "Can't write to the store" in user.text
    assert "Jokers" in user.labels()


def test_each_undo_is_a_move_of_its_own(visit):
    user = visit(SMALL)
    user.enter("Jokers", 1)
    user.select("Players", "4")
    for said in ("Players 4 → 2", "Jokers 1 → 0"):
        user.press("Undo")
        assert user.texts("wl-move")[0].startswith(f"Last move · {said}:")


def test_a_move_that_cannot_be_played_is_refused_beside_the_chart(visit):
    user = visit("?v1=classic&v1.missing=5&games=500")
    user.select("Deck", "28 cards")
    [said] = user.texts("wl-move")
    assert said.startswith("The chart leaves out the last move. One 5 can't be missing")
    user.press("Undo")
    assert "leaves out" not in user.text
