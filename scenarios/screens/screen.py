"""A device's whole screen. Templates get what is built here, never the state."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.template import Context, Engine

from scenarios.engine.clock import face
from scenarios.engine.state import Prompt
from scenarios.engine.view import View
from scenarios.engine.words import listed
from scenarios.models import Seat
from scenarios.seating import claims, covers, lobby, recovery, turns
from scenarios.seating.sitting import Sitting, Visitor

from . import logs
from .forms import TOKEN, Form, Reply

_CLOCK_FACE = re.compile(r"<!--ends ([\d.]+)-->")


@dataclass(frozen=True)
class Chair:
    number: int
    name: str
    host: bool
    offline: bool
    sharing: bool


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[Form, ...]


@dataclass(frozen=True)
class Request:
    """This device's own claim, while it waits."""

    mark: int
    takes: str


class Screens:
    """Draws the screens of one game as it stands. What they share is worked out once."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def draw(self, visitor: Visitor, address: str = "", reply: Reply | None = None) -> str:
        sitting = self.sitting
        forms = self.forms(visitor, reply)
        places: dict[str, tuple[Form, ...]] = defaultdict(tuple)
        for form in forms:
            places[form.offer.place] += (form,)
        own, private = sitting.seats_of(visitor.device), sitting.private_seat(visitor.device)
        context = (
            self.shared
            | self._game(visitor, private)
            | {
                "forms": dict(places),
                "questions": _questions(places["ask"]),
                "own": tuple(seat.number for seat in own),
                "you": private.name if private else "",
                "menu_open": any(form.typed is not None for form in places["menu"]),
                "is_host": sitting.is_host(visitor.device),
                "watching": not visitor.device,
                "outsider": bool(visitor.device) and visitor.device not in sitting.devices,
                "request": self._request(visitor),
                "address": address,
                "refusal": reply.refusal if reply and not any(f.refusal for f in forms) else "",
            }
        )
        template = Engine.get_default().get_template("table/screen.html")
        return template.render(Context(context, use_l10n=False))

    def forms(self, visitor: Visitor, reply: Reply | None = None) -> list[Form]:
        referee, action = self.sitting.referee, self.sitting.game.get_absolute_url()
        forms = []
        for choice in turns.choices(self.sitting, visitor):
            form = Form(choice.offer, action, choice.by, choice.key, choice.whose)
            typed = reply.typed if reply and form.is_for(reply.typed) else None
            if referee and (outlook := referee.outlook(choice.offer, typed)):
                form = Form(choice.offer, action, choice.by, choice.key, choice.whose, outlook)
            forms.append(form.with_reply(reply) if reply and typed is not None else form)
        return forms

    @cached_property
    def shared(self) -> dict[str, Any]:
        sitting, company = self.sitting, self.sitting.company
        game, referee = sitting.game, sitting.referee
        chairs = tuple(
            Chair(
                seat.number,
                seat.name,
                sitting.is_host(seat.device_id),
                seat.device_id in company.dropped,
                len(sitting.seats_of(seat.device_id)) > 1,
            )
            for seat in sitting.seats
        )
        offline = [
            chairs[seat.number].name for seat in sitting.players if chairs[seat.number].offline
        ]
        shared = {
            "rules": sitting.rules,
            "code": game.code,
            "status": game.status,
            "chairs": chairs,
            "offline": listed(offline),
            "news": company.news,
            "news_count": company.news_count,
            "sequel": game.sequel.get_absolute_url() if game.sequel else "",
        }
        if sitting.in_lobby:
            note = sitting.rules.lobby_note(sitting.options, sitting.party)
            return shared | {"lobby_note": note, "missing": lobby.missing(sitting)}
        if not referee:
            return shared
        if result := referee.state.result:
            return shared | {"result": result, "story": logs.story(game)}
        suspended = referee.save.suspended
        if not suspended:
            return shared | {"recent": logs.recent(game)}
        so_far = tuple(map(logs.Entry, suspended.so_far))
        recent = logs.recent(game)
        return shared | {"recent": logs.Recent(so_far, (*recent.rolled[::-1], *recent.earlier))}

    def _game(self, visitor: Visitor, private: Seat | None) -> dict[str, Any]:
        sitting, referee = self.sitting, self.sitting.referee
        if not referee:
            return {"view": View(where="Lobby" if sitting.in_lobby else "")}
        seat = private.number if private else None
        view, prompt = referee.view(seat), referee.prompt(seat)
        cover = covers.next_in_line(sitting, visitor.device)
        return {
            "view": view,
            "prompt": prompt,
            "lead_in": self._lead_in(prompt, seat, visitor),
            "section": next((s for s in sitting.rules.rulebook if s.slug == prompt.rule), None),
            "pass_to": cover.name if cover else "",
            "seat": seat,
            "word": recovery.word_for(sitting, private) if private and view.secret else "",
        }

    def _lead_in(self, prompt: Prompt, seat: int | None, visitor: Visitor) -> str:
        if seat is not None and self.sitting.is_shared(visitor.device):
            return f"For {self.sitting.seats[seat].name} alone"
        if seat in prompt.waiting:
            return "Your call"
        seats = [self.sitting.seats[number] for number in prompt.waiting]
        if all(waiting.device_id == visitor.device for waiting in seats):
            return ""
        names = listed(s.name for s in seats) if len(seats) <= 3 else f"{len(seats)} players"
        return f"Waiting for {names}"

    def _request(self, visitor: Visitor) -> Request | None:
        claim = claims.claim_by(self.sitting, visitor.device)
        if not claim or self.sitting.over:
            return None
        return Request(claim.mark, claims.what_it_takes(self.sitting, claim))


def with_token(screen: str, token: str) -> str:
    return screen.replace(TOKEN, token)


def with_time(screen: str, now: float) -> str:
    """Fill in running clocks for a page. A pushed screen leaves that to the scripts."""
    return _CLOCK_FACE.sub(lambda ends: face(max(0, float(ends[1]) - now)), screen)


def _questions(forms: tuple[Form, ...]) -> tuple[Question, ...]:
    texts = dict.fromkeys(form.offer.note for form in forms)
    return tuple(Question(t, tuple(f for f in forms if f.offer.note == t)) for t in texts)
