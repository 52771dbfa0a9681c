from pipelines import sweep


def test_a_sweep_of_one_setting_marks_what_cannot_be_played(visit):
    user = visit("sweep?variant=2&across=jokers&across_values=0..2&down=none&cell_games=200")
    assert "1 joker can't be shared equally" in user.text
    assert [y is None for y in user.traces("sweep")[0]["y"]] == [False, True, False]
    user.enter("Jokers: values", "0..99")
    assert "must be a whole number from 0 to 8" in user.text
    user.choose("One change")
    assert "single changes" in user.answer
    user.choose("The deal")
    assert "always gets as many" in user.answer


def test_the_page_shows_what_the_function_returns(visit):
    user = visit("sweep?v1=classic&across_values=20,36&down_values=0,2&cell_games=200")
    found = sweep("classic", {"deck": [20, 36], "jokers": [0, 2]}, games=200, progress=False)
    assert user.answer == found.headline
    user.select("Pick one here", "36 cards and 2 jokers")
    user.press("Open in Compare")
    assert (user.path, user.link["v2.lowest"], user.link["v2.jokers"]) == ("", "6", "2")


def test_with_an_expert_that_must_learn_it_starts_from_the_hand(visit, monkeypatch):
    swept = []
    monkeypatch.setattr(
        "dashboard.pages.sweep.play_sweep", lambda _, axes, *__: swept.append([a.key for a in axes])
    )
    monkeypatch.setattr("dashboard.pages.sweep.stoppable", lambda doing, question, work: work())
    user = visit("sweep?v1=classic&v1.choose_from=3")
    assert swept == [["choose_from"]]
    user.select("Vary", "Deck size")
    user.select("And", "Jokers")
    user.reload()
    assert swept[-1] == ["deck", "jokers"]
