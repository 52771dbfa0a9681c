"""The rules that families add, set on a variant's card."""

from engine import Rules, Variant

SMALL = "?v1=classic&games=200"


def rules_on_the_card(user):
    user.open_panel("Edit")
    return Variant.from_bytes(user.download("Rules file")).rules


def taken_out(user):
    return {card.removesuffix("\ufe0e") for card in user.chosen("Missing cards")}


def test_missing_cards_are_tapped_out_and_back_and_outlast_a_reload(visit):
    user = visit(SMALL)
    user.open_question("Which cards do we use?")
    for card, left in (("A♥", 51), ("7♣", 50), ("7♦", 49), ("7♣", 50)):
        user.choose(card)
        assert f"That leaves {left} cards" in user.text
    assert taken_out(user) == {"7♦", "A♥"}
    user.reload()
    assert "Missing cards: one 7, one Ace" in user.text
    user.open_question("Which cards do we use?")
    assert taken_out(user) == {"7♦", "A♥"}


def test_cards_staked_arent_asked_for_when_the_tied_card_decides(visit):
    user = visit(SMALL)
    user.open_question("How is a war fought?")
    assert "Cards staked in a war" in user.labels()
    user.select("Length of a war", "The tied card's worth, then one more")
    assert "Cards staked in a war" not in user.labels()


def test_each_seat_has_its_name_head_start_and_pick_up_order(visit):
    user = visit(SMALL)
    user.open_question("Who is playing")
    user.enter("Player 2's name", "Bo")
    user.enter("Bo's head start", 20)
    assert "favours Bo" in user.notices
    user.open_question("What happens to won cards?")
    user.select("Pick-up order", "Each player has their own")
    user.select("Bo's pick-up order", "Highest first")
    wanted = Rules(names=",Bo", head_start=[0, 20], pickup=["random", "high_first"])
    assert rules_on_the_card(user) == wanted


def test_upsets_and_war_cards_are_picked_and_a_clash_is_mended(visit):
    user = visit(SMALL)
    user.open_question("What wins a turn?")
    user.select("This card", "3")
    user.press("Add this upset")
    assert "3 beats Ace" in user.labels()
    user.open_question("How is a war fought?")
    user.select("War cards", "Queen")
    assert (user.link["v1.upsets"], user.link["v1.war_cards"]) == ("3>A", "Q")
    user.select("Maths War", "Addition")
    assert "“Upsets” or “War cards”" in user.errors
    user.press("Upsets: none; War cards: none")
    user.open_measuring()
    assert user.control("Seconds to think").value == 4
    assert rules_on_the_card(user) == Rules(maths="sum")


def test_a_named_game_is_added_and_its_thinking_time_is_set(visit):
    user = visit(SMALL)
    user.open_measuring()
    assert "Seconds to think" not in user.labels()
    user.open_panel("Add a variant")
    assert "Source: gamerules.com" in user.text
    user.press("Addition War")
    user.enter("Seconds to think", 30)
    assert user.link["think"] == "30"
    user.reload()
    assert float(user.row("Typical game")[1].split()[0]) > 13 * 30 / 60 / 2


def test_the_felt_shows_each_answer(visit):
    user = visit("replay?v1=multiplication&deal=7 3%0A5 4&turn=1")
    assert user.texts("wl-sum") == ["7 × 3 = 21", "5 × 4 = 20"]


def test_a_hand_is_a_switch_on_the_card_and_its_choices_take_time(visit, lessons):
    user = visit(SMALL)
    assert "Cards are shown" not in user.labels()
    user.toggle("Choose from a hand")
    user.select("Cards are shown", "In turn")
    user.select("Way of choosing", "Weakest")
    assert rules_on_the_card(user) == Rules(choose_from=5, showing="in_turn", choosing="weakest")
    user.open_measuring()
    user.enter("Seconds to think", 9)
    assert "and 9 for each choice" in user.text
    user.toggle("Choose from a hand")
    assert not {"v1.choose_from", "v1.showing"} & user.link.keys()
    assert "Choose from a hand" not in visit("?v1=addition&games=200").labels()
