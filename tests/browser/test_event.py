import re

from playwright.sync_api import expect

from .devices import PHONE, SMALL_PHONE, TABLET
from .test_ball_in_person import NAMES, end, seat_everyone

SIGN_UPS = "Player;Faction;Status\n" + "".join(f"{name};Grymkin;Going\n" for name in NAMES)
SIGN_UPS += "Maximiliana Featherstonehaugh;Cryx;Going\nLou;Khador;Waiting list\n"


def open_the_event(club):
    desk = club.device(TABLET)
    desk.open(re.search(r"/organiser/first/\S+", club.server.log.read_text(errors="replace"))[0])
    for field in desk.page.locator("[type=password]").all():
        field.fill("eight spiders")
    desk.tap("Set the password")
    desk.sees("Scan this with a phone")
    desk.open("/events/").tap("The Grymkin release event")
    desk.page.locator("[name=stock1]").fill("4")
    desk.looks_right("event-prizes")
    desk.tap("Open the event")
    desk.tap("Import a list")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": SIGN_UPS.encode()}
    desk.page.locator("[type=file]").set_input_files(file)
    desk.tap("Show the names")
    desk.sees("8 ticked")
    desk.looks_right("event-preview")
    desk.tap("Enter them")
    desk.is_live()
    return desk, desk.page.url.removesuffix("desk/")


def concede_a_battle(phone, title, opponent):
    phone.tap(title, "#start")
    phone.page.get_by_label("Player 2").fill(opponent)
    phone.tap("Open the table")
    phone.is_live()
    phone.tap("Start")
    expect(phone.page.locator("[data-status=playing]")).to_be_attached()
    if phone.page.locator(".cover").count():
        phone.tap("I am")
        expect(phone.page.locator(".cover")).to_have_count(0)
    phone.page.get_by_label("Menu").tap()
    concession = phone.page.locator("#menu .panel", has=phone.page.locator("[data-move=concede]"))
    concession.first.locator("summary").first.tap()
    concession.first.locator("[data-move=concede] button").last.tap()
    expect(phone.page.locator("[data-status=over]")).to_be_attached()


def play_a_ball(tablet):
    seat_everyone(tablet, "One tablet")
    expect(tablet.page.locator("#known-names option[value=Gus]")).to_be_attached()
    tablet.tap("Start")
    for name in NAMES:
        tablet.tap(f"I am {name}")
        tablet.sees(f"for {name} alone".upper())
        if "Noble" in tablet.mask():
            noble = name
        tablet.tap("I know my mask")
    end(tablet, "Discussion", "Mingle", "Handshake")
    tablet.tap("I'm dead")
    tablet.pick(noble, "footer")
    tablet.tap("Unmask them")
    tablet.sees("The Noble is killed")


def row(desk, name):
    return desk.page.locator(f"[data-entrant='{name}']").filter(visible=True)


def test_an_event_from_the_sign_up_list_to_the_last_prize(club):
    desk, event = open_the_event(club)
    ann = club.device(SMALL_PHONE, "light").open(event)
    ann.looks_right("event-sign-in")
    ann.tap("Ann")
    desk.sees("1 of 8 here")

    desk.page.locator("#q").fill("Bobby")
    desk.page.keyboard.press("Enter")
    desk.sees("2 of 9 here")
    expect(desk.page.locator("#q")).to_have_value("")

    for title, opponent in ("Into the Unknown", "Bobby"), ("The Wicked Hunt", "Chid"):
        concede_a_battle(ann, title, opponent)
        ann.open(event).is_live()
    ann.sees("2 OF 3")
    desk.sees("Chid is not on the list")
    desk.looks_right("event-desk-tablet")
    desk.tap("It's Chidi")
    expect(row(desk, "Chidi")).to_contain_text("Give cards")

    hall = club.device(TABLET)
    play_a_ball(hall)
    ann.sees("Collect it at the desk".upper(), ".standing >> nth=1")
    ann.looks_right("event-own-320")

    desk.tap("Record a game")
    desk.pick("The Wicked Hunt")
    desk.page.get_by_role("checkbox", name="Bo", exact=True).tap()
    desk.page.get_by_label("Find a name").fill("dee")
    desk.page.keyboard.press("Enter")
    desk.sees("2 ticked")
    desk.looks_right("event-slip")
    desk.tap("Record it")
    desk.sees("Running out. Holden cards: 4 left, for 5 players.")
    hall.open(f"{event}screen/").is_live()
    hall.looks_right("event-big-screen")

    desk.resize(PHONE)
    row(desk, "Bo").locator("a").tap()
    desk.is_live()
    desk.page.get_by_label("The same person").fill("Bobby")
    desk.tap("Merge")
    desk.sees("Give coin")
    desk.looks_right("event-player")
    desk.tap("Back to the desk")
    desk.is_live()
    expect(desk.page.locator("#attention")).to_be_hidden()
    desk.looks_right("event-desk-phone")

    desk.page.locator("#q").fill("an")
    for prize in "cards", "coin":
        desk.tap(f"Give {prize} to Ann", "#found")
        desk.sees(f"{prize.capitalize()} given", "#found")
    ann.sees("COLLECTED", ".standing >> nth=1")
    expect(hall.page.locator("#collect")).not_to_contain_text("Ann")
    desk.page.get_by_label("Clear the search").tap()
    desk.tap("Undo")
    hall.sees("Ann", "#collect")

    ann.tap("Send in a paper game")
    ann.pick("Into the Unknown")
    ann.page.get_by_role("checkbox", name="Gus").tap()
    ann.looks_right("event-send-in-320")
    ann.tap("Send it in")
    desk.resize(SMALL_PHONE)
    desk.sees("Ann sent in")
    desk.looks_right("event-desk-320")
    desk.tap("Approve")
    expect(row(desk, "Gus")).to_contain_text("Give cards")

    for page in "results", "games", "poster":
        desk.open(f"{event}{page}/").looks_right(f"event-{page}-320")
    with desk.page.expect_response(lambda response: response.request.method == "POST"):
        assert desk.page.pdf(format="A4").count(b"/Type /Page\n") == 1
    desk.open(f"{event}desk/").sees("The poster is printed")
