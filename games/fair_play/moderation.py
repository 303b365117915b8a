"""Reports from players, and what an organiser can do about a player."""

from datetime import date

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.challenges import dailies
from games.lib.errors import ConflictError, ForbiddenError, InvalidError
from games.models import Attempt, Challenge, Report, Ruling
from games.models.attempt import UNDER_WAY, lock_attempts
from games.play import endings
from games.players import audit, identity, names
from games.players.models import NAME_TAKEN, Player

from . import rulings

REPORT_LENGTH = 500


@transaction.atomic
def report(reporter: Player, subject: Player | Attempt, text: str) -> Report:
    """Report a name or a result. Reporting it again replaces the text."""
    identity.lock(reporter)
    text = "".join(char for char in text.strip() if char.isprintable() or char == "\n")
    if len(text) > REPORT_LENGTH:
        raise InvalidError("invalid", _("A report has at most %d characters.") % REPORT_LENGTH)
    attempt = subject if isinstance(subject, Attempt) else None
    if attempt and not may_report(attempt):
        raise ConflictError("no_result", _("Only a ranked result outside a club can be reported."))
    player = subject.player if isinstance(subject, Attempt) else subject
    return Report.objects.update_or_create(
        reporter=reporter, player=player, attempt=attempt, is_open=True, defaults={"text": text}
    )[0]


def may_report(attempt: Attempt) -> bool:
    challenge = attempt.challenge
    return (
        attempt.ranked and not attempt.is_playing and bool(challenge and challenge.policy.is_public)
    )


@transaction.atomic
def dismiss_reports(actor: Player, player: Player, reason: str = "") -> None:
    """Close the reports about the player's name. A ruling closes those about a result."""
    _check_may_moderate(actor, player)
    _close_reports(player)
    audit.record(actor, player, gettext_noop("Dismissed the reports about the name."), reason)


@transaction.atomic
def rename(actor: Player, player: Player, name: str, reason: str = "") -> None:
    _check_may_moderate(actor, player)
    before = player.username
    player.username = names.clean_player_name(name, for_guest=player.is_guest)
    try:
        with transaction.atomic():
            player.save(update_fields=["username"])
    except IntegrityError:
        raise ConflictError("name_taken", str(NAME_TAKEN)) from None
    _close_reports(player)
    change = f"{before} → {player.username}"
    audit.record(actor, player, gettext_noop("Renamed the player."), change, reason)


@transaction.atomic
def suspend(actor: Player, player: Player, *, void_results: bool, reason: str = "") -> None:
    """Sign a player out everywhere, end their games, and keep them out."""
    _check_may_moderate(actor, player)
    if player == actor:
        raise ForbiddenError("own", _("You cannot suspend yourself."))
    if not player.is_active:
        raise ConflictError("inactive", _("This player cannot sign in as it is."))
    player.is_active = False
    player.save(update_fields=["is_active"])
    if void_results:
        Challenge.objects.filter(pk__in=player.sightings.values("challenge")).revise()
    lock_attempts(player.attempts.all())
    for attempt in player.attempts.filter(UNDER_WAY, ranked=True):
        endings.resign(attempt)
    _close_reports(player)
    audit.record(actor, player, gettext_noop("Suspended the player."), reason)
    if void_results:
        for attempt in rulings.cases().filter(player=player).exclude(ruling=Ruling.VOID):
            rulings.rule(actor, attempt, Ruling.VOID, reason)


@transaction.atomic
def reinstate(actor: Player, player: Player, *, restore_results: bool, reason: str = "") -> None:
    _check_may_moderate(actor, player)
    if not player.is_suspended:
        raise ConflictError("active", _("This player is not suspended."))
    player.is_active = True
    player.save(update_fields=["is_active"])
    audit.record(actor, player, gettext_noop("Lifted the suspension."), reason)
    if restore_results:
        Challenge.objects.filter(pk__in=player.sightings.values("challenge")).revise()
        for attempt in rulings.cases().filter(player=player, ruling=Ruling.VOID):
            rulings.rule(actor, attempt, Ruling.NONE, reason)


@transaction.atomic
def repair_streak(
    actor: Player, player: Player, day: date, *, counts: bool = True, reason: str = ""
) -> None:
    """Count a day towards the player's streak, or stop doing so. It brings no points."""
    _check_may_moderate(actor, player)
    if not date(2000, 1, 1) <= day <= dailies.today():
        raise InvalidError("invalid", _("Choose today, or a day that has passed."))
    if counts:
        player.repairs.get_or_create(day=day)
        audit.record(actor, player, gettext_noop("Repaired the streak."), day, reason)
    else:
        player.repairs.filter(day=day).delete()
        audit.record(actor, player, gettext_noop("Undid a repair of the streak."), day, reason)


def may_moderate(actor: Player, player: Player) -> bool:
    return actor.is_superuser or not (player.is_staff or player.is_superuser)


def _check_may_moderate(actor: Player, player: Player) -> None:
    if not may_moderate(actor, player):
        raise ForbiddenError("staff", _("Only an admin can do that to staff."))


def _close_reports(player: Player) -> None:
    player.reports.filter(attempt=None).update(is_open=False)
