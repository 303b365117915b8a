"""A player's game of one deal, and its log of actions."""

import secrets
import time
from datetime import datetime, timedelta
from functools import partial
from typing import Literal, NamedTuple, Self

from django.db import models
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import engine, keys
from games.engine import Position, Ranking, Status
from games.engine.results import NO_SHOW_ORDER
from games.lib import clock
from games.players.models import Player, visible_to

from .challenge import Challenge
from .deal import Dealt
from .policy import policy_is

ID_PATTERN = "[0-9a-z]{16}"
_MILLISECOND = timedelta(milliseconds=1)


def new_attempt_id() -> str:
    """The time in seconds, then 45 random bits, so games under way are adjacent in the indexes."""
    number = int(time.time()) << 45 | secrets.randbits(45)
    return "".join(keys.DIGITS[number >> shift & 31] for shift in range(75, -1, -5))


def status_choices() -> list[tuple[str, object]]:
    return [
        (Status.PLAYING, _("Playing")),
        (Status.WON, _("Won")),
        (Status.LOST, _("Lost")),
        (Status.RESIGNED, _("Resigned")),
        (Status.EXPIRED, _("Expired")),
    ]


class Ruling(models.TextChoices):
    NONE = "", _("None")
    HELD = "held", _("Held for review")
    CLEARED = "cleared", _("Cleared")
    VOID = "void", _("Void")


class Summary(NamedTuple):
    """The columns of an attempt that are derived from its log."""

    seq: int
    status: str
    board: str
    moves: int
    progress: int
    redeals: int
    can_undo: bool
    time_ms: int
    moves_order: int | None
    time_order: int | None

    @classmethod
    def of(cls, position: Position, time_ms: int) -> "Summary":
        status, moves, progress = position.status, position.moves, position.progress
        return cls(
            position.seq,
            status.value,
            engine.format_board(position.board),
            moves,
            progress,
            position.redeals,
            position.can_undo,
            time_ms,
            *_orders(status, moves, time_ms, progress),
        )

    def untimed(self) -> "Summary":
        """The summary with time left out of its sort key, so that equal moves share a rank."""
        orders = _orders(Status(self.status), self.moves, 0, self.progress)
        return self._replace(moves_order=orders[0])

    def as_no_show(self) -> "Summary":
        return self._replace(moves_order=NO_SHOW_ORDER, time_order=NO_SHOW_ORDER)

    def expired(self, time_ms: int) -> "Summary":
        """The same as `of` gives for the expired position, without replaying the log."""
        by_moves, by_time = _orders(Status.EXPIRED, self.moves, time_ms, self.progress)
        return self._replace(
            status=Status.EXPIRED.value,
            can_undo=False,
            time_ms=time_ms,
            moves_order=by_moves,
            time_order=by_time,
        )


def _orders(
    status: Status, moves: int, time_ms: int, progress: int
) -> tuple[int, int] | tuple[None, None]:
    if status is Status.PLAYING:
        return None, None
    order = partial(
        engine.result_order, status=status, moves=moves, time_ms=time_ms, progress=progress
    )
    return order(Ranking.MOVES), order(Ranking.TIME)


UNDER_WAY = Q(status=Status.PLAYING.value)
WON = Q(status=Status.WON.value)
RULED = ~Q(ruling="")
COUNTED = Q(ranked=True, withheld=False, moves_order__isnull=False, time_order__isnull=False)
"""The results: ranked attempts that have ended, less those that `play.results` has withheld.

A result is on the leaderboards unless its challenge is annulled.
"""
COUNTED_PEOPLE = COUNTED & Q(by_bot=False)
"""The results that the leaderboards' indexes and tallies cover. Its SQL is for raw queries."""
COUNTED_PEOPLE_SQL = (
    "ranked AND NOT withheld AND NOT by_bot AND moves_order IS NOT NULL AND time_order IS NOT NULL"
)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def on_the_boards(self, challenge: Challenge | None = None) -> Self:
        """The results on this challenge's leaderboards, or on any challenge's."""
        if challenge is None:
            return self.filter(COUNTED, challenge__annulled=False)
        return self.none() if challenge.annulled else self.filter(COUNTED, challenge=challenge)

    def under_way_in(self, challenge: Challenge) -> Self:
        """A challenge's unfinished attempts that have a deadline, as all ranked ones do."""
        # The sum keeps SQLite from reading all of the challenge's attempts through their index.
        timed = self.filter(UNDER_WAY, deadline__isnull=False).alias(key=F("challenge") + 0)
        return self.filter(UNDER_WAY, pk__in=timed.filter(key=challenge.pk).values("pk"))

    def discoverable_by(self, viewer: Player | None) -> Self:
        """Leave out the games of unlisted challenges, and of clubs that the viewer is not in."""
        visible = self.filter(visible_to(viewer, "challenge__club"))
        return visible.exclude(policy_is("challenge", is_discoverable=False))


class Attempt(Dealt):
    """One player's game of one deal. The summary columns are derived from its log."""

    id = models.CharField(primary_key=True, max_length=16, default=new_attempt_id, editable=False)
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="attempts", db_index=False, verbose_name=_("player")
    )
    challenge = models.ForeignKey(
        Challenge, models.PROTECT, null=True, related_name="attempts", verbose_name=_("challenge")
    )
    ranked = models.BooleanField(_("ranked"), default=False)
    # Whether an undo adds a move. It starts equal to `ranked`, and stays if the rank is withdrawn.
    undo_costs = models.BooleanField(default=False)
    # A copy of the player's `is_bot`, for the leaderboards' indexes and triggers.
    by_bot = models.BooleanField(default=False, db_default=False)
    ruling = models.CharField(_("ruling"), max_length=8, choices=Ruling, default="", db_default="")
    # Whether it had been cleared before it was voided, so that undoing the void clears it again.
    was_cleared = models.BooleanField(default=False, db_default=False)
    # Ranked, but off the boards: by its ruling, or in golf by a better game of its player's.
    withheld = models.BooleanField(default=False, db_default=False)
    # Copies of the challenge's options, set only if the attempt started ranked.
    golf = models.BooleanField(default=False, db_default=False)
    no_undo = models.BooleanField(default=False, db_default=False)
    private = models.BooleanField(default=False)
    started_at = models.DateTimeField(_("started"))
    # `lib.clock`'s readings at the start, which show whether the clock has been set back since.
    boot_id = models.CharField(max_length=36, null=True, editable=False)  # noqa: DJ001
    clock_offset_ms = models.BigIntegerField(null=True, editable=False)
    deadline = models.DateTimeField(null=True)
    active_at = models.DateTimeField()

    seq = models.PositiveIntegerField()
    status = models.CharField(_("status"), max_length=16, choices=status_choices)
    board = models.TextField()
    moves = models.PositiveIntegerField(_("moves"))
    progress = models.PositiveSmallIntegerField(_("progress"))
    redeals = models.PositiveSmallIntegerField()
    can_undo = models.BooleanField()
    # The clock at the last action, or at the deadline once expired.
    time_ms = models.PositiveBigIntegerField(_("time in milliseconds"))
    moves_order = models.BigIntegerField(null=True)
    time_order = models.BigIntegerField(null=True)

    objects = AttemptQuerySet.as_manager()

    awaits_expiry = False
    """Whether this copy reads as expired while its row is still under way."""

    class Meta:
        verbose_name = _("attempt")
        verbose_name_plural = _("attempts")
        permissions = [("organise", "Can judge results, and look after players")]
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(ranked=True, golf=False),
                name="one_ranked_attempt",
            )
        ]
        indexes = [
            models.Index(
                fields=["challenge", "moves_order", "id"], condition=COUNTED_PEOPLE, name="by_moves"
            ),
            models.Index(
                fields=["challenge", "time_order", "id"], condition=COUNTED_PEOPLE, name="by_time"
            ),
            models.Index(fields=["challenge"], condition=Q(by_bot=True), name="bots_attempts"),
            models.Index(fields=["id"], condition=Q(ruling="held"), name="held_attempts"),
            models.Index(fields=["player", "challenge", "game", "ranked"], name="own_attempts"),
            models.Index(fields=["player", "started_at", "id"], name="own_latest"),
            # SQLite prefers the index that has the most of a query's columns, so this names
            # `status` although its condition fixes it.
            models.Index(fields=["player", "status"], condition=UNDER_WAY, name="own_under_way"),
            models.Index(
                fields=["player", "challenge", "status", "id"],
                condition=COUNTED,
                name="own_results",
            ),
            *(
                models.Index(
                    fields=["player", "game", column, "id"],
                    condition=WON,
                    name=f"own_wins_by_{column}",
                )
                for column in ("moves", "time_ms", "active_at")
            ),
            models.Index(fields=["game", "id"], condition=WON & Q(ranked=False), name="ghosts"),
            models.Index(fields=["id"], condition=RULED, name="ruled_attempts"),
            models.Index(fields=["active_at"], condition=UNDER_WAY, name="live_attempts"),
            models.Index(fields=["deadline"], condition=UNDER_WAY, name="attempt_deadlines"),
            models.Index(fields=["seed"], name="attempts_by_seed"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.id])

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_counted(self) -> bool:
        """Whether it matches `COUNTED`."""
        return self.ranked and not self.withheld and not self.is_playing

    @property
    def is_on_the_boards(self) -> bool:
        is_annulled = self.challenge is None or self.challenge.annulled
        return self.is_counted and not is_annulled and not self.awaits_expiry

    @property
    def is_held_or_void(self) -> bool:
        """Whether a ruling keeps it off the boards."""
        return self.ruling in (Ruling.HELD, Ruling.VOID)

    is_struck = is_held_or_void  # A released name, which programs may still use.

    @property
    def public_ruling(self) -> Literal["held", "void"] | None:
        """The ruling as players see it. Only organisers learn that a result was cleared."""
        if not self.ranked:  # A merge has unranked it, so no organiser will rule on it.
            return None
        if self.ruling == Ruling.VOID:
            return "void"
        return "held" if self.ruling == Ruling.HELD else None

    @property
    def is_no_show(self) -> bool:
        """Whether it has ended with no card move, in a challenge that ranks such players last."""
        if not self.ranked or self.is_playing or self.challenge is None:
            return False
        return self.moves == self.redeals and self.challenge.policy.ranks_no_shows_last

    @property
    def is_example(self) -> bool:
        return self.dealt_board == self.rules.example

    @property
    def summary(self) -> Summary:
        return Summary(*(getattr(self, name) for name in Summary._fields))

    @summary.setter
    def summary(self, summary: Summary) -> None:
        vars(self).update(zip(Summary._fields, summary, strict=True))

    def order(self, by: Ranking) -> int:
        """A finished attempt's sort key on this leaderboard. Lower is better."""
        order: int = getattr(self, f"{by}_order")
        return order

    def opening_position(self) -> Position:
        return Position.start(
            self.rules,
            self.seed,
            board=self.dealt_board,
            undo_costs=self.undo_costs,
            allows_undo=not self.no_undo,
        )

    def clock(self, moment: datetime) -> int:
        """The game's clock, in milliseconds. It runs on if the machine's clock is set back."""
        if not self.is_playing:
            return self.time_ms
        if self.deadline and moment >= self.deadline:
            return max(self.time_ms, self.elapsed_ms(self.deadline))
        lost_ms = 0
        if self.boot_id == clock.BOOT_ID and self.clock_offset_ms is not None:
            lost_ms = clock.stepped_back_ms(self.clock_offset_ms)
        return max(self.time_ms, self.elapsed_ms(moment) + lost_ms)

    def follow_this_machines_clock(self) -> None:
        """Make up for any later step back of the clock. An attempt started here does so already."""
        if self.boot_id != clock.BOOT_ID:
            # If its last action seems to lie in the future, the clock has been set back already.
            lost_ms = max(0, self.time_ms - self.elapsed_ms(timezone.now()))
            self.boot_id, self.clock_offset_ms = clock.BOOT_ID, clock.offset_ms() + lost_ms

    def elapsed_ms(self, moment: datetime) -> int:
        return (moment - self.started_at) // _MILLISECOND

    def is_overdue(self, moment: datetime) -> bool:
        return self.is_playing and self.deadline is not None and moment >= self.deadline

    def apply_deadline(self, moment: datetime) -> None:
        """If it is overdue, make this copy read as expired. The scheduler stores the expiry."""
        if self.is_overdue(moment):
            self.summary = self.summary.expired(self.clock(moment))
            self.awaits_expiry = True


class LoggedAction(models.Model):
    """One accepted action. Rows are only ever added, and the key stops a log from forking."""

    pk = models.CompositePrimaryKey("attempt_id", "seq")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=16)
    time_ms = models.PositiveBigIntegerField()
    # Nothing reads or writes this. It is a released field, which programs may still name.
    checksum = models.IntegerField(null=True)

    def __str__(self) -> str:
        return self.action


def lock_attempts(attempts: QuerySet[Attempt]) -> None:
    """Lock those that are under way, before changing several of them.

    Moves lock attempts in the same order, so the two cannot deadlock.
    """
    playing = attempts.filter(UNDER_WAY).order_by("pk")
    list(playing.select_for_update(no_key=True).values_list("pk"))
