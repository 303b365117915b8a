"""The limits on what one caller may do. A test checks that docs/limits.md states the same figures.

The log and the metrics name each limit, so a name must not change. Read `_A_` and `_AN_` as "per".
"""

import logging
import math
from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from hashlib import sha256
from ipaddress import IPv6Address, ip_network
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from throttled import MemoryStore, RedisStore, exceptions, per_duration
from throttled.rate_limiter.gcra import GCRARateLimiter

from . import metrics
from .bus import CLIENT_OPTIONS, bus
from .errors import RateLimitedError

logger = logging.getLogger(__name__)

BODY_BYTES = 256 * 1024
WAITING_BYTES = 32_000_000
CONNECTIONS_AN_ADDRESS = 1000
SOCKETS_AN_ADDRESS = 500
SOCKETS_A_PLAYER = 20
SOCKETS_A_PROCESS = 20_000
ACTIONS_AN_ATTEMPT = 5000
TOKENS_A_PLAYER = 20
CLUBS_A_PLAYER = 20
MEMBERS_A_CLUB = 1000


class Rate(NamedTuple):
    """Up to `burst` uses may come at once, and the allowance refills evenly over `seconds`."""

    name: str
    burst: int
    seconds: int
    message: str = ""


_TOO_MANY_PASSWORDS = gettext_noop("Too many sign-in attempts.")
_TOO_MUCH_SOLVING = gettext_noop("Too many requests for the solver.")
_TOO_MUCH_MAIL = gettext_noop("Too many requests for mail.")

MESSAGES_A_SOCKET = Rate("messages_a_socket", 500, 25)
MESSAGES_AN_ADDRESS = Rate("messages_an_address", 10_000, 20)
STATIC_FILES = Rate("static_files", 60_000, 120)
REQUESTS = Rate("requests", 3000, 30, gettext_noop("Too many requests from this address."))
NEW_PLAYERS = Rate("new_players", 300, 3600, gettext_noop("Too many new players at this address."))
NEW_GAMES = Rate("new_games", 300, 1800, gettext_noop("Too many new games."))
NEW_RACES = Rate("new_races", 60, 1800, gettext_noop("Too many new races and challenges."))
NEW_CLUBS = Rate("new_clubs", 10, 3600, gettext_noop("Too many new clubs."))
LAYOUTS = Rate("layouts", 200, 600, gettext_noop("Too many layouts from this address."))
DOWNLOADS = Rate("downloads", 60, 600, gettext_noop("Too many downloads from this address."))
REPORTS = Rate("reports", 60, 3600, gettext_noop("Too many reports from this address."))
PASSWORDS_AN_ADDRESS = Rate("passwords_an_address", 200, 600, _TOO_MANY_PASSWORDS)
PASSWORDS_A_NAME_HERE = Rate("passwords_a_name_here", 10, 600, _TOO_MANY_PASSWORDS)
PASSWORDS_A_NAME = Rate("passwords_a_name", 100, 600, _TOO_MANY_PASSWORDS)
MAIL_AN_ADDRESS = Rate("mail_an_address", 60, 3600, _TOO_MUCH_MAIL)
MAIL_AN_ACCOUNT = Rate("mail_an_account", 5, 3600, _TOO_MUCH_MAIL)
ADVICE = Rate("advice", 60, 60, _TOO_MUCH_SOLVING)
ANALYSES = Rate("analyses", 20, 300, _TOO_MUCH_SOLVING)
SOLVER_AN_ADDRESS = Rate("solver_an_address", 600, 300, _TOO_MUCH_SOLVING)


def spend(rate: Rate, key: object) -> None:
    """Count one use, or raise `RateLimitedError`.

    With Redis, all of the site's processes share the count, and this makes a blocking call.
    """
    if settings.RATE_LIMITS and (wait := _spend_or_wait(rate, str(key))):
        log_refusal(rate.name, key)
        advice = _("Try again in %d s.") % wait
        raise RateLimitedError(f"{_(rate.message)} {advice}", wait)


def is_reached(count: int, limit: int) -> bool:
    return count >= limit and settings.RATE_LIMITS


def log_refusal(name: str, key: object) -> None:
    """Log and count that a limit was enforced. A key that is a number is a player's id."""
    metrics.REFUSALS.labels(name).inc()
    who = f"player {key}" if isinstance(key, int) else key
    logger.warning("The limit %s was enforced on %r.", name, who, extra={"topic": name})


def address_of(request: HttpRequest) -> str:
    return address_key(request.META.get("REMOTE_ADDR", ""))


def scope_address(scope: Mapping[str, Any]) -> str:
    return address_key((scope.get("client") or [""])[0])


def address_key(host: str) -> str:
    """The address that limits count by. In IPv6 that is the /64, since one user has all of it."""
    if ":" not in host:
        return host
    address = IPv6Address(host)
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))


def _spend_or_wait(rate: Rate, key: str) -> int:
    key = f"samedeal:{rate.name}:{sha256(key.encode(errors='replace')).hexdigest()[:32]}"
    redis_bus = bus()
    try:
        result = _limiter(rate, bool(redis_bus and redis_bus.is_up)).limit(key)
    except exceptions.StoreUnavailableError:  # Until Redis is back, each process counts alone.
        result = _limiter(rate, False).limit(key)
    return max(1, math.ceil(result.state.retry_after)) if result.limited else 0


@cache
def _limiter(rate: Rate, is_shared: bool) -> GCRARateLimiter:
    quota = per_duration(timedelta(seconds=rate.seconds), rate.burst)
    if is_shared:
        options = {"CONNECTION_POOL_KWARGS": CLIENT_OPTIONS}
        return GCRARateLimiter(quota, RedisStore(settings.REDIS_URL, options))
    return GCRARateLimiter(quota, MemoryStore(options={"MAX_SIZE": 20_000}))
