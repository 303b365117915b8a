"""Exceptions that are no fault of the server's, as the refusals that callers are given."""

from django import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.utils.translation import gettext as _

from . import database
from .errors import InvalidError, RefusalError, UnavailableError


def as_refusal(error: BaseException | None) -> RefusalError | None:
    """What to tell the caller about an exception, unless it is a fault in the server."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, db.DataError):  # PostgreSQL takes no null character, for one.
        return malformed()
    if isinstance(error, database.OUTAGES):
        database.log_outage(error)
        reason = _("The server cannot reach its database. Try again.")
        return UnavailableError("unavailable", reason)
    if isinstance(error, SessionInterrupted | UpdateError):  # What sessions make of an outage.
        return as_refusal(error.__context__)
    return None


def malformed() -> InvalidError:
    return InvalidError("bad_request", _("That request is malformed or too large."))
