import re
from pathlib import Path

from scenarios.engine.bot import Bot
from scenarios.games import SCENARIOS
from tests.table.people import Table

PAGE = Path(__file__).parents[2] / "docs" / "scenarios.md"


def test_the_manuals_example_plays(db, monkeypatch):
    example = {"__name__": __name__}
    exec(re.search(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))[1], example)
    race = example["FootRace"]()
    monkeypatch.setitem(SCENARIOS, race.slug, race)
    assert Bot(race, "1").play().outcome == "Won"
    assert "Ann has run" in Table(race.slug, ["Ann", "Bo"]).start().host.does("run").text
