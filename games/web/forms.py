"""What the forms of several features share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.lib.errors import ConflictError, InvalidError
from games.models.deal import game_choices
from games.players.identity import player_or_new_guest
from games.players.models import Player


def named_player(request: HttpRequest) -> Player:
    """The browser's player. A stranger becomes a guest, by the name typed in guest_name.html."""
    return player_or_new_guest(request, request.POST.get("player_name", ""))


class GameForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=game_choices)


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a refusal that the user can act on as a notice, on the page that follows."""
    try:
        yield
    except (InvalidError, ConflictError) as refusal:
        messages.warning(request, refusal.message)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The values of a form whose page offers nothing invalid."""
    if not form.is_valid():
        raise InvalidError("invalid", " ".join(str(each[0]) for each in form.errors.values()))
    return form.cleaned_data
