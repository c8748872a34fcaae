"""Templates as pure functions. A part that several screens share, or that has not changed, is
drawn once; and since it sees only its arguments, one viewer's part cannot reach another."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import Template, TemplateNotFound
from markupsafe import Markup


@cache
def template(name: str) -> Template:
    backend = engines["jinja2"]
    assert isinstance(backend, Jinja2)
    found: Template = backend.env.get_template(f"{name}.html")
    # Jinja copies these for each render, and its own chained mapping is slow to copy.
    found.globals = dict(found.globals)
    return found


@lru_cache(maxsize=4096)
def part(name: str, /, **values: Hashable) -> Markup:
    return Markup(template(name).render(values).strip())


def game_part(slug: str, name: str, /, **values: Hashable) -> Markup:
    """One of a game's own templates, all of which are optional."""
    name = f"games/{slug}/{name}"
    return part(name, **values) if _exists(name) else Markup()


@cache
def _exists(name: str) -> bool:
    try:
        template(name)
    except TemplateNotFound:
        return False
    return True
