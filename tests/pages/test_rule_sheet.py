def test_a_cards_rule_sheet_lists_changes_since_the_chosen_version(visit):
    user = visit("?v1=20xx&v1.war_down=1&v2=classic&v2.name=*Ours*&games=200")
    user.open_panel("Rule sheet", user.open_card(1))
    sheet = user.download("Markdown").decode()
    assert "## What changed since War 20XX\n\n- Cards staked in a war: 2 → 1\n" in sheet
    user.select("List changes since", "*Ours*")
    assert "what changed since *Ours*" in user.text
    assert r"since \*Ours\*" in user.download("Markdown").decode()
    assert user.download("PDF").startswith(b"%PDF")
    user.select("List changes since", "Don't list changes")
    assert "What changed" not in user.download("Markdown").decode()


def test_a_cards_rules_explain_the_powers_of_countries_without_a_seat(visit):
    user = visit("?v1=mad&v1.usa_every=35&v1.styles=hawk&games=200")
    user.open_panel("The rules in words", user.card(1))
    assert "USA gains a nuke after every 35th turn." in user.text
