"""The base class of the admin's pages."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

_M = TypeVar("_M", bound=Model)


class StrictLookupAdmin(admin.ModelAdmin[_M]):
    """Accepts only the filters in `list_filter`.

    Django accepts one on any column, and `?seed__startswith=` would reveal a secret seed.
    """

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter
