"""Challenges, players and attempts, made through the product's own operations."""

import os
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.challenges import dailies
from games.challenges.challenges import save_challenge
from games.engine import Ranking, parse_action, result_order
from games.fair_play import rulings
from games.models import (
    Attempt,
    Challenge,
    Entrant,
    Race,
    Round,
    Ruling,
    Sighting,
    StockDeal,
    Summary,
    Tournament,
)
from games.models.challenge import random_seed
from games.play import action_log, attempts
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player
from games.races import lifecycle, lobby
from tests.support.processes import write_lock
from tests.vectors import SOLUTIONS

PASSWORD = "a sound passphrase"
WIN = SOLUTIONS["maze", "1"]
"""These moves win the challenge that `make_challenge` makes by default, in 59 moves."""


def make_challenge(slug="cup", game="maze", seed="1", opens_in=timedelta(hours=-1), **fields):
    opens_at = timezone.now() + opens_in
    challenge = Challenge(
        slug=slug, game=game, opens_at=opens_at, closes_at=opens_at + timedelta(hours=2), **fields
    )
    challenge.deal_from(seed)
    save_challenge(challenge)
    return challenge


def make_dailies(day=None, games=None):
    """A day's dailies, without waiting for the solver to approve their seeds."""
    games = games or settings.DAILY_GAMES
    return [dailies.create(game, day or dailies.today(), random_seed()) for game in games]


def make_account(name="Ada", **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def make_organiser(name="Olga"):
    organiser = Player.objects.filter(username=name).first() or make_account(name, is_staff=True)
    organiser.groups.add(Group.objects.get(name="Organisers"))
    return organiser


def rule(attempt, ruling):
    rulings.rule(make_organiser("Judge"), attempt, Ruling(ruling))
    attempt.refresh_from_db()


def play(attempt, actions, time_ms=1000):
    """Store actions as a socket would, each with this clock."""
    position = action_log.position_of(attempt)
    for action in map(parse_action, actions):
        position = position.apply(action)
        step = action_log.Step(attempt.pk, action, Summary.of(position, time_ms))
        assert action_log.store([step]) == [True]
    attempt.refresh_from_db()
    return attempt


def attempt_by(player, challenge, actions=(), time_ms=1000):
    """The attempt of a player, or of a new guest with this name, after these actions."""
    player = create_guest(player) if isinstance(player, str) else player
    return play(attempts.start(player, challenge), actions, time_ms)


def let_pass(**duration):
    """Move everything stored back in time, which is the same as time passing."""
    by = timedelta(**duration)
    for model, names in {
        Challenge: ["opens_at", "closes_at"],
        Attempt: ["started_at", "active_at", "deadline"],
        Sighting: ["at"],
        Race: ["created_at", "starts_at", "due_at"],
        Entrant: ["seen_at"],
        Round: ["opens_at", "closes_at", "scored_until"],
    }.items():
        model.objects.update(**{name: F(name) - by for name in names})
    Tournament.objects.update(revision=F("revision") + 1)


def stock_up(count=1, game="maze"):
    """Add deals for races to the stock. In Maze, `WIN` wins each of them."""
    StockDeal.objects.bulk_create(StockDeal(game=game, seed="1") for _ in range(count))


def make_race(*players, game="maze", **terms):
    """A race that has just started, and these players' attempts at it."""
    stock_up(game=game)
    race = lobby.open_race(players[0], Race(game=game, **terms))
    for player in players:
        lobby.enter(player, race)
    for player in players:
        lobby.enter(player, race, ready=True)
    Race.objects.filter(pk=race.pk).update(starts_at=timezone.now())
    race = lifecycle.advance(lobby.get_race(race.pk, players[0]))
    return race, [race.challenge.attempts.get(player=player) for player in players]


def let_close():
    let_pass(minutes=61)


def let_become_final():
    let_pass(minutes=91)


def api_client(player=None):
    headers = {"Authorization": f"Bearer {issue_token(player)}"} if player else {}
    return Client(enforce_csrf_checks=True, headers=headers)


def browser_client(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


def locked_database():
    return write_lock(os.environ.get("DATABASE_URL") or Path(connection.settings_dict["NAME"]))


def made_up_result(challenge, player, **facts):
    """An unsaved ranked attempt with this status, moves, time and progress, and with no log."""
    return Attempt(
        **facts,
        **{f"{by}_order": result_order(by, **facts) for by in Ranking},
        **{name: getattr(challenge, name) for name in ("game", "seed", "deal")},
        challenge=challenge,
        player=player,
        ranked=True,
        undo_costs=True,
        started_at=challenge.opens_at,
        active_at=challenge.opens_at,
        seq=facts["moves"],
        board=challenge.deal,
        redeals=0,
        can_undo=False,
    )
