PALETTE = """() => {
  const style = getComputedStyle(document.documentElement);
  const names = [...document.styleSheets[0].cssRules[0].style];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}"""


def test_without_scripts_the_colours_follow_the_system(club):
    for scheme in ("light", "dark"):
        plain, scripted = (
            club.device(scheme=scheme, scripts=scripts).open("/").page.evaluate(PALETTE)
            for scripts in (False, True)
        )
        assert plain["color-scheme"] == scheme
        assert plain == scripted
