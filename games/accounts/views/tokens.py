"""The pages for making and revoking API tokens, and for marking an account as a bot."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import personal_data
from games.players import identity, names
from games.web.forms import errors_as_messages
from games.web.repeated_forms import mark_as_done

from .own_account import signed_in

_NAME_LENGTH = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    """A new token is shown in the answer itself, so that it is never stored, even in a session."""
    player, secret = signed_in(request), None
    if request.method == "POST":
        with errors_as_messages(request):
            name = names.clean_title(request.POST.get("name", ""), _NAME_LENGTH)
            secret = identity.issue_token(player, name)
            mark_as_done(request)
    context = {
        "tokens": player.tokens.order_by("-pk"),
        "secret": secret,
        "has_ranked": player.attempts.filter(ranked=True).exists(),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    identity.revoke_tokens(signed_in(request).tokens.filter(pk=token_id))
    return redirect("tokens")


@require_POST
@login_required
def become_bot(request: HttpRequest) -> HttpResponse:
    with errors_as_messages(request):
        personal_data.become_bot(signed_in(request))
    return redirect("tokens")
