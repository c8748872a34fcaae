"""Reads the settings. Each fault is one sentence, which never repeats a URL's password."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

USUAL_PORTS = {"http": 80, "https": 443}


class BadSetting(Exception):
    """Not Django's ImproperlyConfigured, which its commands hold back and then trip over."""


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_folder() -> Path:
    given = _given("COMPANION_DATA_DIR") or user_data_path("tabletop-companion", appauthor=False)
    try:
        folder = Path(given).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe = folder / f"probe.{os.getpid()}"
        probe.touch()
        probe.unlink()
    except (OSError, RuntimeError) as error:
        raise _unwritable(given, error) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not (path.exists() and path.stat().st_size):
            # Written aside and then renamed, so that a crash cannot leave half a key.
            draft = path.with_suffix(f".{os.getpid()}")
            draft.touch(mode=0o600)
            draft.write_text(get_random_secret_key(), encoding="ascii")
            draft.replace(path)
        return path.read_text(encoding="latin-1")
    except OSError as error:
        raise _unwritable(folder, error) from error


def public_url() -> str:
    """As a browser would write it in an Origin header."""
    example = "https://club.example.org or http://club.lan:8000"
    if not (url := _url("COMPANION_PUBLIC_URL", tuple(USUAL_PORTS), example)):
        return ""
    name = url.hostname or ""
    plain = re.fullmatch(r"[a-z0-9]+([.-]+[a-z0-9]+)*|[0-9a-f:]+", name)
    if not plain or url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise BadSetting(f"COMPANION_PUBLIC_URL takes a name and no path, like {example}.")
    port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{f'[{name}]' if ':' in name else name}{port}"


def database_url() -> str:
    example = "postgres://USER:PASSWORD@HOST/DATABASE"
    if not (url := _url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)):
        return ""
    if not url.path.strip("/"):
        raise BadSetting(f"DATABASE_URL names no database: it should look like {example}.")
    if url.scheme != "sqlite":
        _needs("DATABASE_URL", "psycopg")
    return _given("DATABASE_URL")


def redis_url() -> str:
    example = "redis://HOST:6379/0"
    if not (url := _url("REDIS_URL", ("redis", "rediss", "unix"), example)):
        return ""
    if url.scheme != "unix" and not (url.hostname and re.fullmatch(r"/?\d*", url.path)):
        raise BadSetting(f"REDIS_URL should look like {example}.")
    _needs("REDIS_URL", "channels_redis")
    return _given("REDIS_URL")


def proxies() -> list[IPv4Network | IPv6Network]:
    given = _given("COMPANION_PROXIES") or "127.0.0.0/8, ::1"
    try:
        return [ip_network(each, strict=False) for each in given.replace(",", " ").split()]
    except ValueError:
        raise BadSetting(
            "COMPANION_PROXIES takes IP addresses or networks, like 10.0.0.2, 172.17.0.0/16."
        ) from None


def backup_minutes() -> float:
    given = _given("COMPANION_BACKUP_MINUTES") or "15"
    if not re.fullmatch(r"\d{1,5}(\.\d+)?", given) or not float(given):
        raise BadSetting("COMPANION_BACKUP_MINUTES takes a number of minutes above 0, like 15.")
    return float(given)


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (given := _given(name)):
        return None
    try:
        url = urlsplit(given)
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    raise BadSetting(f"{name} should look like {example}.")


def _needs(name: str, module: str) -> None:
    if not find_spec(module):
        raise BadSetting(
            f"{name} needs the cluster extra: install again as tabletop-companion[cluster]."
        )


def _unwritable(folder: Path | str, error: Exception) -> BadSetting:
    reason = getattr(error, "strerror", error)
    return BadSetting(
        f"The data folder {folder} cannot be written to ({reason}): "
        "set COMPANION_DATA_DIR to one that can."
    )
