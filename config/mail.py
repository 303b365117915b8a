"""The mail server and the sender, from SAMEDEAL_MAIL_URL and SAMEDEAL_MAIL_FROM."""

import re
from email.errors import MessageError
from email.headerregistry import Address
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from .environment import invalid, public_url, read

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_NAME_AND_ADDRESS = re.compile(r"([^<>]*)<([^<>]*)>")


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    use_ssl: bool
    use_starttls: bool
    sender: str


def server() -> MailServer | None:
    name = "SAMEDEAL_MAIL_URL"
    if not read(name):
        return None
    try:
        url = urlsplit(read(name))
        host, port = (url.hostname or "").encode("idna").decode(), url.port or _PORTS[url.scheme]
        user, password = (
            unquote((part or "").encode(), errors="strict") for part in (url.username, url.password)
        )
    except (ValueError, KeyError):
        host = ""
    # An @ after the host means that a /, ? or # has cut the password short.
    if not host or url.scheme not in _PORTS or "@" in url.path + url.query + url.fragment:
        raise ImproperlyConfigured(  # The value is not shown: it may hold a password.
            f"{name} is not a mail server's address. Set it to smtp+tls://USER:PASSWORD@HOST, "
            "with odd characters percent-encoded as UTF-8, or begin it with smtps:// or smtp://."
        )
    sender = _sender()
    # Links in mail must not be built from the Host header, which any visitor can choose.
    if not public_url():
        raise invalid("SAMEDEAL_PUBLIC_URL", f"Set it to the site's address, which {name} needs.")
    security = url.scheme == "smtps", url.scheme == "smtp+tls"
    return MailServer(host, port, user, password, *security, sender)


def _sender() -> str:
    """Return the From header, with the name quoted if it needs that, as one with a comma does."""
    name = "SAMEDEAL_MAIL_FROM"
    named = _NAME_AND_ADDRESS.fullmatch(read(name))
    label, address = map(str.strip, named.groups() if named else ("", read(name)))
    if label.startswith('"') and label.endswith('"'):
        label = re.sub(r"\\(.)", r"\1", label[1:-1])
    try:
        local_part, domain = address.split("@")
        label.encode()  # Bytes of the environment that are not UTF-8 fail here.
        spec = f"{local_part.encode('ascii').decode()}@{domain.encode('idna').decode()}"
        return str(Address(label, addr_spec=spec))
    except (ValueError, IndexError, MessageError):
        raise invalid(
            name, "Set it to one address, as in cards@example.org or Cards <cards@example.org>."
        ) from None
