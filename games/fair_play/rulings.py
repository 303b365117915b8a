"""An organiser's rulings on a result or on a whole challenge.

Boards, streaks and ratings are updated after a ruling.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.analysis import pars
from games.challenges.challenges import save_challenge
from games.challenges.edits import unsaved_changes
from games.lib import events
from games.lib.errors import ConflictError, ForbiddenError, InvalidError
from games.lib.locks import advisory_lock
from games.models import Attempt, Challenge, Flag, Phase, Race, Report, Ruling, policy_is
from games.models.attempt import RULED, lock_attempts
from games.play import results
from games.players import audit
from games.players.models import Player

_ACTIONS = {
    Ruling.CLEARED: gettext_noop("Cleared the result."),
    Ruling.VOID: gettext_noop("Voided the result."),
    Ruling.NONE: gettext_noop("Undid the ruling."),
}


def cases() -> QuerySet[Attempt]:
    """The attempts that organisers may rule on."""
    found = Attempt.objects.filter(policy_is("challenge", is_public=True), ranked=True)
    return found.select_related("player", "challenge")


def waiting() -> QuerySet[Attempt]:
    """The results that are held, reported, or flagged and not yet ruled on."""
    held = Attempt.objects.filter(ruling=Ruling.HELD).values("pk")
    flagged = Flag.objects.exclude(attempt__in=Attempt.objects.filter(RULED).values("pk"))
    reported = Report.objects.filter(is_open=True).values("attempt")
    # With OR in place of the union, the database would test every attempt.
    return cases().filter(pk__in=held.union(flagged.values("attempt"), reported))


def may_rule(actor: Player, attempt: Attempt) -> bool:
    return attempt.player != actor or actor.is_superuser


@transaction.atomic
def rule(actor: Player, attempt: Attempt, ruling: Ruling, reason: str = "") -> None:
    """Clear or void a result. `Ruling.NONE` undoes either, which may hold it again."""
    if not may_rule(actor, attempt):
        raise ForbiddenError("own", _("Another organiser must rule on your own result."))
    apply(attempt, ruling)
    audit.record(actor, attempt, _ACTIONS[ruling], reason)


def apply(attempt: Attempt, ruling: Ruling) -> None:
    """Store a ruling, inside the transaction of a caller who has checked the right to make it."""
    _lock_and_publish(attempt.challenge_id)
    lock_attempts(attempt.player.attempts.filter(challenge=attempt.challenge_id))
    attempt.refresh_from_db()
    if attempt.is_playing:
        raise ConflictError("playing", _("A game is ruled on once it is over."))
    if ruling != attempt.ruling:
        before = attempt.ruling
        attempt.ruling = ruling or _ruling_after_undo(attempt)
        attempt.was_cleared = (before, ruling) == (Ruling.CLEARED, Ruling.VOID)
        attempt.save(update_fields=["ruling", "was_cleared"])
    results.choose_best(attempt.player_id, attempt.challenge_id)
    pars.apply_ruling(attempt)
    if ruling is not Ruling.NONE:
        attempt.reports.update(is_open=False)


@transaction.atomic
def extend(actor: Player, challenge: Challenge, closes_at: datetime, reason: str = "") -> None:
    """Postpone the close, and the deadline of every game under way."""
    advisory_lock(challenge.lock_name)
    challenge.refresh_from_db()
    if not may_extend(challenge):
        raise ConflictError("final", _("Its secrets are out, so it can only be annulled."))
    if closes_at <= max(challenge.closes_at, timezone.now()):
        raise InvalidError("invalid", _("Choose a time to come, after the present close."))
    challenge.closes_at = closes_at
    changes = unsaved_changes(challenge)
    save_challenge(challenge)
    audit.record(actor, challenge, gettext_noop("Extended the challenge."), *changes, reason)


def may_extend(challenge: Challenge) -> bool:
    """A closed challenge with retries cannot reopen: its players may have watched each other."""
    policy = challenge.policy
    phases = [Phase.OPEN] if policy.allows_retries else [Phase.OPEN, Phase.CLOSED]
    return policy.is_run_by_organisers and challenge.phase in phases


@transaction.atomic
def annul(actor: Player, challenge: Challenge, *, annulled: bool, reason: str = "") -> None:
    """Make a challenge count for nothing, or count again. Its games are kept."""
    Challenge.objects.filter(pk=challenge.pk).update(annulled=annulled)
    action = (
        gettext_noop("Annulled the challenge.")
        if annulled
        else gettext_noop("Undid the annulment.")
    )
    audit.record(actor, challenge, action, reason)
    _lock_and_publish(challenge.pk)


def _ruling_after_undo(attempt: Attempt) -> Ruling:
    if attempt.was_cleared:
        return Ruling.CLEARED
    return Ruling.HELD if attempt.flags.filter(kind=Flag.Kind.PACE).exists() else Ruling.NONE


def _lock_and_publish(challenge_id: int | None) -> None:
    """This also locks the challenge's row, so rulings on one challenge run one at a time."""
    assert challenge_id
    Challenge.objects.filter(pk=challenge_id).revise()
    events.publish(events.ResultsChanged(challenge_id))
    for race in Race.objects.filter(challenge=challenge_id):
        events.publish(events.RaceChanged(race.pk))
