HANDS = "A line for each player, top card first"


def test_my_table_forecasts_from_counts_and_proves_a_deal_endless(visit):
    user = visit("table?v1=classic&v1.pickup=winner_first")
    user.enter("Player 1's cards", 53)
    assert "That is 53 cards, but the deck has 52" in user.text
    user.enter("Player 1's cards", 30)
    assert user.control("Player 2's cards").value == 22
    user.enter("Player 1's aces", 4)
    assert "Player 1 wins" in user.answer
    user.choose("Which cards")
    user.enter(HANDS, "Ann: 6♠ 4♥\nBo: 3, 5, 17")
    assert "“17”, which isn't a card" in user.text
    user.enter(HANDS, "Ann: 6♠ 4♥\nBo: 3, 5, 2")
    assert user.answer == "With just these 5 cards, this game never ends."
    assert "Pick up won cards another way" in user.text
    user.press("Watch it played")
    assert "Your deal" in user.text
    assert "are played over and over" in user.text
    user.enter("Game number", 7)
    assert "Game 7" in user.text


def test_my_table_takes_the_whole_position(visit):
    user = visit("table?v1=20xx&v1.wars_to_win=3&known=cards&hands=5+9%0A5+3")
    assert "With just these 4 cards" in user.answer
    user.enter("Black's won pile, top card first", "2 2 2")
    user.enter("Red's won pile, top card first", "4 A 7 K")
    user.enter("Red's wars won", 2)
    assert "Red wins after 1 more turn, by winning the race" in user.answer
    user.press("Watch it played")
    assert "Your deal" in user.text
    user.reload()
    assert "Red wins after 1 turn, by winning the race" in user.answer


def test_labels_choose_seats_and_a_doubt_is_a_question(visit):
    user = visit("table?v1=20xx&known=cards&piles=JK+4+5%0AK+8")
    user.enter(HANDS, "Red: Q 3 9 9 2\nBlack: A 10 7 K")
    assert "Black wins after 12 more turns" in user.answer
    user.enter(HANDS, "Red: Q 3 9 9 2\nAnn: A 10 7 K")
    assert "Is “Ann” in Black's seat?" in user.text
    user.press("Yes, seat them so")
    assert "Ann wins after 12 more turns" in user.answer
    user.enter("Ann's won pile, top card first", "none")
    assert "With just these 11 cards" in user.answer
    user.enter("Ann's won pile, top card first", "Red: 4")
    assert "A won pile is labelled for another seat" in user.text


def test_counts_give_odds_until_their_order_is_vouched_for(visit):
    user = visit("table?v1=20xx&known=cards")
    user.enter(HANDS, "3 aces, 2 kings, two 4's\nace, 2 queens, 3 fives")
    assert "say nothing of order, so every hand and pile is shuffled" in user.text
    assert "Expect about" in user.answer
    user.toggle("They are in this exact order")
    assert "more turns" in user.answer
    user.reload()
    user.press("Watch it played")
    assert "Your deal" in user.text
    assert "In the order typed, " in user.answer


def test_a_sample_deal_says_that_it_is_one(visit):
    user = visit("table?known=cards")
    assert "A sample deal" in user.text
    user.enter(HANDS, "A 2\nK 3")
    assert "A sample deal" not in user.text


def test_the_card_from_house_rules_is_on_offer(visit):
    user = visit("tune?minutes=2")
    user.go_to("table")
    assert "This is for Classic War." in user.notices
    user.press("We play by that card")
    assert user.chosen("Variant").startswith("2-minute War")
    assert "This is for" not in user.notices


def test_counts_follow_a_change_to_a_smaller_deck(visit):
    user = visit("table?v1=classic&v2=classic&v2.lowest=6&v2.name=Small")
    user.enter("Player 1's cards", 30)
    user.select("Variant", "Small")
    assert (user.control("Player 2's cards").value, user.errors) == (6, "")


def test_my_table_plays_the_cards_that_are_held_and_says_what_it_assumes(visit):
    rules = "v1=classic&v1.choose_from=2&v1.showing=in_turn&v1.won_cards=aside&v1.turn_limit=1"
    user = visit(f"table?{rules}&v1.choosing=strongest&known=cards")
    user.enter("held cards, then the pile", "2 K A\nQ 3 3")
    assert user.answer.startswith("If everyone decides as Warlab would, Player 1 wins")
    for assumed in (
        "the first 2 cards of their line",
        "Player 1 is taken to show first",
        "Strongest",
    ):
        assert assumed in user.text
    user.choose("How many")
    assert "Which of their cards are in it is left to chance" in user.text


def test_few_games_are_played_from_a_position_that_never_ends(visit):
    user = visit(
        "table?v1=classic&v1.choose_from=3&v1.choosing=weakest&known=cards&hands=A+2%0AK+3"
    )
    assert "Most such games never end" in user.answer
    assert "From 200 games played on from here" in user.text
