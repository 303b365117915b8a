"""The calendar, and what can be done to one challenge besides editing it."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.analysis import pars
from games.challenges import dailies, planning
from games.fair_play import rulings
from games.lib.errors import NotFoundError
from games.lib.refusals import malformed
from games.models import Challenge
from games.organiser.forms import DailyForm, ExtensionForm
from games.players import audit
from games.players.models import Player
from games.web.forms import cleaned, errors_as_messages

from .base import desk_view, reason_in


@desk_view
def calendar(
    request: HttpRequest, actor: Player, year: int | None = None, month: int = 1
) -> HttpResponse:
    if request.method == "POST":
        with errors_as_messages(request):
            daily = planning.plan_daily(actor, **cleaned(DailyForm(request.POST)))
            return redirect("desk:challenge", daily.pk)
    today = dailies.today()
    if year is None:
        year, month = today.year, today.month
    if not (1 <= month <= 12 and 2000 <= year < 3000):
        raise NotFoundError(_("There is no such month."))
    first = date(year, month, 1)
    later = (first + timedelta(days=31)).replace(day=1)
    shown = list(
        Challenge.objects.of_the_site()
        .filter(opens_at__gte=dailies.midnight(first), opens_at__lt=dailies.midnight(later))
        .order_by("opens_at", "-game")
    )
    by_day, made = defaultdict(list), {(each.day, each.game) for each in shown}
    for each, par in zip(shown, pars.pars_of(shown), strict=True):
        by_day[timezone.localdate(each.opens_at)].append((each, par))

    games = dailies.daily_games()

    def missing(day: date) -> list[object]:
        return [game for game in games if day > today and (day, game.name) not in made]

    weeks = Calendar().monthdatescalendar(year, month)
    context = {
        "month": first,
        "today": today,
        "days": [(day, by_day[day], missing(day)) for week in weeks for day in week],
        "earlier": first - timedelta(days=1),
        "later": later,
    }
    return render(request, "organiser/calendar.html", context)


@desk_view
def challenge(request: HttpRequest, actor: Player, key: int) -> HttpResponse:
    found = get_challenge(key)
    if request.method == "POST":
        with errors_as_messages(request):
            _handle_post(request, actor, found)
            messages.success(request, _("Done."))
        return redirect(request.path)
    context = {
        "challenge": found,
        "original": found,
        "history": audit.history(found),
        "par": pars.par_of(found),
        "may_extend": rulings.may_extend(found),
        "games": found.count_ranked(),
        "waiting": [*rulings.waiting().values_list("challenge", flat=True)].count(found.pk),
    }
    return render(request, "organiser/challenge.html", context)


def get_challenge(key: int) -> Challenge:
    found = Challenge.objects.with_policy(is_public=True).filter(pk=key).first()
    if found is None:
        raise NotFoundError(_("There is no such challenge."))
    return found


def _handle_post(request: HttpRequest, actor: Player, found: Challenge) -> None:
    reason = reason_in(request)
    match request.POST.get("act"):
        case "reroll":
            planning.reroll(actor, found)
        case "extend" if found.policy.is_run_by_organisers:
            rulings.extend(actor, found, cleaned(ExtensionForm(request.POST))["closes_at"], reason)
        case "annul" | "restore" as act:
            rulings.annul(actor, found, annulled=act == "annul", reason=reason)
        case _other:
            raise malformed()
