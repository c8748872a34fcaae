import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from scenarios.screens.compiler import QuickEnvironment

SOURCE = (
    "{{ value }}{% for each in [value] %}{{ icon(each, css=each) }}{{ offered(*[each]) }}"
    "{% call move(each) %}{{ each }}{% endcall %}{% endfor %}{{ [value]|join('<') }}"
)
FUNCTIONS = {
    "icon": lambda name, css: Markup("<i class='{}'>{}</i>").format(css, name),
    "offered": lambda value: value,
    "move": lambda value, caller: Markup("<form>") + caller(),
}


@pytest.mark.parametrize("value", ["<b>'&\"", Markup("<b>"), "<b>", 1, True, 1.0, None, ["<"]])
def test_templates_draw_and_escape_as_jinjas_own_would(value):
    quick, plain = (kind(autoescape=True) for kind in (QuickEnvironment, Environment))
    assert quick.from_string(SOURCE).render(FUNCTIONS, value=value) == (
        plain.from_string(SOURCE).render(FUNCTIONS, value=value)
    )


def test_a_missing_value_is_still_an_error():
    with pytest.raises(UndefinedError):
        QuickEnvironment(autoescape=True, undefined=StrictUndefined).from_string("{{ x }}").render()
