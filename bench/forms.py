"""Reads a page's forms as a browser without scripts would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    name: str
    action: str
    values: dict[str, str] = field(default_factory=dict)
    """What it sends as it comes."""


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            name = given.get("data-move") or given.get("data-form", "")
            self.forms.append(Form(name, given.get("action", "")))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.forms[-1].values[self._select] = given["value"]
        elif tag == "input" and self.forms:
            tickable = given.get("type") in ("radio", "checkbox")
            if not tickable or "checked" in given:
                self.forms[-1].values[given["name"]] = given.get("value", "on" if tickable else "")


def forms_in(page: str) -> list[Form]:
    reader = _Reader()
    reader.feed(page)
    return reader.forms


def form_in(page: str, name: str, /, **wanted: object) -> Form:
    forms = forms_in(page)
    for form in forms:
        if form.name == name and all(form.values.get(k) == str(v) for k, v in wanted.items()):
            return form
    raise LookupError(f"No form {name} {wanted} among {[form.name for form in forms]}")


def quick_form_in(page: str, move: str) -> Form:
    """Parses only that form, so that the benchmark's client stays out of the server's way."""
    at = page.index(f'data-move="{move}"')
    return forms_in(page[page.rindex("<form", 0, at) : page.index("</form>", at)])[0]
