"""The origin and the credentials in a socket's opening request."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from games.players import identity
from games.players.credentials import Credential
from games.players.models import Player, digest
from games.web.cookies import inherited


@dataclass(frozen=True, slots=True)
class Handshake:
    host: str
    origin: str | None
    token: str | None
    session_key: str | None

    @classmethod
    def read(cls, raw_headers: Iterable[tuple[bytes, bytes]]) -> "Handshake":
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in raw_headers}
        cookies = parse_cookie(headers.get("cookie", ""))
        return cls(
            host=headers.get("host", "").lower(),
            origin=headers.get("origin"),
            token=identity.bearer_token(headers.get("authorization", "")),
            session_key=(cookies | inherited(cookies)).get(settings.SESSION_COOKIE_NAME),
        )

    @property
    def is_from_this_site(self) -> bool:
        """Whether the Host and Origin headers are this site's. Only programs omit the origin.

        Channels' own validator compares only host names, so it would admit a page on another port.
        """
        if not validate_host(split_domain_port(self.host)[0], settings.ALLOWED_HOSTS):
            return False
        if self.origin is None:
            return True
        own = f"http://{self.host}"
        if f"https://{self.host}" == settings.PUBLIC_URL:
            own = settings.PUBLIC_URL
        return self.origin.lower() in (own, settings.PUBLIC_URL or own)

    def player(self) -> Player | None:
        """Load the player that the credentials identify. A bad token raises `UnauthorizedError`."""
        if self.token is not None:
            return identity.token_player(self.token)
        return identity.session_player(self.session_key) if self.session_key else None

    def credential_of(self, player: Player) -> Credential:
        key = digest(self.token) if self.token is not None else self.session_key
        return Credential(player.pk, player.password, key or "")
