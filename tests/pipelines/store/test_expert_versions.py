"""A refit renames only runs with an expert, and an earlier expert's runs keep their own games."""

import shutil
from pathlib import Path

import pytest

from engine import EXPERT_VERSION, RULES_VERSION, Rules, Variant, batch
from pipelines import query, simulate
from pipelines.stats.measuring import summarise
from pipelines.store.manifest import run_id
from pipelines.store.run import KEPT

# What the first release stored for these games, and the turns that it gave for them.
FIXTURE = Path(__file__).parents[2] / "fixtures" / "first-expert"
RUN, TABLE, TURNS = "cc84535d1d7dcc11", Variant.preset("mad", countries="usa,japan"), 1398
REPLAY = ("replay", "mad", "--set", "countries=usa,japan", "--seed", 7, "--game")
REFUSAL = f"Run {RUN} was played by an earlier expert, and its games can't be replayed by today's"


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(FIXTURE, home)


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        (Rules.preset("classic"), RULES_VERSION),
        (Rules.preset("mad", styles="raider,thrifty"), RULES_VERSION),
        (Rules.preset("mad"), EXPERT_VERSION),
        (Rules.preset("mad", players=3, styles="hawk,dove,expert"), EXPERT_VERSION),
    ],
)
def test_only_games_with_an_expert_have_its_version(rules, version):
    assert batch.rules_version(rules) == version
    assert (run_id(rules, 1) == run_id(rules, 1, RULES_VERSION)) == (version == RULES_VERSION)


def test_new_rules_give_an_experts_games_a_new_version_too(monkeypatch):
    monkeypatch.setattr(batch, "RULES_VERSION", EXPERT_VERSION + 1)
    assert batch.rules_version(TABLE.rules) == EXPERT_VERSION + 1


def test_a_machine_with_another_expert_has_another_engine_version(monkeypatch):
    today = batch.engine_version()
    monkeypatch.setattr(batch, "EXPERT_VERSION", EXPERT_VERSION + 1)
    assert batch.engine_version.__wrapped__() != today


def test_an_earlier_experts_run_opens_with_its_own_figures(store, caplog):
    (run,) = store.runs()
    assert (run.id, run.kept, run.can_be_replayed) == (RUN, True, False)
    assert summarise(run, run.variant).turns.mean().value == pytest.approx(TURNS / 80)
    assert not caplog.text


def test_the_same_rules_and_seed_now_make_a_run_beside_it(store):
    today = store.run(TABLE, 80, seed=7)
    sql = """
        SELECT run, rules_version, sum(turns)
        FROM games JOIN runs USING (run) GROUP BY ALL ORDER BY rules_version
    """
    turns = simulate(TABLE, 80, seed=7)["turns"].sum()
    assert query(sql).rows() == [(RUN, 3, TURNS), (today.id, EXPERT_VERSION, turns)]
    assert today.can_be_replayed


def test_its_damage_is_not_mended_with_other_games(store):
    (shard,) = (store.folder / RUN / "games").iterdir()
    shard.write_bytes(b"damaged")
    assert store.runs() == []
    assert "only the version of Warlab that played them" in store.unreadable()[0].problem
    assert shard.read_bytes() == b"damaged"


def test_the_list_of_runs_says_who_played_it(warlab):
    assert "earlier" in warlab("runs").out


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_replay_says_that_it_is_not_that_runs_game(warlab, flags):
    said = " ".join(warlab(*REPLAY, 79, *flags).err.split())
    assert REFUSAL in said
    assert "This is a new game 79, not that run's." in said


def test_a_replay_of_a_game_that_it_lacks_says_nothing_of_it(warlab):
    assert not warlab(*REPLAY, 80).err
    assert not warlab("replay", "mad", "--seed", 7, "--game", 0).err


def test_a_run_that_was_only_cached_is_spoken_of_until_it_is_replaced(warlab, store):
    (store.folder / RUN / KEPT).unlink()
    assert RUN in warlab(*REPLAY, 0).err
    store.run(TABLE, 80, seed=7)
    assert not warlab(*REPLAY, 0).err
