"""The host's forms: a new tournament, one round, and one stage's cut."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.challenges.schedules import sheets
from games.challenges.schedules.dates import Order
from games.engine import Ranking
from games.models import GRACE, Round
from games.models.challenge import check_year
from games.models.tournament import TITLE_LENGTH
from games.races.invitational import MAX_RACERS
from games.races.lobby import MAX_TIME_LIMIT
from games.titles import RANKING_TITLES
from games.web.forms import GameForm

from . import plans, schedules

_BOARDS = [(by.value, title) for by, title in RANKING_TITLES.items()]
_PASSED = _("That time has passed. Choose one that is to come.")
_JUST_NOW = timedelta(minutes=10)
"""A time that passed while the form was being filled in is taken to mean at once."""


class MomentField(forms.DateTimeField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(required=False, widget=widget, validators=[check_year], **options)


def _minutes(label: Any, initial: int) -> forms.IntegerField:
    most = MAX_TIME_LIMIT // 60
    return forms.IntegerField(label=label, initial=initial, min_value=1, max_value=most)


class ZonedForm(GameForm):
    """Its times are in the zone that the browser names, or else in the site's."""

    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    by = forms.ChoiceField(label=_("Ranked by"), choices=_BOARDS, initial=Ranking.MOVES.value)

    use_required_attribute = False  # Some of the required fields are hidden.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

    @property
    def time_zone(self) -> tzinfo:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(self.data.get("zone", ""))
        return timezone.get_default_timezone()

    def full_clean(self) -> None:
        with timezone.override(self.time_zone):
            super().full_clean()

    def _forgive(self, names: set[str]) -> None:
        """These fields are hidden by the choices made, so what they hold does not matter."""
        for name in names:
            self.errors.pop(name, None)
            self.cleaned_data[name] = None

    def _refuse_if_passed(self, name: str) -> None:
        moment: datetime | None = self.cleaned_data.get(name)
        if moment and moment < timezone.now() - _JUST_NOW:
            self.add_error(name, _PASSED)


_LEAGUE = {"game", "opens_at", "rounds", "every", "best"}
_FIELDS_OF_KINDS = {
    "league": _LEAGUE,
    "final": _LEAGUE | {"finalists", "final_at", "final_minutes"},
    "knockout": {"game", "opens_at", "players", "minutes"},
    "sheet": {"file", "order"},
}


class TournamentForm(ZonedForm):
    kind = forms.ChoiceField(choices=[(each, each) for each in _FIELDS_OF_KINDS], initial="league")
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    opens_at = MomentField(label=_("First round"))
    rounds = forms.IntegerField(
        label=_("Rounds"), initial=4, min_value=1, max_value=plans.MAX_ROUNDS - 1
    )
    every = forms.TypedChoiceField(
        label=_("A new round"),
        choices=[(1, _("Every day")), (7, _("Every week"))],
        coerce=int,
        initial=7,
    )
    best = forms.IntegerField(
        label=_("Best rounds that count"),
        help_text=_("Fewer than all lets a player miss one."),
        required=False,
        min_value=1,
        widget=forms.NumberInput({"placeholder": _("All")}),
    )
    finalists = forms.IntegerField(
        label=_("Finalists"), initial=8, min_value=2, max_value=MAX_RACERS
    )
    final_at = MomentField(
        label=_("The final starts"), help_text=_("Leave it empty to start it yourself.")
    )
    final_minutes = _minutes(_("Minutes for the final"), plans.TIME_LIMIT // 60)
    players = forms.IntegerField(
        label=_("Players you expect"),
        help_text=_("With fewer it ends sooner, and with more the final is larger."),
        initial=16,
        min_value=2,
        max_value=MAX_RACERS,
    )
    minutes = _minutes(_("Minutes for a round"), 5)
    file = forms.FileField(
        label=_("A spreadsheet"),
        widget=forms.FileInput({"data-most-kilobytes": sheets.MAX_BYTES // 1024}),
    )
    order = forms.TypedChoiceField(
        label=_("Dates such as 03/04/2027"),
        choices=[
            (Order.UNKNOWN.value, _("Stop, and name them")),
            (Order.DAY_FIRST.value, _("The day comes first: 3 April")),
            (Order.MONTH_FIRST.value, _("The month comes first: 4 March")),
        ],
        coerce=Order,
        empty_value=Order.UNKNOWN,
        required=False,
    )
    bots = forms.BooleanField(label=_("Bots may enter"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        used = _FIELDS_OF_KINDS.get(data.get("kind", ""), set())
        self._forgive(set().union(*_FIELDS_OF_KINDS.values()) - used)
        self._refuse_if_passed("opens_at")
        if data.get("best") and data.get("rounds") and data["best"] > data["rounds"]:
            self.add_error("best", _("That is more than there are rounds."))
        if not self.errors and data["final_at"]:
            closes_at = self._league().rounds[-1].closes_at
            assert closes_at
            if data["final_at"] < closes_at + GRACE:
                earliest = date_format(timezone.localtime(closes_at + GRACE), "j E, H:i")
                self.add_error("final_at", _("The league is not over until %s.") % earliest)
        return data

    def schedule(self) -> schedules.Schedule:
        """The plan that a valid form asks for. Raises `InvalidError` for a bad spreadsheet."""
        data = self.cleaned_data
        if data["kind"] == "sheet":
            with timezone.override(self.time_zone):
                content = data["file"].read(sheets.MAX_BYTES + 1)
                return schedules.read(content, data["by"], data["order"])
        if data["kind"] == "knockout":
            first = self._live_round(data["opens_at"], data["minutes"])
            return schedules.Schedule(plans.knockout(first, data["players"]))
        if data["kind"] == "final":
            final = self._live_round(data["final_at"], data["final_minutes"])
            return schedules.Schedule(plans.with_final(self._league(), data["finalists"], final))
        return schedules.Schedule([self._league()])

    def _league(self) -> plans.StagePlan:
        data = self.cleaned_data
        with timezone.override(self.time_zone):
            every = timedelta(days=data["every"])
            stage = plans.league(data["game"], data["by"], data["rounds"], every, data["opens_at"])
        return replace(stage, best=data["best"])

    def _live_round(self, opens_at: datetime | None, minutes: int) -> plans.RoundPlan:
        game, by = self.cleaned_data["game"], self.cleaned_data["by"]
        return plans.RoundPlan(game, by, live=True, opens_at=opens_at, time_limit=60 * minutes)


class RoundForm(ZonedForm):
    kind = forms.ChoiceField(choices=[("window", "window"), ("live", "live")], initial="window")
    opens_at = MomentField(label=_("Opens"))
    closes_at = MomentField(label=_("Closes"), help_text=_("Leave it empty to close a day later."))
    minutes = _minutes(_("Minutes for a round"), plans.TIME_LIMIT // 60)

    @staticmethod
    def initial_of(round_: Round) -> dict[str, Any]:
        return {
            **{name: getattr(round_, name) for name in ("game", "by", "opens_at", "closes_at")},
            "kind": "live" if round_.live else "window",
            "minutes": -(-(round_.time_limit or plans.TIME_LIMIT) // 60),
        }

    def clean(self) -> dict[str, Any]:
        is_live = self.cleaned_data.get("kind") == "live"
        self._forgive({"closes_at" if is_live else "minutes"})
        self._refuse_if_passed("opens_at")
        return self.cleaned_data

    def plan(self) -> plans.RoundPlan:
        data = self.cleaned_data
        terms = {name: data[name] for name in ("game", "by", "opens_at", "closes_at")}
        time_limit = data["minutes"] and 60 * data["minutes"]
        return plans.RoundPlan(live=data["kind"] == "live", time_limit=time_limit, **terms)


class StageForm(forms.Form):
    best = forms.IntegerField(required=False)
    advance = forms.IntegerField(required=False)
    halves = forms.BooleanField(required=False)
