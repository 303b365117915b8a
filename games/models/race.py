"""Live races. Once one starts, its deal, games and results are those of a challenge."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine, keys
from games.players.models import Club, Player
from games.titles import RANKING_TITLES, title_of

from .attempt import Attempt
from .challenge import Challenge
from .deal import game_choices

AWAY_AFTER = timedelta(seconds=20)


class Stage(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"


class Race(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=keys.new_key, editable=False)
    game = models.CharField(max_length=32, choices=game_choices)
    by = models.CharField(max_length=8, default=engine.Ranking.TIME.value)
    time_limit = models.PositiveIntegerField(default=900, help_text="In seconds.")
    spectator_delay = models.PositiveIntegerField(
        null=True, help_text="In seconds. With none, the cards are shown once it is over."
    )
    listed = models.BooleanField(default=True)
    quick = models.BooleanField(default=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="races")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True, help_text="When the countdown ends.")
    challenge = models.OneToOneField(Challenge, models.CASCADE, null=True, related_name="race")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return _("%s race") % title_of(self.rules)

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.id])

    @property
    def rules(self) -> engine.DeclaredGame:
        return engine.get_game(self.game)

    @property
    def goal(self) -> str:
        return str(RANKING_TITLES[engine.Ranking(self.by)])

    @property
    def stage(self) -> Stage:
        if self.challenge:
            return Stage.OVER if self.challenge.is_final else Stage.RUNNING
        return Stage.COUNTDOWN if self.starts_at else Stage.LOBBY


class Entrant(models.Model):
    """A player in a lobby. When the race starts, each one who is ready gets an attempt."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    ready = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_entry")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"

    def is_present(self, moment: datetime) -> bool:
        return moment - self.seen_at < AWAY_AFTER


def lock_lobbies(player: Player) -> list[Race]:
    """Lock the races that this player has entered, so that none starts during the transaction."""
    lobbies = Race.objects.filter(pk__in=player.entries.values("race")).order_by("pk")
    return list(lobbies.select_for_update(no_key=True))


class StockDeal(models.Model):
    """A seed that the solver has won, and that nobody has seen."""

    game = models.CharField(max_length=32, choices=game_choices)
    seed = models.CharField(max_length=engine.seeds.MAX_SEED_LENGTH)

    def __str__(self) -> str:
        return f"Stock deal {self.pk}"


class GhostRace(models.Model):
    """An unranked attempt that is played against the replay of an earlier one."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    ghost = models.ForeignKey(Attempt, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Ghost race {self.pk}"
