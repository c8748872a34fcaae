import pytest

from scenarios.engine.dice import Luck

from .hunting import Hunting, Script


@pytest.fixture
def hunt(monkeypatch):
    """Starts a hunt. Every scripted die must be used by the move that it was scripted for."""
    script = Script()
    monkeypatch.setattr(Luck, "face", lambda luck, sides: script.face(luck, sides))
    return lambda *args, **options: Hunting(script, *args, **options)
