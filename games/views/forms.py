"""The forms that open a race and a club's challenge."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine import Ranking
from games.models.deal import game_choices
from games.operations import clubs
from games.players.identity import player_or_new_guest
from games.players.models import Player
from games.titles import RANKING_TITLES


def named_player(request: HttpRequest) -> Player:
    """The browser's player. A stranger becomes a guest, by the name typed in guest_name.html."""
    return player_or_new_guest(request, request.POST.get("player_name", ""))


def _minutes() -> list[tuple[int, str]]:
    return [(60 * n, ngettext("%d minute", "%d minutes", n) % n) for n in (3, 5, 10, 15, 30, 60)]


def _delays() -> list[tuple[int | str, object]]:
    late = [(n, ngettext("%d second late", "%d seconds late", n) % n) for n in (10, 30, 120)]
    return [("", _("Once the race is over")), *late]


def _lengths() -> list[tuple[int, str]]:
    hours = [(n, ngettext("%d hour", "%d hours", n) % n) for n in (1, 3, 8)]
    return hours + [(24 * n, ngettext("%d day", "%d days", n) % n) for n in (1, 3, 7, 30)]


class GameForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=game_choices)


class ClubRaceForm(GameForm):
    by = forms.ChoiceField(
        label=_("Ranked by"), choices=[*RANKING_TITLES.items()], initial=Ranking.TIME.value
    )
    time_limit = forms.TypedChoiceField(
        label=_("Time limit"), choices=_minutes, coerce=int, initial=900
    )
    spectator_delay = forms.TypedChoiceField(
        label=_("Spectators see the cards"),
        choices=_delays,
        coerce=int,
        required=False,
        empty_value=None,
    )


class RaceForm(ClubRaceForm):
    listed = forms.BooleanField(label=_("List it, so that anyone can join"), required=False)


class ClubChallengeForm(GameForm):
    hours = forms.TypedChoiceField(label=_("Open for"), choices=_lengths, coerce=int, initial=24)
    title = forms.CharField(
        label=_("Title, if you like"), max_length=clubs.TITLE_LENGTH, required=False
    )
