// Speaks to a screen reader through one live region that no push replaces: a region that arrives
// with its text is often passed over.
const LINGER = 1500;
const voice = document.getElementById("voice");

// As it reads aloud: dice by their faces, and without buttons.
export function words(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("form, details")) return "";
  if (node.matches("svg")) return ` ${node.getAttribute("aria-label") ?? ""} `;
  const text = [...node.childNodes].map(words).join("").replace(/\s+/g, " ").trim();
  const unstopped = text && node.matches("p, h2, li, .roll") && !/[.!?:]$/.test(text);
  return node.matches("b") ? text : ` ${text}${unstopped ? "." : ""} `;
}

export function say(text) {
  if (!text.trim()) return;
  const line = Object.assign(document.createElement("p"), { textContent: text.trim() });
  voice.append(line);
  // Or it would be met again further down the page.
  setTimeout(() => line.remove(), LINGER);
}
