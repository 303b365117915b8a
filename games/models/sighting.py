"""Who has seen which cards while they were still secret."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player

from .attempt import Attempt
from .challenge import Challenge


class Sighting(models.Model):
    """The first time that a player could see a challenge's cards. See `challenges.eligibility`."""

    class How(models.TextChoices):
        STARTED = "started"
        GAVE_UP = "gave_up"
        PREVIEWED = "previewed"

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="sightings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sightings")
    how = models.CharField(max_length=16, choices=How)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_sighting")]

    def __str__(self) -> str:
        return f"{self.player}: {self.challenge}"


class Viewing(models.Model):
    """A player was shown the cards of someone else's attempt before its challenge was final."""

    attempt = models.ForeignKey(
        Attempt, models.CASCADE, related_name="viewings", verbose_name=_("attempt")
    )
    viewer = models.ForeignKey(
        Player, models.CASCADE, related_name="viewings", verbose_name=_("viewer")
    )
    at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("viewing")
        verbose_name_plural = _("viewings")
        constraints = [models.UniqueConstraint(fields=["attempt", "viewer"], name="one_viewing")]

    def __str__(self) -> str:
        return f"{self.viewer} watched {self.attempt.player}"
