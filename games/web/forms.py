"""Form helpers that several features share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.engine import GAMES, DeclaredGame
from games.lib.errors import ConflictError, InvalidError, NotFoundError
from games.players.identity import player_or_new_guest
from games.players.models import Player
from games.titles import grouped, title_of, unknown_game


def player_from_form(request: HttpRequest) -> Player:
    """Return the browser's player. An anonymous visitor first becomes a guest.

    The guest's name comes from the field in templates/partials/guest_name.html.
    """
    return player_or_new_guest(request, request.POST.get("player_name", ""))


def game_named(name: str) -> DeclaredGame:
    """The game that a page's address names."""
    if name not in GAMES:
        raise NotFoundError(unknown_game())
    return GAMES[name]


def game_in_query(request: HttpRequest, usual: DeclaredGame) -> DeclaredGame:
    return game_named(request.GET.get("game") or usual.name)


def _grouped_games() -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (heading, [(game.name, title_of(game)) for game in games])
        for heading, games in grouped(GAMES.values())
    ]


class GameForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=_grouped_games,
        error_messages={"invalid_choice": lazy(unknown_game, str)()},
    )


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Catch a refusal that the user can act on, and show it as a message on the next page."""
    try:
        yield
    except (InvalidError, ConflictError) as refusal:
        messages.warning(request, refusal.message)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Return the cleaned data or raise `InvalidError`, for forms that show no field errors."""
    if not form.is_valid():
        raise InvalidError("invalid", " ".join(str(each[0]) for each in form.errors.values()))
    return form.cleaned_data
