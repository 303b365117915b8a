"""The form that opens a club's challenge."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.web.forms import GameForm

from . import clubs


def _lengths() -> list[tuple[int, str]]:
    hours = [(n, ngettext("%d hour", "%d hours", n) % n) for n in (1, 3, 8)]
    return hours + [(24 * n, ngettext("%d day", "%d days", n) % n) for n in (1, 3, 7, 30)]


class ClubChallengeForm(GameForm):
    hours = forms.TypedChoiceField(label=_("Open for"), choices=_lengths, coerce=int, initial=24)
    title = forms.CharField(
        label=_("Title, if you like"), max_length=clubs.TITLE_LENGTH, required=False
    )
