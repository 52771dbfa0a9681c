"""A whole job, from the first page on."""

import re

import pytest

from pipelines import query


@pytest.mark.slow
def test_a_hobbyist_checks_a_mean_sweeps_hunts_and_queries(visit):
    hobbyist = visit("?v1=classic&v2=20xx")
    hobbyist.open_question("How is a war fought?")
    hobbyist.enter("Cards staked in a war", 1)
    assert "Classic War (house rules)" in hobbyist.text
    hobbyist.open_panel("All the figures")
    hobbyist.open_measuring()
    hobbyist.choose("Turns")
    # github.com/tgvoskuilen/War-Simulator reports a mean of 440 to 445 turns.
    assert float(hobbyist.row("Average game")[0].split()[0]) == pytest.approx(442.5, abs=10)
    hobbyist.go_to("sweep?cell_games=200")
    assert "8 cards and 0 jokers" in hobbyist.answer
    [chart] = hobbyist.nodes(["bidi_component"])
    hobbyist.click_point(chart.key, 1, 17)
    assert hobbyist.link["cell"] == "26"
    hobbyist.press("Open in Compare")
    assert "30 cards" in hobbyist.text_in(hobbyist.card(3))
    hobbyist.go_to("combos")
    assert "Quad Big War turns up once in" in hobbyist.answer
    assert "is the grail" in hobbyist.text
    hobbyist.press("Watch one")
    assert re.search(r"Turn \d+: .*(Quad|Quintuple) Big War", hobbyist.text)
    sql = (
        "SELECT avg(turns) FROM games JOIN runs USING (run) WHERE war_down = 1 AND base = 'classic'"
        " AND lowest = '2' AND decks = 1 AND jokers = 0 AND wars_to_win = 0"
    )
    assert query(sql).item() == pytest.approx(442.5, abs=10)
