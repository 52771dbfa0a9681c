import csv
import io

from engine import Variant


def test_a_large_run_reopens_without_playing_other_variants(visit, store):
    run = store.run(Variant.preset("classic", lowest="Q"), 100_001, seed=78)
    user = visit(f"data?run={run.id}")
    user.press("Open by itself")
    assert "12 cards" in user.text_in(user.card(1))
    assert "games=100001&seed=78" in user.address
    assert [each.id for each in store.runs() if each.seed == 78] == [run.id]


def test_runs_are_named_reopened_and_deleted(visit, store):
    run = store.run(Variant.preset("classic", jokers=7), 123, seed=77)
    user = visit(f"data?run={run.id}&games=123")
    user.enter("Its name (naming a run keeps it)", "=Seven")
    assert user.control("Kept", kinds=["button"]).disabled
    user.press("Open in Compare")
    assert "=Seven" in user.text_in(user.card(4))
    assert "games=123&seed=77" in user.address
    user.go_to("data")
    user.choose("SQL")
    user.enter("Query", "SELECT name, games FROM runs WHERE jokers = 7")
    assert "1 row." in user.text
    rows = csv.reader(io.StringIO(user.download("Download CSV").decode("utf-8-sig")))
    assert list(rows) == [["name", "games"], ["'=Seven", "123"]]
    user.enter("Query", "DROP TABLE runs")
    assert "read-only" in user.text
    user.choose("Runs")
    user.press("Delete")
    user.confirm("Delete", "has 123 games from seed 77. It is a kept run.")
    assert not any("=Seven" in table for table in user.texts("wl-table"))
    assert not run.folder.exists()


def test_a_damaged_shard_is_named_on_the_page_and_played_again(visit, store):
    shard = store.run(Variant.preset("classic"), 900, seed=900).files("games")[0]
    shard.write_bytes(b"")
    assert f"{shard.name} is damaged" in visit("?v1=classic&games=900&seed=900").text
    assert shard.stat().st_size
