"""Whatever a visitor names, saves or chooses is kept, until they knowingly remove it."""

import shutil

import pytest

from engine import Rules, Variant
from pipelines.store import saved
from tests.pipelines.store.test_expert_versions import FIXTURE, REFUSAL, RUN

SIX = (
    "v1=classic&v2=20xx&v3=mad&v4=classic&v4.jokers=2&v5=classic&v5.lowest=7&v5.war_down=1"
    "&v6=20xx&v6.name=Grandma's+*Sunday*+evening+game&games=100"
)
NAME = "Its name (naming a run keeps it)"


def said(user, *keys):
    """What the link says of each."""
    return [user.link.get(key) for key in keys]


def test_saving_asks_before_it_adds_a_version_and_forgetting_asks_too(visit, home):
    def families():
        return {each.name: each.rules.jokers for each in saved.saved(home).values()}

    saved.save(home, Variant("Family", "20xx", Variant.preset("20xx").rules))
    user = visit("?v1=20xx&v1.jokers=4&v1.name=Family&games=100")
    for choice, jokers in (("Save as a separate variant", 2), ("Save as version 2", 4)):
        user.open_panel("Edit")
        user.enter("Name", "Family")
        user.press("Save")
        user.confirm(choice, "differ from version 1 of “Family”")
        assert families() == {"Family": jokers, "Family (2)": 4}
    user.open_panel("Add a variant")
    user.press("Forget", f"saved-{saved.path_of(home, 'Family (2)').name}")
    user.confirm("Forget", "“Family (2)” and its 1 version will be gone for good")
    assert families() == {"Family": 4}
    user.select("Players", "3")
    user.open_panel("Edit")
    assert user.control("Save").disabled
    user.press("Reset to War 20XX")
    user.press("Undo")
    assert user.control("Jokers").value == 4


def test_back_and_reload_lose_nothing(visit):
    shared = "games=300&seed=5&pace=child&unit=turns&baseline=2&threshold=30"
    user = visit(f"sweep?v1=classic&v2=20xx&across=jokers&down=none&cell=1&cell_games=50&{shared}")
    sweep = user.address
    user.press("Open in Compare")
    assert "54 cards" in user.text_in(user.card(3))
    user.go_to(sweep)
    assert "Typical game: " in user.answer
    user.choose("The deal")
    user.go_to("data")  # it has a `view` too
    user.reload()
    user.go_to("")
    assert "54 cards" in user.text_in(user.open_card(3))
    assert user.address.endswith(shared)


def test_a_page_offers_the_plain_and_saved_games_that_compare_lacks(visit, home):
    saved.save(home, Variant("Jokers wild", "classic", Rules(jokers=3)))
    user = visit("replay?v1=classic&v1.lowest=6")
    user.select("Variant", "Jokers wild (saved)")
    assert said(user, "v2.jokers", "variant") == ["3", "2"]
    user.select("Variant", "Classic War (plain)")
    assert said(user, "v1.lowest", "v3", "variant") == ["6", "classic", "3"]
    assert user.chosen("Variant") == "Classic War"


def test_play_stops_with_its_replay(visit):
    user = visit("replay?v1=classic")
    user.press("Play")
    assert "Pause" in user.labels()
    user.enter("Game number", 3)
    assert "Play" in user.labels()
    assert "Game 3" in user.text
    assert "The cards are dealt" in user.text


def test_an_answer_in_sql_does_not_outlive_its_run(visit, store):
    run = store.run(Variant.preset("classic"), 5, seed=555)
    user = visit(f"data?run={run.id}&view=sql&sql=FROM+runs+WHERE+seed=555")
    assert "1 row." in user.text
    user.choose("Runs")
    user.press("Delete")
    user.confirm("Delete", run.id)
    user.choose("SQL")
    assert "0 rows." in user.text


def test_a_confirmation_names_its_run_and_stays_bound_to_it(visit, store):
    shown = store.run(Variant("Shown", "classic", Rules()), 7, 400)
    user = visit("data")
    assert user.control(NAME).value == "Shown"
    other = store.run(Variant.preset("20xx"), 9, 400, kept=True)
    user.press("Delete")
    store.run(other.variant, 9, other.seed)
    user.confirm("Delete", f"“Shown”, run {shown.id}, has 7 games")
    assert (shown.folder.exists(), other.folder.exists()) == (False, True)


def test_a_run_that_cannot_be_read_is_announced_and_can_be_deleted(visit, store):
    run = store.run(Variant.preset("classic"), 5)
    (run.folder / "manifest.json").unlink()
    user = visit("data")
    user.press("Delete it")
    user.confirm("Delete", f"Run {run.id} can't be read. Its manifest.json is missing.")
    assert not run.folder.exists()


def test_an_earlier_experts_run_shows_its_own_figures_and_is_not_replayed(visit, home):
    shutil.copytree(FIXTURE, home)
    user = visit(f"data?run={RUN}")
    assert REFUSAL in user.text
    assert user.row("Wars") == ["3.10"]
    user.press("Play anew with today's expert")
    assert "every variant now has 80 games from seed 7" in user.notices
    assert REFUSAL in visit("replay?v1=mad&v1.countries=usa,japan&seed=7&game=3").text


def test_a_sweep_keeps_its_cell_by_value(visit):
    user = visit("sweep?v1=classic&across=jokers&across_values=2,4&down=none&cell=1&cell_games=50")
    for values, shown, place in (("0,2,4", 4, "2"), ("6,8", 6, None), ("2,4,6", 4, "1")):
        user.enter("Jokers: values", values)
        assert said(user, "across_values", "cell") == [values, place]
        assert user.chosen("Pick one here, or on the chart") == f"{shown} jokers"
    user.press("Open in Compare")
    assert user.link["v2.jokers"] == "4"


def test_open_in_compare_offers_to_replace_a_variant(visit):
    user = visit(f"sweep?{SIX}&across=jokers&across_values=6&down=none&cell_games=50&baseline=6")
    user.press("Open in Compare")
    user.confirm("Cancel", "Which should make room for “Classic War (58 cards)”?")
    user.press("Open in Compare")
    user.confirm("Sunday", "Which should make room")
    assert said(user, "v6", "v6.jokers", "open") == ["classic", "6", "6"]
    assert said(user, "v6.name", "baseline") == [None, None]
    assert "replaced “Grandma's *Sunday* evening game”" in user.notices
    user.press("Undo")
    assert said(user, "v6", "baseline") == ["20xx", "6"]


def test_so_does_every_other_way_of_joining(visit):
    user = visit(f"?{SIX}")
    user.open_panel("Edit")
    user.press("Duplicate")
    user.confirm("Replace War 20XX", "Which should make room")
    assert user.link["v2"] == "classic"
    user.open_panel("Add a variant")
    user.upload("Or load a rules file", "ours.toml", b'base = "20xx"\njokers = 8')
    user.confirm("Replace M", "“ours”")
    assert said(user, "v3", "v3.jokers") == ["20xx", "8"]
    user.go_to("replay")
    user.select("Variant", "M.A.D. Wars")
    user.confirm("54 cards", "“M.A.D. Wars”")
    assert said(user, "v4", "variant") == ["mad", "4"]


@pytest.mark.slow
def test_two_that_join_replace_two_or_none(visit):
    what_if = "variant=3&view=what_if&what_if=extra_cards.japan:4&pairing_games=100"
    user = visit(f"balance?{SIX}&{what_if}")
    before = user.link
    for second, slots in (("Cancel", ["20xx", "classic"]), ("54 cards", ["mad", "mad"])):
        assert user.link == before
        user.press("Open in Compare")
        user.press("Replace War 20XX")
        assert "Replace War 20XX" not in user.labels()
        user.confirm(second, "Which should make room")
        assert said(user, "v2", "v4") == slots
    user.press("Undo")
    assert said(user, "v2", "v4") == ["20xx", "classic"]
