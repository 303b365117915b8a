"""Django's sessions in the database."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):  # Its name salts the stored sessions, so it must stay.
    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can spell a null character, which PostgreSQL refuses to look up."""
        is_valid = session_key is not None and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_valid else None)
