"""Saying what an edit of a challenge changes, for the audit log."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Challenge
from games.models.challenge import OPTIONS
from games.players import audit

_LOGGED = ("game", "title", "slug", "opens_at", "closes_at", *OPTIONS)


def unsaved_changes(challenge: Challenge) -> list[str]:
    """How it differs from its stored row. A new deal is secret, so it is only mentioned."""
    stored = Challenge.objects.filter(pk=challenge.pk).first()
    if stored is None:
        return []
    labels = {field.name: field.verbose_name for field in Challenge._meta.fields}
    changes = []
    for name in _LOGGED:
        before, after = (_as_text(getattr(each, name)) for each in (stored, challenge))
        if before != after:
            changes.append(audit.labelled(labels[name], f"{before} → {after}"))
    if stored.commitment != challenge.commitment:
        changes.append(audit.labelled(_("the deal")))
    return changes


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}".removesuffix(":00")
    if isinstance(value, bool):
        return "☑" if value else "☐"
    return str(value) or "—"
