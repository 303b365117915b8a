"""Django's sessions in the database."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):  # Its name salts the stored sessions, so it must stay.
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can spell a null character, which PostgreSQL refuses to look up."""
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()
