"""Flags and reports for organisers to review, and the streaks that they have repaired."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player

from .attempt import Attempt


class Screening(models.Model):
    """A ranked win to check for signs of cheating. Once checked, `line` is its moves' digest."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    line = models.CharField(max_length=32, default="", db_index=True)

    def __str__(self) -> str:
        return f"Screening of {self.pk}"


class Flag(models.Model):
    """A reason to review a result. None is proof, and only `PACE` keeps it off the boards."""

    class Kind(models.TextChoices):
        PACE = "pace", _("Too fast")
        RHYTHM = "rhythm", _("An even rhythm")
        SAME_LINE = "same_line", _("The same moves as an earlier game")
        WATCHED = "watched", _("Watched another game of this deal")
        BROWSER = "browser", _("Another player in this browser had seen the deal")

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="flags", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    other_game = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")
    other_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "kind"], name="one_flag")]

    def __str__(self) -> str:
        return self.get_kind_display()


class Report(models.Model):
    """A player's complaint about a result or, with no attempt, about a name."""

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="reports")
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(is_open=True), name="open_reports")]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class StreakRepair(models.Model):
    """A day that counts towards a player's streak as if they had won it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="repairs", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_repair")]

    def __str__(self) -> str:
        return str(self.day)
