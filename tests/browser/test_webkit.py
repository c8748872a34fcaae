import re

from bench.forms import form_in
from bench.phone import Phone

from .devices import SMALL_PHONE
from .webkit import until

OTHERS = ["Bo", "Chidi", "Dee", "Emil", "Farah", "Gus"]


class Guest(Phone):
    """Plays over plain HTTP, on a fresh connection each time since the server is restarted."""

    def __init__(self, port, code, name):
        super().__init__(port)
        self.name, self.game = name, f"/g/{code}/"
        assert self.fill(f"/join/{code}/", "join", name=name)[0] == 302
        self.close()

    @property
    def page(self):
        page = self.get(self.game)
        self.close()
        return page

    @property
    def mask(self):
        return re.search(r"(?s)data-secret>.*?<h2>(.*?)</h2>", self.page)[1]

    def does(self, move, /, **values):
        status, _ = self.submit(form_in(self.page, move), **values)
        self.close()
        assert status == 302


def move_on(phone, guests, stage):
    phone.tap("Move on")
    phone.sees("You would move on")
    for guest in guests[:3]:
        guest.does("hurry")
    phone.sees(stage, ".steps [aria-current]")


def test_a_ball_is_played_in_webkit(webkit):
    phone, server = webkit, webkit.server
    phone.open("/")
    phone.resize()
    assert not phone.run("return isSecureContext")
    phone.looks_right("home")
    phone.tap("The Spider Ball")
    # WebKit once moved this box from under the thumb, by measuring the fieldset above it afresh.
    phone.tap("", "[name=name]")
    phone.type("Ann")
    phone.tap("Open the table")
    code = until(lambda: phone.text(".live"), "the lobby")
    phone.open(f"/g/{code}/")
    until(lambda: phone.has("html.connected"), "the socket")

    phone.tap("", "#add-name")
    phone.type("Half a na")
    guests = [Guest(server.port, code, name) for name in OTHERS]
    phone.sees("7 HERE")
    phone.type("me")
    assert phone.run("return document.activeElement.value") == "Half a name"
    phone.looks_right("lobby")
    phone.tap("Start")
    phone.sees("Look at your mask")
    with phone.holding():
        own = phone.text("[data-secret] h2")
        phone.looks_right("held")
    masks = {"Ann": own} | {guest.name: guest.mask for guest in guests}
    wearer = {mask: name for name, mask in masks.items()}
    phone.tap("I know my mask")
    for guest in guests:
        guest.does("ready")
    phone.sees("Discussion", ".steps [aria-current]")

    first = phone.text("[role=timer]")
    assert re.fullmatch(r"1:00|0:\d\d", first)
    until(lambda: "0:00" < phone.text("[role=timer]") < first, "the clock to run down")
    phone.tap("", "[aria-label=Menu]")
    phone.looks_right("menu")
    phone.tap("Pause", "#menu button")
    phone.sees("Paused")
    move_on(phone, guests, "Mingle")

    bo, chidi = guests[:2]
    phone.tap("Chidi", ".choice")
    bo.does("ask", guest="0")
    phone.sees("Bo offers to show masks")
    phone.looks_right("asked")
    phone.tap("Show")
    phone.sees("shown", ".hand")
    assert phone.text(".choice:has(:checked)").strip() == "Chidi"
    with phone.holding() as secret:
        assert f"{masks['Bo']}: Bo" in secret

    server.kill()
    phone.sees("Reconnecting", "#away")
    server.start()
    until(lambda: phone.has("html.connected"), "the socket to heal")
    phone.tap("Offer to show")
    phone.sees("asked", ".hand")
    chidi.does("decline")
    phone.sees("declined", ".hand")
    phone.resize(SMALL_PHONE)
    phone.looks_right("mingle-320")
    phone.resize()
    move_on(phone, guests, "Handshake")

    killer, noble = wearer["Lord Longfellow"], wearer["The Noble"]
    phone.tap(noble if killer == "Ann" else "Bo", ".choice")
    phone.tap("Tap", ".acts button")
    phone.sees("Your choice is made")
    for guest in guests:
        if guest.name == killer:
            guest.does("tap", guest=str(list(masks).index(noble)))
    phone.tap("Move on")
    for guest in guests[:3]:
        guest.does("hurry")
    phone.sees("The Noble is killed", "#result")
    assert ("You win" in phone.text("#result")) == phone.run(WON, "Ann")
    phone.sees(f"{killer}, Lord Longfellow, taps {noble}")
    phone.looks_right("result")


WON = """return [...document.querySelectorAll(".figure.won b")]
  .some((name) => name.textContent === arguments[0])"""
