"""Tap to last screen in a twelve-player Spider Ball, beside the floor in the same run."""

import argparse
import asyncio
import json
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from .forms import Form, form_in
from .phone import Phone
from .server import Server

PLAYERS = 12
MAJORITY = PLAYERS // 2 + 1
STAGES = 9
BALLS = 2
REST = 0.03


async def tap(phone: Phone, form: Form, screens: list[Phone]) -> float:
    """Milliseconds from sending a form until the last screen has its frame."""
    await asyncio.sleep(REST)
    for screen in screens:
        screen.drawn.clear()
    started = time.perf_counter()
    phone.send(form.action, form.values, htmx=True)
    async with asyncio.timeout(10):
        for screen in screens:
            await screen.drawn.wait()
    status, text = phone.answer()
    if status != 204:
        raise RuntimeError(f"“{form.name}” was answered with {status}: {text}")
    return (max(screen.drawn_at for screen in screens) - started) * 1000


async def ball(port: int, title: str) -> list[float]:
    """Every move here changes all 13 screens: each is a "ready", or a vote to move on."""
    phones, public = [Phone(port) for _ in range(PLAYERS)], Phone(port)
    game = phones[0].fill("/new/spider-ball/", "new")[1]
    for number, phone in enumerate(phones):
        # Other names each time, so that no Ball is drawn from an earlier one's cached parts.
        phone.fill(game.replace("/g/", "/join/"), "join", name=f"Guest {title}.{number}")
        await phone.watch(f"/ws{game}")
    await public.watch(f"/ws{game}?watch")
    screens = [*phones, public]
    await asyncio.sleep(0.5)
    await tap(phones[0], form_in(phones[0].screen, "start"), screens)
    moves = [(phone, "ready") for phone in phones]
    moves += [(phone, "hurry") for phone in phones[:MAJORITY]] * STAGES
    times = [await tap(phone, form_in(phone.screen, move), screens) for phone, move in moves]
    if 'data-status="over"' not in public.screen:
        raise RuntimeError("The Ball did not reach its end")
    await _leave(screens)
    return times


async def floor(port: int, taps: int) -> list[float]:
    screens = [Phone(port) for _ in range(PLAYERS + 1)]
    for screen in screens:
        await screen.watch("/")
    times = [await tap(screens[0], Form("floor", "/", {"a": "b"}), screens) for _ in range(taps)]
    await _leave(screens)
    return times


async def _leave(screens: list[Phone]) -> None:
    for screen in screens:
        await screen.stop_watching()
        screen.close()


async def run(number: int, folder: Path) -> dict[str, float]:
    with Server(folder) as app, Server(folder, ("-m", "bench.floor")) as bare:
        times, floors = [], []
        for which in range(BALLS):
            played = await ball(app.port, f"{number}.{which}")
            times += played
            floors += await floor(bare.port, len(played))
    p95, floor_p95 = quantiles(times, n=20)[-1], quantiles(floors, n=20)[-1]
    return {
        "p50_ms": median(times),
        "p95_ms": p95,
        "floor_p50_ms": median(floors),
        "floor_p95_ms": floor_p95,
        "ratio": p95 / floor_p95,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, 21), default=5, metavar="1-20")
    runs = []
    for number in range(1, parser.parse_args().runs + 1):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(asyncio.run(run(number, Path(folder))))
        print(f"Run {number}:", "  ".join(f"{k} {v:.1f}" for k, v in runs[-1].items()), flush=True)
    print(json.dumps({"1": {k: round(median(run[k] for run in runs), 1) for k in runs[0]}}))


main()
