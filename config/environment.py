"""Settings read from the environment. A bad value is reported with its fix."""

import os
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path

from games.engine import GAMES

_known_names = {"SAMEDEAL_MAIL_FROM"}
"""The variables that are settings. `read` adds each one that it reads."""


def unknown_settings() -> list[str]:
    """Return a warning for each SAMEDEAL_ variable that no setting reads. It may be misspelt."""
    unread = sorted(
        name for name in os.environ.keys() - _known_names if name.startswith("SAMEDEAL_")
    )
    return [
        f"{name} is not a setting, and is ignored."
        + "".join(
            f" Did you mean {each}?" for each in get_close_matches(name, _known_names, 1, 0.85)
        )
        for name in unread
    ]


def read(name: str) -> str:
    _known_names.add(name)
    return os.environ.get(name, "").strip()


def invalid(name: str, fix: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {read(name)!r}. {fix}")


def switch(name: str, *, default: bool) -> bool:
    match read(name).lower():
        case "":
            return default
        case "on" | "true" | "yes" | "1":
            return True
        case "off" | "false" | "no" | "0":
            return False
    raise invalid(name, "Set it to on or off.")


def choice(name: str, *options: str) -> str:
    """Read a variable that must be one of these options. The first is the default."""
    chosen = read(name).lower() or options[0]
    if chosen not in options:
        raise invalid(name, f"Set it to one of: {', '.join(options)}.")
    return chosen


def purge_days() -> int:
    return _number("SAMEDEAL_PURGE_DAYS", 90, "days, or to 0 to keep everything")


def min_ms_per_move() -> int:
    return _number("SAMEDEAL_MIN_MS_PER_MOVE", 250, "milliseconds, or to 0 to hold no win")


def _number(name: str, default: int, unit: str) -> int:
    digits = read(name) or str(default)
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 5):
        raise invalid(name, f"Set it to a number of {unit}.")
    return int(digits)


def daily_games() -> list[str]:
    name = "SAMEDEAL_DAILY_GAMES"
    chosen = read(name).lower().replace(",", " ").split()
    if not set(chosen) <= set(GAMES):
        raise invalid(name, f"List some of these games, with commas: {', '.join(GAMES)}.")
    return [*dict.fromkeys(chosen)] or ["mini-rush", "mini-maze", "rush-hour", "maze"]


def metrics_token() -> str:
    name = "SAMEDEAL_METRICS_TOKEN"
    token = read(name)
    if token and not (len(token) >= 16 and token.isascii()):
        raise ImproperlyConfigured(f"{name} is weak. Set it to 16 or more random ASCII characters.")
    return token


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    name = "SAMEDEAL_TRUSTED_PROXIES"
    try:
        return [ip_network(each, strict=False) for each in read(name).replace(",", " ").split()]
    except ValueError:
        raise invalid(name, "List addresses or networks, such as 127.0.0.1,10.0.0.0/24.") from None


def large_networks() -> dict[IPv4Network | IPv6Network, int]:
    """Return how many times the usual limits each named network's addresses get."""
    name = "SAMEDEAL_LARGE_NETWORKS"
    fix = "List networks, each with a factor from 1 to 100, such as 203.0.113.7=5,2001:db8::/48=3."
    entries = (each.partition("=") for each in read(name).replace(",", " ").split())
    try:
        found = {ip_network(network, strict=False): int(factor) for network, _, factor in entries}
    except ValueError:
        raise invalid(name, fix) from None
    if not all(1 <= factor <= 100 for factor in found.values()):
        raise invalid(name, fix)
    return found


def data_dir(project: Path) -> Path:
    if chosen := read("SAMEDEAL_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    return project / "data" if (project / "manage.py").exists() else user_data_path("samedeal")


def public_url() -> str:
    """Return the site's origin as a browser would send it, or "" if it is not set."""
    name = "SAMEDEAL_PUBLIC_URL"
    url = read(name).lower().removesuffix("/")
    if not url:
        return ""
    scheme, _, host = url.partition("://")
    if scheme not in ("http", "https") or not split_domain_port(host)[0]:
        raise invalid(name, "Set it to an address with no path, such as https://cards.example.org.")
    return url.removesuffix(":443" if scheme == "https" else ":80")


def allowed_hosts() -> list[str]:
    name = "SAMEDEAL_ALLOWED_HOSTS"
    hosts = read(name).lower().replace(",", " ").split()
    if any(host != "*" and split_domain_port(host) != (host.rstrip("."), "") for host in hosts):
        raise invalid(name, "List host names without scheme or port, such as cards.lan,10.0.0.5.")
    if url := public_url():
        hosts.append(split_domain_port(urlsplit(url).netloc)[0])
    return ["localhost", "127.0.0.1", "[::1]", *hosts]
