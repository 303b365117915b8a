"""Converting exceptions that are not bugs, such as a database outage, into refusals."""

from django import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.utils.translation import gettext as _

from . import database
from .errors import InvalidError, RefusalError, UnavailableError


def as_refusal(error: BaseException | None) -> RefusalError | None:
    """Return the refusal to show for an exception, or None if the exception is a server bug."""
    if isinstance(error, RefusalError):
        return error
    # For example, PostgreSQL rejects text that holds a null character.
    if isinstance(error, db.DataError):
        return malformed()
    if isinstance(error, database.OUTAGES):
        database.log_outage(error)
        reason = _("The server cannot reach its database. Try again.")
        return UnavailableError("unavailable", reason)
    # Django's sessions wrap a database error in one of these.
    if isinstance(error, SessionInterrupted | UpdateError):
        return as_refusal(error.__context__)
    return None


def malformed() -> InvalidError:
    return InvalidError("bad_request", _("That request is malformed or too large."))
