import csv
import tracemalloc
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, Rules, Variant, play
from engine.rules.deals import Deal
from engine.rules.parameters import Parameter
from pipelines import simulate
from pipelines.features.combos.following import what_follows
from pipelines.features.combos.hunt import hunt, why_impossible
from pipelines.features.combos.records import hall_of_fame, last_chains, turn_of
from pipelines.features.replay.charts import MOST_POINTS, held_caption, held_figure
from pipelines.features.replay.command import print_turns
from pipelines.features.replay.commentary import commentary
from pipelines.features.replay.replay import Replay
from pipelines.features.replay.result import ReplayResult
from pipelines.features.sweep.deal import wins_by_top_cards
from pipelines.features.sweep.findings import sweep_chart
from pipelines.features.sweep.influence import play_single_changes
from pipelines.features.sweep.sweep import Varied, play_sweep
from pipelines.features.table.counts import deal_of_counts
from pipelines.features.table.result import SettledGame, condition, forecast, provisos
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import CASUAL
from tests.engine.strategies import any_rules, examples

MODERN = Variant.preset("20xx")
LOOPING = Rules(pickup="winner_first")


def test_each_cell_of_a_sweep_is_that_variant_or_says_why_not(warlab, tmp_path):
    vary = ["--vary", "lowest=10..Q", "--vary", "Jokers=1,2", "--games", 300]
    cells = warlab("sweep", "20xx", *vary, "--out", "sweep.csv", "--json").json
    alone = warlab("simulate", "20xx", "--set", "lowest=J", "--games", 300, "--json").json
    assert cells[3] == {"settings": {"lowest": "J", "jokers": 2}, **alone}
    assert "1 joker can't be shared equally" in cells[2]["error"]
    with (tmp_path / "sweep.csv").open(encoding="utf-8-sig") as file:
        assert float(list(csv.DictReader(file))[3]["comebacks"]) == alone["comeback_rate"]


def test_a_heatmap_puts_each_cell_in_its_place(store):
    varied = [
        Varied.named("Deck size", "16, 12, 8", MODERN.rules),
        Varied.read(Parameter("jokers"), "1,2"),
    ]
    sweep = play_sweep(MODERN, varied, store, 200)
    chart = sweep_chart(sweep, MEASURES["wars"])
    assert (chart.columns, chart.rows) == (["16", "12", "8"], ["1", "2"])
    assert [tile.text for tile in chart.tiles[0]] == ["×"] * 3
    assert chart.tiles[1][2].value == sweep.cells[5].run.wars.mean().value


@pytest.mark.parametrize(
    ("key", "typed", "values"),
    [
        ("extra_cards.Germany", "0..20:10, 14", (0, 10, 20, 14)),
        ("jokers", "4-2", (4, 3, 2)),
        ("small wars", "no; yes", (False, True)),
        ("countries", "usa+japan,uk+italy", (("usa", "japan"), ("britain", "italy"))),
        ("countries.2", "U.S.A., Great Britain", ("usa", "britain")),
    ],
)
def test_values_to_vary_are_read_as_typed(key, typed, values):
    assert Varied.read(Parameter.named(key), typed).values == values


@pytest.mark.slow
def test_the_change_that_matters_most_comes_first(store):
    small = Variant.preset("classic", lowest="9")
    found = play_single_changes(small, store, 600, 1, CASUAL, MEASURES["draws"])
    label, gap = found.ranked(MEASURES["draws"])[0]
    assert label == "Too few cards for a war: The game is a draw"
    assert gap.value > 0.1


def test_more_aces_win_more(store):
    chances = wins_by_top_cards(store.run(Variant.preset("classic"), 5000))
    assert list(chances) == [0, 1, 2, 3, 4]
    assert [each.value for each in chances.values()] == sorted(
        each.value for each in chances.values()
    )


def test_a_hunt_counts_games_that_contain_the_chain():
    chains = [play(MODERN.rules, 3, game).chains for game in range(1500)]
    having = [game for game, each in enumerate(chains) if any("SBB" in chain for chain in each)]
    found = hunt(MODERN.rules, "SBB", 3, 1500, 1500)
    assert (found.found, found.example) == (len(having), having[0])
    assert found.exact == sum("SBB" in each for each in chains) < found.found


def test_a_rare_chain_is_hunted_further_and_never_called_impossible(warlab):
    rare = warlab("combo", "20xx", "Quintuple Big War", "--limit", "60k", "--json").json
    assert rare["games"] == 60_000
    replayed = warlab("replay", "20xx", "--game", rare["example"], "--json").json
    assert any("BBBBB" in chain for chain in replayed["chains"])
    unseen = warlab("combo", "20xx", "B" * 9, "--games", 1000, "--json").json
    assert (unseen["per_game"], unseen["example"]) == (None, None)
    assert "rarer than once in 261 games" in unseen["verdict"]


@pytest.mark.parametrize(
    ("preset", "chain", "reason"),
    [
        ("classic", "SB", "no Small Wars"),
        ("classic", "B" * 8, "58 cards"),
        ("mad", "K", "Japan"),
        ("mad", "BK", "start"),
    ],
)
def test_a_chain_that_cannot_happen_is_explained(preset, chain, reason):
    assert reason in hunt(Rules.preset(preset), chain).headline()


@examples(60)
@given(any_rules)
def test_no_chain_that_happens_is_called_impossible(rules):
    chains = {chain for game in range(40) for chain in play(rules, 1, game).chains}
    assert not any(why_impossible(rules, chain) for chain in chains)


def test_records_are_the_extremes_of_the_rows(store):
    run, rows = store.run(MODERN, 2000), simulate(MODERN.rules, 2000)
    minutes = CASUAL.minutes(MODERN.rules, rows.get_column)
    assert [record.game for record in hall_of_fame(run, CASUAL)] == [
        rows["longest_chain"].str.len_chars().arg_max(),
        rows["biggest_pot"].arg_max(),
        rows["lowest_share"].arg_min(),
        minutes.arg_max(),
        minutes.arg_min(),
    ]
    assert last_chains(run)["S"].value == (rows["last_chain"] == "S").mean()
    after_small = what_follows(summarise(run, MODERN))["S"]
    assert sum(chance.value for chance in after_small.values()) == pytest.approx(1)


@examples(120)
@given(any_rules, st.integers(0, 999))
def test_a_replay_arrives_where_its_game_did(rules, number):
    game, turns = play(rules, 1, number), Replay.of(rules, 1, number).turns
    assert turns[-1].cards == game.cards
    assert turns[-1].nukes == (game.nukes or (0,) * rules.players)
    assert max((turn.chain for turn in turns), key=len) == game.longest_chain
    assert [turn.number for turn in turns] == list(range(game.turns + 1))
    assert max(turn.pot for turn in turns) == game.biggest_pot
    assert all(list(commentary(rules, turn)) for turn in turns)
    for held, cards in zip(turns[-1].held, game.cards, strict=True):
        assert len(held) <= min(cards, rules.choose_from - 1)


def test_held_cards_are_followed_and_named_only_when_revealed():
    offer = {"name": "Toll", "when": "won", "then": "take", "optional": True}
    rules = Rules(choose_from=3, choosing=["random", "weakest"], effects=[offer])
    deal = Deal.of_hands([("K", "K", "K"), ("Q", "2", "J")])
    turns = [Replay.of(rules, 1, game, deal).turns[1] for game in range(9)]
    told = {turn.held: " ".join(commentary(rules, turn)) for turn in turns}
    declined, taken = told[("K", "K"), ("Q", "J")], told[("K", "K"), ("Q",)]
    assert declined.startswith("Player 1 and Player 2 draw up. Player 1 chooses a king.")
    assert "Player 1 declines “Toll”" in declined
    assert "gives up the weakest card in hand" in taken
    assert "jack" not in taken
    assert "Player 2 draws a queen, a 2 and a jack." in commentary(rules, turns[0], reveal=True)


def test_staked_cards_stay_hidden_where_the_rules_hide_them():
    hands = [["5", "Q", "Q", "9"], ["5", "J", "J", "3"]]
    turn = Replay.of(MODERN.rules, deal=Deal.of_hands(list(map(tuple, hands)))).turns[1]
    assert "Black stakes 2 cards face down, then turns up a 9." in commentary(MODERN.rules, turn)
    assert "a queen and a queen" in " ".join(commentary(MODERN.rules, turn, reveal=True))


def test_a_very_long_game_is_charted_with_few_points():
    rules = Rules(decks=4, war_down=0, turn_limit=20_000)
    replay = Replay.of(rules, 1, next(n for n in range(50) if play(rules, 1, n).turns == 20_000))
    traces = held_figure(replay, 0)["data"]
    assert all(len(trace["x"]) <= MOST_POINTS + 2 for trace in traces)
    assert max(traces[2]["x"]) > 19_900
    assert "Each mark stands for those of 34 turns" in held_caption(replay)


def test_every_war_of_a_long_game_is_marked():
    replay = Replay.of(MODERN.rules, 1, simulate(MODERN, 300)["small_wars"].arg_max())
    wars = [turn.number for turn in replay.turns if turn.chain]
    assert len(wars) > 150
    assert held_figure(replay, 0)["data"][2]["x"] == wars


def test_a_record_opens_at_its_turn(store):
    chain, pot, *_ = hall_of_fame(store.run(MODERN, 2000), CASUAL)
    of_chain, of_pot = (ReplayResult(MODERN.rules, 1, record.game) for record in (chain, pot))
    assert of_chain.replay.turns[turn_of(chain, of_chain)].chain == of_chain.game.longest_chain
    assert of_pot.replay.turns[turn_of(pot, of_pot)].pot == of_pot.game.biggest_pot


@pytest.mark.slow
def test_a_long_replay_is_told_without_holding_its_turns():
    rules = Rules(decks=4, war_down=0, pickup="seat_order", turn_limit=20_000)
    replay = Replay.of(rules, 1, next(n for n in range(50) if play(rules, 1, n).turns == 20_000))
    tracemalloc.start()
    print_turns(replay, reveal=False)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 8_000_000  # its events alone, as objects, take over twice that


def test_counts_take_won_piles_jokers_and_wilds():
    aside = Rules(won_cards="aside", jokers=2)
    deal = deal_of_counts(aside, [3, 3], {"A": [2, 2], "JK": [2, 0]}, won=[10, 38])
    assert forecast(aside, deal, 1, CASUAL, games=200).wins(2).value == 1
    france = Rules.preset("mad", countries="france,usa")
    deal = deal_of_counts(france, [28, 26], {"A": [2, 2], "W": [1, 1]})
    assert deal.promised == (("A", "A", "W"),) * 2


def test_a_result_is_not_called_certain_while_cards_are_missing_or_players_decide():
    hands = Deal.of_hands([("A", "5"), ("3", "9")])
    assert condition(MODERN.rules, hands) == "With just these 4 cards, "
    assert "won piles" in next(provisos(MODERN.rules, hands))
    assert condition(Rules.preset("mad"), hands).startswith("If everyone decides")


def test_a_forecast_from_counts_favours_the_aces():
    deal = deal_of_counts(Rules(), [26, 26], {"A": [4, 0]})
    first, second = map(forecast(Rules(), deal, 1, CASUAL, games=2000).wins, (1, 2))
    assert deal.hand_sizes == (26, 26)
    assert first.value > 0.75 > 0.25 > second.value


@pytest.mark.parametrize(
    ("cards", "aces", "cause"),
    [
        ([30, 30], [2, 2], "60 cards"),
        ([2, 9], [3, 0], "3 aces among 2"),
        ([26, 26], [1, 1], "2 more aces"),
    ],
)
def test_counts_that_cannot_be_are_explained(cards, aces, cause):
    with pytest.raises(InputError, match=cause):
        deal_of_counts(Rules(), cards, {"A": aces})


def test_an_endless_deal_has_its_proof_and_a_way_out():
    hands = next(
        each
        for each in ([order[:3], order[3:]] for order in permutations("23456"))
        if play(LOOPING, hands=each).outcome == "endless"
    )
    deal = Deal.of_hands([tuple(hand) for hand in hands])
    found = SettledGame.of(LOOPING, deal, CASUAL)
    before, length = found.loop()
    events = play(LOOPING.change(turn_limit=200), hands=hands, record=True).events

    def cards_laid(after_turn):
        return [
            e.card for e in events if e.kind == "lay" and after_turn < e.turn <= after_turn + 60
        ]

    assert cards_laid(before) == cards_laid(before + length)
    assert all(cards_laid(before) != cards_laid(before + shorter) for shorter in range(1, length))
    assert found.answer()[-1].startswith("Pick up won cards")
