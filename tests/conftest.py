import json
import logging
import sys
from dataclasses import dataclass

import pytest

from dashboard.launch import main
from engine import Rules, learnt, play
from engine.learning import HABITS
from pipelines.store.store import Store


def pytest_configure():
    """Compiles the kernel before the workers start. Or each would, and the dashboard too."""
    play(Rules())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a store of its own, in a folder with an awkward name."""
    folder = tmp_path / "Zoë's [war] games"
    monkeypatch.setenv("WARLAB_HOME", str(folder))
    monkeypatch.delenv("WARLAB_CACHE_MB", raising=False)
    return folder


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def lessons(monkeypatch):
    """The rules that the expert sets out to learn. It takes a habit instead, at once."""
    asked = []
    monkeypatch.setattr(learnt, "known", {})
    monkeypatch.setattr(learnt, "learn", lambda rules: asked.append(rules) or HABITS["random"])
    return asked


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def warlab(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in a folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("warlab"), "handlers", [])

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["warlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        return Finished(leaving.value.code or 0, *capsys.readouterr())

    return run
