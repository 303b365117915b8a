"""The forms that open a race."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine import Ranking
from games.titles import RANKING_TITLES
from games.web.forms import GameForm


def _minutes() -> list[tuple[int, str]]:
    return [(60 * n, ngettext("%d minute", "%d minutes", n) % n) for n in (3, 5, 10, 15, 30, 60)]


def _delays() -> list[tuple[int | str, object]]:
    late = [(n, ngettext("%d second late", "%d seconds late", n) % n) for n in (10, 30, 120)]
    return [("", _("Once the race is over")), *late]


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
