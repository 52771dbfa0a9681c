TWO_CHANGES = "compare?games=300&v1=classic&v2=classic&v2.jokers=2&v2.turn_limit=30"


def test_compare_explains_the_other_variant(visit):
    user = visit(TWO_CHANGES)
    assert "did most" not in user.text
    user.toggle("What each change did")
    assert "“Turn limit: off → 30” (−" in user.text
    user.select("Measure", "Comebacks")
    user.reload()
    assert "Comebacks: " in user.text
    assert user.traces("what-each-change-did")


def test_a_variant_alone_is_set_against_its_preset(visit):
    user = visit("compare?games=100&explain=true&v1=mad&v1.usa_every=5")
    assert "Nobody plays USA here" in user.text
    user.toggle("The countries' evenness")
    user.toggle("Whether decisions matter")
    assert {"Countries' spread", "USA wins", "The expert wins"} <= set(user.options("Measure"))


def test_a_page_is_published_with_its_changes_or_without(visit):
    user = visit(TWO_CHANGES)
    user.open_panel("Publish")
    assert user.download("With its 2 changes").count(b'role="switch" ') == 2
    assert user.download("The game alone").count(b'role="switch" ') == 0
