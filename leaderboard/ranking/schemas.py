"""The query parameters that every ranked list in the API takes."""

from django.http import HttpRequest
from ninja import Field

from games.web import auth
from games.web.schemas import Paging

from .cohorts import Cohort


class CohortIn(Paging):
    club: str | None = Field(None, description="Rank only this club's members.")
    bots: bool = Field(False, description="Rank the bots, in place of people.")

    def cohort(self, request: HttpRequest) -> Cohort:
        return Cohort.chosen_by(auth.viewer(request), self.club, self.bots)
