"""The host's list of entrants."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.lib.errors import InvalidError
from games.lib.paging import Pager
from games.lib.refusals import malformed
from games.models import Tournament
from games.players import names
from games.players.models import Player
from games.tournaments import entries
from games.web.forms import errors_as_messages

from .base import hosted

ENTRANTS_PER_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    host, state = hosted(request, tournament_id)
    found = state.tournament
    if request.method == "POST":
        with errors_as_messages(request):
            _act(request, host, found)
        return redirect(request.get_full_path())
    sought = request.GET.get("name", "").replace("\0", "")
    rows = found.entries.filter(player__is_deleted=False).select_related("player")
    rows = rows.filter(player__name_key__contains=names.key(sought))
    page = Pager(rows, "id").page(request.GET.get("cursor"), ENTRANTS_PER_PAGE)
    context = {
        "tournament": found,
        "state": state,
        "entries": page.items,
        "next": page.next,
        "sought": sought,
        "members": entries.members_not_entered(found) if found.club_id else [],
    }
    return render(request, "tournaments/entrants.html", context)


def _act(request: HttpRequest, host: Player, tournament: Tournament) -> None:
    form = request.POST
    if "remove" in form:
        entries.remove(host, tournament, _id(form["remove"]))
    elif "put_back" in form:
        entries.put_back(host, tournament, _id(form["put_back"]))
    else:
        count = entries.enter(host, tournament, _chosen(request, tournament))
        messages.success(request, _("Players entered: %d.") % count)


def _chosen(request: HttpRequest, tournament: Tournament) -> list[Player]:
    """The player who is named or, in a club, all of its members or the ticked ones."""
    form = request.POST
    if tournament.club_id is None:
        player = Player.objects.named(form.get("name", "").replace("\0", ""))
        if player is None or not player.is_active:
            raise InvalidError("invalid", _("There is no such player."))
        if player.is_bot and not tournament.bots:
            raise InvalidError("no_bots", _("This tournament is not open to bots."))
        return [player]
    members = entries.members_not_entered(tournament)
    ticked = set(form.getlist("member"))
    return [each for each in members if "everyone" in form or str(each.pk) in ticked]


def _id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise malformed()
    return int(text)
