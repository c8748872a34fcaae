from playwright.sync_api import expect

from .devices import TABLET, UPRIGHT_TABLET

NAMES = ["Ann", "Bo", "Chidi", "Dee", "Emil", "Farah", "Gus"]


def seat_everyone(tablet, way):
    tablet.open("/new/spider-ball/")
    tablet.pick(way)
    tablet.looks_right("ball-set-up")
    tablet.tap("Open the table")
    tablet.is_live()
    field = tablet.page.locator("#add-name")
    field.tap()
    for count, name in enumerate(NAMES, 1):
        tablet.page.keyboard.type(f"{name}\n")
        tablet.sees(f"{count} HERE")
        expect(field).to_have_value("")


def end(tablet, *stages):
    for stage in stages:
        tablet.tap(f"End the {stage}")
        tablet.tap("End it now")


def test_a_ball_on_one_tablet(club):
    tablet = club.device(TABLET)
    seat_everyone(tablet, "Phones")
    tablet.sees("played on one tablet")
    tablet.tap("Start")
    wearers = {}
    for name in NAMES:
        tablet.sees(f"Pass to {name}")
        expect(tablet.page.locator("[data-secret]")).to_have_count(0)
        if name == "Ann":
            tablet.looks_right("tablet-cover")
        tablet.tap(f"I am {name}")
        tablet.sees(f"for {name} alone".upper())
        wearers[tablet.mask()] = name
        tablet.tap("I know my mask")
    tablet.is_at("Discussion")
    tablet.looks_right("tablet-discussion")
    end(tablet, "Discussion", "Mingle", "Handshake")
    tablet.tap("I'm dead")
    tablet.pick(wearers["Grymkin Party Guest"], "footer")
    tablet.looks_right("tablet-reckoning")
    tablet.tap("Unmask them")
    tablet.tap("Holden shoots")
    tablet.pick(wearers["Holden"], "[data-move=shoot] fieldset >> nth=0")
    tablet.pick(wearers["Lord Longfellow"], "[data-move=shoot] fieldset >> nth=1")
    tablet.looks_right("tablet-shot")
    tablet.tap("Bang!")
    tablet.sees("Lord Longfellow is killed")
    expect(tablet.page.locator(".figure.won")).to_have_count(5)


def test_a_ball_on_paper(club):
    tablet = club.device(UPRIGHT_TABLET, "light")
    seat_everyone(tablet, "Paper")
    tablet.tap("Start")
    tablet.tap("Print 7 cards")
    expect(tablet.page.locator(".deck li")).to_have_count(7)
    tablet.looks_right("paper-cards")
    assert tablet.page.pdf().count(b"/Type /Page\n") == 1
    tablet.page.go_back()
    tablet.tap("All are ready")
    end(tablet, "Discussion", "Mingle", "Handshake")
    tablet.tap("I'm dead")
    tablet.pick("Bo", "footer")
    tablet.pick("The Noble", "footer")
    tablet.looks_right("paper-reckoning")
    tablet.tap("Unmask them")
    for mask, name in zip(
        ("Lord", "Holden", "the Strange", "the Grymkin"), NAMES[2:], strict=False
    ):
        tablet.sees(f"Who is {mask}")
        tablet.tap(name, "[data-move=enter_mask]")
    tablet.sees("THE RESULT")
    assert tablet.page.locator(".figure.won b").all_inner_texts() == [
        "Ann",
        "Chidi",
        "Farah",
        "Gus",
    ]
    tablet.looks_right("paper-result")
