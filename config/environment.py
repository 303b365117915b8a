"""Settings read from the environment. A bad value is reported with its fix."""

import os
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path

_known_names = {"SAMEDEAL_MAIL_FROM"}
"""The variables that are settings. `_read` adds each one that it reads."""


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


def _read(name: str) -> str:
    _known_names.add(name)
    return os.environ.get(name, "").strip()


def _invalid(name: str, fix: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {_read(name)!r}. {fix}")


def switch(name: str, *, default: bool) -> bool:
    match _read(name).lower():
        case "":
            return default
        case "on" | "true" | "yes" | "1":
            return True
        case "off" | "false" | "no" | "0":
            return False
    raise _invalid(name, "Set it to on or off.")


def choice(name: str, *options: str) -> str:
    """Read a variable that must be one of these options. The first is the default."""
    chosen = _read(name).lower() or options[0]
    if chosen not in options:
        raise _invalid(name, f"Set it to one of: {', '.join(options)}.")
    return chosen


def purge_days() -> int:
    return _number("SAMEDEAL_PURGE_DAYS", 90, "days, or to 0 to keep everything")


def min_ms_per_move() -> int:
    return _number("SAMEDEAL_MIN_MS_PER_MOVE", 250, "milliseconds, or to 0 to hold no win")


def _number(name: str, default: int, unit: str) -> int:
    digits = _read(name) or str(default)
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 5):
        raise _invalid(name, f"Set it to a number of {unit}.")
    return int(digits)


def metrics_token() -> str:
    name = "SAMEDEAL_METRICS_TOKEN"
    token = _read(name)
    if token and not (len(token) >= 16 and token.isascii()):
        raise ImproperlyConfigured(f"{name} is weak. Set it to 16 or more random ASCII characters.")
    return token


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    name = "SAMEDEAL_TRUSTED_PROXIES"
    try:
        return [ip_network(each, strict=False) for each in _read(name).replace(",", " ").split()]
    except ValueError:
        raise _invalid(name, "List addresses or networks, such as 127.0.0.1,10.0.0.0/24.") from None


def data_dir(project: Path) -> Path:
    if chosen := _read("SAMEDEAL_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    return project / "data" if (project / "manage.py").exists() else user_data_path("samedeal")


def time_zone() -> str:
    name = "SAMEDEAL_TIME_ZONE"
    zone = _read(name)
    if not zone:
        return "UTC"
    known = {each.lower(): each for each in available_timezones()}
    if zone.lower() in known:
        return known[zone.lower()]
    close = get_close_matches(zone.lower(), known, n=1, cutoff=0.7)
    example = known[close[0]] if close else "Europe/London"
    raise _invalid(name, f"Set it to an IANA time zone, such as {example}.")


def public_url() -> str:
    """Return the site's origin as a browser would send it, or "" if it is not set."""
    name = "SAMEDEAL_PUBLIC_URL"
    url = _read(name).lower().removesuffix("/")
    if not url:
        return ""
    scheme, _, host = url.partition("://")
    if scheme not in ("http", "https") or not split_domain_port(host)[0]:
        raise _invalid(
            name, "Set it to an address with no path, such as https://cards.example.org."
        )
    return url.removesuffix(":443" if scheme == "https" else ":80")


def allowed_hosts() -> list[str]:
    name = "SAMEDEAL_ALLOWED_HOSTS"
    hosts = _read(name).lower().replace(",", " ").split()
    if any(host != "*" and split_domain_port(host) != (host.rstrip("."), "") for host in hosts):
        raise _invalid(name, "List host names without scheme or port, such as cards.lan,10.0.0.5.")
    if url := public_url():
        hosts.append(split_domain_port(urlsplit(url).netloc)[0])
    return ["localhost", "127.0.0.1", "[::1]", *hosts]


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    use_ssl: bool
    use_starttls: bool
    sender: str


def mail_server() -> MailServer | None:
    name, ports = "SAMEDEAL_MAIL_URL", {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    if not _read(name):
        return None
    try:
        url = urlsplit(_read(name))
        host, port = url.hostname, url.port or ports[url.scheme]
    except (ValueError, KeyError):
        host = None
    if not host or url.scheme not in ports:  # The value is not shown: it may hold a password.
        raise ImproperlyConfigured(
            f"{name} is not a mail server's address. Set it to smtp+tls://USER:PASSWORD@HOST, "
            "or begin it with smtps:// or smtp://."
        )
    if "@" not in _read("SAMEDEAL_MAIL_FROM"):
        raise _invalid("SAMEDEAL_MAIL_FROM", "Set it to the address that mail is to come from.")
    # Links in mail must not be built from the Host header, which any visitor can choose.
    if not public_url():
        raise _invalid("SAMEDEAL_PUBLIC_URL", f"Set it to the site's address, which {name} needs.")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    security = url.scheme == "smtps", url.scheme == "smtp+tls"
    return MailServer(host, port, user, password, *security, _read("SAMEDEAL_MAIL_FROM"))
