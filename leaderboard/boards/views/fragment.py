"""The leaderboards on a challenge's page, which are rendered once for all who read them."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.analysis import pars
from games.clubs import clubs
from games.engine import Ranking
from games.lib import cache
from games.models import Challenge
from games.players.identity import current_player
from games.titles import RANKING_TITLES
from leaderboard.boards import outline
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.ranking.views import cohort_of

from . import rows
from .rows import OwnRow, RenderedPage


class BoardsFragment:
    """The caller must have checked that the reader may see the challenge."""

    def __init__(self, request: HttpRequest, challenge: Challenge) -> None:
        self._request, self._challenge = request, challenge
        self._reader, self._cohort = current_player(request), cohort_of(request)
        # The reader's result is read first, so that whatever is read later includes it.
        self._own = outline.own_result(challenge, self._cohort, self._reader)
        self._outline = outline.outline_of(challenge, self._cohort, self._own)
        self._has_bots = self._cohort.bots or outline.has_bots(challenge)
        self._memberships = clubs.list_memberships(self._reader)
        self.par, self.size = pars.par_of(challenge), self._outline.size

    @property
    def version(self) -> object:
        """Everything that the shared HTML shows, or a fact that changes with it."""
        challenge, setter = self._challenge, self.par.set_by
        return (
            [getattr(challenge, field.attname) for field in Challenge._meta.concrete_fields],
            (challenge.phase, self.size, self._has_bots, self._outline.leaders),
            (self.par.par, self.par.proven, self.par.unwinnable),
            setter and (setter.name, setter.is_bot),
            [each.club.name for each in self._memberships],
        )

    def html(self) -> SafeString:
        query = self._request.GET
        if query.keys() <= {"club", "bots"}:
            club_ids = [each.club_id for each in self._memberships]
            key = cache.boards_key(self._challenge.pk, query.urlencode(), club_ids)
            html, first_ranks = cache.get_or_set(key, self._render, version=self.version)
        else:
            html, first_ranks = self._render()
        if self._own:
            own_row = OwnRow(self._own, self._challenge, self.par)
            for by, rank in self._outline.own_ranks.items():
                html = own_row.put_in(html, by, rank, first_ranks[by])
        return SafeString(html)

    def _render(self) -> tuple[str, dict[Ranking, int]]:
        """Return the shared HTML, and the rank with which each board's page begins."""
        pages = {by: self._page(by) for by in self._challenge.policy.rankings}
        context = {
            "challenge": self._challenge,
            "tables": [self._table(by, page) for by, page in pages.items()],
            "size": self.size,
            "par": self.par,
            "cohort": self._cohort,
            "memberships": self._memberships,
            "has_bots": self._has_bots,
            # The request is here for its query string. These hide what else it would bring.
            "user": None,
            "csrf_token": None,
        }
        html = render_to_string("leaderboard/boards/boards.html", context, self._request)
        return html, {by: page.first_rank for by, page in pages.items()}

    def _table(self, by: Ranking, page: RenderedPage) -> dict[str, Any]:
        return {
            "by": by.value,
            "heading": RANKING_TITLES[by],
            "podium": page.podium,
            "rows": [rows.mark(by, "above"), *page.rows, rows.mark(by, "below")],
            "is_all_podium": bool(page.podium) and not page.rows,
            "previous": self._link(by, page.previous),
            "next": self._link(by, page.next),
        }

    def _page(self, by: Ranking) -> RenderedPage:
        """The first page's rows are kept apart, since most new results leave them as they are."""
        if cursor := self._request.GET.get(by):
            return self._render_page(by, cursor)
        challenge, club = self._challenge, self._cohort.club
        key = cache.board_rows_key(challenge.pk, by, club.pk if club else None, self._cohort.bots)
        version = (self._outline.leaders[by], rows.version_of(challenge, self.par))
        return cache.get_or_set(key, partial(self._render_page, by, None), version=version)

    def _render_page(self, by: Ranking, cursor: str | None) -> RenderedPage:
        board = Leaderboard(self._challenge, by, self._cohort)
        return RenderedPage.of(board.rows_page(cursor, outline.ROWS_PER_PAGE), by, self._challenge)

    def _link(self, by: Ranking, cursor: str | None) -> str | None:
        """The query string that changes one leaderboard's page and keeps the other's.

        It also names the leaderboard for a narrow screen to show.
        """
        if cursor is None:
            return None
        query = self._request.GET.copy()
        query[by], query["by"] = cursor, by
        return f"?{query.urlencode()}"
