"""The audit log. It is Django's own log of the admin, with the desk's actions and commands added.

An entry's message is an action, and then a detail on each line. A detail may start with a label and
a tab. Actions and labels are stored in English, and translated when they are read.
"""

from typing import Any, NamedTuple

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_noop

from .models import Player

COMMAND_LINE = "command\nline"
"""Django needs a user for each entry, so commands have a hidden one. No player has this name."""


class Described(NamedTuple):
    """An entry in the reader's language."""

    entry: LogEntry
    author: str
    action: str
    details: list[str]


def record(actor: Player | None, subject: Model, action: str, *details: object) -> None:
    """Add an entry. Mark `action` with `gettext_noop`. A command has no actor."""
    author = actor or _command_line()
    with translation.override("en"):
        text = message(action, *details)
        LogEntry.objects.log_actions(author.pk, [subject], CHANGE, text, single_object=True)


def record_command(name: str, *details: object) -> None:
    """Add an entry for a command that is not about any one thing."""
    text = message(gettext_noop("Ran the command."), *details)
    LogEntry.objects.create(
        user=_command_line(), object_repr=name, action_flag=CHANGE, change_message=text
    )


def message(action: str, *details: object) -> str:
    return "\n".join([action, *(str(each) for each in details if each)])


def labelled(label: object, text: str = "") -> str:
    """A detail with a label, which must be a lazy translation."""
    with translation.override("en"):
        return f"{label}\t{' '.join(text.split())}"


def describe(entry: LogEntry) -> Described:
    is_command = entry.user.username == COMMAND_LINE
    author = gettext("The command line") if is_command else entry.user.label
    if entry.is_deletion():
        return Described(entry, author, gettext("Deleted it."), [])
    action, *details = entry.get_change_message().split("\n")
    return Described(entry, author, gettext(action), [_translated(each) for each in details])


def history(subject: Model) -> list[Described]:
    """The latest entries about this."""
    kind = ContentType.objects.get_for_model(subject)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))
    return [describe(each) for each in entries.select_related("user")[:20]]


def about(subjects: QuerySet[Any]) -> Q:
    """A filter for the entries about any of these."""
    keys = subjects.order_by().values(key=Cast("pk", CharField()))
    return Q(content_type=ContentType.objects.get_for_model(subjects.model), object_id__in=keys)


def remove_details(entries: Q) -> None:
    """Keep what was done, but drop the subject's name and the details, such as a reason."""
    for entry in LogEntry.objects.filter(entries):
        entry.object_repr, entry.change_message = "", entry.change_message.partition("\n")[0]
        entry.save()


def _translated(detail: str) -> str:
    label, tab, text = detail.partition("\t")
    return ": ".join(filter(None, [capfirst(gettext(label)), text])) if tab else detail


def _command_line() -> Player:
    """It counts as deleted, so it is in no list and cannot sign in."""
    fields = {"is_active": False, "is_deleted": True, "password": make_password(None)}
    user = Player(username=COMMAND_LINE, name_key=COMMAND_LINE, **fields)
    if not Player.objects.filter(username=COMMAND_LINE).exists():
        # `save` would claim the name's look-alikes, which a player may have.
        Player.objects.bulk_create([user], ignore_conflicts=True)
    return Player.objects.get(username=COMMAND_LINE)
