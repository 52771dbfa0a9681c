import html
import re

from engine import Variant
from pipelines import compare, explain
from pipelines.features.publish import result
from pipelines.render.cover import Cover
from pipelines.stats.units import MINUTES

HOSTILE = "</script><img src=x onerror=alert(1)>\"'🂡 שלום"
SHORT = Variant.preset("classic", lowest=9)


def page_of(old, new, games=200):
    return result.page_of(explain(old, new, games=games, progress=False), Cover()).decode()


def figures(page, mix):
    return re.search(rf'<dl data-mix="{mix}".*?</dl>', page, re.DOTALL)[0]


def test_each_mix_has_the_figures_of_its_own_rules():
    page = page_of(SHORT, SHORT.change(jokers=2, turn_limit=10), 1000)
    assert re.findall(r"checked><span>(\w+)", page) == ["Turn", "Jokers"]
    (jokers,) = compare(SHORT.change(jokers=2), games=1000).data()
    assert f"<b>{MINUTES.say(jokers['minutes']['median'])}</b>" in figures(page, 0b10)


def test_the_six_changes_that_matter_most_have_switches():
    more = {"jokers": 2, "war_down": 1, "small_wars": True, "underdog": True, "head_start": 4}
    page = page_of(SHORT, SHORT.change(**more, turn_limit=40, give_up_after=999), 100)
    assert (page.count('role="switch" '), page.count("<dl data-mix")) == (6, 64)
    assert "These stay made: Give up after: 20,000 → 999." in page


def test_names_stay_text_and_nothing_is_loaded():
    rule = {"name": HOSTILE[:40], "when": "won", "card": "J", "then": "take"}
    new = SHORT.change(effects=[rule], names=["<i>Ann", "</p>"]).called(HOSTILE)
    page = page_of(SHORT.called(f"{HOSTILE} 1"), new)
    assert (page.count("</script>"), page.count("<img"), page.count("<i>Ann")) == (1, 0, 0)
    assert f"<title>{HOSTILE}</title>" in html.unescape(page)
    assert not re.search(r'https?:|url\(|href="(?!#|data:)', page)


def test_the_authors_words_head_the_page_as_text(warlab, tmp_path):
    words = ("--title", HOSTILE, "--byline", "<i>Ann", "--notes", f"One.\n{HOSTILE}")
    assert warlab("publish", "classic?lowest=9", *words, "--games", 50, "--out", "a.html").code == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (page.count("</script>"), page.count("<img"), page.count("<i>Ann")) == (1, 0, 0)
    for text in (f"<title>{HOSTILE}<", "><i>Ann</p>", ">One.</p>", f">{HOSTILE}</p>"):
        assert text in html.unescape(page)


def test_a_game_without_an_end_is_cut_short(monkeypatch):
    monkeypatch.setattr(result, "ROOM_FOR_TURNS", 20_000)
    endless = Variant.preset("classic", decks=4, give_up_after=60)
    page = page_of(endless, endless, 20)
    assert re.search(r"was given up\..*Here are its first \d+ turns", page)


def test_the_command(warlab, tmp_path):
    (tmp_path / "ours.toml").write_text(rules := 'base = "classic"\nlowest = 9\n')
    assert warlab("publish", tmp_path / "ours.toml", "--out", "a.html", "--games", 100).code == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "A typical game of ours takes" in page
    assert 'role="switch" ' not in page
    assert tmp_path.name not in page
    for arguments, problem in {
        ("classic", "--out", "ours.toml"): "End it in .html",
        ("classic", "--out", "none/a.html"): "there is no folder",
        ("classic", "20xx", "mad", "--out", "a.html"): "not 3",
        ("classic", "--set", "jokers=99", "--out", "a.html"): "Jokers",
    }.items():
        assert problem in warlab("publish", *arguments).err
    assert (tmp_path / "ours.toml").read_text() == rules
    assert (tmp_path / "a.html").read_text("utf-8") == page
