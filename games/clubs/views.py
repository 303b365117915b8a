"""The pages for creating, joining and running a club. Its front page is in leaderboard.home."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.challenges.forms import ScheduleForm, usual_times
from games.lib.errors import InvalidError
from games.lib.paging import Pager
from games.lib.refusals import malformed
from games.models.challenge import OPTIONS
from games.players import names
from games.players.identity import current_player
from games.players.models import Membership, Role
from games.races import lobby
from games.races.forms import ClubRaceForm
from games.web.forms import cleaned, errors_as_messages, player_from_form

from . import club_challenges, clubs
from .forms import ClubChallengeForm

MEMBERS_PER_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with errors_as_messages(request):
            name = names.clean_title(request.POST.get("name", ""), clubs.NAME_LENGTH)
            return redirect(clubs.create_club(player_from_form(request), name).club)
    context = {"memberships": clubs.memberships_of(current_player(request))}
    return render(request, "clubs/clubs.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    club = clubs.club_of_invitation(code)
    if request.method == "POST":
        with errors_as_messages(request):
            clubs.join(player_from_form(request), code)
    if clubs.memberships_of(current_player(request)).filter(club=club).exists():
        return redirect(club)
    return render(request, "clubs/invitation.html", {"club": club})


@require_safe
@never_cache
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    member = _member(request, club_id)
    pager = Pager(member.club.memberships.select_related("player"), "id")
    page = pager.page(request.GET.get("cursor"), MEMBERS_PER_PAGE)
    context = {"member": member, "club": member.club, "members": page.items, "next": page.next}
    return render(request, "clubs/members.html", context)


@require_POST
def change_member(request: HttpRequest, club_id: str, player_id: int) -> HttpResponse:
    member, role = _member(request, club_id), request.POST.get("role")
    with errors_as_messages(request):
        if role in Role.values:
            clubs.appoint(member, player_id, Role(role))
        elif "remove" in request.POST:
            clubs.remove(member, player_id)
            if member.club.invitation:
                note = _("Removed. To keep them from coming back, replace the invitation link.")
                messages.success(request, note)
        else:
            raise malformed()
    return redirect("club-members", club_id)


@require_POST
def set_invitation(request: HttpRequest, club_id: str) -> HttpResponse:
    clubs.set_invitation(_member(request, club_id), is_open="revoke" not in request.POST)
    messages.success(request, _("No earlier link works any more."))
    return redirect("club", club_id)


@require_POST
def rename(request: HttpRequest, club_id: str) -> HttpResponse:
    with errors_as_messages(request):
        clubs.rename(_member(request, club_id), request.POST.get("name", ""))
    return redirect("club-members", club_id)


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    clubs.leave(_member(request, club_id))
    return redirect("clubs")


@require_POST
def close(request: HttpRequest, club_id: str) -> HttpResponse:
    clubs.close(_member(request, club_id))
    return redirect("clubs")


@require_POST
def create_club_challenge(request: HttpRequest, club_id: str) -> HttpResponse:
    member = _member(request, club_id)
    with errors_as_messages(request):
        return redirect(
            clubs.create_club_challenge(member, **cleaned(ClubChallengeForm(request.POST)))
        )
    return redirect(member.club)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def schedule_challenge(request: HttpRequest, club_id: str, slug: str | None = None) -> HttpResponse:
    """A moderator's form for a new challenge, or for one that has not opened."""
    member = _member(request, club_id)
    clubs.check_role(member, Role.MODERATOR)
    edited = club_challenges.get_own(member, slug) if slug else None
    if edited:
        club_challenges.check_not_opened(edited)
    heading = str(edited) if edited else _("New challenge")
    data = request.POST if request.method == "POST" else None
    form = ScheduleForm(data, instance=edited, initial={} if edited else usual_times())
    if form.is_valid():
        chosen = form.cleaned_data
        options = frozenset(name for name in OPTIONS if chosen[name])
        terms = club_challenges.Terms(
            chosen["game"], chosen["title"], chosen["opens_at"], chosen["closes_at"], options
        )
        try:
            if slug:
                return redirect(club_challenges.reschedule(member, slug, terms))
            return redirect(club_challenges.schedule(member, terms))
        except InvalidError as refusal:
            form.add_error(None, refusal.message)
    context = {"club": member.club, "form": form, "heading": heading}
    return render(request, "clubs/schedule.html", context)


@require_POST
def change_club_challenge(request: HttpRequest, club_id: str, slug: str) -> HttpResponse:
    member = _member(request, club_id)
    with errors_as_messages(request):
        if "delete" in request.POST:
            club_challenges.delete(member, slug)
            messages.success(request, _("The challenge has been deleted."))
            return redirect(member.club)
        if "close" in request.POST:
            club_challenges.close(member, slug)
        elif "title" in request.POST:
            club_challenges.rename(member, slug, request.POST["title"])
        else:
            raise malformed()
    return redirect("challenge", slug)


@require_POST
def create_club_race(request: HttpRequest, club_id: str) -> HttpResponse:
    member = _member(request, club_id)
    with errors_as_messages(request):
        race = ClubRaceForm(request.POST).unsaved_race(member.club)
        return redirect(lobby.open_race(member.player, race, plays=not race.host_starts))
    return redirect(member.club)


def _member(request: HttpRequest, club_id: str) -> Membership:
    return clubs.get_membership(current_player(request), club_id)
