"""Against a real Dask cluster on loopback, whose workers are processes of their own."""

import os
import threading
from dataclasses import replace

import psutil
import pytest
from distributed import Client, LocalCluster

from engine import InputError, Variant, progress
from pipelines.store import cluster
from pipelines.store.cluster import cluster_executor, play_there
from tests.pipelines.store.test_interruptions import RULES, assert_holds_exactly

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def client():
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **local) as workers,
        Client(workers, set_as_default=False) as connected,
    ):
        yield connected


@pytest.mark.slow
def test_a_worker_killed_mid_run_changes_no_row(client, store, home):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(share):
        if victims and 0 < share < 0.5:
            psutil.Process(victims.pop()).kill()

    with cluster_executor(client.scheduler.address) as executor, progress.watched(kill_one):
        store.run(Variant("", "classic", RULES), 800_000, workers=executor)
    assert not victims
    assert_holds_exactly(home, 800_000)


@pytest.mark.slow
def test_a_worker_that_joins_late_is_given_shards_too(client, store, home, monkeypatch):
    monkeypatch.setattr("pipelines.store.shards.LARGEST_SHARD", 5000)
    client.wait_for_workers(2)
    with cluster_executor(client.scheduler.address) as executor:
        # The first shards are held up until more are in play than the first workers could take.
        in_play, has_grown = [], threading.Event()

        def play(*task):
            in_play.append(task)
            if len(in_play) > executor.size + 1:
                has_grown.set()
            assert has_grown.wait(60)
            return executor.play(*task)

        def join(share):
            if len(client.cluster.workers) == 2:
                client.cluster.scale(3)

        held_up = replace(executor, play=play)
        with progress.watched(join):
            store.run(Variant("", "classic", RULES), 60_000, workers=held_up)
    assert_holds_exactly(home, 60_000)


@pytest.mark.slow
def test_the_command_plays_on_the_cluster(client, warlab, home):
    options = ["--set", "lowest=Q", "--games", 12_000, "--scheduler", client.scheduler.address]
    assert warlab("simulate", "classic", *options, "--json").json["games"] == 12_000
    assert_holds_exactly(home, 12_000)


def test_workers_with_another_engine_are_refused(client, warlab, monkeypatch):
    monkeypatch.setattr(cluster, "engine_version", lambda: "0-older")
    refusal = warlab("simulate", "classic", "--scheduler", client.scheduler.address)
    assert refusal.code == 2
    assert "this machine has 0-older" in refusal.err
    with pytest.raises(InputError, match="engine version"):
        client.submit(play_there, "0-older", {}, 1, range(10)).result()
