"""What a club's moderators may do with its challenges, whoever opened them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.challenges import planning
from games.challenges.challenges import get_challenge, save_challenge
from games.lib import events, limits
from games.lib.errors import ConflictError, InvalidError, NotFoundError
from games.lib.locks import advisory_lock
from games.models import Challenge, Phase
from games.models.attempt import lock_attempts
from games.models.challenge import OPTIONS
from games.players.models import Membership, Player, Role

from . import clubs

_FURTHEST_AHEAD = timedelta(days=366)


@dataclass(frozen=True)
class Terms:
    """What a moderator chooses. The deal is not among them: it is random, and nobody sees it."""

    game: str
    title: str
    opens_at: datetime
    closes_at: datetime
    options: frozenset[str] = frozenset()


def may_manage(player: Player | None, challenge: Challenge) -> bool:
    if challenge.club_id is None or not _is_standalone(challenge):
        return False
    return clubs.get_membership(player, challenge.club_id).moderates


def get_own(actor: Membership, slug: str) -> Challenge:
    challenge = get_challenge(slug, actor.player)
    if challenge.club_id != actor.club_id or not _is_standalone(challenge):
        raise NotFoundError(_("There is no such challenge."))
    return challenge


@transaction.atomic
def schedule(actor: Membership, terms: Terms) -> Challenge:
    """A challenge for the club alone. An opening time that has passed means now."""
    challenge = Challenge(club=clubs.require_role(actor, Role.MODERATOR).club)
    challenge.slug = clubs.new_challenge_slug()
    _set_terms(challenge, terms)
    limits.spend(limits.NEW_RACES, actor.player_id)
    planning.deal_winnable(challenge)
    challenge.save()
    return challenge


@transaction.atomic
def reschedule(actor: Membership, slug: str, terms: Terms) -> Challenge:
    challenge = _lock(actor, slug)
    check_not_opened(challenge)
    is_new_game = terms.game != challenge.game
    _set_terms(challenge, terms)
    if is_new_game:
        limits.spend(limits.NEW_RACES, actor.player_id)
        planning.deal_winnable(challenge)
    save_challenge(challenge)
    return challenge


def check_opening(opens_at: datetime) -> None:
    if opens_at > timezone.now() + _FURTHEST_AHEAD:
        raise InvalidError("invalid", _("A club's challenge must open within a year."))


def check_not_opened(challenge: Challenge) -> None:
    if challenge.phase is not Phase.UPCOMING:
        raise ConflictError("opened", _("This challenge has opened, so its terms cannot change."))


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


def _set_terms(challenge: Challenge, terms: Terms) -> None:
    opens_at = max(terms.opens_at, timezone.now())
    check_opening(opens_at)
    if terms.closes_at <= opens_at:
        raise InvalidError("invalid", _("That time has passed. Choose one that is to come."))
    if terms.closes_at - opens_at > timedelta(hours=clubs.MAX_HOURS):
        raise InvalidError("invalid", _("A club's challenge can last 31 days at most."))
    challenge.game, challenge.title = terms.game, clubs.clean_challenge_title(terms.title)
    challenge.opens_at, challenge.closes_at = opens_at, terms.closes_at
    for name in OPTIONS:
        setattr(challenge, name, name in terms.options)


def _is_standalone(challenge: Challenge) -> bool:
    return not (challenge.policy.has_race or challenge.policy.has_tournament)


def _lock(actor: Membership, slug: str) -> Challenge:
    """Check the actor's role, and keep attempts from starting during the transaction."""
    challenge = get_own(clubs.require_role(actor, Role.MODERATOR), slug)
    advisory_lock(challenge.lock_name)
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
