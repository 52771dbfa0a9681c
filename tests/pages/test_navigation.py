import pytest

from dashboard.navigation import JOBS, PURPOSE


def tabs(user):
    return [link.proto.label for link in user.nodes(["page_link"])]


def test_the_first_screen_says_what_warlab_is_for(visit):
    user = visit("?games=200")
    assert user.text.startswith(PURPOSE)
    assert not tabs(user)


def test_there_are_six_jobs_to_choose_from_at_most():
    assert len(JOBS) <= 6


@pytest.mark.parametrize(
    ("address", "job"), [("replay?v1=20xx", "Explore"), ("data?v1=20xx", "Export")]
)
def test_a_link_opens_a_page_within_its_job(visit, address, job):
    user = visit(address)
    assert address.startswith(user.path)
    assert user.link["v1"] == "20xx"
    assert tabs(user) == list(JOBS[job].values())
    assert user.app.session_state["menu"][job] == user.path
