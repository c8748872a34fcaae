from playwright.sync_api import expect

from .devices import SMALL_PHONE, TABLET, UPRIGHT_TABLET


def roll(device, *faces):
    expect(device.page.locator(".slot:empty")).to_have_count(len(faces))
    for face in faces:
        device.page.locator(f"[data-face='{face}']").tap()


def slay(device, unit, damage, by=None):
    card = f"#adversaries .card:has(h3:text-is('{unit}'))"
    device.tap("Damage", card)
    if by:
        device.pick(by, card)
    device.tap(str(damage), f"{card} .counts")


def dungeon_fight(tablet, loot):
    """Three Chainrasps for each of two heroes, slain before they can act."""
    tablet.tap("Explore")
    roll(tablet, 2, 2)
    for edge in (1, 4):
        roll(tablet, 1, edge)
    tablet.tap("Begin the battle")
    roll(tablet, 6)
    slay(tablet, "Chainrasps", 3)
    slay(tablet, "Chainrasps 2", 3, by="Tam")
    tablet.tap("Roll for loot")
    roll(tablet, loot)
    if loot in (2, 4, 5, 6):
        tablet.tap("Gerda", "[data-move=carry]")


def test_a_run_with_real_dice_from_the_first_door_to_the_last_hero(club):
    tablet = club.device(TABLET).open("/")
    page = tablet.page
    tablet.tap("The Glymmsforge Catacombs")
    page.get_by_label("Your name").fill("Ann")
    tablet.tap("Open the table")
    tablet.tap("Start")
    tablet.tap("Make a new hero")
    page.get_by_role("textbox", name="Name").fill("Gerda")
    tablet.looks_right("run-new-hero")
    tablet.tap("Add to the party")
    tablet.tap("Pick a hero")
    tablet.tap("Tam Cinderwick", "[data-move=enlist]")
    tablet.sees("Tam", "#party")
    tablet.looks_right("run-party")
    tablet.tap("Enter the catacombs")
    tablet.menu("Roll real dice")
    tablet.menu("Roll real dice for the Nighthaunt")

    tablet.tap("Explore")
    roll(tablet, 5, 5)
    page.get_by_label("What is it called").fill("Ember Storm")
    tablet.looks_right("run-treasure")
    page.get_by_role("button", name="spell").tap()
    tablet.sees("Ember Storm", "#party")
    for loot in (1, 2, 3, 4, 5, 6):
        dungeon_fight(tablet, loot)
    tablet.sees("Cleared 7")
    tablet.looks_right("run-door")

    tablet.tap("Explore")
    roll(tablet, 1, 1)
    roll(tablet, 5, 2)
    tablet.sees("Set up the Boss Fight")
    tablet.looks_right("run-deployment")
    tablet.tap("Remove", "#unit-1")
    tablet.tap("Add a unit")
    tablet.pick("Lord Executioner")
    tablet.tap("Add it")
    tablet.sees("Lord Executioner", "#adversaries")
    tablet.tap("Begin the battle")
    roll(tablet, 1)
    tablet.tap("Close", "#unit-3")
    roll(tablet, 4)
    tablet.sees("Charge", ".pad")
    roll(tablet, 4, 5)
    tablet.sees("up to 9″ more")
    tablet.looks_right("run-action")

    club.restart()
    tablet.sees("Glaivewraiths: how near")
    tablet.tap("Far", "#choices")
    roll(tablet, 1)
    tablet.sees("The Lord Executioner fights")
    tablet.looks_right("run-combat")
    tablet.tap("Gerda: use the Flamewood Stake")
    tablet.tap("Glaivewraiths", "[data-move=use_stake]")
    roll(tablet, 2)
    tablet.tap("Tam", "[data-move=attack]")
    tablet.tap("2", "[data-move=enter_dice]")
    roll(tablet, 6, 6)
    tablet.sees("Tam Cinderwick is slain by the Lord Executioner")
    for _ in range(3):
        page.get_by_label("Wound Gerda").tap()
    expect(page.get_by_label("2 of 5 left")).to_be_visible()
    tablet.tap("End the combat")
    roll(tablet, 1)
    tablet.sees("Your hero phase")
    tablet.resize(UPRIGHT_TABLET)
    tablet.looks_right("run-hero-phase")
    tablet.tap("Tam", "[data-move=open_ossuary]")
    tablet.tap("Gerda: drink the Potion")
    tablet.tap("Gerda: read the Scroll")
    tablet.sees("set it up anywhere")
    tablet.resize(TABLET)

    for hero in ["Tam"] + ["Gerda"] * 5:
        page.get_by_label(f"Wound {hero}").tap()
    tablet.sees("7 chambers cleared")
    tablet.looks_right("run-result")
    tablet.tap("Hall of fame")
    tablet.sees("PARTIES OF 2")
    tablet.looks_right("run-hall")
    tablet.tap("Gerda, Tam")
    tablet.sees("7 chambers cleared")
    tablet.looks_right("run-page")
    tablet.tap("Gerda")
    tablet.sees("Fell in chamber 8")
    tablet.looks_right("run-hero-page")


def test_a_team_on_phones(club):
    ann = club.device().open("/new/glymmsforge/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Open the table")
    ann.is_live()
    bo = club.device(SMALL_PHONE, "light").join(ann.code, "Bo")
    ann.sees("2 HERE")
    ann.tap("Start")
    bo.tap("Start with ready-made heroes")
    ann.menu("Roll real dice")
    ann.looks_right("run-door-phone")
    ann.tap("Explore")
    roll(ann, 2, 2)
    bo.sees("Set up the Dungeon Fight")
    ann.looks_right("run-deployment-phone")
    ann.menu("Roll real dice for the Nighthaunt")
    ann.tap("Begin the battle")
    roll(bo, 1)
    ann.menu("Let the app roll")
    bo.tap("Far", "#choices")
    ann.sees("Acted")
    ann.looks_right("run-action-phone")
    bo.looks_right("run-action-320")
    bo.tap("Damage")
    bo.looks_right("run-damage-320")
    bo.tap("1", ".panel[open] .counts")
    ann.sees("Bo: 1 kill")
    for left in (3, 2, 1):
        expect(ann.page.locator("[data-move=activate]")).to_have_count(left)
        ann.tap("Far", "#choices")
    bo.sees("End the combat")
    ann.looks_right("run-combat-phone")
    ann.menu("Pack away")
    ann.looks_right("run-recap-phone")
    ann.page.keyboard.press("Escape")
    ann.menu("House rules")
    ann.tap("Boss table, roll of 5")
    ann.looks_right("run-house-rules-phone")
