from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from games.accounts import purging
from games.accounts.purging import purge
from games.analysis import pars
from games.models import Attempt, Challenge, LoggedAction
from games.play import attempts
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_pass,
    make_account,
    make_challenge,
    play,
)
from tests.support.positions import moves_of

pytestmark = pytest.mark.django_db


def idle_for(days):
    let_pass(days=days)
    Player.objects.update(date_joined=F("date_joined") - timedelta(days=days))


def practise(player, actions=WIN[:2]):
    return play(attempts.start_practice(player, "maze", seed="1"), actions)


def names():
    return set(Player.objects.values_list("username", flat=True))


def test_an_idle_guest_goes_with_all_they_had_after_90_days_and_not_before(monkeypatch):
    monkeypatch.setattr(purging, "_BATCH_SIZE", 2)
    for _ in range(5):
        issue_token(practise(create_guest(), WIN).player)
    idle_for(89)
    assert purge() == (0, 0)
    idle_for(2)
    assert purge() == (5, 0)
    assert (names(), LoggedAction.objects.count()) == (set(), 0)


def test_whoever_has_anything_to_lose_stays():
    make_account("account")
    returned = create_guest("returned")
    deal = practise(create_guest("holds a par"), WIN)
    pars.record("maze", deal.deal, moves_of(WIN), set_by=deal.player)
    attempt_by("ranked", make_challenge(seed="2"), ["resign"])
    long = make_challenge("long", seed="3")
    Challenge.objects.filter(pk=long.pk).update(closes_at=timezone.now() + timedelta(days=365))
    attempts.give_up(create_guest("watching"), long)
    everyone = names()
    create_guest("idle")
    idle_for(100)
    practise(returned)
    assert purge() == (1, 0)
    assert names() == everyone


def test_only_practice_that_was_left_unfinished_goes():
    ada = make_account()
    practise(ada)
    finished, resumed = practise(ada, WIN), practise(ada)
    ranked = attempt_by(ada, make_challenge(), WIN[:1])
    idle_for(100)
    play(resumed, WIN[2:3])
    assert purge() == (0, 1)
    assert set(Attempt.objects.all()) == {finished, resumed, ranked}


def test_the_command_can_count_first_and_the_setting_can_keep_everything(settings, capsys):
    practise(create_guest())
    practise(make_account())
    idle_for(100)
    call_command("purge", "--dry-run")
    assert "Guests: 1. Other players' practice games: 1." in capsys.readouterr().out
    settings.PURGE_DAYS = 0
    call_command("purge")
    assert Attempt.objects.count() == 2


def test_expired_sessions_go():
    browser_client(make_account())
    Session.objects.update(expire_date=timezone.now())
    browser_client(make_account("Bob"))
    purge()
    assert Session.objects.count() == 1
