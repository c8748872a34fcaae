"""An organiser and their players, using an event through its pages without scripts."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from bench.forms import form_in, forms_in
from campaigns.events.ledger import Ledger
from campaigns.models import Event
from tests.table.people import Phone, Table, words

UNKNOWN, HUNT, BALL = "into-the-unknown", "wicked-hunt", "spider-ball"
GUESTS = [f"Guest {letter}" for letter in "ABCDEFGHIJK"]


def ticked(page, name):
    boxes = re.findall(rf'<input type="checkbox" name="{name}" value="([^"]*)" checked', page)
    return [html.unescape(value) for value in boxes]


def refusal(response):
    assert 400 <= response.status_code < 500, response.status_code
    return words(" ".join(re.findall(r'"refusal"[^>]*>([^<]+)', response.text)) or response.text)


def accepted(response):
    assert response.status_code == 302, refusal(response)
    return response


def send_prizes(desk, path, **changes):
    page = desk.get(path)
    kinds = {f"kinds{n}": ticked(page, f"kinds{n}") for n in range(1, 9)}
    return desk.send(form_in(page, "event"), **kinds | changes)


class Shop:
    def __init__(self, start="", **changes):
        self.desk = Phone(organiser=True)
        opened = accepted(send_prizes(self.desk, f"/events/new/{start}", **changes))
        self.code = opened.url.split("/")[2]
        self.path = f"/events/{self.code}/"

    @property
    def event(self):
        return Event.objects.get(code=self.code)

    @property
    def names(self):
        return [person.name for person in Ledger(self.event).people]

    def get(self, page="desk/"):
        return self.desk.get(self.path + page)

    def reads(self, page="desk/"):
        return words(self.get(page))

    def id_of(self, name):
        return self.event.entrants.get(name=name).pk

    def page_of(self, name):
        return f"players/{self.id_of(name)}/"

    def about(self, name):
        return self.reads(self.page_of(name))

    def due(self, name):
        return re.findall(r">Give (\w+)<", self.get(self.page_of(name)))

    def tries(self, move, page="desk/", /, **values):
        return self.desk.send(form_in(self.get(page), move), **values)

    def does(self, move, page="desk/", /, **values):
        accepted(self.tries(move, page, **values))

    def with_players(self, *names):
        for name in names:
            self.does("walk_in", "find/?q=somebody+new", name=name)
        return self

    def giving(self, name, short):
        prize = self.event.prizes.get(short=short).pk
        return form_in(self.get(self.page_of(name)), "give", prize=prize)

    def gives(self, name, short):
        accepted(self.desk.send(self.giving(name, short)))

    def slip(self, kind, *names, page="record/", **values):
        known = set(self.event.entrants.values_list("name", flat=True))
        values["player"] = [self.id_of(name) for name in names if name in known]
        values["others"] = "\n".join(name for name in names if name not in known)
        return self.tries("slip", page, kind=kind, **values)

    def records(self, kind, *names, **values):
        accepted(self.slip(kind, *names, **values))
        return self.latest

    def records_a_ball(self, *names):
        return self.records(BALL, *names, *GUESTS[: 7 - len(names)])

    @property
    def latest(self):
        return f"games/{self.event.records.latest('id').pk}/"

    def previews(self, content):
        if isinstance(content, str):
            return self.tries("import", "import/", pasted=content)
        return self.tries("import", "import/", file=SimpleUploadedFile("list", content))

    def confirms(self, preview, also=(), **values):
        rows = [*ticked(preview.text, "row"), *also]
        return self.desk.send(form_in(preview.text, "preview"), row=rows, enter="yes", **values)

    def player(self, name, **values):
        phone = Phone()
        accepted(self.signs_in(phone, name, sure="yes", **values))
        return phone

    def signs_in(self, phone, name, **values):
        return phone.send(form_in(phone.get(self.path), "sign-in"), name=name, **values)

    def moves(self, page="desk/"):
        return [form.name for form in forms_in(self.get(page))]


def battle(*names, kind=UNKNOWN, **options):
    return Table(kind, names, **options).start()
