"""What a schedule would change, and making all of those changes or none."""

from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256
from operator import itemgetter
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.challenges import dailies, planning
from games.challenges.challenges import free_slug, save_challenge
from games.challenges.deals import deal_warnings
from games.challenges.edits import unsaved_changes
from games.challenges.eligibility import record_sighting
from games.lib.errors import ConflictError
from games.lib.locks import advisory_lock
from games.models import Challenge, Sighting
from games.players import audit
from games.players.models import Player

from .dates import Order
from .entries import Entry, read_entries
from .sheets import read_sheet

_USUAL_MOVE = timedelta(days=7)


@dataclass
class Step:
    """One row, and the challenge that it would lead to."""

    entry: Entry
    challenge: Challenge | None = None
    is_new: bool = False
    changes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_needed(self) -> bool:
        return self.is_new or bool(self.changes)

    @property
    def changes_in_words(self) -> list[str]:
        fields = {each.name: each.verbose_name for each in Challenge._meta.fields}
        return [_("the deal") if name == "deal" else str(fields[name]) for name in self.changes]


@dataclass
class Plan:
    steps: list[Step]
    notes: list[str]
    """Warnings about the file as a whole."""

    @property
    def faults(self) -> list[str]:
        return [_about(step, fault) for step in self.steps for fault in step.entry.faults]

    @property
    def warnings(self) -> list[str]:
        return self.notes + [_about(step, each) for step in self.needed for each in step.warnings]

    @property
    def needed(self) -> list[Step]:
        return [step for step in self.steps if step.is_needed]

    @property
    def needs_order(self) -> bool:
        return any(step.entry.needs_order for step in self.steps)

    @property
    def outline(self) -> str:
        """A digest of the steps, which shows whether the plan has changed since its preview."""
        steps = [(step.entry.row, step.is_new, step.changes) for step in self.needed]
        return sha256(repr(steps).encode()).hexdigest()


def _about(step: Step, message: str) -> str:
    return _("Row %(row)d: %(fault)s") % {"row": step.entry.row, "fault": message}


def preview(data: bytes, order: Order = Order.UNKNOWN) -> Plan:
    """Changes nothing. Raises `InvalidError` if the file as a whole cannot be read."""
    sheet = read_sheet(data)
    steps = [_step(entry) for entry in read_entries(sheet, order)]
    _compare_rows(steps)
    _warn_of_twins(steps)
    return Plan(steps, sheet.notes)


def apply(plan: Plan, actor: Player | None) -> None:
    """Whoever imports a seed or a layout knows that deal, and so cannot play it ranked."""
    if plan.faults:
        raise ConflictError("bad_schedule", " ".join(plan.faults))
    with transaction.atomic():
        advisory_lock("import")
        # Rows with a slug go first, so that a slug made from a title cannot take theirs.
        # Then the earliest go first, since the stock of winnable deals may not last for all.
        for step in sorted(plan.steps, key=lambda step: (not step.entry.slug, step.entry.opens_at)):
            challenge, entry = step.challenge, step.entry
            assert challenge
            if step.is_needed:
                changes = unsaved_changes(challenge)
                _store(step, challenge)
                audit.record(actor, challenge, gettext_noop("Imported it."), *changes)
            if actor and (entry.seed or entry.layout) and not challenge.is_final:
                record_sighting(actor, challenge, Sighting.How.PREVIEWED)


def _store(step: Step, challenge: Challenge) -> None:
    """The plan was made outside the transaction, so what it relied on is checked again."""
    if not step.is_new:
        advisory_lock(challenge.lock_name)
    stored = _existing(step.entry)
    planned = None if step.is_new else (challenge.pk, challenge.revision, False)
    if planned != (stored and (stored.pk, stored.revision, stored.deal_is_fixed)):
        raise changed_meanwhile()
    if not challenge.slug:
        challenge.slug = free_slug(challenge.title, is_secret=challenge.unlisted)
    if (step.is_new or "deal" in step.changes) and not (step.entry.seed or step.entry.layout):
        planning.deal_winnable(challenge)
    try:
        save_challenge(challenge)
    except ValidationError:
        raise changed_meanwhile() from None


def changed_meanwhile() -> ConflictError:
    message = _("The challenges have changed since the preview. Nothing was imported.")
    return ConflictError("changed", message)


def _step(entry: Entry) -> Step:
    if entry.faults:
        return Step(entry)
    stored = _existing(entry)
    step = Step(entry, stored or Challenge(), is_new=stored is None)
    try:
        _fill(step, step.challenge or Challenge())
    except ValidationError as error:
        entry.faults += _messages(error)
    step.warnings += entry.warnings
    return step


def _existing(entry: Entry) -> Challenge | None:
    """Find the row's challenge by its slug, or else by its game, opening time and title."""
    assert entry.opens_at
    ours = Challenge.objects.of_the_site()
    if entry.is_daily:
        return ours.filter(game=entry.game, day=timezone.localdate(entry.opens_at)).first()
    if entry.slug:
        return ours.filter(slug=entry.slug, day=None).first()
    return _opening_with(entry).filter(title=entry.title or "").first()


def _opening_with(entry: Entry) -> QuerySet[Challenge]:
    assert entry.opens_at
    ours = Challenge.objects.of_the_site().order_by("pk")
    return ours.filter(game=entry.game, opens_at=entry.opens_at, day=None)


def _fill(step: Step, challenge: Challenge) -> None:
    entry, is_fixed = step.entry, not step.is_new and challenge.deal_is_fixed
    for name, value in _wanted(entry, is_new=step.is_new).items():
        if step.is_new or getattr(challenge, name) != value:
            step.changes += [] if step.is_new else [name]
            setattr(challenge, name, value)
    if step.is_new or "game" in step.changes or _has_another_deal(entry, challenge):
        if entry.is_daily and not (entry.seed or entry.layout):
            raise ValidationError(_("A daily this far ahead needs a seed or a layout."))
        challenge.deal_from(entry.seed, entry.layout)
        step.changes += [] if step.is_new else ["deal"]
        step.warnings = deal_warnings(challenge) if entry.seed or entry.layout else []
    if step.is_new and not entry.is_daily and (other := _opening_with(entry).first()):
        step.warnings.append(_("“%s” opens at the same moment, and stays as it is.") % other)
    if not step.is_needed:
        return
    if is_fixed:
        message = _("It differs from %s, which is under way or over. Edit that in the admin.")
        raise ValidationError(message % challenge.slug)
    if challenge.closes_at <= timezone.now() or (
        challenge.policy.lasts_its_day and challenge.deal_is_fixed
    ):
        raise ValidationError(_("That time has passed. Choose one that is to come."))
    challenge.full_clean(exclude=[] if challenge.slug else ["slug"])


def _wanted(entry: Entry, *, is_new: bool) -> dict[str, Any]:
    assert entry.game
    assert entry.opens_at
    wanted: dict[str, Any] = {"game": entry.game, **entry.options}
    if entry.is_daily:
        day = timezone.localdate(entry.opens_at)
        terms = dailies.slug_and_times(entry.game, day)
        given = {"slug": entry.slug, "opens_at": entry.opens_at, "closes_at": entry.closes_at}
        if any(value not in (None, terms[name]) for name, value in given.items()):
            raise ValidationError(_("A daily lasts its whole day, and its slug is fixed."))
        wanted |= {"day": day, **terms} if is_new else {}
    else:
        wanted["opens_at"] = entry.opens_at
        if entry.closes_at or is_new:
            wanted["closes_at"] = entry.closes_at or dailies.a_day_after(entry.opens_at)
        wanted |= {"slug": entry.slug} if entry.slug else {}
    return wanted | ({"title": entry.title} if entry.title else {})


def _has_another_deal(entry: Entry, challenge: Challenge) -> bool:
    board = entry.layout or (challenge.rules.deal(entry.seed) if entry.seed else None)
    is_other_board = board is not None and engine.format_board(board) != challenge.deal
    return is_other_board or entry.seed not in (None, challenge.seed)


def _compare_rows(steps: list[Step]) -> None:
    rows: dict[object, int] = {}
    for step in steps:
        entry, challenge = step.entry, step.challenge
        if challenge is None or entry.faults:
            continue
        start = ("start", entry.game, entry.opens_at, entry.is_daily or entry.title or "")
        # A row without a slug would match any other row with the same start and title.
        names = [("slug", challenge.slug), ("bare", start)] if entry.slug else [start]
        marks = [start, ("slug", entry.slug)] if entry.slug else [start, ("bare", start)]
        stored = [] if step.is_new else [("stored", challenge.pk)]
        earlier = next((rows[name] for name in (*names, *stored) if name in rows), None)
        if earlier:
            message = _("It is the same challenge as row %d. If not, give each a slug.")
            entry.faults.append(message % earlier)
        for mark in (*marks, *stored):
            rows.setdefault(mark, entry.row)
        if entry.seed or entry.layout:
            first = rows.setdefault(("deal", challenge.deal), entry.row)
            if first != entry.row and step.is_needed:
                step.warnings.append(_("Row %d has the same deal.") % first)


def _warn_of_twins(steps: list[Step]) -> None:
    """Warn of each stored challenge that no row matches, where a new row looks like it, moved."""
    planned = [(step, step.challenge) for step in steps if step.challenge]
    matched = [challenge.pk for step, challenge in planned if not step.is_new]
    new = [(step, challenge) for step, challenge in planned if step.is_new and not challenge.day]
    others = Challenge.objects.of_the_site().not_final().filter(day=None).exclude(pk__in=matched)
    pairs = [
        (abs(twin.opens_at - old.opens_at), step, old)
        for old in others.order_by("pk")
        for step, twin in new
        if (twin.game, twin.title) == (old.game, old.title)
    ]
    paired: set[int] = set()
    for distance, step, old in sorted(pairs, key=itemgetter(0)):
        # Without a title, they must be close, unless other rows show that the file is an old one.
        is_likely = old.title or matched or distance <= _USUAL_MOVE
        if is_likely and paired.isdisjoint((id(step), id(old))):
            paired |= {id(step), id(old)}
            message = _(
                "“%(old)s” also opens on %(moment)s, and stays. "
                "To move it instead, give this row its slug, %(slug)s."
            )
            moment = date_format(timezone.localtime(old.opens_at), "j E, H:i")
            step.warnings.append(message % {"old": old, "moment": moment, "slug": old.slug})


def _messages(error: ValidationError) -> list[str]:
    if not hasattr(error, "error_dict"):
        return error.messages
    return [
        message if name == NON_FIELD_ERRORS else f"{name.removesuffix('_at')}: {message}"
        for name, messages in error.message_dict.items()
        for message in messages
    ]
