"""The rules of each game, and its lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import GAMES, Game
from games.errors import NotFoundError
from games.lessons import LESSONS
from games.operations import dailies
from games.operations.standing import standings
from games.players.identity import current_player


@require_safe
def rules(request: HttpRequest, game: str | None = None) -> HttpResponse:
    if game is None:
        return redirect("rules", next(iter(GAMES)))
    return render(request, "games/rules.html", {"game": _game(game), "games": GAMES.values()})


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    found = _game(game)
    board, steps = LESSONS[game]
    daily = [each for each in dailies.todays() if each.game == game]
    context = {
        "game": found,
        "lesson": {"board": board.split(), "moves": [*steps], "instructions": [*steps.values()]},
        "dailies": list(zip(daily, standings(current_player(request), daily), strict=True)),
    }
    return render(request, "games/lesson.html", context)


def _game(name: str) -> Game:
    if name not in GAMES:
        raise NotFoundError(_("There is nothing at this address."))
    return GAMES[name]
