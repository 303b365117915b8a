"""The limits on trying passwords, wherever one is asked for."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views import View

from games.lib import limits
from games.lib.errors import RateLimitedError
from games.players import lookalikes, names


class PasswordLimitMixin(View):
    """Counts each POST against the limits, before the slow check of its password."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            if request.method == "POST":
                # Every spelling that signs in to one account counts as one name.
                name = lookalikes.caseless(names.key(self.guessed_name()))
                self._count(limits.address_of(request), name)
        except RateLimitedError as refusal:
            messages.warning(request, refusal.message)
            self.request = copy(request)
            self.request.method = "GET"  # Show an empty form, so that nothing is checked.
            page = super().dispatch(self.request, *args, **kwargs)
            page.status_code, page["Retry-After"] = refusal.status, refusal.headers["Retry-After"]
            return page
        return super().dispatch(request, *args, **kwargs)

    def _count(self, address: str, name: str) -> None:
        # The narrowest limit comes first, so that one address cannot use up the shared ones.
        limits.spend(limits.PASSWORDS_A_NAME_HERE, f"{name} at {address}")
        limits.spend(limits.PASSWORDS_AN_ADDRESS, address)
        limits.spend(limits.PASSWORDS_A_NAME, name)

    def guessed_name(self) -> str:
        return self.request.user.get_username()
