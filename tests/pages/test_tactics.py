def test_a_page_answers_a_link_and_follows_its_controls(visit):
    user = visit("tactics?v1=20xx&v2=classic&v2.won_cards=aside&matchup_games=200")
    assert user.row("Winner's cards first")[1].endswith("%")
    assert user.traces("habit-against-habit")
    user.select("Variant", "Classic War")
    assert "can't matter here" in user.answer
    assert user.link["variant"] == "2"
    user.reload()
    assert user.chosen("Variant").startswith("Classic War")
