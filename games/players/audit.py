"""The audit log. It is Django's own log of the admin, with the desk's actions added."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext

from .models import Player


def record(actor: Player, subject: Model, action: str, *details: object) -> None:
    """Add an entry. Mark `action` with `gettext_noop`: it is translated when it is read."""
    message = "\n".join([action, *(str(each) for each in details if each)])
    with translation.override("en"):
        LogEntry.objects.log_actions(actor.pk, [subject], CHANGE, message, single_object=True)


def describe(entry: LogEntry) -> tuple[str, list[str]]:
    """What was done, in the reader's language, and its details."""
    if entry.is_deletion():
        return gettext("Deleted it."), []
    action, *details = entry.get_change_message().split("\n")
    return gettext(action), details


def history(subject: Model) -> list[tuple[LogEntry, str, list[str]]]:
    """The latest entries about this, each as `describe` gives it."""
    kind = ContentType.objects.get_for_model(subject)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))
    return [(each, *describe(each)) for each in entries.select_related("user")[:20]]


def remove_name(player: Player) -> None:
    """Keep the actions on a deleted player, but drop their details, which may hold the name."""
    for entry in LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk)):
        entry.object_repr, entry.change_message = "", entry.change_message.partition("\n")[0]
        entry.save()
