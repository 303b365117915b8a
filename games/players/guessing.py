"""The limits on trying passwords, wherever one is asked for."""

from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views import View

from games import limits

from . import names


class LimitsGuesses(View):
    """Counts each POST as a guess. It is counted before it is checked, which takes a while."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST":
            address, name = limits.address_of(request), names.key(self.guessed_name())
            # The narrowest first, so that one address cannot use up what others need.
            limits.spend(limits.PASSWORDS_A_NAME_HERE, f"{name} at {address}")
            limits.spend(limits.PASSWORDS_AN_ADDRESS, address)
            limits.spend(limits.PASSWORDS_A_NAME, name)
        return super().dispatch(request, *args, **kwargs)

    def guessed_name(self) -> str:
        return self.request.user.get_username()
