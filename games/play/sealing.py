"""Recording that a challenge has become final, so that no change of the clock can reopen it."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.lib.prepared import prepared
from games.models import Attempt, Challenge, Phase, phase_is
from games.models.attempt import UNDER_WAY, lock_attempts
from games.models.challenge import SEEN_FINAL


@prepared
def _one_to_seal(now: datetime) -> QuerySet[Challenge, Any]:
    final = Challenge.objects.filter(phase_is(Phase.FINAL, now=now), sealed_at=None)
    return final.values_list("pk")[:1]


def seal_final_challenges() -> None:
    """Also seal those that were final a moment ago, since their seeds may have been given out."""
    seen = set(SEEN_FINAL)
    if not (seen or _one_to_seal(timezone.now())):
        return
    unsealed = Challenge.objects.filter(sealed_at=None)
    # The close must match too, since a preview may have changed it on a copy that was not saved.
    alike = unsealed.filter(nonce__in=[nonce for nonce, _ in seen])
    were_final = [each.pk for each in alike if (each.nonce, each.closes_at) in seen]
    due = unsealed.filter(phase_is(Phase.FINAL) | Q(pk__in=were_final))
    if due.exists():
        with transaction.atomic():
            now = timezone.now()
            list(due.order_by("pk").select_for_update(no_key=True).values_list("pk"))
            # A deadline lies ahead only if the clock has gone back. Such a game must end now.
            in_time = Attempt.objects.filter(UNDER_WAY, challenge__in=due, deadline__gt=now)
            lock_attempts(in_time)
            in_time.update(deadline=now)
            due.update(sealed_at=now)
    SEEN_FINAL.difference_update(seen)
