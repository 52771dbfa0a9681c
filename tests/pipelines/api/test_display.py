import re

import pytest
from IPython.lib.pretty import pretty

from engine import InputError, Variant
from pipelines import compare
from pipelines.render.web import progress_html
from tests.dashboard.test_html import NAME, texts_in

LONG_NAME = "$5 <b>and</b> a name far too long for a page's legend"


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARLAB_HOME", str(tmp_path_factory.mktemp("store")))
        return compare({NAME: "classic", LONG_NAME: "20xx"}, games=50)


def test_a_name_stays_text(found):
    for html in (found._repr_html_(), progress_html(NAME, 0.5, "")):
        assert sum(text.count(NAME) for text in texts_in(html)) == html.count("Zoë") > 0


def test_no_style_reaches_the_rest_of_the_notebook(found):
    (sheet,) = re.findall(r"<style>(.*?)</style>", found._repr_html_(), re.DOTALL)
    sheet = re.sub(r"/\*.*?\*/|@keyframes[^\n]*|:is\(.*?\)", "", sheet, flags=re.DOTALL)
    rules = re.findall(r"([^{}]+)\{([^{}]*)\}", sheet)
    outside = [body for names, body in rules if not all(".wl-" in n for n in names.split(","))]
    assert len(rules) > 40
    assert all(each.startswith("--wl-") for b in outside for each in re.findall(r"([\w-]+):", b))


def test_a_figure_has_its_title_and_a_legend_that_hides_bands_too(found):
    figure = found.figure("over in time")
    assert figure.layout.title.text == "Chance that it is over in time"
    assert figure.layout.showlegend
    first, second = [trace for trace in figure.data if trace.showlegend is not False]
    assert second.name == "&#36;5 &lt;b&gt;and&lt;/b&gt; a name far too long for a page's legend"
    assert [each.legendgroup for each in figure.data] == [first.legendgroup, second.legendgroup] * 2


def test_changing_a_figure_leaves_the_result_as_it_was(found):
    assert found.figure().update_layout(title="Mine") != found.figure()


@pytest.mark.parametrize(("words", "cause"), [("pie", "No chart"), ("how", "Several charts")])
def test_a_title_is_never_guessed(found, words, cause):
    with pytest.raises(InputError, match=f"{cause}.*How long games last"):
        found.figure(words)


def test_a_variant_shows_its_changes():
    assert pretty(Variant.preset("classic", jokers=2)) == "Classic War (54 cards): Jokers: 2."


def test_progress_can_be_followed_and_stopped(capsys):
    def follow(done, total):
        shares.append(done / total)
        if done == total:
            raise KeyboardInterrupt

    shares = []
    with pytest.raises(KeyboardInterrupt):
        compare("classic", "20xx", games=10, progress=follow)
    assert shares == sorted(shares)
    assert 0.5 in shares
    assert capsys.readouterr() == ("", "")
