"""Working out which address `serve` listens on, and which host names reach it."""

import socket
from ipaddress import ip_address

import ifaddr


def resolve(host: str) -> str:
    """The address to listen on, preferring IPv4. Raises `OSError` for an unknown name."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except UnicodeError as error:
        raise OSError(0, "Not a host name") from error
    return str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0])


def url_hosts(host: str, address: str) -> list[str]:
    """Return the hosts to put in links, best first.

    For 0.0.0.0 or ::, they are the machine's own.
    """
    listening = ip_address(address)
    if not listening.is_unspecified:
        return [_bracketed(host.strip("[]").lower())]
    own = {
        ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    }
    usable = [each for each in own if each.version == listening.version and not each.is_link_local]
    usable.sort(key=lambda each: (each.is_loopback, int(each)))
    return [_bracketed(str(each)) for each in usable]


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name}.local"]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
