"""Fills a benchmark's database. These run in `manage.py shell`, and print JSON."""

import json
import random
import secrets
import time
from datetime import date, timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.challenges import dailies
from games.engine import Status
from games.models import Attempt, Challenge, Race
from games.play import attempts
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player
from games.races import lobby
from games.tournaments import entries, scoring, tournaments
from leaderboard import recompute
from tests.benchmarks import history, routes
from tests.support.data import (
    WIN,
    browser_client,
    made_up_result,
    make_account,
    make_challenge,
    rule,
    stock_up,
)
from tests.support.tournaments import LIVE, WINDOW, Cup, stage


def _bearer(player):
    return {"Authorization": f"Bearer {issue_token(player)}"}


def _cookie(player):
    return {
        "Cookie": f"samedeal_session={browser_client(player).cookies['samedeal_session'].value}"
    }


@transaction.atomic
def players(count, game="maze"):
    """Create guests, each with a ranked attempt under way at a new challenge with the seed 1."""
    challenge = make_challenge(secrets.token_hex(4), game)
    guests = [create_guest() for _ in range(count)]
    print(json.dumps([[attempts.start(each, challenge).pk, _bearer(each)] for each in guests]))


def todays_dailies():
    """Make today's dailies, and print the slug of the one that `WIN` wins."""
    made = {game: dailies.create(game, dailies.today(), "1") for game in settings.DAILY_GAMES}
    print(json.dumps(made["maze"].slug))


@transaction.atomic
def regulars(count):
    """Create players who won a daily yesterday, and print their browsers' cookies."""
    daily = dailies.create("maze", dailies.today() - timedelta(days=1), "2")
    guests = [create_guest() for _ in range(count)]
    win = {"status": Status.WON, "moves": 70, "time_ms": 90_000, "progress": 48}
    Attempt.objects.bulk_create(made_up_result(daily, each, **win) for each in guests)
    jars = (browser_client(each).cookies for each in guests)
    print(json.dumps([{name: cookie.value for name, cookie in jar.items()} for jar in jars]))


def accounts(count, password):
    """Create accounts that all have one password."""
    names, hashed = [f"pupil-{number}" for number in range(count)], make_password(password)
    with transaction.atomic():
        for name in names:
            Player.objects.create(username=name, password=hashed)
    print(json.dumps(names))


def results(count):
    """Fill a leaderboard with made-up results and no logs. 70% won, and 10% resigned at once."""
    rng = random.Random(count)
    challenge = make_challenge(f"board-{count}")
    for start in range(0, count, 1000):
        names = [f"{count}-{number}" for number in range(start, min(start + 1000, count))]
        guests = Player.objects.bulk_create(Player(username=each, name_key=each) for each in names)
        Attempt.objects.bulk_create(_result(rng, challenge, each) for each in guests)
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.cursor().execute("VACUUM ANALYZE")  # PostgreSQL would soon do this by itself.
    ranked = challenge.attempts.order_by("moves_order")
    spread = [ranked[count * tenth // 10 - 1].player for tenth in range(1, 11)]
    print(json.dumps([_cookie(player) for player in spread]))


def _result(rng, challenge, player):
    luck = rng.random()
    moves = 55 + int(rng.lognormvariate(3.3, 0.7)) if luck < 0.9 else 0
    return made_up_result(
        challenge,
        player,
        status=Status.WON if luck < 0.7 else Status.RESIGNED,
        moves=moves,
        time_ms=int(rng.lognormvariate(12.6, 0.5)),
        progress=48 if luck < 0.7 else rng.randrange(5, 47) if moves else 3,
    )


def queries(path, headers):
    """Count the queries that one request makes."""
    with CaptureQueriesContext(connection) as made:
        assert Client().get(path, headers={**headers, "Host": "localhost"}).status_code == 200
    print(len(made))


def race(count):
    """Open a race of `count` players, in which all but the last are ready."""
    stock_up()
    guests = [create_guest() for _ in range(count)]
    opened = lobby.open_race(guests[-1], Race(game="maze", spectator_delay=5))
    for guest in guests[:-1]:
        lobby.enter(guest, opened, ready=True)
    print(json.dumps([opened.pk, [_bearer(each) for each in guests]]))


def score_and_rate(count):
    """Turn the challenge that `results` made into a final daily, and time its scoring."""
    day = date(2020, 1, 1) + timedelta(days=len(str(count)))
    times = {"opens_at": f"{day}T00:00Z", "closes_at": f"{day}T23:59Z"}
    Challenge.objects.filter(slug=f"board-{count}").update(day=day, **times)
    started = time.perf_counter()
    recompute.catch_up()
    print(time.perf_counter() - started)


def void_the_oldest(days):
    """Time one pass over so many dailies, which 100 of 200 regulars play, and then a ruling."""
    rng, crowd = random.Random(days), [create_guest() for _ in range(200)]
    first = date(2000 + days // 10, 1, 1)
    held = [dailies.create("maze", first + timedelta(days=day), "1") for day in range(days)]
    for daily in held:
        Attempt.objects.bulk_create(_result(rng, daily, each) for each in rng.sample(crowd, 100))

    def cpu_to_catch_up():
        started = time.process_time()
        recompute.catch_up()
        return time.process_time() - started

    one_pass = cpu_to_catch_up()
    rule(held[0].attempts.earliest("moves_order"), "void")
    print(json.dumps([cpu_to_catch_up(), one_pass]))


@transaction.atomic
def veteran(games):
    """Create an account with so many practice games of 59 moves."""
    player = make_account(f"Veteran {games}")
    template = attempts.start_practice(player, "maze", seed="1")
    for _ in range(games - 1):
        template.pk = secrets.token_hex(6)
        template.save(force_insert=True)
    _add_logs(player.attempts.all())
    print(json.dumps(_cookie(player)))


def logs(count):
    _add_logs(Attempt.objects.filter(challenge__slug=f"board-{count}"))
    print(0)


def _add_logs(games):
    """Give each attempt a log of 59 moves, which need not match its result."""
    keys = games.values_list("pk", flat=True)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO games_loggedaction (attempt_id, seq, action, time_ms, checksum) "
            "VALUES (%s, %s, %s, %s, %s)",
            ((key, n, move, 900 * n, n) for key in list(keys) for n, move in enumerate(WIN, 1)),
        )


def league(count, rounds):
    """A league of made-up results whose last round is open, and the time that scoring it takes."""
    rng, names = random.Random(count), [f"Entrant {number}" for number in range(count)]
    cup = Cup(stage(*[WINDOW] * rounds, best=rounds - 5, advance=16), stage(LIVE), names="")
    crowd = Player.objects.bulk_create(Player(username=each, name_key=each) for each in names)
    entries.enter(cup.host, cup.tournament, crowd)
    for number in range(1, rounds + 1):
        challenge = cup.round(number).challenge
        Attempt.objects.bulk_create(_result(rng, challenge, each) for each in crowd[1:])
        if number < rounds:
            cup.end(number)

    def seconds_to_score():
        started = time.process_time()
        scoring.rescore(cup.tournament)
        return time.process_time() - started

    with transaction.atomic():
        scoring.mark_outdated(tournaments.lock(cup.tournament))
        every_round = seconds_to_score()
        _result(rng, challenge, crowd[0]).save()
        one_result = seconds_to_score()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    ranked = cup.tournament.entries.order_by("order")
    readers = [ranked[count * tenth // 10 - 1].player for tenth in range(1, 11)]
    readers += [each for each in crowd if each not in readers][:100]
    sessions = [browser_client(each).cookies["samedeal_session"].value for each in readers]
    facts = {"id": cup.pk, "slug": challenge.slug, "all": every_round, "one": one_result}
    print(json.dumps({**facts, "sessions": sessions}))


def live_round(count):
    """A tournament whose one live round waits for its host, with `count` entrants."""
    cup = Cup(stage(LIVE), names=[f"Racer {number}" for number in range(count)])
    racers = [_bearer(each) for each in cup.players.values()]
    print(json.dumps([cup.pk, cup.round(1).race_id, _bearer(cup.host), racers]))


def busy_daily(results, readers):
    """Fill today's Maze with results, and sign in so many of its players, from top to bottom."""
    daily = history.busy_daily(results)
    ranked = list(daily.attempts.order_by("moves_order").values_list("player", flat=True))
    with transaction.atomic():
        chosen = Player.objects.filter(pk__in=ranked[:: results // readers])
        sessions = [browser_client(each).session.session_key for each in chosen]
    print(json.dumps([daily.slug, [{"samedeal_session": each} for each in sessions]]))


def new_leader(slug):
    facts = {"status": Status.WON, "moves": 55, "time_ms": 1000, "progress": 48}
    made_up_result(Challenge.objects.get(slug=slug), create_guest(), **facts).save()
    print(0)


def past(size):
    print(
        json.dumps([str(connection.settings_dict["NAME"]), history.build(getattr(history, size))])
    )


def costs(*databases):
    small, old = (routes.Site(*each) for each in databases)
    print(json.dumps([routes.measure(small, old), old.unknown]))
