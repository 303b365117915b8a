"""Django's sessions in the database, with fewer and cheaper queries."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.lib.prepared import insert, prepared

_RENEWED_AFTER = timedelta(days=7)
"""A session that has not changed is stored again only if that would extend it by this much."""


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)


class SessionStore(db.SessionStore):  # Its name salts the stored sessions, so it must stay.
    _stored: tuple[str, bytes, datetime] | None = None
    """The key, the contents and the expiry that this object last read or inserted."""

    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can spell a null character, which PostgreSQL refuses to look up."""
        is_valid = session_key is not None and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_valid else None)

    def load(self) -> dict[str, Any]:
        row = _unexpired.first(self.session_key, timezone.now())
        if row is None:
            self._session_key = None
            return {}
        contents = self.decode(row.session_data)
        self._stored = (row.pk, self._serialized(contents), row.expire_date)
        return contents

    def save(self, must_create: bool = False) -> None:
        if must_create or not self._is_stored():
            super().save(must_create)
            self._stored = None

    def start(self, contents: dict[str, Any]) -> None:
        """Add to the session and give it a new key, as signing in does, in one statement."""
        self.update(contents)
        if self.session_key:
            self.delete()
        self._session_key = secrets.token_hex(20)
        row = self.create_model_instance(dict(self.items()))
        insert(row)
        self._stored = (row.pk, self._serialized(dict(self.items())), row.expire_date)

    def _is_stored(self) -> bool:
        contents = self._serialized(dict(self.items()))
        if self._stored is None or self._stored[:2] != (self.session_key, contents):
            return False
        return self.get_expiry_date() - self._stored[2] < _RENEWED_AFTER

    def _serialized(self, contents: dict[str, Any]) -> bytes:
        return bytes(self.serializer().dumps(contents))
