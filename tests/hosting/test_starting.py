import socket

import pytest

from bench.server import free_port
from companion import environment

READERS = {
    "COMPANION_PUBLIC_URL": environment.public_url,
    "DATABASE_URL": environment.database_url,
    "REDIS_URL": environment.redis_url,
    "COMPANION_PROXIES": environment.proxies,
    "COMPANION_BACKUP_MINUTES": environment.backup_minutes,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, value) for name in READERS for value in ("hunter2", "http://[", "://", "-1")),
        ("COMPANION_PUBLIC_URL", "https://"),
        ("COMPANION_PUBLIC_URL", "https://club.test/games"),
        ("COMPANION_PUBLIC_URL", "https://club.test:99999"),
        ("COMPANION_PUBLIC_URL", "https://me:hunter2@club.test"),
        ("COMPANION_PUBLIC_URL", "https://our club.test"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/club"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/club"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("COMPANION_BACKUP_MINUTES", "0"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.BadSetting, match=f"^{name} ") as fault:
        READERS[name]()
    assert "hunter2" not in str(fault.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Club.Test:443/ ", "https://club.test"),
        ("http://club.lan:8000", "http://club.lan:8000"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_url_is_read_as_a_browser_would(typed, origin, monkeypatch):
    monkeypatch.setenv("COMPANION_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_missing_extra_is_named(name, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/club")
    monkeypatch.setenv("REDIS_URL", "redis://localhost")
    monkeypatch.setattr(environment, "find_spec", lambda module: None)
    with pytest.raises(environment.BadSetting, match=r"tabletop-companion\[cluster\]"):
        READERS[name]()


def test_a_busy_port_gets_one_sentence_before_anything_is_migrated(folder):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        said = folder.refuses("--host", "127.0.0.1", "--port", port)
    assert said == f"Try another --port: {port} is already in use."
    assert not (folder.data / "club.sqlite3").exists()


def test_an_unwritable_data_folder_gets_one_sentence(folder):
    folder.data.write_text("A file, which even root cannot make a folder in.")
    assert "set COMPANION_DATA_DIR" in folder.refuses("serve")
    assert "set COMPANION_DATA_DIR" in folder.refuses("check", program=["manage.py"])


def test_an_unreachable_database_gets_one_sentence(folder):
    url = f"postgres://club:hunter2@127.0.0.1:{free_port()}/club"
    said = folder.refuses("--host", "127.0.0.1", "--port", free_port(), DATABASE_URL=url)
    assert said.startswith("The database at DATABASE_URL cannot be used")
    assert "hunter2" not in said
