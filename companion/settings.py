import os
from pathlib import Path

import environ
from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

from . import stores

env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = (
    Path(env.str("COMPANION_DATA_DIR", "") or user_data_path("tabletop-companion", appauthor=False))
    .expanduser()
    .resolve()
)
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
PUBLIC_URL = env.str("COMPANION_PUBLIC_URL", "").rstrip("/")
REDIS_URL = env.str("REDIS_URL", "")
LISTENING_ON = "0.0.0.0"


def _secret_key(path: Path) -> str:
    if not path.exists():
        # Written aside and then renamed, so that a crash cannot leave half a key.
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(get_random_secret_key(), encoding="ascii")
        draft.replace(path)
    return path.read_text(encoding="ascii")


SECRET_KEY = _secret_key(DATA_DIR / "secret-key")
DEBUG = False
# A club's address changes from week to week, so companion.guards checks the Host instead.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "scenarios",
    "campaigns",
]
MIDDLEWARE = [
    "companion.guards.middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scenarios.devices.middleware",
]
ROOT_URLCONF = "companion.urls"
ASGI_APPLICATION = "companion.asgi.application"
CHANNEL_LAYERS = {"default": stores.channel_layer(REDIS_URL)}

TEMPLATES = [
    {
        # Django's own templates took over half of the time between a tap and the last screen.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "scenarios.screens.jinja.environment"},
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]

DATABASES = {"default": stores.database(env.str("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A sign-up list's preview sends the list back, with a tick for each of its rows.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5100

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "organiser"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
]
CSRF_FAILURE_VIEW = "companion.errors.lost_cookies"
CSRF_COOKIE_HTTPONLY = True
# Browsers ignore this header on plain HTTP, with a warning.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused move is part of play.
    "loggers": {"django": {"level": "ERROR"}},
}
