"""The pages on which a host makes a tournament and changes its plan."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.challenges import dailies
from games.clubs import clubs
from games.lib.errors import ConflictError, InvalidError
from games.players.identity import current_player
from games.tournaments import hosting, rounds, tournaments
from games.tournaments.forms import RoundForm, StageForm, TournamentForm
from games.tournaments.plans import RoundPlan
from games.tournaments.schedules import ScheduleError
from games.web.forms import cleaned, errors_as_messages

from .base import hosted


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def create(request: HttpRequest) -> HttpResponse:
    club = clubs.club_of_member(current_player(request), request.GET.get("club"))
    host = tournaments.require_host(current_player(request), club.pk if club else None)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = TournamentForm(*sent, initial={"game": dailies.daily_games()[0].name})
    if form.is_valid():
        with _errors_on(form):
            schedule, data = form.schedule(), form.cleaned_data
            made = hosting.create(
                host, data["title"], schedule.stages, club=club, bots=data["bots"]
            )
            for warning in schedule.warnings:
                messages.warning(request, warning)
            return redirect("tournament-host", made.pk)
    return render(request, "tournaments/new.html", {"form": form, "club": club})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_round(request: HttpRequest, tournament_id: str, key: int) -> HttpResponse:
    host, state = hosted(request, tournament_id)
    round_ = state.round_with_id(key)
    if round_.challenge and request.method != "POST":
        return redirect("round", tournament_id, key)
    context = {"tournament": state.tournament, "round": round_}
    save = partial(rounds.change, host, round_)
    return _round_form(request, RoundForm.initial_of(round_), save, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def add_round(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    """The form starts from the terms of the round that the new one will follow."""
    host, state = hosted(request, tournament_id)
    before = [each for each in state.rounds if each.stage.number <= number] or state.rounds
    initial = RoundForm.initial_of(before[-1]) | {"opens_at": None, "closes_at": None}
    save = partial(rounds.add, host, state.tournament, number)
    return _round_form(request, initial, save, {"tournament": state.tournament})


@require_POST
def change_stage(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    host, state = hosted(request, tournament_id)
    with errors_as_messages(request):
        terms = cleaned(StageForm(request.POST))
        terms["halves"] &= terms["advance"] is None
        rounds.change_stage(host, state.tournament, number, **terms)
    return redirect("tournament-host", tournament_id)


def _round_form(
    request: HttpRequest,
    initial: dict[str, Any],
    save: Callable[[RoundPlan], object],
    context: dict[str, Any],
) -> HttpResponse:
    form = RoundForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with _errors_on(form):
            save(form.plan())
            return redirect("tournament-host", context["tournament"].pk)
    moments = {name: initial[name] for name in ("opens_at", "closes_at") if not form.is_bound}
    return render(
        request, "tournaments/round_form.html", {"form": form, "moments": moments, **context}
    )


@contextmanager
def _errors_on(form: forms.Form) -> Iterator[None]:
    """Show a refusal above the form, which keeps what was typed."""
    try:
        yield
    except ScheduleError as refusal:
        form.add_error(None, forms.ValidationError(refusal.faults))
    except (InvalidError, ConflictError) as refusal:
        form.add_error(None, refusal.message)
