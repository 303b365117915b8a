"""Reset links, sent with the real settings to a real mail server that demands TLS."""

import socket
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from runpy import run_module
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from tests.support import services
from tests.support.data import make_account
from tests.support.mail import wait_for_mail

pytestmark = [
    pytest.mark.database_independent,
    pytest.mark.filterwarnings("ignore:Session.login_data"),
]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mail")
    services.make_certificate(folder)
    return folder / "fullchain.pem", folder / "privkey.pem"


@pytest.fixture
def configure(settings, monkeypatch):
    def configure(url, sender="cards@example.org"):
        monkeypatch.setenv("SAMEDEAL_MAIL_URL", url)
        monkeypatch.setenv("SAMEDEAL_MAIL_FROM", sender)
        monkeypatch.setenv("SAMEDEAL_PUBLIC_URL", "http://cards.example")
        with pytest.warns(RuntimeWarning, match="found in sys.modules"):
            read = run_module("config.settings")
        for name in read:
            if "MAIL" in name:
                setattr(settings, name, read[name])

    return configure


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if session.authenticated:
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def serve_mail(db, certificate, monkeypatch):
    """Starts a mail server. Gives its host and port, and the letters that it takes."""
    make_account(email="ada@example.org")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)

    def start(scheme, password="secret"):
        def check(server, session, envelope, mechanism, sent):
            return AuthResult(success=sent == (b"cards", password.encode()), handled=False)

        options = {
            "smtps": {"ssl_context": tls, "auth_require_tls": False},
            "smtp+tls": {"tls_context": tls, "require_starttls": True},
        }[scheme]
        inbox, port = Inbox(), services.free_port()
        options |= {"server_hostname": "localhost", "ready_timeout": services.TIMEOUT_SECONDS}
        server = Controller(inbox, "127.0.0.1", port, authenticator=check, **options)
        server.start()
        running.callback(server.stop)
        return f"localhost:{port}", inbox

    with ExitStack() as running:
        yield start


def assert_same_answers():
    def answer(who):
        page = Client().post("/account/forgotten/", {"who": who}, follow=True)
        return page.status_code, page.redirect_chain, [*map(str, page.context["messages"])]

    known = answer("Ada")
    assert known == answer("Nobody")
    assert "a link is on its way" in known[2][0]


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
@pytest.mark.parametrize("password", ["p@ss/word", "пароль£"])
def test_mail_goes_over_tls_with_any_password(serve_mail, configure, scheme, password):
    host, inbox = serve_mail(scheme, password)
    configure(f"{scheme}://cards:{quote(password, safe='')}@{host}")
    assert_same_answers()
    wait_for_mail()
    (letter,) = inbox
    assert letter["To"] == "ada@example.org"
    assert "/account/reset/" in letter.get_content()


@pytest.mark.parametrize(
    ("sender", "name", "address"),
    [
        ("Cards, Room 4 <a@example.org>", "Cards, Room 4", "a@example.org"),
        ('"Cards, \\"4\\"" <a@example.org>', 'Cards, "4"', "a@example.org"),
        ("a@example.org (Cards)", "", "a@example.org"),
        ("Карты, 4: клуб <a@пример.example>", "Карты, 4: клуб", "a@xn--e1afmkfd.example"),
    ],
)
def test_a_sender_may_have_any_name(serve_mail, configure, sender, name, address):
    host, inbox = serve_mail("smtps")
    configure(f"smtps://cards:secret@{host}", sender)
    assert_same_answers()
    wait_for_mail()
    (found,) = inbox[0]["From"].addresses
    assert (found.display_name, found.addr_spec) == (name, address)


@pytest.mark.parametrize(
    "sender",
    [
        "",
        "Cards",
        "a@",
        "@b",
        "a@b, c@d",
        "Cards a@b",
        "A <a@b",
        "A\nB <a@b>",
        "я@b",
        "\udcff <a@b>",
    ],
)
def test_a_sender_that_cannot_be_used_is_refused_at_the_start(configure, sender):
    with pytest.raises(ImproperlyConfigured, match=r"SAMEDEAL_MAIL_FROM .* one address"):
        configure("smtp://localhost", sender)


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
@pytest.mark.parametrize("fault", ["SSLCertVerificationError", "SMTPAuthenticationError"])
def test_only_the_log_shows_a_failure(serve_mail, configure, monkeypatch, caplog, scheme, fault):
    host, inbox = serve_mail(scheme)
    if fault == "SSLCertVerificationError":
        monkeypatch.delenv("SSL_CERT_FILE")
    configure(f"{scheme}://cards:пароль@{host}")
    assert_same_answers()
    wait_for_mail()
    assert (inbox, fault in caplog.text, "пароль" in caplog.text) == ([], True, False)


def test_the_answer_does_not_wait_for_the_mail_server(db, configure, settings, caplog):
    make_account(email="ada@example.org")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        settings.EMAIL_TIMEOUT = services.TIMEOUT_SECONDS
        assert_same_answers()
        assert "Could not send" not in caplog.text
        silent.accept()[0].close()
    wait_for_mail()
    assert "Could not send" in caplog.text
