from collections.abc import Collection
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import events

from . import names

NAME_TAKEN = _("That name is taken.")


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key(username or ""))


class Player(AbstractUser):
    """A guest or an account. Signing up turns the one into the other in place."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    # The row stays for its ranked attempts. Its name is then a random one, and is never shown.
    is_deleted = models.BooleanField(default=False, editable=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="former_guests"
    )

    objects: ClassVar[PlayerManager] = PlayerManager()
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, **options: Any) -> None:
        self.name_key = names.key(self.username)
        super().save(**options)
        events.publish(events.AccessChanged(self.pk))

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self.username = names.tidy(self.username or "")  # First: it can lengthen a name.
        super().clean_fields(exclude)

    def clean(self) -> None:
        namesakes = Player.objects.filter(name_key=names.key(self.username)).exclude(pk=self.pk)
        if namesakes.exists():
            raise ValidationError({"username": ValidationError(NAME_TAKEN, code="name_taken")})

    @property
    def name(self) -> str:
        return str(_("Deleted player")) if self.is_deleted else self.username

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


def digest(secret: str) -> str:
    """How a random secret is stored. It is too long to guess, so a fast hash will do."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """A program's credential. The secret itself is shown once and never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk}"


class SetupLink(models.Model):
    """The one-time link that creates the first admin."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Set-up link {self.pk}"


class SiteKey(models.Model):
    """The secret key, where the database is all that the site's machines share."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The site's key"
