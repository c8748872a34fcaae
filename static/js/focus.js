// Keeps the keyboard's place: inside an open panel, and near a control that a push has taken away.
const root = document.documentElement;
const OUTER = ".panel:not(.panel .panel)";
const openSheet = () => document.querySelector(`${OUTER}[open] > .sheet`);

const usable = (element) =>
  element.getClientRects().length > 0 &&
  !element.matches(":disabled") &&
  !element.closest("details:not([open]) > :not(summary)");

function focus(element) {
  if (element.matches("details")) return focus(element.querySelector(openSheet() ? ".sheet" : "summary"));
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function enter(sheet) {
  // Not aria-modal, which would silence the live region outside it.
  sheet.setAttribute("role", "dialog");
  sheet.setAttribute("aria-label", sheet.querySelector("h2")?.textContent ?? "Panel");
  if (!sheet.contains(document.activeElement)) focus(sheet);
}

// Call it before a push is drawn, and what it returns afterwards.
export function keepPlace() {
  const held = document.activeElement;
  const around = [];
  for (let part = held.closest("#screen *"); part; part = part.parentElement.closest("#screen [id]")) {
    around.push(part);
  }
  return (newPrompt) => {
    if (around.length && !(held === document.activeElement && usable(held))) {
      // A container takes it, never another button, which a key on its way down would press.
      const near = (newPrompt ? [held] : around).find(usable);
      focus(near ?? document.querySelector("main"));
    }
    if (openSheet()) enter(openSheet());
  };
}

function wrapTab(press, sheet) {
  const stops = [...sheet.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(usable);
  const [first, last, at] = [stops[0], stops.at(-1), document.activeElement];
  // A group of radio buttons is one stop.
  const isAt = (stop) => at === stop || (at.type === "radio" && at.name === stop.name && at.form === stop.form);
  if (sheet.contains(at) && !(press.shiftKey ? at === sheet || isAt(first) : isAt(last))) return;
  press.preventDefault();
  (press.shiftKey ? last : first).focus();
}

addEventListener("pointerdown", () => root.classList.remove("keyed"));

addEventListener("keydown", (press) => {
  const { key, target } = press;
  root.classList.add("keyed");
  if (key === "Tab" && openSheet()) wrapTab(press, openSheet());
  // Enter would press the first of the form's acts, and that may be a guest's only shot.
  if (key === "Enter" && target.type === "radio" && target.form.querySelector("button[name]")) {
    press.preventDefault();
    target.click();
  }
});

addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches(OUTER)) return;
    const at = document.activeElement;
    if (target.open) enter(target.querySelector(".sheet"));
    else if (at === document.body || target.contains(at)) focus(target.querySelector("summary"));
  },
  true,
);
