import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    """Drops the templates' indentation, which would be a third of every screen sent."""

    def get_contents(self, origin: Origin) -> str:
        lines = re.sub(r"(?m)^[ \t]+", "", super().get_contents(origin))
        return re.sub(r"(?m)^(\{%[^\n]*%\})\n", r"\1", lines)
