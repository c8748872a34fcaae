// Not a module: it must run before the first paint.
{
  const root = document.documentElement;
  const light = matchMedia("(prefers-color-scheme: light)");
  root.classList.add("js");
  root.dataset.theme = light.matches ? "light" : "dark";
  root.dataset.theme = localStorage.theme ?? root.dataset.theme;

  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    localStorage.theme = root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  });
}
