"""What a country has."""


def powers(rules, country):
    own = {
        "usa": {"nuke_every": rules.usa_every, "nuke_wars": rules.usa_wars},
        "ussr": {"negations": rules.ussr_negations},
        "britain": {"strikes": rules.britain_strikes},
        "france": {"wilds": rules.france_wilds},
        "japan": {"kamikazes": rules.japan_kamikazes},
        "italy": {"safe_level": rules.italy_below},
        **rules.new_countries,
    }
    found = dict(own.get(country, {}))
    for power, table in (("extra_cards", rules.extra_cards), ("extra_nukes", rules.extra_nukes)):
        if country in table:
            found[power] = table[country]
    return found


def power(rules, country, name):
    return powers(rules, country).get(name, 0) if rules.mad else 0
