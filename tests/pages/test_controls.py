"""A request has every control's value, as the browser had it, which may be out of date."""

SMALL = "?v1=classic&v1.jokers=2&games=100"


def reset(user):
    """Gives the control as it was before."""
    jokers = user.control("Jokers")
    user.open_panel("Edit")
    user.press("Reset to")
    assert user.control("Jokers").value == 0
    return jokers


def test_a_control_that_a_button_changed_is_not_changed_back_by_a_late_request(visit):
    user = visit(SMALL)
    earlier = reset(user)
    for _ in range(2):
        user.send(earlier, earlier.id, double_value=2)
        assert "v1.jokers" not in user.link


def test_a_change_that_crosses_with_the_pages_own_is_made_once(visit):
    user = visit(SMALL)
    earlier = reset(user)
    user.send(earlier, earlier.id, double_value=3)
    assert (user.link["v1.jokers"], user.control("Jokers").value) == ("3", 3)
    reset(user)
    user.send(earlier, earlier.id, double_value=3)
    assert "v1.jokers" not in user.link


def test_a_control_may_be_given_the_value_that_a_button_took_from_it(visit):
    reset(user := visit(SMALL))
    user.enter("Jokers", 2)
    assert user.link["v1.jokers"] == "2"


def test_the_visitors_own_change_leaves_a_control_in_place(visit):
    user = visit(SMALL)
    user.open_question("How is a war fought?")
    controls = [user.control(label).id for label in ("Deck", "War cards")]
    for card in ("King", "3"):
        user.select("War cards", card)
    assert user.control("War cards").id == controls[1]
    user.select("Deck", "50 cards")
    assert user.control("Deck").id == controls[0]


def test_a_notice_outlasts_a_run_that_the_visitor_did_not_ask_for(visit):
    reset(user := visit(SMALL))
    user.run()
    assert "has the rules of Classic War again" in user.notices
    user.press("OK")
    assert not user.notices
    reset(user)
    user.go_to("replay")
    assert not user.notices
