from tests.server.conftest import guests_at

from .services import database_url, postgres, redis_server, redis_url

__all__ = ["database_url", "guests_at", "postgres", "redis_server", "redis_url"]
