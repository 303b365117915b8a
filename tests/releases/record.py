"""Keeps a small site as this release stores it. Run `python -m tests.releases.record` to release.

It writes the database, what the release said about it, and the interface that it offers.
"""

# ruff: noqa: E402
import gzip
import json
import os
import tomllib
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection
from django.test import Client

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account
from games.challenges import dailies
from games.clubs import clubs
from games.fair_play import moderation, rulings, screening
from games.models import Attempt, Challenge, DealSearch, FoundDeal, GhostRace, Race, Review, Ruling
from games.play import access, attempts, endings, viewings
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player
from games.races import lobby
from leaderboard import recompute
from tests.releases import interface
from tests.support import data
from tests.support.data import WIN, attempt_by
from tests.vectors import WHOLE_GAMES

FOR_EVER = datetime(2900, 1, 1, tzinfo=UTC)


def populate():
    """Something in every table. Returns an account, and its ranked game under way."""
    password = PBKDF2PasswordHasher().encode(data.PASSWORD, "a salt for the fixture", 1000)
    ada = Player.objects.create(username="Ада", password=password, email="ada@example.org")
    boss = Player.objects.create(username="Boss", password=password, is_staff=True)
    boss.groups.add(Group.objects.get())

    redeals = next(case for case in WHOLE_GAMES if case["status"] == "won")
    past = data.make_challenge("past", "rush-hour", redeals["seed"], title="Кубок ♦")
    attempt_by(ada, past, redeals["actions"], 91_500)
    attempt_by("Late", past, redeals["actions"][:7])
    daily = dailies.create("maze", date(2026, 3, 1), "1")
    Challenge.objects.filter(pk=daily.pk).update(opens_at=past.opens_at, closes_at=past.closes_at)
    won = attempt_by(ada, daily, [WIN[0], "undo", *WIN], 64_000)
    Review.objects.create(attempt=won, points=[[59, 40, False, WIN[0]]])
    attempt_by("Tied", daily, WIN, 70_000)
    delete_account(attempt_by("Gone", daily, WIN, 70_000).player)
    populate_together(ada, boss, daily)
    data.let_pass(days=1)
    endings.expire_overdue()
    recompute.catch_up()

    settings.SESSION_COOKIE_AGE = timedelta(days=365 * 500).total_seconds()
    cup = data.make_challenge("cup")
    Challenge.objects.filter(pk=cup.pk).update(closes_at=FOR_EVER)
    playing = attempt_by(ada, cup, WIN[:20])
    merge_guest(attempt_by("Phone", cup, [*WIN[:3], "resign"]).player, boss)
    viewings.record(access.view_attempt(boss, playing.pk))
    data.play(attempts.start_practice(ada, "maze", seed="2", private=True), ["resign"])
    data.play(attempts.start_practice(ada, "maze", example=True), [])
    return ada, playing


def populate_together(ada, boss, daily):
    """Races, a club, golf, and what an organiser leaves behind."""
    robot, friend = create_guest("Robot", is_bot=True), create_guest("Друг")
    attempt_by(robot, daily, WIN, 500)
    member = clubs.create_club(ada, "Семья")
    clubs.join(friend, member.club.invitation)
    data.stock_up(2)
    attempt_by(friend, clubs.create_club_challenge(member, "maze", "Обед", 1), WIN, 80_000)
    _, games = data.make_race(ada, friend, spectator_delay=30)
    data.play(games[0], WIN, 90_000)
    lobby.rematch(ada, games[0].challenge.race)
    golf = data.make_challenge("golf", golf=True, no_undo=True)
    for line in (["resign"], WIN):
        suspect = attempt_by(friend, golf, line, 99_000)
    screening.screen_waiting()
    moderation.report(ada, suspect, "Too good")
    rulings.rule(boss, suspect, Ruling.VOID, "A script")
    moderation.repair_streak(boss, ada, date(2026, 2, 28))
    DealSearch.objects.create(game="maze", low=50, high=55, tries_left=0)
    FoundDeal.objects.create(game="maze", seed=daily.seed, deal=daily.deal)
    GhostRace.objects.create(attempt=attempts.start_practice(ada, "maze", seed="3"), ghost=suspect)


def main():
    call_command("migrate", verbosity=0)
    settings.ALLOWED_HOSTS = ["testserver"]
    ada, playing = populate()
    token = issue_token(ada)
    paths = [
        *(
            f"/challenges/{each.slug}{tail}"
            for each in Challenge.objects.all()
            for tail in ("", *(f"/leaderboard?by={by}" for by in each.rankings))
        ),
        f"/clubs/{ada.memberships.get().club_id}/members",
        *("/standings?game=maze&period=all", "/ratings?game=maze"),
        *(f"/races/{each.pk}" for each in Race.objects.exclude(challenge=None)),
        *(f"/attempts/{each.pk}/replay" for each in Attempt.objects.filter(player=ada)),
    ]
    client = Client(headers={"Authorization": f"Bearer {token}"})
    facts = {
        "secret_key": str(settings.SECRET_KEY),
        "name": ada.username,
        "token": token,
        "session": data.browser_client(ada).cookies["samedeal_session"].value,
        "playing": playing.pk,
        "proofs": [
            json.loads(client.get(f"/challenges/{slug}/proof.json").getvalue())
            for slug in ("past", "golf")
        ],
        "answers": {path: client.get(f"/api/v1{path}").json() for path in paths},
    }
    connection.cursor().execute("VACUUM")
    connection.close()

    here = Path(__file__).parent
    project = tomllib.loads((here.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    stored = Path(connection.settings_dict["NAME"]).read_bytes()
    with (here / f"{project['version']}.sqlite3.gz").open("xb") as file:  # Never over a release.
        file.write(gzip.compress(stored, mtime=0))
    text = json.dumps(facts, ensure_ascii=False)
    (here / f"{project['version']}.json").write_text(text + "\n", "utf-8")
    interface.keep(project["version"])


if __name__ == "__main__":
    main()
