"""The same move in a new game, 5,000 moves into one, and in a club of 10,000 games."""

import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from .server import Server, seed
from .tables import Campaign

LONG_GAME = 5000
TAPS = 30
REST = 0.05


async def runs(folder: Path, count: int) -> AsyncIterator[dict[str, float]]:
    """Each case has a server and a club of its own, and they take turns."""
    with ThreadPoolExecutor() as pool:
        long_game = pool.submit(seed, folder / "long_game", "campaigns", 1, LONG_GAME)
        codes = {
            "new": seed(folder / "new", "campaigns", count, 0),
            "big_club": seed(folder / "big_club", "club", count, 0),
            "long_game": long_game.result() * count,
        }
    with ExitStack() as servers:
        ports = {case: servers.enter_context(Server(folder / case)).port for case in codes}
        for run in range(count):
            yield await _run({case: Campaign(ports[case], codes[case][run]) for case in codes})


async def _run(tables: dict[str, Campaign]) -> dict[str, float]:
    for table in tables.values():
        await table.watch()
    for _ in range(TAPS):
        for table in tables.values():
            await table.play(time.perf_counter() + REST)
    for table in tables.values():
        await table.leave()
    ms = {case: median(ms for _, ms in table.times) for case, table in tables.items()}
    return {
        **{f"{case}_ms": ms[case] for case in ms},
        **{f"{case}_ratio": ms[case] / ms["new"] for case in ms if case != "new"},
        "lost": sum(table.lost for table in tables.values()),
    }
