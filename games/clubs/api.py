"""The API routes for clubs."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Body, Field, Query, Router
from pydantic import AwareDatetime, BaseModel

from games.analysis import pars
from games.challenges.api import ChallengeOut
from games.lib.links import share_link
from games.lib.paging import Pager
from games.players.models import Membership, Role
from games.web import auth
from games.web.schemas import Input, KnownGame, Paging, PlayerOut, responses

from . import club_challenges, clubs

router = Router(tags=["clubs"], auth=auth.PLAYERS)

_ERRORS = (401, 403, 404)


class ClubOut(BaseModel):
    id: str
    name: str
    role: Role = Field(description="The caller's.")
    members: int
    invitation: str | None = Field(description="Null if it is revoked, or to a plain member.")
    invitation_link: str | None

    @classmethod
    def of(cls, request: HttpRequest, member: Membership) -> "ClubOut":
        club = member.club
        is_shown = member.moderates and club.invitation is not None
        return cls(
            id=club.pk,
            name=club.name,
            role=Role(member.role),
            members=club.memberships.count(),
            invitation=club.invitation if is_shown else None,
            invitation_link=share_link(request, club.invitation_path) if is_shown else None,
        )


class ClubsOut(BaseModel):
    items: list[ClubOut]
    next: str | None


class MemberOut(BaseModel):
    player: PlayerOut
    role: Role
    joined_at: datetime


class MembersOut(BaseModel):
    items: list[MemberOut]
    next: str | None


class DoneOut(BaseModel):
    done: bool = True


class NameIn(Input):
    name: str


class InvitationIn(Input):
    invitation: str


class RoleIn(Input):
    role: Role = Field(strict=False)


class TitleIn(Input):
    title: str


class ClubChallengeIn(Input):
    game: KnownGame
    title: str = ""
    hours: int = Field(24, ge=1, le=clubs.MAX_HOURS)
    opens_at: Annotated[AwareDatetime, Field(strict=False)] | None = Field(
        None, description="For moderators. Now if left out."
    )
    options: list[Literal["accounts_only", "unlisted", "no_undo", "no_hint", "golf"]] = Field(
        [], description="For moderators."
    )


@router.get("/clubs", response=responses(ClubsOut, 400, 401))
def list_clubs(request: HttpRequest, query: Query[Paging]) -> ClubsOut:
    """The caller's clubs. There is no list of others."""
    page = Pager(clubs.memberships_of(auth.player(request)), "id").page(query.cursor, query.limit)
    return ClubsOut(items=[ClubOut.of(request, each) for each in page.items], next=page.next)


@router.post(
    "/clubs",
    response=responses(ClubOut, 400, 401, 403, 409),
    operation_id="games_api_clubs_found_club",
)
def create_club(request: HttpRequest, payload: Body[NameIn]) -> ClubOut:
    return ClubOut.of(request, clubs.create_club(auth.player(request), payload.name))


@router.post("/clubs/join", response=responses(ClubOut, 400, 409, *_ERRORS))
def join_club(request: HttpRequest, payload: Body[InvitationIn]) -> ClubOut:
    return ClubOut.of(request, clubs.join(auth.player(request), payload.invitation))


@router.get("/clubs/{club_id}", response=responses(ClubOut, 401, 404))
def club(request: HttpRequest, club_id: str) -> ClubOut:
    return ClubOut.of(request, _member(request, club_id))


@router.patch("/clubs/{club_id}", response=responses(ClubOut, 400, *_ERRORS))
def rename_club(request: HttpRequest, club_id: str, payload: Body[NameIn]) -> ClubOut:
    """For the owner."""
    clubs.rename(_member(request, club_id), payload.name)
    return club(request, club_id)


@router.delete("/clubs/{club_id}", response=responses(DoneOut, *_ERRORS))
def close_club(request: HttpRequest, club_id: str) -> DoneOut:
    """For the owner: end every membership, for good."""
    clubs.close(_member(request, club_id))
    return DoneOut()


@router.post("/clubs/{club_id}/invitation", response=responses(ClubOut, *_ERRORS))
def renew_invitation(request: HttpRequest, club_id: str) -> ClubOut:
    """For moderators: replace the invitation with a new one."""
    clubs.set_invitation(_member(request, club_id), is_open=True)
    return club(request, club_id)


@router.delete("/clubs/{club_id}/invitation", response=responses(ClubOut, *_ERRORS))
def revoke_invitation(request: HttpRequest, club_id: str) -> ClubOut:
    """For moderators."""
    clubs.set_invitation(_member(request, club_id), is_open=False)
    return club(request, club_id)


@router.get("/clubs/{club_id}/members", response=responses(MembersOut, 400, 401, 404))
def members(request: HttpRequest, club_id: str, query: Query[Paging]) -> MembersOut:
    rows = _member(request, club_id).club.memberships.select_related("player")
    page = Pager(rows, "id").page(query.cursor, query.limit)
    items = [
        MemberOut(player=PlayerOut.of(each.player), role=Role(each.role), joined_at=each.joined_at)
        for each in page.items
    ]
    return MembersOut(items=items, next=page.next)


@router.patch(
    "/clubs/{club_id}/members/{player_id}", response=responses(DoneOut, 400, 409, *_ERRORS)
)
def appoint(request: HttpRequest, club_id: str, player_id: int, payload: Body[RoleIn]) -> DoneOut:
    """For the owner, who becomes a moderator on appointing another owner."""
    clubs.appoint(_member(request, club_id), player_id, payload.role)
    return DoneOut()


@router.delete("/clubs/{club_id}/members/{player_id}", response=responses(DoneOut, 400, *_ERRORS))
def remove_member(request: HttpRequest, club_id: str, player_id: int) -> DoneOut:
    """Remove someone of a lower role or, with the caller's own id, leave."""
    member = _member(request, club_id)
    if player_id == member.player_id:
        clubs.leave(member)
    else:
        clubs.remove(member, player_id)
    return DoneOut()


@router.post(
    "/clubs/{club_id}/challenges",
    response=responses(ChallengeOut, 400, *_ERRORS),
    exclude_unset=True,
    operation_id="games_api_clubs_hold_challenge",
)
def create_club_challenge(
    request: HttpRequest, club_id: str, payload: Body[ClubChallengeIn]
) -> ChallengeOut:
    """A challenge for the club alone. A moderator may schedule it ahead, and give it options."""
    member, game, title = _member(request, club_id), payload.game, payload.title
    if payload.opens_at or payload.options:
        now = timezone.now()
        opens_at = max(payload.opens_at or now, now)
        club_challenges.check_opening(opens_at)
        closes_at = opens_at + timedelta(hours=payload.hours)
        terms = club_challenges.Terms(game, title, opens_at, closes_at, frozenset(payload.options))
        challenge = club_challenges.schedule(member, terms)
    else:
        challenge = clubs.create_club_challenge(member, game, title, payload.hours)
    return ChallengeOut.of(challenge, pars.par_of(challenge))


@router.patch(
    "/clubs/{club_id}/challenges/{slug}",
    response=responses(ChallengeOut, 400, *_ERRORS),
    exclude_unset=True,
)
def rename_club_challenge(
    request: HttpRequest, club_id: str, slug: str, payload: Body[TitleIn]
) -> ChallengeOut:
    """For moderators."""
    challenge = club_challenges.rename(_member(request, club_id), slug, payload.title)
    return ChallengeOut.of(challenge, pars.par_of(challenge))


@router.post(
    "/clubs/{club_id}/challenges/{slug}/close",
    response=responses(ChallengeOut, *_ERRORS),
    exclude_unset=True,
)
def close_club_challenge(request: HttpRequest, club_id: str, slug: str) -> ChallengeOut:
    """For moderators: close it now. Games under way get the usual time to finish."""
    challenge = club_challenges.close(_member(request, club_id), slug)
    return ChallengeOut.of(challenge, pars.par_of(challenge))


@router.delete("/clubs/{club_id}/challenges/{slug}", response=responses(DoneOut, *_ERRORS))
def delete_club_challenge(request: HttpRequest, club_id: str, slug: str) -> DoneOut:
    """For moderators: delete it with all of its games, for good."""
    club_challenges.delete(_member(request, club_id), slug)
    return DoneOut()


def _member(request: HttpRequest, club_id: str) -> Membership:
    return clubs.get_membership(auth.player(request), club_id)
