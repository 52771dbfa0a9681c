"""Saving over a variant loses nothing."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest

from engine import InputError, Variant
from pipelines.features.arguments import variant_of
from pipelines.store import saved

FIXTURES = Path(__file__).parents[2] / "fixtures"


def ours(jokers, name="Ours"):
    return Variant.preset("classic", jokers=jokers).called(name)


def versions(home, name="Ours"):
    history = saved.history_in(saved.file_named(home, name))
    return [(each.variant.rules.jokers, each.note) for each in history.versions]


def test_only_other_rules_make_a_version_and_no_note_is_dropped(home):
    saves = [(1, "first"), (2, ""), (2, "wild"), (2, "wild"), (2, ""), (2, "too"), (1, "")]
    for jokers, note in saves:
        saved.save(home, ours(jokers), note)
    assert versions(home) == [(1, "first"), (2, "wild\ntoo"), (1, "")]
    assert list(saved.saved(home).values()) == [ours(1)]


@pytest.mark.parametrize("release", ["format-1", "seat-default", "unversioned"])
def test_an_earlier_releases_variants_are_version_1(home, release):
    shutil.copytree(FIXTURES / release / "rules", home / "rules")
    files = saved.saved(home)
    assert files
    for path, variant in files.items():
        os.utime(path, (0, (day := datetime(2020, 5, 6).astimezone()).timestamp()))
        assert saved.history_in(path).versions == [saved.Version(variant, day)]
        saved.save(home, variant.change(war_down=5).called(variant.name))
        first, second = saved.history_in(path).versions
        assert (first, second.variant.rules.war_down) == (saved.Version(variant, day), 5)


def test_a_file_edited_by_hand_is_a_version_and_a_damaged_one_costs_none(home):
    path = saved.save(home, ours(1)).path
    path.write_text(path.read_text().replace("jokers = 1", "jokers = 2"))
    saved.save(home, ours(3))
    path.write_text(path.read_text()[:200])
    saved.save(home, ours(4))
    assert versions(home) == [(1, ""), (2, ""), (3, ""), (4, "")]


def test_a_damaged_list_is_named_and_not_written_over(home):
    versions_file = saved.list_beside(saved.save(home, ours(1)).path)
    versions_file.write_bytes(damaged := versions_file.read_bytes()[:-9])
    with pytest.raises(InputError, match=versions_file.name):
        saved.save(home, ours(2))
    assert (versions_file.read_bytes(), list(saved.every_version(home))) == (damaged, [ours(1)])


def test_saves_at_once_are_all_kept(home):
    with ThreadPoolExecutor(6) as tabs:
        list(tabs.map(lambda jokers: saved.save(home, ours(jokers), f"{jokers}"), range(6)))
    assert sorted(versions(home)) == [(jokers, f"{jokers}") for jokers in range(6)]


def test_renaming_keeps_the_history_and_frees_the_name(home):
    saved.save(home, ours(1), "first")
    path = saved.rename(home, saved.save(home, ours(2)).path, "Theirs").path
    saved.save(home, ours(3))
    assert (versions(home, "Theirs"), versions(home)) == ([(1, "first"), (2, "")], [(3, "")])
    for name, refusal in (("Ours", "Another variant"), (" ", "a name"), ("X@2", "a version")):
        with pytest.raises(InputError, match=refusal):
            saved.rename(home, path, name)
    saved.forget(path)
    assert {each.name[:4] for each in (home / "rules").iterdir()} == {"ours"}


@pytest.mark.parametrize("name", ["Ours", "v1.2 / ~me?", "~me", "a@b", "é" * 280])
def test_a_saved_variant_and_its_versions_can_be_named(home, name):
    saved.save(home, ours(1, name))
    path = saved.save(home, ours(2, name)).path
    typed = (name, name.upper(), f"{name}@1", f"{name}@v2", f"{path}@1")
    assert [variant_of(each).rules.jokers for each in typed] == [2, 2, 1, 2, 1]
    assert variant_of(f"{name}@1", {"lowest": 6}).name == f"{name}@1"
    for number in (0, 3):
        with pytest.raises(InputError, match="It has 2 versions"):
            variant_of(f"{name}@{number}")


def test_no_name_clashes(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("classic", "Ours"):
        saved.save(home, ours(1, name))
    Path("Ours").write_text("jokers = 4")
    typed = ("classic", "classic@1", "Ours", "Ours@1")
    assert [variant_of(each).rules.jokers for each in typed] == [0, 1, 4, 1]
    assert saved.save(home, ours(2, "Ours@1")).name == "Ours"
    with pytest.raises(InputError, match="would name a version"):
        saved.save(home, ours(2, "Party@8"))
    with pytest.raises(InputError, match="Did you mean Ours"):
        variant_of("Ourz")
