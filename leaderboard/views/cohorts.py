from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games.operations import clubs
from games.players.identity import current_player
from leaderboard.cohorts import Cohort


def cohort_of(request: HttpRequest) -> Cohort:
    query = request.GET
    return Cohort.chosen_by(current_player(request), query.get("club"), bool(query.get("bots")))


def cohort_choices(request: HttpRequest, cohort: Cohort, rows: QuerySet[Any]) -> dict[str, Any]:
    """For cohorts.html. The bots are offered only if these rows hold some."""
    return {
        "cohort": cohort,
        "memberships": clubs.memberships_of(current_player(request)),
        "has_bots": cohort.bots or rows.filter(by_bot=True).exists(),
    }
