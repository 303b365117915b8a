"""Settings read from the environment. A bad value is reported with its fix."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _bad(name: str, fix: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {_read(name)!r}. {fix}")


def switch(name: str, *, default: bool) -> bool:
    match _read(name).lower():
        case "":
            return default
        case "on" | "true" | "yes" | "1":
            return True
        case "off" | "false" | "no" | "0":
            return False
    raise _bad(name, "Set it to on or off.")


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
    raise _bad(name, f"Set it to an IANA time zone, such as {example}.")


def public_url() -> str:
    """The site's origin as browsers spell it, or "" if it is not set."""
    name = "SAMEDEAL_PUBLIC_URL"
    url = _read(name).lower().removesuffix("/")
    if not url:
        return ""
    scheme, _, host = url.partition("://")
    if scheme not in ("http", "https") or not split_domain_port(host)[0]:
        raise _bad(name, "Set it to an address with no path, such as https://cards.example.org.")
    return url.removesuffix(":443" if scheme == "https" else ":80")


def allowed_hosts() -> list[str]:
    name = "SAMEDEAL_ALLOWED_HOSTS"
    hosts = _read(name).lower().replace(",", " ").split()
    if any(host != "*" and split_domain_port(host) != (host.rstrip("."), "") for host in hosts):
        raise _bad(name, "List host names without scheme or port, such as cards.lan,10.0.0.5.")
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
        raise _bad("SAMEDEAL_MAIL_FROM", "Set it to the address that mail is to come from.")
    if (
        not public_url()
    ):  # A link in a letter must not follow the host name in a stranger's request.
        raise _bad("SAMEDEAL_PUBLIC_URL", f"Set it to the site's address, which {name} needs.")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    security = url.scheme == "smtps", url.scheme == "smtp+tls"
    return MailServer(host, port, user, password, *security, _read("SAMEDEAL_MAIL_FROM"))


def refuse_external_services() -> None:
    """Stop, rather than keep data in SQLite while the operator believes it to be elsewhere."""
    for name in ("DATABASE_URL", "REDIS_URL"):
        if _read(name):
            raise ImproperlyConfigured(
                f"{name} is set, but this release runs as one process on SQLite. Unset {name}."
            )
