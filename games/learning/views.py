"""The pages that list the games, and show a game's rules, its lesson and its example deal."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import engine
from games.challenges import dailies
from games.engine import GAMES, DeclaredGame
from games.lib.errors import ForbiddenError, NotFoundError
from games.play import secrecy
from games.play.participation import participations_of
from games.players.identity import current_player
from games.web.forms import game_named

from .examples import WALKTHROUGHS
from .guides import guide_to


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "learning/games.html", {"games": GAMES.values()})


@require_safe
def rules(request: HttpRequest, game: str | None = None) -> HttpResponse:
    if game is None:
        return redirect("games")
    found = game_named(game)
    return render(request, "learning/rules.html", {"game": found, "guide": guide_to(found)})


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    context = lesson_context(game_named(game))
    daily = [each for each in dailies.todays() if each.game == game]
    participations = participations_of(current_player(request), daily)
    context["dailies"] = list(zip(daily, participations, strict=True))
    return render(request, "learning/lesson.html", context)


def lesson_context(game: DeclaredGame) -> dict[str, Any]:
    """What a lesson's page shows to everyone, which is also all that it shows offline."""
    guide = guide_to(game)
    board, steps, seed = guide.lesson()
    return {
        "game": game,
        "guide": guide,
        "lesson": {
            "board": board,
            "seed": seed,
            "actions": [str(action) for action, _text in steps],
            "instructions": [text for _action, text in steps],
        },
    }


@require_safe
def example(request: HttpRequest, game: str) -> HttpResponse:
    if game not in WALKTHROUGHS:
        raise NotFoundError(_("There is no such example."))
    rules, walkthrough = engine.get_game(game), WALKTHROUGHS[game]
    if rules.example and secrecy.secret_challenges(game, engine.format_board(rules.example)):
        raise ForbiddenError(
            "not_final", _("The solver names no move of this deal until its challenge is final.")
        )
    lines = {
        "board": rules.example,
        "opening": list(walkthrough.opening),
        "reasons": list(walkthrough.opening.values()),
        "shortest": walkthrough.shortest,
    }
    return render(request, "learning/example.html", {"game": rules, "lines": lines})
