"""How a game ends, in words for the table."""

from collections.abc import Iterator

from engine.rules.comparing import stops_at_first_out
from engine.rules.rules import Rules
from engine.words import count


def ending(rules: Rules) -> Iterator[str]:
    if rules.wars_to_win:
        yield (
            "Winning a war scores one point, even if it took further wars in that turn to settle. "
            f"The first to {count(rules.wars_to_win, 'point')} wins the game."
        )
    ends = "The game also ends" if rules.wars_to_win else "The game ends"
    if stops_at_first_out(rules):
        yield f"{ends} when anyone has no cards to play after a turn."
    elif counts_cards(rules):
        yield f"{ends} when fewer than two players have cards to play."
    elif not rules.rescue:
        also = "You also win if you are" if rules.wars_to_win else "You win when you are"
        yield f"{also} the only one left with cards. If nobody has any, it is a draw."
    if counts_cards(rules):
        yield f"Then {most_cards_wins(rules)}"
        if rules.wars_to_win:
            yield "Points don't count in that ending, even if the last one was scored in that turn."
    if rules.points_to_win and rules.goal == "points":
        points = count(rules.points_to_win, "point")
        yield f"It also ends, in the same way, if anyone has {points} or more after a turn."
    if rules.cards_to_win:
        cards = count(rules.cards_to_win, "card")
        yield f"If anyone has {cards} or more after a turn, {most_cards_wins(rules)}"
    if rules.turn_limit:
        yield f"After {count(rules.turn_limit, 'turn')}, {most_cards_wins(rules)}"


def counts_cards(rules: Rules) -> bool:
    """Or points, when players run out."""
    return rules.stop_at_first_out or rules.won_cards == "aside" or rules.goal != "cards"


def most_cards_wins(rules: Rules) -> str:
    """Or whatever else the goal is."""
    if rules.goal == "points":
        return "whoever has the most points wins, even without cards. A tie for most is a draw."
    most = "most" if rules.goal == "cards" else "fewest"
    counted = {"under": "", "aside": ", counting those won and any not yet played"}
    both = counted.get(rules.won_cards, ", counting both piles")
    return f"whoever has the {most} cards wins{both}. A tie for {most} is a draw."


def out_of_time(rules: Rules) -> str:
    """For a family that must stop before the game does."""
    if rules.wars_to_win:
        return (
            "If time runs out, most points wins. Between players level on points, "
            f"{most_cards_wins(rules)}"
        )
    if counts_cards(rules) or rules.turn_limit:
        counted = "points" if rules.goal == "points" else "cards"
        return f"If time runs out, count the {counted} in the same way."
    return f"If time runs out, {most_cards_wins(rules)}"
