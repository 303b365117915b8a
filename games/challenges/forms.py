"""The form that schedules a challenge, which the organiser's desk and clubs both build on."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Challenge
from games.models.challenge import OPTIONS, check_year
from games.web.forms import GameForm

from .challenges import DEFAULT_LENGTH


class _MomentWidget(forms.SplitDateTimeWidget):
    """The browser's own date and time pickers. Seconds are shown only if the moment has some."""

    def __init__(self) -> None:
        # The labels are lazy, since the widget is made before any language is chosen.
        date: dict[str, Any] = {"type": "date", "aria-label": _("Date")}
        time: dict[str, Any] = {"type": "time", "aria-label": _("Time")}
        super().__init__(
            date_format="%Y-%m-%d",
            time_format="%H:%M:%S",
            date_attrs=date,
            time_attrs=time,
        )

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        time = context["widget"]["subwidgets"][1]
        text = time["value"] or ""
        if text.count(":") == 2 and text.endswith(":00"):
            time["value"] = text.removesuffix(":00")
        elif text.count(":") == 2:
            time["attrs"]["step"] = 1
        return context


def _moment(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.SplitDateTimeField:
    return forms.SplitDateTimeField(
        label=label, help_text=help_text, widget=_MomentWidget, validators=[check_year]
    )


def usual_times(opens_at: datetime | None = None) -> dict[str, datetime]:
    """The times that the form of a new challenge starts with."""
    opens_at = opens_at or timezone.now().replace(second=0, microsecond=0)
    return {"opens_at": opens_at, "closes_at": opens_at + DEFAULT_LENGTH}


class ScheduleForm(forms.ModelForm[Challenge]):
    """A challenge's game, title, times and options. templates/challenges/fields.html shows it."""

    game = GameForm.base_fields["game"]
    opens_at = _moment(_("Opens"))
    closes_at = _moment(_("Closes"), _("Games under way may go on for 30 minutes more."))

    class Meta:
        model = Challenge
        fields = ["game", "title", "opens_at", "closes_at", *OPTIONS]
        help_texts = {"title": _("If empty, the game and the date.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})
        if "opens_at" in self.fields:
            zone = timezone.get_current_timezone_name()
            self.fields["opens_at"].help_text = _("Times are in the server's zone, %s.") % zone

    @property
    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS if name in self.fields]

    def clean_closes_at(self) -> datetime:
        closes_at: datetime = self.cleaned_data["closes_at"]
        if self.instance.pk and "closes_at" not in self.changed_data:
            return self.instance.closes_at  # The widget drops fractions of a second.
        if closes_at <= timezone.now():
            raise forms.ValidationError(_("That time has passed. Choose one that is to come."))
        return closes_at

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        super().clean()
        opens_at = data.get("opens_at", self.instance.opens_at)
        if opens_at and data.get("closes_at") and data["closes_at"] <= opens_at:
            self.add_error("closes_at", _("A challenge must close after it opens."))
        return data
