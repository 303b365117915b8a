from contextlib import closing
from ipaddress import ip_network

import pytest

from games.lib.proxies import forwarded
from tests.support.clients import browser


@pytest.mark.parametrize(
    ("peer", "header", "caller"),
    [
        ("198.51.100.7", "192.0.2.1", "198.51.100.7"),
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "10.0.0.3, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.1:5000", "192.0.2.1"),
        ("10.0.0.1", "[2001:db8::1]:5000", "2001:db8::1"),
        ("10.0.0.1", "2001:DB8::1", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_only_what_a_trusted_proxy_saw_is_believed(settings, peer, header, caller):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", header.encode()), (b"x-forwarded-proto", b"https")]
    scope = forwarded({"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers})
    assert scope["client"][0] == caller
    assert scope["scheme"] == ("http" if peer == "198.51.100.7" else "https")


@pytest.mark.database_independent
def test_a_caller_cannot_choose_their_address_or_the_start_of_the_sites_links(installation):
    with closing(browser(installation.serve().url)) as guesser:
        for number in range(11):
            guesser.headers["X-Forwarded-For"] = f"192.0.2.{number}"
            last = guesser.submit("/account/sign-in/", username="Ada")
        assert last.status_code == 429
        assert "planted" not in guesser.get("/", headers={"Daphne-Root-Path": "/planted"}).text
    assert installation.output.count("SAMEDEAL_TRUSTED_PROXIES") == 1
