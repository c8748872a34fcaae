"""The `companion` command."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from scenarios.games import SCENARIOS


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    options = _parser().parse_args(given)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
    # Each command imports only what it needs: the bot makes no data folder.
    if options.command == "simulate":
        from .simulate import simulate

        return simulate(SCENARIOS[options.scenario], options.games, options.seed)
    if options.command == "import-players":
        import django

        django.setup()
        from .import_players import import_players

        return import_players(options.file, options.dry_run, options.event, options.column)
    from .serve import serve

    return serve(options.host, options.port)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="companion", description="Tabletop Companion")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the club (the default)")
    serve.add_argument("--host", default="0.0.0.0", help="default: all interfaces")
    serve.add_argument("--port", type=_between(1, 65535), default=8000, help="default: 8000")
    simulate = commands.add_parser("simulate", help="have the bot play, and print the outcomes")
    simulate.add_argument("scenario", choices=SCENARIOS, type=str.lower)
    simulate.add_argument("--games", type=_between(1, 1_000_000), default=100, help="default: 100")
    simulate.add_argument("--seed", default="0", help="the same seed plays the same games")
    players = commands.add_parser("import-players", help="enter a sign-up list in an event")
    players.add_argument("file", type=Path, help="CSV, TSV, xlsx, ods, or one name a line")
    players.add_argument("--dry-run", action="store_true", help="only print the names")
    players.add_argument("--event", default="", metavar="CODE", help="default: the open event")
    players.add_argument(
        "--column",
        action="append",
        default=[],
        help="the names' column, by heading or number; give it twice for first and last names",
    )
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if not (typed.isdecimal() and low <= int(typed) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(typed)

    return read
