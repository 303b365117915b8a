"""What a club's moderators may do with its challenges, whoever opened them."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.challenges.challenges import get_challenge, save_challenge
from games.lib import events
from games.lib.errors import NotFoundError
from games.lib.locks import advisory_lock
from games.models import Challenge, Phase
from games.models.attempt import lock_attempts
from games.players.models import Membership, Player, Role

from . import clubs


def may_manage(player: Player | None, challenge: Challenge) -> bool:
    if challenge.club_id is None or challenge.policy.has_race:
        return False
    return clubs.get_membership(player, challenge.club_id).moderates


@transaction.atomic
def rename(actor: Membership, slug: str, title: str) -> Challenge:
    challenge = _lock(actor, slug)
    challenge.title = clubs.clean_challenge_title(title)
    challenge.save(update_fields=["title"])
    return challenge


@transaction.atomic
def close(actor: Membership, slug: str) -> Challenge:
    """Close it now, if it is open. Games under way get the usual time to finish."""
    challenge = _lock(actor, slug)
    if challenge.phase is Phase.OPEN:
        challenge.closes_at = timezone.now()
        save_challenge(challenge)
    return challenge


@transaction.atomic
def delete(actor: Membership, slug: str) -> None:
    """Delete it with all of its games. Nothing outside the club is derived from them."""
    challenge = _lock(actor, slug)
    attempts = challenge.attempts.all()
    lock_attempts(attempts)
    for key in attempts.values_list("pk", flat=True):
        events.publish(events.AttemptChanged(key))
    events.publish(events.ResultsChanged(challenge.pk))
    attempts.delete()
    challenge.delete()


def _lock(actor: Membership, slug: str) -> Challenge:
    """Check the actor's role, and keep attempts from starting during the transaction."""
    actor = clubs.require_role(actor, Role.MODERATOR)
    challenge = get_challenge(slug, actor.player)
    if challenge.club_id != actor.club_id or challenge.policy.has_race:
        raise NotFoundError(_("There is no such challenge."))
    advisory_lock(challenge.lock_name)
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
