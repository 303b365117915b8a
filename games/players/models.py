"""Players, their credentials, and clubs."""

import secrets
from collections.abc import Collection
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import keys
from games.lib import events

from . import lookalikes, names

NAME_TAKEN = _("That name is taken.")


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.named(username or ""):
            return player
        raise self.model.DoesNotExist

    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "Player":
        """The command `createsuperuser` does not call `clean` by itself."""
        username = names.tidy(username)
        self.model(username=username).clean()
        return super().create_superuser(username, *args, **fields)

    def named(self, name: str) -> "Player | None":
        """The player with this name, in any case. The closest spelling wins if there are two."""
        name = names.tidy(name)
        if exact := self.filter(name_key=names.key(name)).first():
            return exact
        alike = self.filter(name_caseless_skeleton=lookalikes.caseless_skeleton(name)).first()
        is_same = alike and lookalikes.caseless(alike.username) == lookalikes.caseless(name)
        return alike if is_same else None


class Player(AbstractUser):
    """A guest or an account. Signing up turns a guest's row into an account."""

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
    # These keep out look-alikes. They are null if an older player's name has the same skeleton.
    name_skeleton = models.TextField(null=True, editable=False)  # noqa: DJ001
    name_caseless_skeleton = models.TextField(null=True, editable=False)  # noqa: DJ001
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_bot = models.BooleanField(_("bot"), default=False, db_default=False, editable=False)
    # A deleted player's row stays for its ranked attempts, under a random name that is never shown.
    is_deleted = models.BooleanField(default=False, editable=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="former_guests"
    )

    objects: ClassVar[PlayerManager] = PlayerManager()
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                fields=[f"name_{form}"],
                condition=models.Q(**{f"name_{form}__isnull": False}),
                name=f"one_{form}",
            )
            for form in ("skeleton", "caseless_skeleton")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        """Raises `IntegrityError` if a new name is taken, or looks like one that is."""
        fields = options.get("update_fields")
        if (fields is None or "username" in fields) and self._has_new_name():
            forms = self.set_name_forms()
            if fields is not None:
                options["update_fields"] = [*fields, *forms]
        super().save(**options)
        events.publish(events.AccessChanged(self.pk))

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self.username = names.tidy(self.username or "")  # Tidying can make a name longer.
        super().clean_fields(exclude)

    def clean(self) -> None:
        """Check a new name. A player may always keep the name that they have."""
        if not self.username or not self._has_new_name():
            return
        try:
            names.check_not_blank(self.username)
            names.check_not_reserved(self.username, for_guest=self.is_guest)
            alike = models.Q(**self._name_forms(), _connector=models.Q.OR)
            if Player.objects.filter(alike).exclude(pk=self.pk).exists():
                raise ValidationError(NAME_TAKEN, code="name_taken")
        except ValidationError as error:
            raise ValidationError({"username": error}) from None

    def _has_new_name(self) -> bool:
        return not (self.pk and Player.objects.filter(pk=self.pk, username=self.username).exists())

    def set_name_forms(self) -> dict[str, str]:
        """Fill in the columns that follow from the name, and return them."""
        forms = self._name_forms()
        for column, form in forms.items():
            setattr(self, column, form)
        return forms

    def _name_forms(self) -> dict[str, str]:
        return {
            "name_key": names.key(self.username),
            "name_skeleton": lookalikes.skeleton(self.username),
            "name_caseless_skeleton": lookalikes.caseless_skeleton(self.username),
        }

    @property
    def name(self) -> str:
        return str(names.DELETED) if self.is_deleted else self.username

    @property
    def label(self) -> str:
        """The name as plain text, which says so if it is a bot's."""
        return _("%s (bot)") % self.name if self.is_bot else self.name

    @property
    def is_suspended(self) -> bool:
        return not (self.is_active or self.is_deleted or self.merged_into_id)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


def is_suspended(via: str) -> models.Q:
    """A filter for the rows whose player, in the field `via`, is suspended."""
    terms = {"is_active": False, "is_deleted": False, "merged_into": None}
    return models.Q(**{f"{via}__{name}": value for name, value in terms.items()})


def digest(secret: str) -> str:
    """How a random secret is stored. It is too long to guess, so a fast hash will do."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """A program's credential. The secret itself is shown once and never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=50, blank=True, default="", db_default="")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk}"


class BrowserUse(models.Model):
    """A player has signed in or out in the browser that holds this mark."""

    mark = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mark", "player"], name="one_use")]

    def __str__(self) -> str:
        return f"Browser use {self.pk}"


class Club(models.Model):
    """A private group of players. One that has been closed has no name and no members."""

    id = models.CharField(primary_key=True, max_length=16, default=keys.new_key, editable=False)
    name = models.CharField(max_length=50)
    # It is stored as it is, and not hashed, because moderators come back to copy the link.
    invitation = models.CharField(max_length=32, unique=True, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def invitation_path(self) -> str:
        return reverse("invitation", args=[self.invitation])


class Role(models.TextChoices):
    """In rising order of power."""

    MEMBER = "member", _("Member")
    MODERATOR = "moderator", _("Moderator")
    OWNER = "owner", _("Owner")

    @property
    def power(self) -> int:
        return list(Role).index(self)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"Membership {self.pk}"

    @property
    def power(self) -> int:
        return Role(self.role).power

    @property
    def moderates(self) -> bool:
        return self.power >= Role.MODERATOR.power

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER


def new_slip_code() -> str:
    """Only digits, which are the same on every keyboard."""
    return f"{secrets.randbelow(10**Slip.CODE_LENGTH):0{Slip.CODE_LENGTH}}"


class Slip(models.Model):
    """The printed code that signs in a guest whom a tournament's host made. See `games.slips`."""

    CODE_LENGTH = 16

    player = models.OneToOneField(Player, models.CASCADE, related_name="slip")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="slips")
    # The name in the host's list. The player's own differs if that one was taken.
    name = models.CharField(max_length=names.MAX_LENGTH)
    # It is stored as it is, and not hashed, because the host comes back to print it.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_slip_code)

    def __str__(self) -> str:
        return f"Slip {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("slip", args=[self.code])

    @property
    def spaced_code(self) -> str:
        return " ".join(self.code[at : at + 4] for at in range(0, self.CODE_LENGTH, 4))


def visible_to(viewer: Player | None, club_field: str = "club") -> models.Q:
    """A filter for the rows that belong to no club, or to one of this viewer's clubs."""
    condition = models.Q(**{f"{club_field}__isnull": True})
    if viewer:
        condition |= models.Q(**{f"{club_field}__in": viewer.memberships.values("club")})
    return condition


class SetupLink(models.Model):
    """The one-time link that creates the first admin."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Set-up link {self.pk}"


class SiteKey(models.Model):
    """The secret key of a site on PostgreSQL, whose machines share nothing but the database."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The site's key"
