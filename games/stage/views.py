"""The stage itself, and the page on which a host sets it up."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.lib.links import share_link
from games.lib.refusals import malformed
from games.models import Race, Tournament
from games.models.race import STAGE_DELAY, StageCards
from games.players.identity import current_player
from games.races import hosting, lobby
from games.tournaments import tournaments
from games.web.forms import errors_as_messages

from . import links, race_scenes, scenes, screens, tournament_scenes


@require_safe
@never_cache
def stage(request: HttpRequest, secret: str, fragment: bool = False) -> HttpResponse:
    """The link carries the host's language, since the projector's browser may have another."""
    language = request.GET.get("lang", "")
    is_known = language in dict(settings.LANGUAGES)
    with translation.override(language if is_known else translation.get_language()):
        shown, showing = links.shown_by(secret), screens.boards_on_screen(request)
        if isinstance(shown, Tournament):
            scene = tournament_scenes.scene_of(shown, showing)
        else:
            race = race_scenes.followed(shown)
            delay = scenes.delay_of(race.stage_cards, race.stage_delay)
            scene = race_scenes.scene_of(race, delay=delay, showing=showing)
        if fragment:
            return screens.render_scene(request, scene)
        return screens.render_screen(request, scene, _path("stage-scene", secret))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_up_race(request: HttpRequest, race_id: str) -> HttpResponse:
    race = lobby.get_race(race_id, current_player(request))
    host = hosting.require_host(current_player(request), race)
    if request.method != "POST":
        return _set_up_page(request, race, race.get_absolute_url())
    with errors_as_messages(request):
        if "replace" in request.POST:
            hosting.replace_stage_link(host, race)
        elif (cards := _chosen_cards(request)) != race.stage_cards:
            hosting.change_terms(host, race, {"stage_cards": cards})
        _confirm(request)
    return redirect("race-stage", race.pk)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_up_tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    host = current_player(request)
    tournament = tournaments.get_tournament(tournament_id, host)
    tournaments.require_host(host, tournament.club_id)
    assert host
    if request.method != "POST":
        return _set_up_page(request, tournament, reverse("tournament-host", args=[tournament.pk]))
    if "replace" in request.POST:
        links.replace_link(host, tournament)
    else:
        links.set_cards(host, tournament, _chosen_cards(request))
    _confirm(request)
    return redirect("tournament-stage", tournament.pk)


def _set_up_page(request: HttpRequest, event: Race | Tournament, back: str) -> HttpResponse:
    race = event if isinstance(event, Race) else None
    context = {
        "event": event,
        "race": race,
        "back": back,
        "link": event.stage_secret and share_link(request, _path("stage", event.stage_secret)),
        "delay": race.stage_delay if race else STAGE_DELAY,
    }
    return render(request, "stage/set_up.html", context)


def _path(name: str, secret: str) -> str:
    return f"{reverse(name, args=[secret])}?lang={translation.get_language()}"


def _chosen_cards(request: HttpRequest) -> StageCards:
    if request.POST.get("cards") not in StageCards.values:
        raise malformed()
    return StageCards(request.POST["cards"])


def _confirm(request: HttpRequest) -> None:
    is_replaced = "replace" in request.POST
    messages.success(request, _("No earlier link works any more.") if is_replaced else _("Saved."))
