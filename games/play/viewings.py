"""Recording who was shown whose cards before the challenge was final, for the fair play flags."""

from games.models import Viewing

from .access import AttemptView


def record(*views: AttemptView) -> None:
    """Call this wherever these views' cards are sent to their viewer."""
    shown = [each for each in views if each.is_secret and each.shows_cards]
    if not shown:
        return
    # Read first, so that a viewing that is already on record does not wait for the write lock.
    known = Viewing.objects.filter(
        viewer__in={each.viewer for each in shown}, attempt__in=[each.attempt for each in shown]
    )
    recorded = set(known.values_list("viewer", "attempt"))
    new = [
        Viewing(viewer=each.viewer, attempt=each.attempt)
        for each in shown
        if each.viewer and (each.viewer.pk, each.attempt.pk) not in recorded
    ]
    Viewing.objects.bulk_create(new, ignore_conflicts=True)
