"""Templates as pure functions. A part that several screens share, or that has not changed, is
drawn once; and since it sees only its arguments, one viewer's part cannot reach another."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString


@lru_cache(maxsize=4096)
def part(name: str, /, **values: Hashable) -> SafeString:
    template = Engine.get_default().get_template(name)
    return SafeString(template.render(Context(values, use_l10n=False)).strip())


@cache
def game_template(slug: str, name: str) -> Template | None:
    try:
        return Engine.get_default().get_template(f"games/{slug}/{name}.html")
    except TemplateDoesNotExist:
        return None


def game_part(slug: str, name: str, /, **values: Hashable) -> SafeString:
    """One of a game's own templates, all of which are optional."""
    if not game_template(slug, name):
        return SafeString()
    return part(f"games/{slug}/{name}.html", **values)
