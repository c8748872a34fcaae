// Nobody scrolls a wall, so tables that do not fit are shown a page at a time.
const DWELL = 10_000;
const byId = (id) => document.getElementById(id);
let held = false;

function pages() {
  const boards = byId("boards");
  if (!boards) return { count: 1 };
  const gap = parseFloat(getComputedStyle(boards).rowGap);
  const height = boards.clientHeight + gap;
  // Heights are rounded, and a sliver is no page.
  const whole = (pixels) => Math.ceil(pixels / height - 0.05);
  return { boards, height, count: whole(boards.scrollHeight + gap), at: whole(boards.scrollTop) };
}

function label() {
  const { count, at } = pages();
  byId("turner").hidden = count < 2;
  byId("turner").textContent = `Page ${at + 1} of ${count} · ${held ? "Turn" : "Hold"}`;
}

setInterval(() => {
  const { boards, height, count, at } = pages();
  if (count < 2 || held || boards.querySelector(":focus-visible")) return;
  boards.scrollTo({ top: ((at + 1) % count) * height });
  label();
}, DWELL);

byId("turner").addEventListener("click", () => {
  held = !held;
  label();
});
byId("fill").hidden = !document.fullscreenEnabled;
byId("fill").addEventListener("click", () => document.documentElement.requestFullscreen());
for (const event of ["drawn", "resize", "scroll", "pageshow"]) addEventListener(event, label, true);
