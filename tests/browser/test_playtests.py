import pytest
from playwright.sync_api import expect

from dashboard.pages.playtests.entering import LABEL
from engine import Variant
from pipelines.features.playtests import findings
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.storage import keep_pace, saved_files

pytestmark = pytest.mark.slow

LOG = "Time, Winner, Turns\n18:30, <b>Ann, 204\n12 min, Bo, 131\nages, Bo\n31:05, Bo, 350"


@pytest.fixture(autouse=True)
def _nothing_is_left_for_other_tests(server):
    yield
    keep_pace(server.home, None)
    for path in saved_files(server.home):
        path.unlink()


def test_a_typed_log_sets_the_pace_and_outlasts_reload_and_back(visit):
    user, found = visit("playtests", touch=True), playtest(LOG, Variant.preset("classic"), {})
    user.shows("Until you enter yours")
    user.type(LABEL, LOG)
    user.press("Check these games")
    expect(user.answer).to_have_text(findings.headline(found))
    user.shows("Row 4 is left out")
    assert user.row("<b>Ann wins") == ["33%", "50%"]
    user.draws(
        "the-games-on-the-simulated-curve", lambda traces: traces[1]["x"] == [12, 18.5, 31.08]
    )
    assert user.fits_its_width()
    user.shows("Warlab now says, at 3.5 seconds a turn.")
    user.press("Use this pace everywhere")
    user.shows("This is the pace on every page.")
    user.reload()
    expect(user.field(LABEL)).to_have_value(LOG)
    user.go_to("House rules")
    pace = findings.pace_shown(found)
    user.shows(f"your pace of {pace:g} seconds a turn")
    user.reload()
    user.page.go_back()
    expect(user.field(LABEL)).to_have_value(LOG)
