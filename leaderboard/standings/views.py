"""The page of standings."""

from datetime import date, timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.models import Challenge
from leaderboard.models import Total
from leaderboard.ranking import spreadsheets
from leaderboard.ranking.views import (
    choose_game,
    cohort_choices,
    cohort_of,
    count_download,
    no_such_table,
    page_context,
)

from . import standings
from .standings import Period

_A_DAY = timedelta(days=1)


@require_safe
@never_cache
def standings_page(request: HttpRequest, as_csv: bool = False) -> HttpResponseBase:
    cohort, today = cohort_of(request), dailies.today()
    all_time = Total.objects.filter(period=Period.ALL)
    game, games = choose_game(request, cohort.narrow(all_time), as_csv)
    try:
        period = Period(request.GET.get("period", Period.WEEK))
        day = date.fromisoformat(request.GET.get("day", str(today)))
    except ValueError:
        raise no_such_table() from None
    if not date(2000, 1, 1) <= day <= today:
        raise no_such_table()
    table = standings.table(game.name, period, day, cohort)
    if as_csv:
        count_download(request)
        header = [_("Rank"), _("Player"), _("Days played"), _("Points")]
        rows = (
            [rank, each.player.label, each.days, each.points]
            for rank, each in table.all_rows("days")
        )
        return spreadsheets.download(f"{game.name}-{period.key(day)}", header, rows)
    context = {
        **page_context(request, game, games, table),
        **cohort_choices(request, cohort, all_time.filter(game=game.name)),
        "period": period.value,
        "for_a_win": standings.POINTS_PER_WIN,
        "for_a_board": standings.POINTS_PER_BOARD,
        "for_progress": standings.POINTS_FOR_PROGRESS,
    }
    if span := period.span(day):
        oldest = Challenge.objects.aggregate(day=Min("day"))["day"] or today
        context["first"], context["last"] = first, last = span
        context["earlier"] = str(first - _A_DAY) if oldest < first else None
        context["later"] = str(last + _A_DAY) if last < today else None
    return render(request, "leaderboard/standings/standings.html", context)
