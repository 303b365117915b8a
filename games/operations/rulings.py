"""Voiding a result, and restoring it."""

from django.db import transaction

from games import events
from games.models import Attempt, Challenge, Race

from . import pars


def void(attempt: Attempt) -> None:
    """Take a ranked attempt off the boards. The game itself is kept."""
    _withhold(attempt, True)


def restore(attempt: Attempt) -> None:
    _withhold(attempt, False)


@transaction.atomic
def _withhold(attempt: Attempt, withheld: bool) -> None:
    if attempt.challenge_id is None:
        return
    attempt.withheld = withheld
    attempt.save(update_fields=["withheld"])
    pars.follow_ruling(attempt)
    Challenge.objects.filter(pk=attempt.challenge_id).revise()
    events.publish(events.ResultsChanged(attempt.challenge_id))
    for race in Race.objects.filter(challenge=attempt.challenge_id):
        events.publish(events.RaceChanged(race.pk))
