"""Keyset paging: a cursor names the last row seen, so new rows never shift the next page."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from .errors import InvalidError

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Page(Generic[M]):
    items: list[M]
    next: str | None


class Pager(Generic[M]):
    """Splits a queryset into pages, ordered by `keys`, which together must be unique."""

    def __init__(self, rows: QuerySet[M], *keys: str, descending: bool = False) -> None:
        self._rows = rows.order_by(*(f"-{key}" if descending else key for key in keys))
        self._keys = keys
        self._forward_lookup, self._backward_lookup = ("lt", "gt") if descending else ("gt", "lt")
        # Cursors are signed, so that only values that this list issued can reach its queries.
        self._signer = signing.Signer(salt=f"cursor:{rows.model.__name__}:{keys}", sep=".")

    def page(self, cursor: str | None, limit: int) -> Page[M]:
        rows = self._rows
        if cursor:
            rows = rows.filter(self._beyond(self._parse_cursor(cursor), self._forward_lookup))
        items = list(rows[: limit + 1])
        return Page(
            items[:limit], self._cursor_for(items[limit - 1]) if len(items) > limit else None
        )

    def before(self, row: M) -> QuerySet[M]:
        """Return the rows that precede this one, nearest first."""
        values = [getattr(row, key) for key in self._keys]
        return self._rows.filter(self._beyond(values, self._backward_lookup)).reverse()

    def previous(self, row: M, limit: int) -> str:
        """Return the cursor of the page that ends just before this row. The first page has ""."""
        anchor = self.before(row)[limit : limit + 1]
        return self._cursor_for(anchor[0]) if anchor else ""

    def _beyond(self, values: list[Any], lookup: str) -> Q:
        """Match the rows that sort after ("gt") or before ("lt") these values of the keys."""
        condition = Q()
        for key, value in reversed(list(zip(self._keys, values, strict=True))):
            strictly = Q(**{f"{key}__{lookup}": value})
            # The outer bound is logically redundant, but it lets the database seek in an index.
            bound = Q(**{f"{key}__{lookup}e": value})
            condition = bound & (strictly | condition) if condition else strictly
        return condition

    def _cursor_for(self, row: M) -> str:
        return self._signer.sign_object([str(getattr(row, key)) for key in self._keys])

    def _parse_cursor(self, cursor: str) -> list[str]:
        try:
            return list(self._signer.unsign_object(cursor))
        except signing.BadSignature:
            raise InvalidError(
                "bad_cursor", _("That cursor is not from this list. Start from its first page.")
            ) from None
