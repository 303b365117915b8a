"""Settings for the database and Redis, from DATABASE_URL and REDIS_URL. The default is SQLite."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from games.lib.bus import CLIENT_OPTIONS

_LOCK_TIMEOUT_SECONDS = 5
"""How long a write waits for a lock before the request is refused as `unavailable`."""

MEMORY_CACHE: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "memory",
    "OPTIONS": {"MAX_ENTRIES": 3000},
}
"""Each process's own copies of what `games.lib.cache` keeps."""


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    # Queries run on a fixed number of threads, so each can keep its connection.
    persistent = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return {**(_postgresql(url) if url else _sqlite(data_dir)), **persistent}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not _is_redis(url):  # The value is not shown: it may hold a password.
        raise ImproperlyConfigured(
            "REDIS_URL is not a Redis server's address. Set it to redis://[:PASSWORD@]HOST:6379/0, "
            "or begin it with rediss:// or unix://."
        )
    return url


def cache(redis_url: str) -> dict[str, Any]:
    """A site without Redis has one server process, so memory is enough."""
    if not redis_url:
        backend = "django.core.cache.backends.locmem.LocMemCache"
        return {"BACKEND": backend, "OPTIONS": {"MAX_ENTRIES": 10_000}}
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [redis_url],
        "KEY_PREFIX": "samedeal",
        "OPTIONS": CLIENT_OPTIONS,
    }


def _is_redis(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("redis", "rediss"):
            return bool(parts.hostname) and parts.port != 0 and int(parts.path[1:] or 0) >= 0
    except ValueError:
        return False
    return parts.scheme == "unix"


def _sqlite(data_dir: Path) -> dict[str, Any]:
    return {
        "ENGINE": "games.server.sqlite",
        "NAME": data_dir / "samedeal.sqlite3",
        "OPTIONS": {
            # FULL syncs the log at every commit, so an acknowledged move survives a power cut.
            # On macOS a sync empties the drive's own cache only with fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # Take the write lock at the start. A transaction that takes it later fails at once,
            # instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": _LOCK_TIMEOUT_SECONDS,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        parsed: dict[str, Any] = {**dj_database_url.parse(url)}
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL is not a PostgreSQL database's address. Set it to "
            "postgresql://USER:PASSWORD@HOST/NAME, with odd characters percent-encoded. "
            "Unset it to use SQLite."
        )
    session = {  # `games.lib.database.configure_session` sets these on each new connection.
        "lock_timeout": f"{_LOCK_TIMEOUT_SECONDS}s",
        "idle_in_transaction_session_timeout": "30s",  # This releases a frozen process's locks.
        "synchronous_commit": "on",
    }
    timeouts = {  # These detect an unreachable server in seconds instead of minutes.
        "connect_timeout": 3,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 10_000,
    }
    options = {"application_name": "samedeal", **timeouts, **parsed.get("OPTIONS", {})}
    return {**parsed, "OPTIONS": options, "SESSION_SETTINGS": session}
