"""The desk under a thumb, and the event's pages that a whole day's test does not pass through."""

from playwright.sync_api import expect

from .devices import SMALL_PHONE
from .test_club_pages import table
from .test_event import open_the_event, row


def test_a_row_that_slides_under_a_thumb_ignores_it_for_a_moment(club):
    desk, event = open_the_event(club)
    for names in ("Ann", "Bo"), ("Chidi", "Dee"):
        table(club, "into-the-unknown", names, "start")
    desk.page.clock.install()
    desk.open(f"{event}desk/").is_live()
    other = desk.context.new_page()
    other.goto(f"{event}desk/")

    def serve(name):
        other.locator(f"#owed [data-entrant={name}] button").dispatch_event("click")
        expect(desk.page.locator("#last-gift")).to_contain_text(name)

    def tap_at(box):
        desk.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    serve("Ann")
    expect(desk.page.locator(".sliding")).to_have_count(0)
    desk.page.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    desk.page.clock.pause_at(desk.page.evaluate("Date.now() / 1000") + 2)
    aimed = row(desk, "Bo").locator("button").bounding_box()
    serve("Bo")
    assert row(desk, "Chidi").locator("button").bounding_box() == aimed
    tap_at(aimed)
    desk.page.clock.run_for(1500)
    assert not desk.page.evaluate("window.sent")
    desk.page.clock.resume()
    tap_at(aimed)
    expect(desk.page.locator("#last-gift")).to_contain_text("Chidi")
    other.close()

    desk.resize(SMALL_PHONE)
    row(desk, "Ann").locator("a").tap()
    desk.is_live()
    desk.page.get_by_label("The same person").fill("Bo")
    desk.tap("Merge")
    desk.sees("played each other")
    desk.looks_right("event-clash-320")
    desk.page.locator("#games a").first.tap()
    desk.sees("WHO IS WHO")
    desk.looks_right("event-game-320")
    for page in "import", "log", "find", "players/0":
        desk.open(f"{event}{page}/").looks_right(f"event-{page.partition('/')[0]}-320")
    desk.open(f"{event}games/").page.get_by_label("Its code").fill("ZZ")
    desk.tap("Attach")
    desk.sees("Nothing was changed")
    desk.looks_right("event-refused-320")
    desk.open("/events/").looks_right("events-320")
