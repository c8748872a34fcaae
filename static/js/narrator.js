// Works out what a push has brought that is worth saying. It reads only the parts named here, so
// never a secret or the clock's face.
import { say, words } from "./voice.js";

const read = (selector) => [...document.querySelectorAll(selector)].map((part) => words(part).trim());
const same = (these, those) => these.join() === those.join();

const look = () => ({
  title: read(":is(#now, #cover, #result) > h2"),
  prompt: read(":is(#now, #cover, #result) > :is(p, h2)"),
  asides: read("#request > p, .question > p, #clock > small"),
  rolled: read(".rolled > li"),
  earlier: read("#so-far li"),
});

let before = look();

function newRolls({ rolled, earlier }) {
  // The same dice twice running differ only in having pushed the first lot down the log.
  if (same(rolled, before.rolled)) return same(earlier, before.earlier) ? [] : rolled;
  const carriesOn = same(rolled.slice(0, before.rolled.length), before.rolled);
  return carriesOn ? rolled.slice(before.rolled.length) : rolled;
}

export function narrate(news) {
  const now = look();
  const added = (part) => now[part].filter((line) => !before[part].includes(line));
  const prompt = same(now.title, before.title) ? added("prompt") : now.prompt;
  const lines = [...newRolls(now), ...prompt, ...added("asides")];
  if (!lines.some((line) => line.includes(news))) lines.unshift(news);
  say(lines.join(" "));
  before = now;
}
