import pytest

from dashboard.widgets import jobs
from pipelines.store import saved
from tests.pipelines.store.test_saved import ours

TWO_CHANGES = "compare?games=300&v1=classic&v2=classic&v2.jokers=2&v2.turn_limit=30"


def test_compare_explains_the_other_variant(visit):
    user = visit(TWO_CHANGES)
    assert "did most" not in user.text
    user.toggle("What each change did")
    assert "“Turn limit: off → 30” (−" in user.text
    user.select("Measure", "Comebacks")
    user.reload()
    assert "Comebacks: " in user.text
    assert user.traces("what-each-change-did")


def test_a_variant_alone_is_set_against_its_preset(visit):
    user = visit("compare?games=100&explain=true&v1=mad&v1.usa_every=5")
    assert "Nobody plays USA here" in user.text
    user.toggle("The countries' evenness")
    user.toggle("Whether decisions matter")
    assert {"Countries' spread", "USA wins", "The expert wins"} <= set(user.options("Measure"))


@pytest.mark.parametrize(
    ("name", "jokers", "earlier"),
    [
        ("Unsaved", 2, "Classic War"),
        ("Ours", 1, "Ours@2"),
        ("Ours", 4, "Ours@3"),
        ("Ours@1", 1, "Classic War"),
    ],
)
def test_an_open_baseline_is_set_against_what_it_came_from(visit, home, name, jokers, earlier):
    for each in (1, 2, 1):
        saved.save(home, ours(each))
    user = visit(f"?games=50&explain=true&v1=classic&v1.jokers={jokers}&v1.name={name}&v2=20xx")
    user.open_panel("Publish")
    assert f"From {earlier} to {name}." in user.text
    assert f"Those since {earlier}," in user.text


def test_a_page_is_published_with_its_changes_or_without(visit):
    user = visit(TWO_CHANGES)
    user.open_panel("Publish")
    assert user.download("With its 2 changes").count(b'role="switch" ') == 2
    assert user.download("The game alone").count(b'role="switch" ') == 0


def test_stopping_one_job_does_not_restart_another(visit, monkeypatch):
    stops, working = {}, jobs.working

    def noting(doing, on_stop):
        stops[doing] = on_stop
        return working(doing)

    monkeypatch.setattr(jobs, "working", noting)
    user = visit(TWO_CHANGES)
    user.open_panel("Publish")
    stops["Playing for the page"]()
    stops["Playing the game"]()
    user.run()
    assert user.labels().count("Carry on") == 2
