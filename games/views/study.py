"""Pages for stepping through a game: a review, and the example."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import engine
from games.errors import ForbiddenError, NotFoundError
from games.examples import WALKTHROUGHS
from games.operations import access, reviews, secrecy
from games.players.identity import current_player


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: str) -> HttpResponse:
    view = access.view_attempt(current_player(request), attempt_id)
    reviews.check(view)
    attempt = view.attempt
    context = {"attempt": attempt, "challenge": attempt.challenge, "game": attempt.rules}
    return render(request, "games/review.html", context)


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
    return render(request, "games/example.html", {"game": rules, "lines": lines})
