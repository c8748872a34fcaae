// A secret shows only while its button is held down, and is spoken only when that is pressed.
import { say, words } from "./voice.js";

const root = document.documentElement;
const onButton = ({ target }) => target.closest?.("[data-hold]");
let toldAt = -Infinity;

function tell(button) {
  // One press may come both as a pointer and as a click.
  if (performance.now() - toldAt < 300) return;
  toldAt = performance.now();
  say(words(button.parentElement.querySelector(".secret")));
}

function hold(event) {
  if (!root.classList.contains("holding")) tell(onButton(event));
  root.classList.add("holding");
}

addEventListener("pointerdown", (event) => onButton(event) && hold(event));
addEventListener("keydown", (event) => {
  if (!onButton(event) || ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  hold(event);
});
// A screen reader cannot hold a button. It sends a click that no pointer made.
addEventListener("click", (event) => onButton(event) && !event.detail && tell(onButton(event)));
addEventListener("contextmenu", (event) => onButton(event) && event.preventDefault());
for (const ending of ["pointerup", "pointercancel", "keyup", "blur", "pagehide", "visibilitychange"]) {
  addEventListener(ending, () => root.classList.remove("holding"));
}
