"""From the rules page, through a practice game, to its report."""

from playwright.sync_api import expect


def test_a_newcomer_tries_a_game_and_copies_its_report(club, tmp_path):
    phone = club.device().open("/")
    phone.looks_right("home")
    phone.open("/rules/rune-stone/").sees("How it goes")
    phone.tap("Try it")
    phone.is_live()
    phone.tap("Set the table")
    phone.tap("Begin turn 1")
    phone.tap("End Newcomer's movement")
    phone.sees("Bot has moved")
    phone.looks_right("practice")
    phone.menu("Abandon the game", "Abandon it")
    phone.looks_right("practice-over")
    phone.tap("Battle report")
    phone.tap("Copy as text")
    phone.sees("Copied.")
    phone.open("/new/rune-stone/").page.locator("[name=name]").press("ControlOrMeta+v")
    assert phone.page.locator("[name=name]").input_value().startswith("The Rune Stone (practice)")


def test_printing_leaves_out_the_controls(club):
    phone = club.device().open("/rules/spider-ball/")
    phone.page.emulate_media(media="print")
    expect(phone.page.locator("button:visible, a:visible")).to_have_count(0)
    expect(phone.page.locator(".tag").first).to_have_css("color-scheme", "light")
    assert phone.page.pdf(format="A4").count(b"/Type /Page\n") == 1
