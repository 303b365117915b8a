from typing import TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

_M = TypeVar("_M", bound=Model)


class StrictLookupAdmin(admin.ModelAdmin[_M]):
    """Takes only the filters that it offers.

    Django takes one on any column, and `?seed__startswith=` would spell a secret out.
    """

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter
