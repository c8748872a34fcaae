import re

from playwright.sync_api import expect

from .devices import SMALL_PHONE, TABLET


def test_the_first_start_leads_to_a_phone_that_gets_through(club):
    laptop = club.device(TABLET).open("/")
    laptop.looks_right("home-tablet")
    laptop.open(re.search(r"/organiser/first/\S+", club.server.log.read_text(errors="replace"))[0])
    for field in laptop.page.locator("[type=password]").all():
        field.fill("eight spiders")
    laptop.tap("Set the password")
    laptop.sees("Scan this with a phone")
    laptop.looks_right("connect-waiting")
    phone = club.device(SMALL_PHONE, "light").open("/hello/")
    laptop.sees("A phone got through")
    laptop.looks_right("connect-reached")
    for name, path in ("home-320", "/"), ("rules-320", "/rules/spider-ball/"):
        phone.open(path).looks_right(name)


def test_a_second_ann_is_asked_and_the_first_agrees(club):
    ann = club.device().open("/new/chance-encounter/")
    ann.page.get_by_label("Player 1").fill("Ann")
    ann.tap("Open the table")
    ann.is_live()
    other = club.device().open("/")
    other.page.get_by_label("Join with a code").fill(ann.code.lower())
    other.tap("Join")
    other.page.get_by_label("Your name").fill("ann")
    other.tap("Join")
    other.sees("Are you Ann?")
    other.looks_right("join-namesake")
    other.tap("That's me")
    ann.tap("Agree")
    other.sees("Lobby · Ann")


def test_a_new_stage_sounds_and_buzzes_unless_muted(club):
    tablet = club.device(TABLET)
    tablet.page.add_init_script("""
      window.felt = [];
      navigator.vibrate = () => felt.push("buzz");
      OscillatorNode.prototype.start = () => felt.push("tone");
      OscillatorNode.prototype.stop = () => {};
    """)
    tablet.open("/new/chance-encounter/")
    for number, name in enumerate(("Ann", "Bo"), 1):
        tablet.page.get_by_label(f"Player {number}").fill(name)
    tablet.tap("Open the table")
    tablet.tap("Start")
    tablet.tap("Ann", "[data-move=go_first]")
    tablet.sees("Ann's turn")
    assert tablet.page.evaluate("felt.splice(0)") == ["buzz", "tone", "tone"]
    assert tablet.page.evaluate("!document.querySelector('video').paused")
    tablet.menu("Mute")
    tablet.page.keyboard.press("Escape")
    tablet.tap("End Ann's turn")
    expect(tablet.page.locator("#now")).to_contain_text("Bo's turn")
    assert tablet.page.evaluate("felt") == []
