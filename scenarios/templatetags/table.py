from collections.abc import Hashable, Iterable

from django.template import Library
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scenarios.engine.clock import face
from scenarios.screens import parts
from scenarios.screens.forms import Form

register = Library()
register.filter("face", face)


@register.simple_tag
def part(template: str, **values: Hashable) -> SafeString:
    return parts.part(f"{template}.html", **values)


@register.simple_tag
def game_part(slug: str, template: str, **values: Hashable) -> SafeString:
    return parts.game_part(slug, template, **values)


@register.simple_tag
def offered(forms: Iterable[Form], *moves: str, **given: int | str) -> Form | None:
    """The first form on offer for one of these moves."""
    for form in forms or ():
        if form.move in moves and given.items() <= dict(form.offer.given).items():
            return form
    return None


@register.simple_tag
def control(forms: Iterable[Form], move: str, css: str = "", **given: int | str) -> SafeString:
    """A move's standard control, if it is on offer."""
    form = offered(forms, move, **given)
    return parts.part("parts/move.html", form=form, css=css) if form else SafeString()


@register.simple_block_tag
def move(content: str, form: Form, css: str = "") -> SafeString:
    return form.wrap(content, css)


@register.simple_tag
def icon(name: str, css: str = "icon") -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css,
        static("icons.svg"),
        name,
    )


@register.filter
def times(count: int) -> range:
    return range(count)
