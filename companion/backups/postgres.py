"""Backups that are pg_dump archives."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from django.db import connection

from companion.locks import postgres_parameters
from scenarios.engine.refusals import Refusal

from . import versions

MAGIC = b"PGDMP"
# The database may hold other programs' tables too.
_PREFIXES = ("auth_", "campaigns_", "django_", "scenarios_")


class ToolFailed(Refusal):
    pass


def dump(target: Path) -> None:
    tables = [f"--table={prefix}*" for prefix in _PREFIXES]
    _run("pg_dump", "--format=custom", f"--file={target}", *tables, connect=True)


def take_in(backup: Path, script: Path) -> None:
    """Check a backup, by unpacking all of it into a script."""
    try:
        _run("pg_restore", "--no-owner", "--no-acl", f"--file={script}", str(backup.resolve()))
    except ToolFailed as failure:
        raise versions.Damaged from failure
    versions.check_migrations(set(_columns(script, "django_migrations", "app", "name")))
    versions.check_games(_columns(script, "scenarios_game", "scenario", "saved"))


def load(script: Path) -> None:
    """In one transaction, so that a failure leaves the club as it was."""
    ours = [name for name in connection.introspection.table_names() if name.startswith(_PREFIXES)]
    drop = f"DROP TABLE {', '.join(map(connection.ops.quote_name, ours))} CASCADE" if ours else ";"
    strictly = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run("psql", *strictly, f"--command={drop}", f"--file={script}", connect=True)


def _columns(script: Path, table: str, first: str, second: str) -> Iterator[tuple[str, str]]:
    with script.open(encoding="utf-8", errors="replace", newline="\n") as lines:
        starts = (re.match(rf"COPY \S+\.{table} \((.*)\) FROM", line) for line in lines)
        if not (start := next(filter(None, starts), None)):
            raise versions.Damaged
        names = start[1].replace('"', "").split(", ")
        while (line := next(lines, "\\.").rstrip("\r\n")) != "\\.":
            row = dict(zip(names, line.split("\t"), strict=False))
            yield row.get(first, ""), row.get(second, "")


def _run(tool: str, *arguments: str, connect: bool = False) -> None:
    from psycopg.conninfo import make_conninfo

    command, environment = [tool, *arguments], dict(os.environ)
    if connect:
        parameters = postgres_parameters()
        # Anyone on the machine can read a command line.
        if password := parameters.pop("password", None):
            environment["PGPASSWORD"] = password
        command += ["--no-password", f"--dbname={make_conninfo(**parameters)}"]
    try:
        ran = subprocess.run(command, env=environment, capture_output=True, check=False)
    except FileNotFoundError:
        raise Refusal(f"{tool} was not found: install PostgreSQL's client programs.") from None
    if ran.returncode:
        said = ran.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ToolFailed(f"{tool} failed ({said}).")
