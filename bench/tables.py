"""Tables of 13 screens, and the time that a tap at one takes to reach the last of them."""

import asyncio
import time
from abc import ABC, abstractmethod
from contextlib import suppress

from .forms import Form, quick_form_in
from .phone import Phone

PLAYERS = 12
MAJORITY = PLAYERS // 2 + 1
STAGES = 9
PATIENCE = 10


class Table(ABC):
    def __init__(self, port: int) -> None:
        self.screens = [Phone(port) for _ in range(PLAYERS + 1)]
        self.phones, self.public = self.screens[:-1], self.screens[-1]
        self.times: list[tuple[float, float]] = []
        """When each tap was sent, and the milliseconds until the last screen had its frame."""
        self.lost = self.acknowledged = 0

    @abstractmethod
    async def watch(self) -> None: ...

    @abstractmethod
    def next_tap(self) -> tuple[Phone, Form]:
        """It must change every screen."""

    async def play(self, at: float = 0) -> None:
        """Make one move, when `perf_counter` says `at`."""
        phone, form = self.next_tap()
        phone.connect()
        await asyncio.sleep(at - time.perf_counter())
        for screen in self.screens:
            screen.drawn.clear()
        started = time.perf_counter()
        phone.send(form.action, form.values, htmx=True)
        arrived = await self.all_drawn()
        status, _ = await asyncio.to_thread(phone.answer)
        self.acknowledged += status == 204
        if arrived and status == 204:
            last = max(screen.drawn_at for screen in self.screens)
            self.times.append((started, (last - started) * 1000))
        else:
            self.lost += 1

    async def all_drawn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                for screen in self.screens:
                    await screen.drawn.wait()
                return True
        return False

    async def leave(self) -> None:
        for screen in self.screens:
            await screen.stop_watching()
            screen.close()


class Floor(Table):
    async def watch(self) -> None:
        for screen in self.screens:
            await screen.watch(f"/{id(self)}")

    def next_tap(self) -> tuple[Phone, Form]:
        return self.phones[0], Form("floor", f"/{id(self)}", {"a": "b"})


class Game(Table):
    path: str

    def open(self, scenario: str, names: list[str]) -> None:
        self.path = self.phones[0].fill(f"/new/{scenario}/", "new")[1]
        for phone, name in zip(self.phones, names, strict=False):
            self._accepted(*phone.fill(self.path.replace("/g/", "/join/"), "join", name=name))
        self.quietly(self.phones[0], "start")

    def quietly(self, phone: Phone, move: str) -> None:
        """A move of the set-up, which is not timed."""
        form = quick_form_in(phone.get(self.path), move)
        phone.send(form.action, form.values, htmx=True)
        self._accepted(*phone.answer())
        self.acknowledged += 1

    async def watch(self) -> None:
        for screen in self.screens:
            screen.drawn.clear()
            await screen.watch(f"/ws{self.path}{'?watch' * (screen is self.public)}")
        if not await self.all_drawn():
            raise RuntimeError(f"Not every socket of {self.path} was sent its screen")

    @staticmethod
    def _accepted(status: int, text: str) -> None:
        if status >= 400:
            raise RuntimeError(f"The set-up was answered with {status}: {text}")


class Ball(Game):
    """Every move is a "ready", a vote to move on, or "Play again". One in seven ends a stage."""

    def set_up(self, title: str, moves: int) -> None:
        # Its own names, so that no Ball is drawn from another's cached parts.
        self.open("spider-ball", [f"Guest {title}.{number}" for number in range(PLAYERS)])
        script = [(phone, "ready") for phone in self.phones]
        script += [(phone, "hurry") for phone in self.phones[:MAJORITY]] * STAGES
        for phone, move in script[:moves]:
            self.quietly(phone, move)
        if moves >= PLAYERS:
            # Or the clock would play on while the other tables are laid. The next stage's runs.
            self.quietly(self.phones[0], "pause")

    def next_tap(self) -> tuple[Phone, Form]:
        return next(
            (phone, quick_form_in(phone.screen, move))
            for move in ("ready", "hurry", "again")
            for phone in self.phones
            if f'data-move="{move}"' in phone.screen
        )

    async def play(self, at: float = 0) -> None:
        await super().play(at)
        if sequel := self.public.screen.partition('data-sequel="')[2].partition("watch/")[0]:
            self.path = sequel
            await self.leave()
            for phone in self.phones:
                await asyncio.to_thread(phone.get, sequel)
            await self.watch()
