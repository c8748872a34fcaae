"""Only Tab, Enter, Space, the arrows and Escape are pressed, but for typing names and numbers."""

from playwright.sync_api import expect

from .devices import TABLET
from .test_webkit import OTHERS, Guest

FOCUS = """() => {
  const at = document.activeElement;
  const ring = getComputedStyle(at.matches(".choice input") ? at.nextElementSibling : at);
  const { x, y, width, height } = at.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  const control = at.matches("a, button, input, select, summary");
  return {
    name: control ? (at.ariaLabel ?? (at.labels?.[0] ?? at).innerText).trim() : "",
    lost: at === document.body,
    shows: ring.outlineStyle !== "none" && (!control || at.contains(top)),
  };
}"""


class Keyboard:
    def __init__(self, device):
        self.device, self.page = device, device.page

    def press(self, key):
        self.page.keyboard.press(key)
        self.device.settle()

    def tab_to(self, words):
        expect(self.page.locator(".settling")).to_have_count(0)
        for _ in range(60):
            focus = self.page.evaluate(FOCUS)
            assert focus["lost"] or focus["shows"], focus
            if focus["name"].startswith(words):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {words}")

    def use(self, words, key="Enter"):
        self.tab_to(words)
        self.press(key)

    def is_in(self, selector):
        expect(self.page.locator(f"{selector}:focus-within")).to_be_attached()
        assert self.page.evaluate(FOCUS)["shows"]

    def open_table(self, game, names):
        self.device.open("/")
        with self.page.expect_navigation():
            self.use(game)
        for label, name in names.items():
            self.tab_to(label)
            self.page.keyboard.type(name)
        self.press("Enter")
        self.device.is_live()


def test_a_chance_encounter_is_played_by_keyboard(club):
    tablet = club.device(TABLET)
    keys, page = Keyboard(tablet), tablet.page
    keys.open_table("A Chance Encounter", {"Player 1": "Ann", "Player 2": "Bo"})
    keys.use("Start", "Space")
    tablet.sees("Roll off")
    keys.is_in("main")
    keys.use("Roll off")
    tablet.sees("Saga dice")
    keys.is_in("main")

    keys.use("Attack it")
    sheet = ".panel[open] > .sheet"
    keys.is_in(sheet)
    expect(page.get_by_role("dialog", name="Attack it")).to_be_visible()
    for key in ["Tab"] * 15 + ["Shift+Tab"] * 15:
        keys.press(key)
        keys.is_in(sheet)
    keys.press("Escape")
    expect(page.locator("summary:focus")).to_have_text("Attack it")
    keys.press("Space")
    keys.is_in(sheet)
    keys.use("Less: Attack dice", "Space")
    keys.use("Roll the attack")
    tablet.sees("Attack dice:", ".rolled")
    expect(page.locator(sheet)).to_have_count(0)
    keys.is_in("main")

    keys.use("Menu")
    keys.is_in(sheet)
    keys.use("Close")
    expect(page.get_by_label("Menu")).to_be_focused()
    keys.press("Enter")
    keys.use("Ann: Propose to end")
    keys.use("End it")
    expect(page.locator("#result")).to_be_visible()
    keys.is_in("#screen")


def test_a_ball_is_played_by_keyboard(club):
    phone = club.device()
    keys, page = Keyboard(phone), phone.page
    keys.open_table("The Spider Ball", {"Your name": "Ann"})
    guests = [Guest(club.server.port, phone.code, name) for name in OTHERS]
    phone.sees("7 HERE")
    keys.use("Start")
    phone.sees("Look at your mask")
    keys.tab_to("Hold to see")
    secret = page.locator("[data-secret]")
    for key in ("Space", "Enter"):
        page.keyboard.down(key)
        expect(secret).to_be_visible()
        page.keyboard.up(key)
        expect(secret).to_be_hidden()
    masks = [secret.locator("h2").text_content(), *(guest.mask for guest in guests)]
    keys.use("I know my mask")
    for guest in guests:
        guest.does("ready")
    phone.is_at("Discussion")
    keys.is_in("#screen")

    def pick(seat):
        keys.tab_to("Bo")
        # Enter picks a guest. It must not shoot them.
        keys.press("Enter")
        for _ in range(seat - 1):
            keys.press("ArrowDown")
        expect(page.get_by_role("radio", name=OTHERS[seat - 1])).to_be_checked()

    def move_on():
        keys.use("Move on")
        phone.sees("You would move on")
        keys.is_in("#ballroom")
        for guest in guests[:3]:
            guest.does("hurry")

    pick(1)
    keys.press("Enter")
    move_on()
    phone.is_at("Mingle")
    assert not club.server.rows("SELECT 1 FROM scenarios_logline WHERE line LIKE '%Ann%Bo%'")
    keys.tab_to("Bo")
    guests[1].does("ask", guest="0")
    phone.sees("Chidi offers")
    expect(page.get_by_role("radio", name="Bo")).to_be_focused()
    keys.use("Decline")
    expect(page.locator(".question")).to_have_count(0)
    keys.is_in("main")
    move_on()
    phone.is_at("Handshake")

    killer, noble = masks.index("Lord Longfellow"), masks.index("The Noble")
    pick(3 if killer else noble)
    keys.use("Tap")
    phone.sees("Your choice is made")
    keys.is_in("#ballroom")
    if killer:
        guests[killer - 1].does("tap", guest=str(noble))
    move_on()
    phone.sees("The Noble is killed", "#result")
    keys.is_in("main")
