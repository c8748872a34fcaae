// A secret shows only while its button is held down.
const hold = (held) => document.documentElement.classList.toggle("holding", held);
const onButton = ({ target }) => target.closest?.("[data-hold]");

addEventListener("pointerdown", (event) => onButton(event) && hold(true));
addEventListener("keydown", (event) => onButton(event) && [" ", "Enter"].includes(event.key) && hold(true));
addEventListener("contextmenu", (event) => onButton(event) && event.preventDefault());
for (const ending of ["pointerup", "pointercancel", "keyup", "blur", "pagehide", "visibilitychange"]) {
  addEventListener(ending, () => hold(false));
}
