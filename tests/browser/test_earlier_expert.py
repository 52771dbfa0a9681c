"""A run that an earlier expert played shows its own figures, and no other game in its name."""

import shutil

import pytest

from tests.pipelines.test_expert_versions import FIXTURE, REFUSAL, RUN


@pytest.mark.slow
def test_it_opens_on_data_and_is_not_replayed(visit, server):
    shutil.copytree(FIXTURE, server.home, dirs_exist_ok=True)
    user = visit(f"data?run={RUN}")
    user.shows(REFUSAL)
    assert user.row("Wars") == ["3.10"]
    user.press("Play anew with today's expert")
    user.shows("every variant now has 80 games from seed 7")
    visit("replay?v1=mad&v1.countries=usa,japan&seed=7&game=3").shows(REFUSAL)
