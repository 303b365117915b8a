"""Finding the real client address and scheme of a request that came through a trusted proxy."""

import logging
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)


def behind_proxies(application: Any) -> Any:
    async def middleware(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(forwarded(scope), receive, send)

    return middleware


def forwarded(scope: dict[str, Any]) -> dict[str, Any]:
    """Return the scope, with the real client and scheme if a trusted proxy sent the request."""
    peer = (scope.get("client") or [""])[0]
    hops = _header_values(scope, b"x-forwarded-for")
    if is_proxy(peer):
        scope = {**scope, "client": [_client_address(peer, hops), 0]}
        if _header_values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    elif hops:
        _warn_once(peer)
    return scope


def is_proxy(host: str) -> bool:
    if not settings.TRUSTED_PROXIES:
        return False
    try:
        address = ip_address(host)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _client_address(peer: str, hops: list[str]) -> str:
    """Return the last address in X-Forwarded-For that is not a trusted proxy.

    Each proxy appends the address that it saw, so the client may have forged any earlier entry.
    """
    for hop in reversed(hops):
        if hop.count(":") == 1 or hop.startswith("["):  # Some proxies append the port.
            hop = hop.rpartition("]" if "]" in hop else ":")[0].lstrip("[")
        try:
            peer = str(ip_address(hop))
        except ValueError:
            break
        if not is_proxy(peer):
            break
    return peer


def _header_values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


@lru_cache(maxsize=100)
def _warn_once(peer: str) -> None:
    logger.warning(
        "X-Forwarded-For from %s is ignored. If that is your proxy, add it to "
        "SAMEDEAL_TRUSTED_PROXIES, or everyone will share one address's limits.",
        peer,
    )
