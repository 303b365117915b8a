"""The page of ratings."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leaderboard.models import PROVISIONAL_GAMES, Rating
from leaderboard.ranking import spreadsheets
from leaderboard.ranking.views import (
    choose_game,
    cohort_choices,
    cohort_of,
    count_download,
    page_context,
)

from . import ratings


@require_safe
@never_cache
def ratings_page(request: HttpRequest, as_csv: bool = False) -> HttpResponseBase:
    cohort = cohort_of(request)
    game, games = choose_game(request, cohort.narrow(Rating.objects.all()), as_csv)
    table = ratings.table(game.name, cohort)
    if as_csv:
        count_download(request)
        header = [_("Rank"), _("Player"), _("Games"), _("Rating")]
        rows = (
            [rank, each.player.label, each.games, each.value]
            for rank, each in table.all_rows("games", "mu")
        )
        return spreadsheets.download(f"{game.name}-ratings", header, rows)
    context = {
        **page_context(request, game, games, table),
        **cohort_choices(request, cohort, Rating.objects.filter(game=game.name)),
        "start": ratings.START,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "leaderboard/ratings/ratings.html", context)
