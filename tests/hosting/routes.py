"""Every route in the URLconf, so that a new one is tried with no change here."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from scenarios.games import SCENARIOS

PARAMETER = re.compile(r"<(?:(\w+):)?\w+>")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def paths(route, codes, numbers=(1,), slugs=(*SCENARIOS, "players"), words=("x",)):
    """The route, with each value that its parameters are given."""
    values = {"code": codes, "int": numbers, "slug": slugs}
    choices = [values.get(kind, words) for kind in PARAMETER.findall(route)]
    return [PARAMETER.sub("{}", route).format(*chosen) for chosen in product(*choices)]
